//! Xero's Accounting API. docs/xero.md lists what this assumes of it.

mod allowance;
mod client;
mod reading;
mod sign_in;
mod walking;
mod webhooks;
mod wire;
mod writing;

pub use client::{Session, Xero, XeroConfig};
use settlemate_domain::accounting::{
    AccountClass, ChartAccount, Document, Organisation, PostingAccounts, RecordKind, Write,
};
pub use sign_in::{App, Tokens};
pub use webhooks::{Event, SIGNATURE_HEADER, read_events, verify_signature};

use crate::accounting::{AccountingSystem, Page, Records, Result, Trace};

impl AccountingSystem for Session {
    async fn organisation(&self) -> Result<Organisation> {
        reading::organisation(self).await
    }

    async fn chart(&self) -> Result<Vec<ChartAccount>> {
        reading::chart(self).await
    }

    async fn add_account(&self, name: &str, class: AccountClass) -> Result<ChartAccount> {
        writing::add_account(self, name, class).await
    }

    async fn changes(&self, cursor: &str) -> Result<Page> {
        walking::changes(self, cursor).await
    }

    async fn open_records(&self, cursor: &str) -> Result<Page> {
        walking::open_records(self, cursor).await
    }

    async fn documents_of(&self, kind: RecordKind, contact_ids: &[String]) -> Result<Vec<Document>> {
        reading::documents_of(self, kind, contact_ids).await
    }

    fn ids_at_once(&self, kind: RecordKind) -> usize {
        reading::ids_at_once(kind)
    }

    async fn records(&self, kind: RecordKind, ids: &[String]) -> Result<Records> {
        reading::records(self, kind, ids).await
    }

    async fn find(&self, write: &Write) -> Result<Vec<Trace>> {
        writing::find(self, write).await
    }

    async fn post(&self, write: &Write, accounts: &PostingAccounts, key: &str) -> Result<Option<Trace>> {
        writing::post(self, write, accounts, key).await
    }

    async fn invoice_pdf(&self, id: &str) -> Result<Vec<u8>> {
        reading::invoice_pdf(self, id).await
    }

    async fn invoice_link(&self, id: &str) -> Result<String> {
        reading::invoice_link(self, id).await
    }
}

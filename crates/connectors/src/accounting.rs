//! What SettleMate needs of any accounting system.

use jiff::Timestamp;
use jiff::civil::Date;
use settlemate_domain::accounting::{
    AccountClass, ChartAccount, Contact, Document, Organisation, PostingAccounts, RecordKind, Write,
};

use crate::http::Failure;

pub type Result<T> = std::result::Result<T, AccountingError>;

/// One organisation's accounts. Only sales in Australian dollars are returned, and no drafts.
pub trait AccountingSystem: Sync {
    fn organisation(&self) -> impl Future<Output = Result<Organisation>> + Send;

    /// The accounts that could be posted to.
    fn chart(&self) -> impl Future<Output = Result<Vec<ChartAccount>>> + Send;

    fn add_account(&self, name: &str, class: AccountClass) -> impl Future<Output = Result<ChartAccount>> + Send;

    /// The next page of what has changed since `cursor`. A blank cursor gives everything.
    fn changes(&self, cursor: &str) -> impl Future<Output = Result<Page>> + Send;

    /// The next page of every contact and open document, changed or not. A blank cursor gives the first.
    fn open_records(&self, cursor: &str) -> impl Future<Output = Result<Page>> + Send;

    /// These contacts' credits of one kind, or their unpaid invoices, as they are now.
    fn documents_of(
        &self,
        kind: RecordKind,
        contact_ids: &[String],
    ) -> impl Future<Output = Result<Vec<Document>>> + Send;

    /// The most ids that [`Self::records`] takes.
    fn ids_at_once(&self, kind: RecordKind) -> usize;

    /// The records with these ids. One that is not found is left out.
    fn records(&self, kind: RecordKind, ids: &[String]) -> impl Future<Output = Result<Records>> + Send;

    /// The live records that have the reference of a write, and are of the kind that it makes.
    fn find(&self, write: &Write) -> impl Future<Output = Result<Vec<Trace>>> + Send;

    /// Makes a change, and returns the record if it made one. `key` is the same for each try at one change.
    fn post(
        &self,
        write: &Write,
        accounts: &PostingAccounts,
        key: &str,
    ) -> impl Future<Output = Result<Option<Trace>>> + Send;

    fn invoice_pdf(&self, id: &str) -> impl Future<Output = Result<Vec<u8>>> + Send;

    /// The address at which a customer can see an invoice.
    fn invoice_link(&self, id: &str) -> impl Future<Output = Result<String>> + Send;
}

#[derive(Clone, Debug, Default)]
pub struct Records {
    pub contacts: Vec<Contact>,
    pub documents: Vec<Document>,
}

#[derive(Clone, Debug, Default)]
pub struct Page {
    pub records: Records,
    /// Payments that were made or deleted. Their documents may not be marked as changed.
    pub payments: Vec<PaymentChange>,
    /// The date of each receipt or bank transaction that was not Pinch's, and when it was entered.
    pub entered: Vec<(Date, Timestamp)>,
    /// What this page is of, and how many of those come after it.
    pub list: &'static str,
    pub left: i64,
    /// Where to go on from, now or after the last page.
    pub cursor: String,
    pub is_last: bool,
}

#[derive(Clone, Debug)]
pub struct PaymentChange {
    pub id: String,
    pub document_id: String,
    pub is_deleted: bool,
}

/// A record that a write made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trace {
    pub id: String,
    /// What to read to see it. `None` for a note, a fee or a transfer.
    pub shown_on: Option<(RecordKind, String)>,
}

/// How a call ranks when few are left. Each level leaves some for those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Priority {
    /// A read before a debit.
    Urgent,
    Normal,
    /// Notes, and copies of invoices.
    Spare,
}

/// No message holds a secret.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum AccountingError {
    #[error("the access token has expired")]
    Expired,
    /// Only signing in again will help.
    #[error("{0}")]
    Disconnected(String),
    /// No more calls may be made until then.
    #[error("{why}")]
    Limited { until: Timestamp, why: &'static str },
    /// The request was understood, and nothing was done.
    #[error("{0}")]
    Refused(String),
    #[error("there is no such record")]
    NotFound,
    /// There was no usable answer, so a write may or may not have been made.
    #[error("{0}")]
    Unavailable(String),
}

impl From<Failure> for AccountingError {
    fn from(failure: Failure) -> Self {
        let (Failure::NotSent(cause) | Failure::Unknown(cause)) = failure;
        Self::Unavailable(cause)
    }
}

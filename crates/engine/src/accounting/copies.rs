//! The accounts' own copy of an invoice: its PDF, and the address at which it can be seen.

use settlemate_connectors::accounting::{AccountingError, AccountingSystem, Priority};
use settlemate_connectors::xero::Session;
use settlemate_domain::Error;
use settlemate_domain::id::InvoiceId;

use super::{Accounting, Stop};
use crate::Result;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CopyKind {
    Pdf,
    Online,
}

pub enum InvoiceCopy {
    Pdf(Vec<u8>),
    Online(String),
}

impl Accounting {
    /// Fetches a copy with a spare call. The caller has checked who may see it.
    pub(crate) async fn invoice_copy(&self, invoice_id: &InvoiceId, kind: CopyKind) -> Result<InvoiceCopy> {
        let (mut db, snapshot) = self.store.read_briefly_with_snapshot().await?;
        let id = db.invoice_documents(&[invoice_id]).await?.remove(invoice_id).filter(|_| snapshot.business.is_linked);
        let id = id.ok_or_else(|| Error::not_found("copy of that invoice"))?;
        drop(db);
        let mut expired: Option<Session> = None;
        loop {
            let (session, _) = self.session(Priority::Spare, expired.as_ref()).await?;
            let copy = match kind {
                CopyKind::Pdf => session.invoice_pdf(&id).await.map(InvoiceCopy::Pdf),
                CopyKind::Online => session.invoice_link(&id).await.map(InvoiceCopy::Online),
            };
            match copy {
                Err(AccountingError::Expired) if expired.is_none() => expired = Some(session),
                copy => return Ok(copy.map_err(Stop::from)?),
            }
        }
    }
}

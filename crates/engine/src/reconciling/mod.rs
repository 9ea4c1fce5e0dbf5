//! The reconciler over the live books, and over uploaded files.

mod files;
mod kept;
mod resolve;
mod rows;

pub use files::{BillingFile, BillingFiles, report_json};
pub use kept::{KeptOrphan, KeptReport};
pub use resolve::RESOLVE;
use serde::Deserialize;
use serde_json::{Value, json};
use settlemate_domain::books::{BookStatus, BooksSummary, ReconciledRow};
use settlemate_domain::decision::Reach;
use settlemate_domain::fields::{Arguments, Field, Kind, optional};
use settlemate_domain::page::Page;
use settlemate_domain::{Error, Tool};
use settlemate_store::Tx;

use crate::attempt::{Action, Attempt};
use crate::ledger::{self, present};
use crate::owner::{Listing, listing};
use crate::results::InvoiceExplained;
use crate::{Actor, Engine, Result};

pub const RECONCILIATION_FILTERS: &[Field] =
    &[optional("status", Kind::OneOf(BookStatus::WORDS)), optional("needsPerson", Kind::Flag)];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Filter {
    status: Option<BookStatus>,
    needs_person: Option<bool>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Explain {
    invoice_id: String,
    payer_id: Option<String>,
}

/// An agent learns no more of an invoice outside its reach than of one that does not exist.
async fn admit(tx: &mut Tx, attempt: &mut Attempt, explain: &Explain) -> Result<String> {
    let mut found = ledger::invoices_called(tx, &explain.invoice_id).await?;
    if let Some(payer_id) = &explain.payer_id {
        let customer = attempt.customer(tx, payer_id).await?;
        found.retain(|invoice| invoice.customer_id == customer.id);
        if found.is_empty() {
            return Err(Error::not_found("invoice").into());
        }
    } else if found.len() > 1 {
        attempt.admit(tx, Reach::Stranger).await?;
        return Err(Error::invalid_field("payerId", "is required, because several invoices have that number").into());
    }
    let invoice = attempt.admit_to(tx, "invoice", found.pop(), |invoice| &invoice.customer_id).await?;
    attempt.note("number", &invoice.number);
    attempt.entry.result_id = Some(invoice.id.clone());
    Ok(invoice.id)
}

impl Engine {
    /// Those that need a person first. The summary covers all of the books, whatever the filters.
    pub async fn reconciliation(
        &self,
        actor: &Actor,
        arguments: &Arguments,
    ) -> Result<(Page<ReconciledRow>, BooksSummary)> {
        let (mut db, head) = self.books(actor).await?;
        let Listing::<Filter> { filter, page } = listing(RECONCILIATION_FILTERS, arguments)?;
        let (Page { items, count, next_cursor }, summary) =
            db.reconciled_page(filter.status, filter.needs_person, &page).await?;
        let items =
            rows::judged(&mut db, &items.iter().map(String::as_str).collect::<Vec<&str>>(), head.moment.today).await?;
        Ok((Page { items, count, next_cursor }, summary))
    }

    /// One row, by an invoice's id or number, or by an orphan's id.
    pub async fn reconciled_row(&self, actor: &Actor, id: &str) -> Result<ReconciledRow> {
        let (mut db, head) = self.books(actor).await?;
        let id = match ledger::invoices_called(&mut db, id).await?.as_slice() {
            [invoice] => invoice.id.clone(),
            _ => id.to_owned(),
        };
        Ok(rows::judged(&mut db, &[&id], head.moment.today).await?.pop().ok_or_else(|| Error::not_found("row"))?)
    }

    /// The owner's notes are left out.
    pub(crate) async fn explain_invoice(&self, actor: &Actor, arguments: &Arguments) -> Result<Value> {
        let id = self.attempt(actor, Action::Tool(Tool::ExplainInvoice), arguments, admit).await?;
        let (mut db, head) = self.store().read_briefly_with_head().await?;
        let row = present(rows::judged(&mut db, &[&id], head.moment.today).await?.pop())?;
        Ok(json!(InvoiceExplained {
            explanation: row.in_full(),
            invoice_id: row.id,
            number: present(row.number)?,
            payer_id: row.payer_id,
            due_date: row.date,
            status: row.status,
            escalation_required: row.needs_person,
            amount_due_cents: row.amount_due_cents,
            amount_paid_cents: row.amount_paid_cents,
            owed_cents: row.owed_cents,
            held_cents: row.held_cents,
        }))
    }
}

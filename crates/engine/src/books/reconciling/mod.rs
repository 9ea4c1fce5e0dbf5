//! The reconciler over the live books, and over uploaded files.

pub mod files;
pub mod kept;
pub mod resolve;
mod rows;

use jiff::civil::Date;
use settlemate_domain::books::{BookStatus, BooksSummary, ReconciledRow};
use settlemate_domain::decision::Reach;
use settlemate_domain::id::{CustomerId, InvoiceId};
use settlemate_domain::json::Day;
use settlemate_domain::page::{Page, PageRequest};
use settlemate_domain::{Cents, Error, Tool, input, page, replies};
use settlemate_store::Tx;

use super::Books;
use crate::attempt::{Access, Attempt};
use crate::ledger::present;
use crate::operation::{Hints, Operation, Route};
use crate::{Result, ledger};

input! {
    /// Reconcile the books; what needs a person comes first.
    ///
    /// The summary covers all of the books, whatever the filters.
    pub struct Reconcile {
        pub status: Option<BookStatus>,
        pub needs_person: Option<bool>,
        #[serde(flatten)]
        pub page: PageRequest,
    }
}

page! {
    pub struct ReconciledRows { rows: Vec<ReconciledRow> }
}

replies! {
    pub struct Reconciliation { #[serde(flatten)] pub page: ReconciledRows, pub summary: BooksSummary }
}

impl Operation for Reconcile {
    type Area = Books;
    type Output = Reconciliation;
    const ACCESS: Access = Access::Read;
    const ROUTE: Route = Route::Get("/reconciliation");

    async fn run(self, books: &Books, _: &Attempt) -> Result<Reconciliation> {
        let (mut db, snapshot) = books.store.read_with_snapshot().await?;
        let Self { status, needs_person, page } = self;
        let (Page { items, count, next_cursor }, summary) = db.reconciled_page(status, needs_person, &page).await?;
        let items =
            rows::judged(&mut db, &items.iter().map(String::as_str).collect::<Vec<&str>>(), snapshot.moment.today)
                .await?;
        Ok(Reconciliation { page: ReconciledRows { rows: items, count, next_cursor }, summary })
    }
}

input! {
    /// Explain one invoice, by id or number, or one orphan.
    pub struct ShowReconciledRow {
        pub id: String,
    }
}

impl Operation for ShowReconciledRow {
    type Area = Books;
    type Output = ReconciledRow;
    const ACCESS: Access = Access::Read;
    const ROUTE: Route = Route::Get("/reconciliation/{id}");

    async fn run(self, books: &Books, _: &Attempt) -> Result<ReconciledRow> {
        let (mut db, snapshot) = books.store.read_with_snapshot().await?;
        let id = match ledger::invoices_by_id_or_number(&mut db, &self.id).await?.as_slice() {
            [invoice] => invoice.id.to_string(),
            _ => self.id,
        };
        Ok(rows::judged(&mut db, &[&id], snapshot.moment.today).await?.pop().ok_or_else(|| Error::not_found("row"))?)
    }
}

input! {
    /// # Explain an invoice
    /// Says whether an invoice is unpaid, underpaid, overpaid or reconciled, which payments went towards it, and what
    /// is still owed or held. Use it when someone asks why they owe what they do. It changes nothing.
    pub struct ExplainInvoice {
        /// The invoice's id or number.
        pub invoice_id: String,
        /// The customer's id. It is needed only if two customers' invoices share a number.
        pub payer_id: Option<CustomerId>,
    }
}

replies! {
    /// The owner's notes are left out.
    pub struct InvoiceExplained {
        pub invoice_id: InvoiceId,
        pub number: String,
        pub payer_id: CustomerId,
        #[schemars(with = "Day")]
        pub due_date: Date,
        pub status: BookStatus,
        /// Someone at the business has to look at it.
        pub escalation_required: bool,
        pub amount_due_cents: Cents,
        pub amount_paid_cents: Cents,
        pub owed_cents: Cents,
        /// Money that may have to go back.
        pub held_cents: Cents,
        pub explanation: String,
    }
}

impl Operation for ExplainInvoice {
    type Area = Books;
    type Output = InvoiceExplained;
    const ACCESS: Access = Access::Tool(Tool::ExplainInvoice);
    const HINTS: Hints = Hints::READS;

    async fn run(self, books: &Books, attempt: &Attempt) -> Result<InvoiceExplained> {
        let id = attempt.commit(&books.store, self, admit).await?;
        let (mut db, snapshot) = books.store.read_briefly_with_snapshot().await?;
        let row = present(rows::judged(&mut db, &[&id], snapshot.moment.today).await?.pop())?;
        Ok(InvoiceExplained {
            explanation: row.in_full(),
            invoice_id: row.id.into(),
            number: present(row.number)?,
            payer_id: row.payer_id,
            due_date: row.date,
            status: row.status,
            escalation_required: row.needs_person,
            amount_due_cents: row.amount_due_cents,
            amount_paid_cents: row.amount_paid_cents,
            owed_cents: row.owed_cents,
            held_cents: row.held_cents,
        })
    }
}

/// Finds the invoice and checks access. An agent learns no more of one outside its reach than of one that does not
/// exist.
async fn admit(tx: &mut Tx, attempt: &mut Attempt, explain: &ExplainInvoice) -> Result<InvoiceId> {
    let mut found = ledger::invoices_by_id_or_number(tx, &explain.invoice_id).await?;
    if let Some(payer_id) = &explain.payer_id {
        let customer = attempt.customer(tx, payer_id).await?;
        found.retain(|invoice| invoice.customer_id == customer.id);
        if found.is_empty() {
            return Err(Error::not_found("invoice").into());
        }
    } else if found.len() > 1 {
        attempt.authorise(tx, Reach::Stranger).await?;
        return Err(Error::invalid_field("payerId", "is required, because several invoices have that number").into());
    }
    let invoice = attempt.authorise_for(tx, "invoice", found.pop(), |invoice| &invoice.customer_id).await?;
    attempt.note("number", &invoice.number);
    attempt.entry.result_id = Some(invoice.id.to_string());
    Ok(invoice.id)
}

//! The owner's invoices. Raising one records a debt and debits nothing.

use jiff::civil::Date;
use settlemate_domain::books::{Invoice, InvoiceFilter, InvoiceOrigin, InvoiceRow};
use settlemate_domain::id::{CustomerId, InvoiceId};
use settlemate_domain::input::Text;
use settlemate_domain::json::Day;
use settlemate_domain::ledger::{Amendment, Event};
use settlemate_domain::page::PageRequest;
use settlemate_domain::{Cents, Error, input, page, replies};
use settlemate_store::{Db, Tx};

use super::Books;
use crate::attempt::{Access, Attempt};
use crate::ledger::{NewInvoice, Origin, present};
use crate::lookups::customer_filter;
use crate::operation::{Operation, Route};
use crate::{Result, idempotency, ledger};

input! {
    /// List invoices, oldest first.
    pub struct ListInvoices {
        #[serde(flatten)]
        pub filter: InvoiceFilter,
        #[serde(flatten)]
        pub page: PageRequest,
    }
}

page! {
    pub struct InvoicePage { invoices: Vec<InvoiceRow> }
}

replies! {
    pub struct Invoices {
        #[serde(flatten)]
        pub page: InvoicePage,
        pub total_balance_cents: Cents,
        total_balance_display: String,
        pub total_collectable_cents: Cents,
    }
}

impl Operation for ListInvoices {
    type Area = Books;
    type Output = Invoices;
    const ACCESS: Access = Access::Read;
    const ROUTE: Route = Route::Get("/invoices");

    async fn run(self, books: &Books, _: &Attempt) -> Result<Invoices> {
        let (mut db, snapshot) = books.store.read_with_snapshot().await?;
        let Self { mut filter, page } = self;
        filter.payer_id = customer_filter(&mut db, filter.payer_id).await?;
        let (page, totals) = db.invoice_page(&filter, None, snapshot.moment.today, &page).await?;
        Ok(Invoices {
            page: page.into(),
            total_balance_cents: totals.balance_cents,
            total_balance_display: totals.balance_cents.to_string(),
            total_collectable_cents: totals.collectable_cents,
        })
    }
}

async fn row(db: &mut Db, invoice_id: &InvoiceId, today: Date) -> Result<InvoiceRow> {
    let invoice = present(db.invoice(invoice_id).await?)?;
    let customer = present(db.customer(&invoice.customer_id).await?)?;
    Ok(invoice.row(customer.name, today))
}

/// The invoices that have this number, apart from void ones, whose numbers can be used again.
async fn numbered(tx: &mut Tx, number: Option<&str>) -> Result<Vec<Invoice>> {
    let Some(number) = number else { return Ok(Vec::new()) };
    let mut found = tx.invoices_numbered(&[number]).await?;
    found.retain(|invoice| !invoice.is_void && invoice.number.eq_ignore_ascii_case(number));
    Ok(found)
}

input! {
    /// Record a debt, and debit nothing.
    ///
    /// The same key gives the first invoice again, as does the same number with the same details.
    pub struct RaiseInvoice {
        pub payer_id: CustomerId,
        pub amount_cents: Cents,
        pub description: Text<500>,
        #[schemars(with = "Day")]
        pub due_date: Date,
        pub number: Option<String>,
        /// Sending the same key again does nothing more.
        pub idempotency_key: Option<String>,
    }
}

replies! {
    pub struct RaisedInvoice { invoice_id: InvoiceId, pub invoice: InvoiceRow }
}

impl Operation for RaiseInvoice {
    type Area = Books;
    type Output = RaisedInvoice;
    const ACCESS: Access = Access::Bookkeeper("admin_create_invoice");
    const ROUTE: Route = Route::Create("/invoices");

    async fn run(self, books: &Books, attempt: &Attempt) -> Result<RaisedInvoice> {
        let invoice = attempt.commit(&books.store, self, raise).await?;
        Ok(RaisedInvoice { invoice_id: invoice.invoice_id.clone(), invoice })
    }
}

async fn raise(tx: &mut Tx, attempt: &mut Attempt, raise: &RaiseInvoice) -> Result<InvoiceRow> {
    attempt.entry.amount_cents = raise.amount_cents;
    let (customer, today) = (attempt.customer(tx, &raise.payer_id).await?, tx.today());
    let invoice = NewInvoice {
        customer_id: &customer.id,
        number: raise.number.as_deref(),
        description: &raise.description,
        due_date: raise.due_date,
        amount: raise.amount_cents,
        origin: InvoiceOrigin::Owner,
    };
    let invoice = invoice.issued(tx.snapshot().moment);
    let twin = numbered(tx, raise.number.as_deref()).await?.pop();
    let id = twin.as_ref().map_or(&invoice.id, |twin| &twin.id).clone();
    if let Some(first) = idempotency::earlier(tx, attempt, raise.idempotency_key.as_deref(), &id).await? {
        return row(tx, &first.into(), today).await;
    }
    match twin {
        Some(twin)
            if (&twin.customer_id, twin.amount_cents, twin.due_date)
                != (&customer.id, raise.amount_cents, raise.due_date) =>
        {
            return Err(Error::invalid_field("number", "is already used by another invoice").into());
        }
        Some(twin) if twin.description != *raise.description => {
            let message = format!(
                "Invoice {} is here already, with another description. Change that invoice instead.",
                twin.number
            );
            return Err(Error::conflict(message).into());
        }
        Some(twin) => attempt.is_a_repeat_of(&twin.id),
        None => {
            attempt.entry.result_id = Some(id.to_string());
            attempt.note("number", &invoice.number);
            ledger::post(tx, &Origin::of(attempt), &customer.id, Event::Invoiced(invoice.into())).await?;
        }
    }
    row(tx, &id, today).await
}

async fn admit(tx: &mut Tx, attempt: &mut Attempt, id: &InvoiceId) -> Result<Invoice> {
    let found = tx.invoice(id).await?;
    let invoice = attempt.authorise_for(tx, "invoice", found, |invoice| &invoice.customer_id).await?;
    attempt.entry.result_id = Some(invoice.id.to_string());
    let may_be_linked = tx.snapshot().business.is_linked && invoice.origin != InvoiceOrigin::Refund;
    if may_be_linked && !tx.invoice_documents(&[&invoice.id]).await?.is_empty() {
        return Err(ledger::owned_by_accounts(&format!("Invoice {}", invoice.number)).into());
    }
    Ok(invoice)
}

input! {
    /// Change an invoice's amount, due date, number or description.
    ///
    /// No debit grows with it. One that would now take too much is lowered or stopped.
    pub struct AmendInvoice {
        pub invoice_id: InvoiceId,
        pub amount_cents: Option<Cents>,
        pub description: Option<Text<500>>,
        #[schemars(with = "Option<Day>")]
        pub due_date: Option<Date>,
        pub number: Option<String>,
    }
}

replies! {
    pub struct ChangedInvoice { pub invoice: InvoiceRow }
}

impl Operation for AmendInvoice {
    type Area = Books;
    type Output = ChangedInvoice;
    const ACCESS: Access = Access::Bookkeeper("admin_update_invoice");
    const ROUTE: Route = Route::Patch("/invoices/{invoiceId}");

    async fn run(self, books: &Books, attempt: &Attempt) -> Result<ChangedInvoice> {
        after_change(books, attempt.commit(&books.store, self, amend).await?).await
    }
}

async fn amend(tx: &mut Tx, attempt: &mut Attempt, change: &AmendInvoice) -> Result<Invoice> {
    let invoice = admit(tx, attempt, &change.invoice_id).await?;
    attempt.entry.amount_cents = change.amount_cents.unwrap_or(invoice.amount_cents);
    attempt.note("oldNumber", &invoice.number);
    if let Some(number) = change.number.as_deref().filter(|number| *number != invoice.number) {
        if numbered(tx, Some(number)).await?.iter().any(|twin| twin.id != invoice.id) {
            return Err(Error::invalid_field("number", "is already used by another invoice").into());
        }
        if invoice.stated_total_cents.is_some() {
            tx.remember_number(&invoice).await?;
        }
    }
    let amendment = Amendment {
        invoice_id: invoice.id.clone(),
        amount: change.amount_cents,
        due_date: change.due_date,
        number: change.number.clone(),
        description: change.description.clone().map(String::from),
    };
    ledger::post(tx, &Origin::of(attempt), &invoice.customer_id, Event::Amended(amendment)).await?;
    ledger::match_again(tx).await?;
    Ok(invoice)
}

input! {
    /// Void an invoice, and stop its debits.
    pub struct VoidInvoice {
        pub invoice_id: InvoiceId,
    }
}

impl Operation for VoidInvoice {
    type Area = Books;
    type Output = ChangedInvoice;
    const ACCESS: Access = Access::Bookkeeper("admin_void_invoice");
    const ROUTE: Route = Route::Post("/invoices/{invoiceId}/void");

    async fn run(self, books: &Books, attempt: &Attempt) -> Result<ChangedInvoice> {
        after_change(books, attempt.commit(&books.store, self, void).await?).await
    }
}

async fn void(tx: &mut Tx, attempt: &mut Attempt, change: &VoidInvoice) -> Result<Invoice> {
    let invoice = admit(tx, attempt, &change.invoice_id).await?;
    attempt.entry.amount_cents = invoice.balance();
    attempt.note("number", &invoice.number);
    if invoice.is_void {
        attempt.is_a_repeat_of(&invoice.id);
        return Ok(invoice);
    }
    if invoice.paid_cents.is_positive() {
        let paid = invoice.paid_cents;
        tx.warnings.push(format!("The {paid} that was paid on it goes to their other invoices, or waits as credit."));
    }
    ledger::post(tx, &Origin::of(attempt), &invoice.customer_id, Event::Voided { invoice_id: invoice.id.clone() })
        .await?;
    ledger::match_again(tx).await?;
    Ok(invoice)
}

async fn after_change(books: &Books, invoice: Invoice) -> Result<ChangedInvoice> {
    books.collecting.confirm_stops(&invoice.customer_id).await?;
    let (mut db, snapshot) = books.store.read_with_snapshot().await?;
    Ok(ChangedInvoice { invoice: row(&mut db, &invoice.id, snapshot.moment.today).await? })
}

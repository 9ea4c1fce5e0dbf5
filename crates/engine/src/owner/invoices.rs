//! The owner's invoices. Raising one records a debt and debits nothing.

use jiff::civil::Date;
use serde::Deserialize;
use settlemate_domain::books::{Invoice, InvoiceFilter, InvoiceOrigin, InvoiceRow, InvoiceTotals};
use settlemate_domain::fields::{Arguments, Field, Kind, optional, required};
use settlemate_domain::ledger::{Amendment, Event};
use settlemate_domain::page::Page;
use settlemate_domain::{Cents, Error};
use settlemate_store::{Db, Tx};

use super::{Listing, known_customer, listing};
use crate::attempt::{Action, Attempt};
use crate::entries::KEY;
use crate::ledger::{self, NewInvoice, Origin, present};
use crate::{Actor, Engine, Result, bank, creations};

const INVOICE: Field = required("invoiceId", Kind::Id);
const AMOUNT: Field = required("amountCents", Kind::Cents);
const DESCRIPTION: Field = required("description", Kind::Text(500));
const DUE_DATE: Field = required("dueDate", Kind::Date);
const NUMBER: Field = optional("number", Kind::Id);

pub const RAISE: &[Field] = &[required("payerId", Kind::Id), AMOUNT, DESCRIPTION, DUE_DATE, NUMBER, KEY];
pub const AMEND: &[Field] =
    &[INVOICE, AMOUNT.made_optional(), DESCRIPTION.made_optional(), DUE_DATE.made_optional(), NUMBER];
const VOID: &[Field] = &[INVOICE];
pub const FILTERS: &[Field] = &[
    optional("payerId", Kind::Id),
    optional("overdue", Kind::Flag),
    optional("open", Kind::Flag),
    optional("collectable", Kind::Flag).about("Whether it has something that nothing is collecting yet."),
    optional("dueFrom", Kind::Date),
    optional("dueTo", Kind::Date),
    optional("search", Kind::Text(200)).about("Part of a number, a description or a customer's name."),
];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Raise {
    payer_id: String,
    amount_cents: Cents,
    description: String,
    due_date: Date,
    number: Option<String>,
    idempotency_key: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Change {
    invoice_id: String,
    amount_cents: Option<Cents>,
    description: Option<String>,
    due_date: Option<Date>,
    number: Option<String>,
}

async fn row(db: &mut Db, invoice_id: &str, today: Date) -> Result<InvoiceRow> {
    let invoice = present(db.invoice(invoice_id).await?)?;
    let customer = present(db.customer(&invoice.customer_id).await?)?;
    Ok(invoice.row(customer.name, today))
}

/// The invoices that have this number. A void one's is free again.
async fn numbered(tx: &mut Tx, number: Option<&str>) -> Result<Vec<Invoice>> {
    let Some(number) = number else { return Ok(Vec::new()) };
    let mut found = tx.invoices_numbered(&[number]).await?;
    found.retain(|invoice| !invoice.is_void && invoice.number.eq_ignore_ascii_case(number));
    Ok(found)
}

async fn raise(tx: &mut Tx, attempt: &mut Attempt, raise: &Raise) -> Result<InvoiceRow> {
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
    let invoice = invoice.issued(tx.head().moment);
    let twin = numbered(tx, raise.number.as_deref()).await?.pop();
    let id = twin.as_ref().map_or(&invoice.id, |twin| &twin.id).clone();
    if let Some(first) = creations::earlier(tx, attempt, raise.idempotency_key.as_deref(), &id).await? {
        return row(tx, &first, today).await;
    }
    match twin {
        Some(twin)
            if (&twin.customer_id, twin.amount_cents, twin.due_date)
                != (&customer.id, raise.amount_cents, raise.due_date) =>
        {
            return Err(Error::invalid_field("number", "is already used by another invoice").into());
        }
        Some(twin) if twin.description != raise.description => {
            let message = format!(
                "Invoice {} is here already, with another description. Change that invoice instead.",
                twin.number
            );
            return Err(Error::conflict(message).into());
        }
        Some(twin) => attempt.is_a_repeat_of(&twin.id),
        None => {
            attempt.entry.result_id = Some(id.clone());
            attempt.note("number", &invoice.number);
            ledger::post(tx, &Origin::of(attempt), &customer.id, Event::Invoiced(invoice.into())).await?;
        }
    }
    row(tx, &id, today).await
}

async fn admit(tx: &mut Tx, attempt: &mut Attempt, id: &str) -> Result<Invoice> {
    let found = tx.invoice(id).await?;
    let invoice = attempt.admit_to(tx, "invoice", found, |invoice| &invoice.customer_id).await?;
    attempt.entry.result_id = Some(invoice.id.clone());
    Ok(invoice)
}

async fn amend(tx: &mut Tx, attempt: &mut Attempt, change: &Change) -> Result<Invoice> {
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
        description: change.description.clone(),
    };
    ledger::post(tx, &Origin::of(attempt), &invoice.customer_id, Event::Amended(amendment)).await?;
    bank::match_again(tx).await?;
    Ok(invoice)
}

async fn void(tx: &mut Tx, attempt: &mut Attempt, change: &Change) -> Result<Invoice> {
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
    bank::match_again(tx).await?;
    Ok(invoice)
}

impl Engine {
    /// Sending the same key again returns the first invoice, as does sending the same number with the same details.
    pub async fn raise_invoice(&self, actor: &Actor, arguments: &Arguments) -> Result<InvoiceRow> {
        self.attempt(actor, Action::Owner("admin_create_invoice", RAISE), arguments, raise).await
    }

    /// No debit grows with it. One that would now take too much is lowered or stopped.
    pub async fn amend_invoice(&self, actor: &Actor, arguments: &Arguments) -> Result<InvoiceRow> {
        let invoice = self.attempt(actor, Action::Owner("admin_update_invoice", AMEND), arguments, amend).await?;
        self.after_change(actor, &invoice).await
    }

    pub async fn void_invoice(&self, actor: &Actor, arguments: &Arguments) -> Result<InvoiceRow> {
        let invoice = self.attempt(actor, Action::Owner("admin_void_invoice", VOID), arguments, void).await?;
        self.after_change(actor, &invoice).await
    }

    async fn after_change(&self, actor: &Actor, invoice: &Invoice) -> Result<InvoiceRow> {
        self.confirm_stops(&invoice.customer_id).await?;
        let (mut db, head) = self.books(actor).await?;
        row(&mut db, &invoice.id, head.moment.today).await
    }

    pub async fn invoices(&self, actor: &Actor, arguments: &Arguments) -> Result<(Page<InvoiceRow>, InvoiceTotals)> {
        let (mut db, head) = self.books(actor).await?;
        let Listing::<InvoiceFilter> { mut filter, page } = listing(FILTERS, arguments)?;
        filter.payer_id = known_customer(&mut db, filter.payer_id).await?;
        Ok(db.invoice_page(&filter, None, head.moment.today, &page).await?)
    }
}

//! The owner's invoices. Raising one records a debt and debits nothing.

use jiff::civil::Date;
use serde::Deserialize;
use settlemate_domain::books::{InvoiceFilter, InvoiceOrigin, InvoiceRow, InvoiceTotals};
use settlemate_domain::fields::{Arguments, Field, Kind, optional, required};
use settlemate_domain::page::Page;
use settlemate_domain::{Cents, Error};
use settlemate_store::Tx;

use super::{Listing, known_customer, listing};
use crate::attempt::{Action, Attempt};
use crate::ledger::{self, NewInvoice, present};
use crate::{Actor, Engine, Result};

pub const RAISE: &[Field] = &[
    required("payerId", Kind::Id),
    required("amountCents", Kind::Cents),
    required("description", Kind::Text(500)),
    required("dueDate", Kind::Date),
    optional("number", Kind::Id),
];
const VOID: &[Field] = &[required("invoiceId", Kind::Id)];
pub const FILTERS: &[Field] =
    &[optional("payerId", Kind::Id), optional("overdue", Kind::Flag), optional("open", Kind::Flag)];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Raise {
    payer_id: String,
    amount_cents: Cents,
    description: String,
    due_date: Date,
    number: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Void {
    invoice_id: String,
}

async fn row(tx: &mut Tx, invoice_id: &str) -> Result<InvoiceRow> {
    let invoice = present(tx.invoice(invoice_id).await?)?;
    let customer = present(tx.customer(&invoice.customer_id).await?)?;
    Ok(invoice.row(customer.name, tx.today()))
}

async fn raise(tx: &mut Tx, attempt: &mut Attempt, raise: &Raise) -> Result<InvoiceRow> {
    attempt.entry.amount_cents = raise.amount_cents;
    let customer = attempt.customer(tx, &raise.payer_id).await?;
    if let Some(number) = &raise.number
        && let Some(twin) =
            tx.invoices_numbered(&[number]).await?.iter().find(|twin| twin.number.eq_ignore_ascii_case(number))
    {
        let is_same =
            (&twin.customer_id, twin.amount_cents, twin.due_date) == (&customer.id, raise.amount_cents, raise.due_date);
        if !is_same || twin.is_void {
            return Err(Error::invalid_field("number", "is already used by another invoice").into());
        }
        attempt.is_a_repeat_of(&twin.id);
        return row(tx, &twin.id).await;
    }
    let invoice = NewInvoice {
        customer_id: &customer.id,
        number: raise.number.as_deref(),
        description: &raise.description,
        due_date: raise.due_date,
        amount: raise.amount_cents,
        origin: InvoiceOrigin::Owner,
    };
    let invoice = invoice.issued(tx.head().moment);
    tx.add_invoices(std::slice::from_ref(&invoice)).await?;
    ledger::rebalance(tx, &customer.id).await?;
    attempt.entry.result_id = Some(invoice.id.clone());
    attempt.note("number", invoice.number.as_str());
    row(tx, &invoice.id).await
}

impl Engine {
    /// Sending the same `number`, customer, amount and due date again returns the first invoice.
    pub async fn raise_invoice(&self, actor: &Actor, arguments: &Arguments) -> Result<InvoiceRow> {
        self.attempt(actor, Action::Owner("admin_create_invoice", RAISE), arguments, raise).await
    }

    pub async fn void_invoice(&self, actor: &Actor, arguments: &Arguments) -> Result<InvoiceRow> {
        let void = async |tx: &mut Tx, attempt: &mut Attempt, void: &Void| {
            let found = tx.invoice(&void.invoice_id).await?;
            let invoice = attempt.admit_to(tx, "invoice", found, |invoice| &invoice.customer_id).await?;
            attempt.entry.amount_cents = invoice.balance();
            attempt.note("number", invoice.number.as_str());
            if invoice.is_void {
                attempt.is_a_repeat_of(&invoice.id);
            } else {
                ledger::void_invoice(tx, invoice).await?;
            }
            row(tx, &void.invoice_id).await
        };
        let voided = self.attempt(actor, Action::Owner("admin_void_invoice", VOID), arguments, void).await?;
        self.confirm_stops(&voided.payer_id).await?;
        let (mut db, head) = self.books(actor).await?;
        Ok(present(db.invoice(&voided.invoice_id).await?)?.row(voided.payer_name, head.moment.today))
    }

    pub async fn invoices(&self, actor: &Actor, arguments: &Arguments) -> Result<(Page<InvoiceRow>, InvoiceTotals)> {
        let (mut db, head) = self.books(actor).await?;
        let Listing::<InvoiceFilter> { mut filter, page } = listing(FILTERS, arguments)?;
        filter.payer_id = known_customer(&mut db, filter.payer_id).await?;
        Ok(db.invoice_page(&filter, None, head.moment.today, &page).await?)
    }
}

//! Moving a payment to other invoices, and recording that an overpayment was sent back.

use serde::Deserialize;
use settlemate_domain::books::{Payment, Reversal, ReversalKind};
use settlemate_domain::fields::{Arguments, Field, Kind, optional, required};
use settlemate_domain::ledger::Event;
use settlemate_domain::{Cents, Error};
use settlemate_store::Tx;

use super::{KEY, PAYMENT, REASON, key_conflict};
use crate::attempt::{Action, Attempt};
use crate::ledger::{self, Origin};
use crate::{Actor, Engine, Result, bank, creations};

pub const MOVE_PAYMENT: &[Field] = &[
    PAYMENT,
    required("invoiceIds", Kind::Ids).about("By id or number. They may be another customer's."),
    optional("amountCents", Kind::Cents).about("All that is left of the payment, unless given."),
    KEY,
];
pub const RETURN_OVERPAYMENT: &[Field] =
    &[PAYMENT, optional("amountCents", Kind::Cents).about("All of its credit, unless given."), REASON, KEY];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Move {
    payment_id: String,
    invoice_ids: Vec<String>,
    amount_cents: Option<Cents>,
    idempotency_key: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Return {
    payment_id: String,
    amount_cents: Option<Cents>,
    reason: String,
    idempotency_key: Option<String>,
}

/// Returns the payment, and the customer whose invoices it went to.
async fn move_payment(tx: &mut Tx, attempt: &mut Attempt, asked: &Move) -> Result<(Payment, String)> {
    let found = tx.payment(&asked.payment_id).await?;
    let payment = attempt.admit_to(tx, "payment", found, |payment| &payment.customer_id).await?;
    attempt.entry.amount_cents = asked.amount_cents.unwrap_or(payment.value());
    attempt.entry.result_id = Some(payment.id.clone());
    if creations::earlier(tx, attempt, asked.idempotency_key.as_deref(), &payment.id).await?.is_some() {
        return Ok((payment.clone(), payment.customer_id));
    }
    let invoices = ledger::invoices_named(tx, &payment.customer_id, &asked.invoice_ids).await?;
    let to = invoices.first().map_or(&payment.customer_id, |invoice| &invoice.customer_id).clone();
    attempt.note("number", &Vec::from_iter(invoices.iter().map(|invoice| invoice.number.as_str())).join(", "));
    let invoice_ids: Vec<String> = invoices.into_iter().map(|invoice| invoice.id).collect();
    let event = Event::PaymentMoved { payment_id: payment.id.clone(), invoice_ids, amount: asked.amount_cents };
    ledger::post(tx, &Origin::of(attempt), &payment.customer_id, event).await?;
    bank::match_again(tx).await?;
    Ok((ledger::current(tx, &payment.id).await?, to))
}

async fn return_overpayment(tx: &mut Tx, attempt: &mut Attempt, asked: &Return) -> Result<Reversal> {
    let found = tx.payment(&asked.payment_id).await?;
    let payment = attempt.admit_to(tx, "payment", found, |payment| &payment.customer_id).await?;
    if let Some(key) = &asked.idempotency_key
        && let Some(first) = tx.reversal_with_key(key).await?
    {
        if first.payment_id != payment.id || asked.amount_cents.is_some_and(|amount| amount != first.amount_cents) {
            return Err(key_conflict());
        }
        attempt.is_a_repeat_of(&first.id);
        return Ok(first);
    }
    let (credit, amount) = (payment.credit(), asked.amount_cents.unwrap_or(payment.credit()));
    attempt.entry.amount_cents = amount;
    if !credit.is_positive() {
        return Err(Error::conflict("None of that payment is waiting as credit, so there is nothing to return.").into());
    }
    if amount > credit {
        return Err(Error::invalid_field("amountCents", format!("is more than the {credit} that was overpaid")).into());
    }
    let refund = ledger::new_reversal(tx, &payment, ReversalKind::RefundElsewhere, amount, &asked.reason);
    attempt.entry.result_id = Some(refund.id.clone());
    let refund = Reversal { entry_key: asked.idempotency_key.clone(), ..refund };
    ledger::refund(tx, &Origin::of(attempt), &payment, refund).await
}

impl Engine {
    /// What it leaves is owing again. If the payment later bounces, it comes off wherever it has gone.
    pub async fn move_payment(&self, actor: &Actor, arguments: &Arguments) -> Result<Payment> {
        let action = Action::Owner("admin_move_payment", MOVE_PAYMENT);
        let (payment, customer_id) = self.attempt(actor, action, arguments, move_payment).await?;
        self.confirm_stops(&customer_id).await?;
        Ok(payment)
    }

    /// Records that the business has itself sent back money that was waiting as credit.
    pub async fn return_overpayment(&self, actor: &Actor, arguments: &Arguments) -> Result<Reversal> {
        let action = Action::Owner("admin_return_overpayment", RETURN_OVERPAYMENT);
        self.attempt(actor, action, arguments, return_overpayment).await
    }
}

//! Recording a transfer, cash, a credit note or a write-off, and reversing one that was a mistake.

use jiff::civil::Date;
use serde::Deserialize;
use settlemate_domain::books::{Payment, PaymentKind, PaymentState, Reversal, ReversalKind};
use settlemate_domain::decision::named_invoices;
use settlemate_domain::fields::{Arguments, Field, Kind, optional, required};
use settlemate_domain::ledger::Event;
use settlemate_domain::schedule::Debit;
use settlemate_domain::{Cents, Error};
use settlemate_store::Tx;

use super::{KEY, PAYMENT, REASON, key_conflict};
use crate::attempt::{Action, Attempt};
use crate::ledger::Origin;
use crate::{Actor, Engine, Result, bank, ledger};

pub const RECORD_PAYMENT: &[Field] = &[
    required("payerId", Kind::Id),
    required("kind", Kind::OneOf(&["transfer", "cash", "credit", "write_off"])),
    required("amountCents", Kind::Cents),
    optional("date", Kind::Date).about("Today, unless given."),
    optional("description", Kind::Text(300)),
    optional("invoiceIds", Kind::Ids).about("By id or number. Leave out for the oldest."),
    KEY,
];
pub const REVERSE_PAYMENT: &[Field] = &[PAYMENT, REASON];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Record {
    payer_id: String,
    kind: PaymentKind,
    amount_cents: Cents,
    date: Option<Date>,
    #[serde(default)]
    description: String,
    #[serde(default)]
    invoice_ids: Vec<String>,
    idempotency_key: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Reverse {
    payment_id: String,
    reason: String,
}

async fn record(tx: &mut Tx, attempt: &mut Attempt, record: &Record) -> Result<Payment> {
    attempt.entry.amount_cents = record.amount_cents;
    let customer = attempt.customer(tx, &record.payer_id).await?;
    if let Some(key) = &record.idempotency_key
        && let Some(first) = tx.payment_with_key(key).await?
    {
        let is_same =
            (&first.customer_id, first.kind, first.amount_cents) == (&customer.id, record.kind, record.amount_cents);
        if !is_same {
            return Err(key_conflict());
        }
        attempt.is_a_repeat_of(&first.id);
        return Ok(first);
    }
    let date = record.date.unwrap_or(tx.today());
    if date > tx.today() {
        return Err(Error::invalid_field("date", "cannot be in the future").into());
    }
    let debit = Debit { date, amount: record.amount_cents };
    let mut payment = ledger::paid(tx, &customer.id, record.kind, debit, &record.description);
    payment.entry_key = Some(record.idempotency_key.clone().unwrap_or_else(|| payment.id.clone()));
    attempt.entry.result_id = Some(payment.id.clone());
    let open = tx.open_invoices(&customer.id).await?;
    let named = named_invoices(&open, &record.invoice_ids)?.into_iter().filter(|_| !record.invoice_ids.is_empty());
    let payment =
        ledger::receive(tx, &Origin::of(attempt), payment, named.map(|invoice| invoice.id.clone()).collect()).await?;
    bank::match_again(tx).await?;
    Ok(payment)
}

async fn reverse(tx: &mut Tx, attempt: &mut Attempt, reverse: &Reverse) -> Result<Reversal> {
    let found = tx.payment(&reverse.payment_id).await?;
    let payment = attempt.admit_to(tx, "payment", found, |payment| &payment.customer_id).await?;
    attempt.entry.amount_cents = payment.amount_cents;
    if payment.entry_key.is_none() {
        return Err(Error::conflict("Only something that was recorded by hand can be reversed.").into());
    }
    let earlier = tx.reversals_of(&[&payment.id]).await?;
    if let Some(first) = earlier.into_iter().find(|earlier| earlier.kind == ReversalKind::Correction) {
        attempt.is_a_repeat_of(&first.id);
        return Ok(first);
    }
    if payment.state != PaymentState::Settled || payment.received_cents <= payment.refunded_cents {
        return Err(Error::conflict("Nothing is left of that entry to reverse.").into());
    }
    let reversal = ledger::new_reversal(
        tx,
        &payment,
        ReversalKind::Correction,
        payment.received_cents - payment.refunded_cents,
        &reverse.reason,
    );
    let reversal = Reversal { reopens: true, ..reversal };
    tx.add_reversal(&reversal).await?;
    let event =
        Event::Reversed { payment_id: payment.id.clone(), reason: reverse.reason.clone(), is_still_paid: false };
    ledger::post(tx, &Origin::of(attempt), &payment.customer_id, event).await?;
    bank::reopen_line_behind(tx, &payment.id).await?;
    attempt.entry.result_id = Some(reversal.id.clone());
    Ok(reversal)
}

impl Engine {
    pub async fn record_payment(&self, actor: &Actor, arguments: &Arguments) -> Result<Payment> {
        let action = Action::Owner("admin_record_payment", RECORD_PAYMENT);
        let payment = self.attempt(actor, action, arguments, record).await?;
        self.confirm_stops(&payment.customer_id).await?;
        Ok(payment)
    }

    /// What it paid is owing again. Debits that it stopped stay stopped.
    pub async fn reverse_payment(&self, actor: &Actor, arguments: &Arguments) -> Result<Reversal> {
        self.attempt(actor, Action::Owner("admin_reverse_payment", REVERSE_PAYMENT), arguments, reverse).await
    }

    /// The corrections and refunds of these payments.
    pub async fn reversals(&self, actor: &Actor, payments: &[Payment]) -> Result<Vec<Reversal>> {
        let ids: Vec<&str> = payments.iter().map(|payment| payment.id.as_str()).collect();
        Ok(self.books(actor).await?.0.reversals_of(&ids).await?)
    }
}

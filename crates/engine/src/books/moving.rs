//! Moving a payment to other invoices, and recording that an overpayment was sent back.

use settlemate_domain::books::{Payment, Reversal, ReversalKind};
use settlemate_domain::id::{CustomerId, InvoiceId, PaymentId};
use settlemate_domain::input::Text;
use settlemate_domain::ledger::Event;
use settlemate_domain::{Cents, Error, input};
use settlemate_store::Tx;

use super::Books;
use crate::attempt::{Access, Attempt};
use crate::idempotency::key_conflict;
use crate::ledger::Origin;
use crate::operation::{Operation, Route};
use crate::{Result, idempotency, ledger};

input! {
    /// Move a payment to other invoices.
    ///
    /// What it leaves is owing again. If the payment later bounces, it comes off wherever it has gone.
    pub struct MovePayment {
        pub payment_id: PaymentId,
        /// By id or number. They may be another customer's.
        pub invoice_ids: Vec<String>,
        /// All that is left of the payment, unless given.
        pub amount_cents: Option<Cents>,
        /// Sending the same key again does nothing more.
        pub idempotency_key: Option<String>,
    }
}

impl Operation for MovePayment {
    type Area = Books;
    type Output = Payment;
    const ACCESS: Access = Access::Bookkeeper("admin_move_payment");
    const ROUTE: Route = Route::Post("/payments/{paymentId}/move");

    async fn run(self, books: &Books, attempt: &Attempt) -> Result<Payment> {
        let (payment, customer_id) = attempt.commit(&books.store, self, move_payment).await?;
        books.collecting.confirm_stops(&customer_id).await?;
        Ok(payment)
    }
}

fn check_is_ours(tx: &Tx, payment: &Payment) -> Result<()> {
    let is_theirs = tx.snapshot().business.is_linked && payment.is_from_accounts();
    Ok((!is_theirs).ok_or_else(|| ledger::owned_by_accounts("That payment"))?)
}

/// Returns the payment, and the customer whose invoices it went to.
async fn move_payment(tx: &mut Tx, attempt: &mut Attempt, asked: &MovePayment) -> Result<(Payment, CustomerId)> {
    let found = tx.payment(&asked.payment_id).await?;
    let payment = attempt.authorise_for(tx, "payment", found, |payment| &payment.customer_id).await?;
    attempt.entry.amount_cents = asked.amount_cents.unwrap_or(payment.value());
    attempt.entry.result_id = Some(payment.id.to_string());
    if idempotency::earlier(tx, attempt, asked.idempotency_key.as_deref(), &payment.id).await?.is_some() {
        return Ok((payment.clone(), payment.customer_id));
    }
    check_is_ours(tx, &payment)?;
    let invoices = ledger::invoices_named(tx, &payment.customer_id, &asked.invoice_ids).await?;
    let to = invoices.first().map_or(&payment.customer_id, |invoice| &invoice.customer_id).clone();
    attempt.note("number", &Vec::from_iter(invoices.iter().map(|invoice| invoice.number.as_str())).join(", "));
    let invoice_ids: Vec<InvoiceId> = invoices.into_iter().map(|invoice| invoice.id).collect();
    let event = Event::PaymentMoved { payment_id: payment.id.clone(), invoice_ids, amount: asked.amount_cents };
    ledger::post(tx, &Origin::of(attempt), &payment.customer_id, event).await?;
    ledger::match_again(tx).await?;
    Ok((ledger::current(tx, &payment.id).await?, to))
}

input! {
    /// Record that you sent an overpayment back.
    pub struct ReturnOverpayment {
        pub payment_id: PaymentId,
        /// All of its credit, unless given.
        pub amount_cents: Option<Cents>,
        pub reason: Text<300>,
        /// Sending the same key again does nothing more.
        pub idempotency_key: Option<String>,
    }
}

impl Operation for ReturnOverpayment {
    type Area = Books;
    type Output = Reversal;
    const ACCESS: Access = Access::Bookkeeper("admin_return_overpayment");
    const ROUTE: Route = Route::Post("/payments/{paymentId}/return");

    async fn run(self, books: &Books, attempt: &Attempt) -> Result<Reversal> {
        attempt.commit(&books.store, self, return_overpayment).await
    }
}

async fn return_overpayment(tx: &mut Tx, attempt: &mut Attempt, asked: &ReturnOverpayment) -> Result<Reversal> {
    let found = tx.payment(&asked.payment_id).await?;
    let payment = attempt.authorise_for(tx, "payment", found, |payment| &payment.customer_id).await?;
    if let Some(key) = &asked.idempotency_key
        && let Some(first) = tx.reversal_with_key(key).await?
    {
        if first.payment_id != payment.id || asked.amount_cents.is_some_and(|amount| amount != first.amount_cents) {
            return Err(key_conflict());
        }
        attempt.is_a_repeat_of(&first.id);
        return Ok(first);
    }
    check_is_ours(tx, &payment)?;
    let (credit, amount) = (payment.credit(), asked.amount_cents.unwrap_or(payment.credit()));
    attempt.entry.amount_cents = amount;
    if !credit.is_positive() {
        return Err(Error::conflict("None of that payment is waiting as credit, so there is nothing to return.").into());
    }
    if amount > credit {
        return Err(Error::invalid_field("amountCents", format!("is more than the {credit} that was overpaid")).into());
    }
    let refund = ledger::new_reversal(tx, &payment, ReversalKind::RefundElsewhere, amount, &asked.reason);
    attempt.entry.result_id = Some(refund.id.to_string());
    let refund = Reversal { entry_key: asked.idempotency_key.clone(), ..refund };
    ledger::refund(tx, &Origin::of(attempt), &payment, refund).await
}

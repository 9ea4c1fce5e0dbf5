//! Payments that the owner records, and the refunds and reversals that take them back.

use settlemate_domain::Cents;
use settlemate_domain::audit::OWNER;
use settlemate_domain::books::{Payment, PaymentKind, PaymentState, Reversal, ReversalKind, ReversalState};
use settlemate_domain::id::{CustomerId, InvoiceId, PaymentId};
use settlemate_domain::ledger::{Event, Refund, RefundTerms};
use settlemate_domain::schedule::Debit;
use settlemate_store::Tx;

use super::{Origin, current, post};
use crate::Result;
use crate::ids::new_id;

/// A settled payment, not yet saved, for something that the owner says was paid or credited on `debit`'s day.
pub(crate) fn paid(tx: &Tx, customer_id: &CustomerId, kind: PaymentKind, debit: Debit, description: &str) -> Payment {
    let held = Payment::new(new_id("pay"), customer_id, OWNER, kind, debit, description, tx.now());
    Payment { state: PaymentState::Settled, ..held }
}

/// Posts a payment from [`paid`] to the ledger, and returns it as saved. With no invoices it pays the oldest.
pub(crate) async fn receive(
    tx: &mut Tx,
    origin: &Origin,
    payment: Payment,
    invoice_ids: Vec<InvoiceId>,
) -> Result<Payment> {
    let (id, customer_id) = (payment.id.clone(), payment.customer_id.clone());
    let event = Event::Received { payment: payment.into(), invoice_ids, is_from_bank: false };
    post(tx, origin, &customer_id, event).await?;
    current(tx, &id).await
}

pub(crate) fn new_reversal(tx: &Tx, payment: &Payment, kind: ReversalKind, amount: Cents, reason: &str) -> Reversal {
    Reversal {
        id: new_id("rev"),
        payment_id: payment.id.clone(),
        kind,
        state: ReversalState::Completed,
        amount_cents: amount,
        reason: reason.to_owned(),
        made_on: tx.today(),
        reopens: false,
        credit_id: None,
        pinch_id: None,
        entry_key: None,
        failure: None,
        created_at: tx.now(),
    }
}

fn as_refund(refund: &Reversal, credit_id: PaymentId) -> Refund {
    Refund {
        payment_id: refund.payment_id.clone(),
        amount: refund.amount_cents,
        reason: refund.reason.clone(),
        terms: if refund.reopens { RefundTerms::OwingAgain } else { RefundTerms::Goodwill(credit_id) },
    }
}

/// Records a refund, and the goodwill that keeps its invoices closed if they are not to be owing again.
pub(crate) async fn refund(tx: &mut Tx, origin: &Origin, payment: &Payment, refund: Reversal) -> Result<Reversal> {
    let credit_id: PaymentId = new_id("pay");
    let posting =
        post(tx, origin, &payment.customer_id, Event::RefundMade(as_refund(&refund, credit_id.clone()))).await?;
    let refund = Reversal { credit_id: posting.payment(&credit_id).map(|credit| credit.id.clone()), ..refund };
    tx.add_reversal(&refund).await?;
    Ok(refund)
}

/// Enters that a refund has gone through, or has failed.
pub(crate) async fn end_refund(tx: &mut Tx, customer_id: &CustomerId, refund: &Reversal) -> Result<()> {
    let (origin, has_failed) = (Origin::pinch(refund.pinch_id.as_deref()), refund.state == ReversalState::Failed);
    let refund = as_refund(refund, refund.credit_id.clone().unwrap_or_default());
    post(tx, &origin, customer_id, Event::RefundEnded { refund, has_failed }).await.map(drop)
}

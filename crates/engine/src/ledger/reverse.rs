//! Taking money back out of a payment.

use settlemate_domain::Cents;
use settlemate_domain::audit::OWNER;
use settlemate_domain::books::{
    AlertKind, Allocation, Claim, Payment, PaymentKind, PaymentState, Reversal, ReversalKind, ReversalState, allocate,
};
use settlemate_domain::schedule::Debit;
use settlemate_store::{JobKind, Tx};

use super::reopen::expect_reversal;
use super::{add_payment, cancel, cover, move_to, present, rebalance, uncover};
use crate::Result;
use crate::ids::new_id;

/// Something that the owner says has been paid, or credited, on `debit`'s day.
pub(crate) fn paid(tx: &Tx, customer_id: &str, kind: PaymentKind, debit: Debit, description: &str) -> Payment {
    let held = Payment::new(new_id("pay"), customer_id, OWNER, kind, debit, description, tx.now());
    Payment { state: PaymentState::Settled, ..held }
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

/// Records a refund. It comes out of what is held for the customer, and then off the latest invoices. A credit takes its
/// place on those, so that nothing can collect them again.
pub(crate) async fn refund(tx: &mut Tx, mut payment: Payment, mut refund: Reversal) -> Result<Reversal> {
    let mut allocations = tx.allocations(&payment.id).await?;
    allocations.reverse();
    let mut parts = allocate(refund.amount_cents - payment.unallocated_cents, &mut allocations);
    if refund.reopens {
        // The owner has said that it is owing again, so none of it is held back.
        expect_reversal(tx, &parts).await?;
    }
    uncover(tx, &mut payment, &parts).await?;
    payment.unallocated_cents -= refund.amount_cents;
    payment.refunded_cents += refund.amount_cents;
    save_lessened(tx, &mut payment).await?;

    // A void invoice closes by itself.
    let room = tx.room_under(&payment.id).await?;
    let has_room =
        |part: &Allocation, room: &Allocation| room.invoice_id == part.invoice_id && room.amount_cents.is_positive();
    parts.retain(|part| room.iter().any(|room| has_room(part, room)));
    let amount: Cents = parts.iter().map(|part| part.amount_cents).sum();
    if amount.is_positive() {
        let debit = Debit { date: tx.today(), amount };
        let mut credit = paid(tx, &payment.customer_id, PaymentKind::Credit, debit, "In place of a refunded payment");
        add_payment(tx, &mut credit, &mut parts).await?;
        refund.credit_id = Some(credit.id);
    }
    tx.add_reversal(&refund).await?;
    Ok(refund)
}

/// Takes away the credit that stood in for a refunded payment.
pub(crate) async fn withdraw_credit(tx: &mut Tx, refund: &Reversal, why: &str) -> Result<()> {
    let Some(id) = &refund.credit_id else { return Ok(()) };
    let credit = present(tx.payment(id).await?)?;
    cancel(tx, &credit, why).await.map(drop)
}

/// Puts the books back as they were before a refund that did not happen.
pub(crate) async fn undo_refund(tx: &mut Tx, refund: &Reversal) -> Result<()> {
    withdraw_credit(tx, refund, "The refund failed").await?;
    let mut payment = present(tx.payment(&refund.payment_id).await?)?;
    payment.refunded_cents -= refund.amount_cents;
    if payment.claim() != Claim::Released {
        payment.unallocated_cents += refund.amount_cents;
        let mut room = tx.room_under(&payment.id).await?;
        cover(tx, &mut payment, &mut room).await?;
    }
    tx.save_payment(&mut payment).await?;
    // Pinch had returned it for this refund, so the money is still taken unless Pinch says otherwise.
    if payment.state == PaymentState::Cancelled {
        move_to(tx, &payment, PaymentState::Approved).await?;
        tx.enqueue_now(JobKind::SyncPayment, &payment.id).await?;
    }
    rebalance(tx, &payment.customer_id).await
}

/// Keeps what is unallocated of a payment off this customer's invoices, for good.
pub(crate) async fn set_aside(tx: &mut Tx, payment: &mut Payment) -> Result<()> {
    payment.set_aside_cents += std::mem::take(&mut payment.unallocated_cents);
    save_lessened(tx, payment).await
}

async fn save_lessened(tx: &mut Tx, payment: &mut Payment) -> Result<()> {
    if !payment.unallocated_cents.is_positive() {
        tx.clear_alert(AlertKind::Overpaid, &payment.id).await?;
    }
    Ok(tx.save_payment(payment).await?)
}

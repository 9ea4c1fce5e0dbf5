//! Putting payments against invoices, and taking them off.

use settlemate_domain::Cents;
use settlemate_domain::books::{AlertKind, Allocation, Claim, Payment, PaymentKind, PaymentState, allocate};
use settlemate_domain::decision::OpenInvoice;
use settlemate_store::Tx;

use super::stop::warn_of_external;
use super::{alert, stop_payment};
use crate::Result;

/// What `amount` under this claim adds to an invoice's pending and paid amounts.
pub(super) fn pending_and_paid(claim: Claim, amount: Cents) -> (Cents, Cents) {
    match claim {
        Claim::Released => (Cents::ZERO, Cents::ZERO),
        Claim::Pending => (amount, Cents::ZERO),
        Claim::Paid => (Cents::ZERO, amount),
    }
}

/// Puts as much of the payment's unallocated part as fits into `room`. The caller saves the payment.
pub(crate) async fn cover(tx: &mut Tx, payment: &mut Payment, room: &mut [Allocation]) -> Result<()> {
    let allocations = take(payment, room);
    record(tx, payment, &allocations).await
}

/// Adds a new payment to the books, with as much of it as fits put into `room`.
pub(crate) async fn add_payment(tx: &mut Tx, payment: &mut Payment, room: &mut [Allocation]) -> Result<()> {
    let allocations = take(payment, room);
    tx.add_payments(std::slice::from_ref(payment)).await?;
    record(tx, payment, &allocations).await
}

fn take(payment: &mut Payment, room: &mut [Allocation]) -> Vec<Allocation> {
    let allocations = allocate(payment.unallocated_cents, room);
    payment.unallocated_cents -= allocations.iter().map(|allocation| allocation.amount_cents).sum();
    allocations
}

async fn record(tx: &mut Tx, payment: &Payment, allocations: &[Allocation]) -> Result<()> {
    for allocation in allocations {
        let (pending, paid) = pending_and_paid(payment.claim(), allocation.amount_cents);
        tx.add_allocation(&payment.id, allocation).await?;
        tx.cover_invoice(&allocation.invoice_id, pending, paid).await?;
    }
    Ok(())
}

/// Takes the payment off these invoices. The caller saves the payment.
pub(crate) async fn uncover(tx: &mut Tx, payment: &mut Payment, allocations: &[Allocation]) -> Result<()> {
    for allocation in allocations {
        let (pending, paid) = pending_and_paid(payment.claim(), -allocation.amount_cents);
        tx.reduce_allocation(&payment.id, allocation).await?;
        tx.cover_invoice(&allocation.invoice_id, pending, paid).await?;
        payment.unallocated_cents += allocation.amount_cents;
    }
    Ok(())
}

/// Deals with money that no invoice had room for: a credit note, or a debit that came back to life. It goes to the
/// oldest invoices. If it does not fit, the debits that are waiting would take too much, so they are stopped.
pub(crate) async fn rebalance(tx: &mut Tx, customer_id: &str) -> Result<()> {
    let in_excess = tx.payments_in_excess(customer_id).await?;
    let (waiting, taken): (Vec<Payment>, Vec<Payment>) = in_excess.into_iter().partition(Payment::is_ours_and_waiting);
    // One that is held or unknown is its request's business until that ends.
    for payment in waiting.iter().filter(|payment| payment.state == PaymentState::Scheduled) {
        stop_as_too_much(tx, payment).await?;
    }
    if taken.is_empty() {
        return Ok(());
    }

    let mut room: Vec<Allocation> = tx.open_invoices(customer_id).await?.iter().map(OpenInvoice::room).collect();
    let mut still_over: Vec<Payment> = Vec::new();
    for mut payment in taken {
        let before = payment.unallocated_cents;
        cover(tx, &mut payment, &mut room).await?;
        if payment.unallocated_cents != before {
            tx.save_payment(&mut payment).await?;
        }
        if payment.unallocated_cents.is_positive() {
            still_over.push(payment);
        } else {
            tx.clear_alert(AlertKind::Overpaid, &payment.id).await?;
        }
    }

    let mut excess: Cents = still_over.iter().map(|payment| payment.unallocated_cents).sum();
    let pending = tx.pending_payments(customer_id).await?;
    let (stopping, running): (Vec<&Payment>, Vec<&Payment>) = pending
        .iter()
        .filter(|payment| payment.is_ours_and_waiting())
        .partition(|payment| payment.cancel_reason.is_some());
    for payment in stopping.into_iter().chain(running) {
        if excess.is_positive() {
            stop_as_too_much(tx, payment).await?;
            excess -= payment.amount_cents - payment.unallocated_cents;
        }
    }
    let is_news = |payment: &&Payment| payment.kind.is_money() && !payment.state.is_waiting();
    for payment in still_over.iter().filter(is_news).filter(|_| excess.is_positive()) {
        let message = format!(
            "A payment of {} is {} more than this customer owes. It will go towards their next invoice, unless you \
             refund it.",
            payment.amount_cents, payment.unallocated_cents
        );
        alert(tx, AlertKind::Overpaid, &payment.id, Some(customer_id), message).await?;
    }
    Ok(())
}

pub(super) async fn stop_as_too_much(tx: &mut Tx, payment: &Payment) -> Result<()> {
    if payment.cancel_reason.is_some() {
        return Ok(());
    }
    if payment.kind == PaymentKind::External {
        return warn_of_external(tx, payment, "It would take more than is owed").await;
    }
    stop_payment(tx, &payment.id, "It would take more than is owed").await?;
    let what = if payment.plan_id.is_some() {
        "A payment plan".to_owned()
    } else {
        format!("A debit of {}", payment.amount_cents)
    };
    let message = format!("{what} was stopped, because it would now take more than this customer owes.");
    let subject = payment.plan_id.as_ref().unwrap_or(&payment.id);
    alert(tx, AlertKind::DebitCancelled, subject, Some(&payment.customer_id), message).await
}

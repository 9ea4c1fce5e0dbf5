//! Taking the place of a scheduled debit: delete it at Pinch, confirm that, and put it back if its successor fails.

use settlemate_connectors::pinch::{PaymentStatus, PinchError};
use settlemate_domain::books::{Payment, PaymentState};
use settlemate_domain::{Error, ErrorCode};
use settlemate_store::{JobKind, Step, Tx};

use super::{Order, settle};
use crate::ids::new_id;
use crate::ledger::{self, present};
use crate::upstream::pinch_error;
use crate::{Engine, Result};

impl Engine {
    pub(super) async fn delete_replaced(&self, order: Order) -> Result<Order> {
        let pinch_id = present(order.replaced.as_ref().and_then(|old| old.pinch_id.as_ref()))?;
        let deleted = self.pinch()?.delete_payment(pinch_id).await;
        let seen = self.look_up(pinch_id, &order.target()?.payer_id).await;
        self.advance(&order, async move |tx: &mut Tx, order: Order| match (&seen, &deleted) {
            _ if order.request.step != Step::Replacing => Ok(order),
            (Ok(None), _) => take_over(tx, order).await,
            (Ok(Some(seen)), _) if seen.status != PaymentStatus::Scheduled => {
                tx.enqueue_now(JobKind::SyncPayment, &present(order.replaced.as_ref())?.id).await?;
                let message = "The debit that this would replace has already gone to the bank, so it stands instead.";
                settle::fail(tx, order, Error::new(ErrorCode::DebitAlreadyProcessing, message)).await
            }
            (_, Ok(()) | Err(PinchError::Unknown { .. } | PinchError::NotFound { .. })) => {
                settle::leave_unknown(tx, order).await
            }
            // An earlier try at deleting it may have worked, and there is no telling.
            (Err(_), Err(_)) if !order.is_all(PaymentState::Held) => Ok(order),
            (_, Err(error)) => settle::fail(tx, order, pinch_error(error)).await,
        })
        .await
    }
}

/// The old debit is gone at Pinch. Its invoices pass to the new payments, while it keeps its allowance in case it has
/// to be put back.
async fn take_over(tx: &mut Tx, mut order: Order) -> Result<Order> {
    let old = present(order.replaced.as_mut())?;
    let mut room = tx.allocations(&old.id).await?;
    ledger::uncover(tx, old, &room).await?;
    (old.state, old.pinch_id) = (PaymentState::Held, None);
    tx.save_payment(old).await?;
    // A void invoice closes as it is uncovered, so only what is really collectable passes on.
    let left = tx.room_under(&old.id).await?;
    for allocation in &mut room {
        let collectable = left.iter().find(|left| left.invoice_id == allocation.invoice_id);
        allocation.amount_cents = allocation.amount_cents.min(present(collectable)?.amount_cents);
    }
    for payment in &mut order.payments {
        ledger::cover(tx, payment, &mut room).await?;
        tx.save_payment(payment).await?;
    }
    let is_short = order.payments.iter().any(|payment| payment.unallocated_cents.is_positive());
    if is_short || order.is_stopped() {
        return settle::fail(tx, order, settle::overtaken()).await;
    }
    tx.move_request(&mut order.request, Step::Sending).await?;
    Ok(order)
}

/// Ends the replacement, if the order has one: the old debit is cancelled, left as it was, or put back.
pub(super) async fn conclude(tx: &mut Tx, order: &mut Order, has_taken_over: bool) -> Result<()> {
    let Some(id) = &order.request.replaces_id else { return Ok(()) };
    let mut old = present(tx.payment(id).await?)?;
    if has_taken_over {
        order.replaced = Some(ledger::cancel(tx, &old, "It was replaced by a new arrangement").await?);
        return Ok(());
    }
    old.replaced_by = None;
    let was_deleted = old.pinch_id.is_none();
    if was_deleted {
        let mut room = tx.room_under(&old.id).await?;
        ledger::cover(tx, &mut old, &mut room).await?;
    }
    tx.save_payment(&mut old).await?;

    if !was_deleted {
        tx.enqueue_now(JobKind::SyncPayment, &old.id).await?;
    } else if old.unallocated_cents.is_positive() || old.cancel_reason.is_some() {
        old = ledger::cancel(tx, &old, "It is no longer owed").await?;
    } else {
        send_again(tx, &old).await?;
    }
    order.replaced = Some(old);
    Ok(())
}

/// Whether Pinch lets a deleted payment's nonce be used again is not known, so the debit gets a new one.
async fn send_again(tx: &mut Tx, debit: &Payment) -> Result<()> {
    let (mut request, _) = tx.request(present(debit.request_id.as_ref())?).await?;
    (request.nonce, request.replaces_id) = (new_id("req"), None);
    tx.move_request(&mut request, Step::Sending).await?;
    Ok(tx.enqueue_now(JobKind::ResolveRequest, &request.id).await?)
}

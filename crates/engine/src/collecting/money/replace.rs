//! Taking the place of scheduled debits: delete them at Pinch, confirm that, and put them back if their successor fails.

use settlemate_connectors::pinch;
use settlemate_connectors::pinch::{PaymentStatus, PinchError};
use settlemate_domain::books::PaymentState;
use settlemate_domain::id::PaymentId;
use settlemate_domain::ledger::{Event, Source};
use settlemate_domain::{Error, ErrorCode};
use settlemate_store::{JobKind, Step, Tx};

use super::{Order, settle};
use crate::collecting::Collecting;
use crate::collecting::sync::payer_behind;
use crate::collecting::upstream::pinch_error;
use crate::ledger::{Origin, present};
use crate::{Result, ledger};

/// A debit that is not known to be gone: its id, what Pinch shows of it, and what came of deleting it.
type Survivor = (PaymentId, Result<Option<pinch::Payment>>, std::result::Result<(), PinchError>);

impl Collecting {
    pub(super) async fn delete_replaced(&self, order: Order) -> Result<Order> {
        let (mut gone, mut survivor) = (Vec::<PaymentId>::new(), None::<Survivor>);
        for old in &order.replaced {
            let pinch_id = present(old.pinch_id.as_ref())?;
            let payer_id = payer_behind(&mut self.store.read().await?, old).await?;
            let deleted = self.pinch()?.delete_payment(pinch_id).await;
            match self.look_up(pinch_id, &payer_id).await {
                Ok(None) => gone.push(old.id.clone()),
                seen => {
                    survivor = Some((old.id.clone(), seen, deleted));
                    break;
                }
            }
        }
        self.advance(&order, async move |tx: &mut Tx, order: Order| {
            let error = match &survivor {
                _ if order.request.step != Step::Replacing => return Ok(order),
                None => return take_over(tx, order, &gone).await,
                Some((id, Ok(Some(seen)), _)) if seen.status != PaymentStatus::Scheduled => {
                    tx.enqueue_now(JobKind::SyncPayment, id).await?;
                    let message =
                        "The debit that this would replace has already gone to the bank, so it stands instead.";
                    Error::new(ErrorCode::DebitAlreadyProcessing, message)
                }
                Some((_, _, Ok(()) | Err(PinchError::Unknown { .. } | PinchError::NotFound { .. }))) => {
                    return settle::leave_unknown(tx, order).await;
                }
                // An earlier try at deleting it may have worked, and there is no telling.
                Some((_, Err(_), Err(_))) if !order.is_all(PaymentState::Held) => return Ok(order),
                Some((_, _, Err(error))) => pinch_error(error),
            };
            let order = hand_over(tx, order, &gone, Vec::new()).await?;
            settle::fail(tx, order, error).await
        })
        .await
    }
}

/// Records in the ledger that these debits are gone at Pinch. They keep their allowance, in case they are put back.
async fn hand_over(tx: &mut Tx, order: Order, gone: &[PaymentId], new_ids: Vec<PaymentId>) -> Result<Order> {
    let event = Event::DebitsReplaced { old_ids: gone.to_vec(), new_ids };
    ledger::post(tx, &Origin::system(Source::Pinch), &order.request.customer_id, event).await?;
    Order::load(tx, &order.request.id).await
}

async fn take_over(tx: &mut Tx, order: Order, gone: &[PaymentId]) -> Result<Order> {
    let new_ids = order.payments.iter().map(|payment| payment.id.clone()).collect();
    let mut order = hand_over(tx, order, gone, new_ids).await?;
    let is_short = order.payments.iter().any(|payment| payment.unallocated_cents.is_positive());
    if is_short || !super::recheck::may_be_sent(tx, &order).await? {
        return settle::fail(tx, order, settle::overtaken()).await;
    }
    tx.move_request(&mut order.request, Step::Sending).await?;
    Ok(order)
}

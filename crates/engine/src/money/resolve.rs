//! Step four: find out what became of a request that got no answer, or whose process died.

use jiff::SignedDuration;
use settlemate_domain::books::AlertKind;
use settlemate_store::{Step, Tx};

use super::Order;
use super::settle::{self, Found};
use crate::jobs::Next;
use crate::upstream::upstream;
use crate::{Engine, Result, ledger};

/// How long a request that cannot be sent again is looked for before its hold is released.
const SEARCH_FOR: SignedDuration = SignedDuration::from_mins(30);
/// How long after that it is still watched for, to be cancelled.
const WATCH_FOR: SignedDuration = SignedDuration::from_hours(72);
const TELL_OWNER_AFTER: SignedDuration = SignedDuration::from_hours(1);

impl Engine {
    pub(crate) async fn resolve_request(&self, request_id: &str) -> Result<Next> {
        let id = request_id.to_owned();
        let order = self.store().write(async move |tx: &mut Tx| take_up(tx, &id).await).await?;
        let order = match order.request.step {
            Step::Replacing | Step::Sending => self.carry_out(order).await?,
            Step::Searching | Step::Abandoned => self.search(order).await?,
            Step::Done | Step::Failed => order,
        };
        Ok(match order.request.step {
            Step::Done | Step::Failed => Next::Done,
            Step::Abandoned if self.now() > order.request.step_at + WATCH_FOR => Next::Done,
            _ => Next::Later,
        })
    }

    async fn search(&self, order: Order) -> Result<Order> {
        let pinch = self.pinch()?;
        let found = match order.plan.as_ref().and_then(|plan| plan.pinch_plan_id.as_ref()) {
            Some(plan_id) => {
                let subscriptions = pinch.payer_subscriptions(&order.target()?.payer_id).await.map_err(upstream)?;
                subscriptions.into_iter().find(|found| found.plan_id == *plan_id).map(Found::Subscription)
            }
            None => pinch.payment_by_nonce(&order.request.nonce).await.map_err(upstream)?.map(Found::Debit),
        };
        self.advance(&order, async move |tx: &mut Tx, order: Order| match &found {
            Some(found) => settle::succeed(tx, order, found).await,
            None if order.request.step == Step::Searching && tx.now() >= order.request.step_at + SEARCH_FOR => {
                settle::abandon(tx, order).await
            }
            None => Ok(order),
        })
        .await
    }
}

/// Marks the order unknown before anything is sent again, so that a late refusal of the first send cannot release it.
async fn take_up(tx: &mut Tx, request_id: &str) -> Result<Order> {
    let mut order = Order::load_to_send(tx, request_id).await?;
    if !order.request.step.is_unresolved() {
        return Ok(order);
    }
    settle::mark_unknown(tx, &mut order).await?;
    if order.request.step == Step::Sending && order.plan.is_none() && order.is_stopped() {
        // Sending it again could make the very debit that is no longer wanted.
        tx.move_request(&mut order.request, Step::Searching).await?;
    }
    let request = &order.request;
    let since = if request.nonce == request.id { request.created_at } else { request.step_at };
    if tx.now() >= since + TELL_OWNER_AFTER {
        let message = format!(
            "Pinch has not confirmed whether {} is being debited. It stays held, so it cannot be collected twice. \
             Look for it in Pinch.",
            order.total()
        );
        ledger::alert(tx, AlertKind::OutcomeUnknown, &request.id, Some(&request.customer_id), message).await?;
    }
    Ok(order)
}

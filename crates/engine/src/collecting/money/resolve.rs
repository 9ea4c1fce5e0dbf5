//! Step four: find out what became of a request that got no answer, or whose process died.

use super::order::Target;
use jiff::SignedDuration;
use settlemate_connectors::pinch::Subscription;
use settlemate_domain::books::AlertKind;
use settlemate_domain::id::RequestId;
use settlemate_store::{Step, Tx};

use super::recheck::may_be_sent;
use super::settle::Found;
use super::{Order, repeat, settle};
use crate::background::Next;
use crate::collecting::Collecting;
use crate::collecting::upstream::upstream;
use crate::{Result, ledger};

/// How long a request that cannot be sent again is looked for before its hold is released.
const SEARCH_FOR: SignedDuration = SignedDuration::from_mins(30);
/// How much longer Pinch is watched for a released request, so that it is cancelled if it turns up.
const WATCH_FOR: SignedDuration = SignedDuration::from_hours(72);
const TELL_OWNER_AFTER: SignedDuration = SignedDuration::from_hours(1);

impl Collecting {
    pub(crate) async fn resolve_request(&self, request_id: &RequestId) -> Result<Next> {
        let id = request_id.to_owned();
        let resumed = async move |tx: &mut Tx| -> Result<(Order, Target)> {
            let order = resume(tx, &id).await?;
            order.target(tx).await.map(|target| (order, target))
        };
        let (order, target) = self.store.write(resumed).await?;
        let order = match order.request.step {
            Step::Replacing | Step::Sending => self.execute(order, &target).await?,
            Step::Searching | Step::Abandoned => self.search(order).await?,
            Step::Done | Step::Failed => order,
        };
        Ok(match order.request.step {
            Step::Done | Step::Failed => Next::Done,
            Step::Abandoned if self.store.clock().now() > order.request.step_at + WATCH_FOR => Next::Done,
            _ => Next::Later,
        })
    }

    /// The debit or subscription that Pinch has for an order.
    pub(crate) async fn look_for(&self, order: &Order) -> Result<Option<Found>> {
        let (pinch, nonce) = (self.pinch()?, &order.request.nonce);
        let Some(plan) = &order.plan else {
            return Ok(pinch.payment_by_nonce(nonce).await.map_err(upstream)?.map(Found::Debit));
        };
        let is_it = |found: &Subscription| {
            plan.pinch_plan_id.as_ref() == Some(&found.plan_id) || found.plan_name == Some(repeat::plan_name(nonce))
        };
        let target = order.target(&mut self.store.read().await?).await?;
        let subscriptions = pinch.payer_subscriptions(&target.payer_id).await.map_err(upstream)?;
        Ok(subscriptions.into_iter().find(is_it).map(Found::Subscription))
    }

    async fn search(&self, order: Order) -> Result<Order> {
        let found = self.look_for(&order).await?;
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

/// Loads an order for its job. It is marked unknown before anything is sent again, so that a late refusal of the first
/// send cannot release it.
async fn resume(tx: &mut Tx, request_id: &RequestId) -> Result<Order> {
    let mut order = Order::load(tx, request_id).await?;
    if !order.request.step.is_unresolved() {
        return Ok(order);
    }
    settle::mark_unknown(tx, &mut order).await?;
    if order.request.step != Step::Searching && !may_be_sent(tx, &order).await? {
        // Fail at once: the new debit is not sent until the old ones have gone, so there is nothing to look for, and
        // the old ones must be put back without delay.
        if order.request.step == Step::Replacing {
            return settle::fail(tx, order, settle::overtaken()).await;
        }
        order = stop_sending(tx, order).await?;
    }
    let request = &order.request;
    let since = if request.is_put_back() { request.step_at } else { request.created_at };
    if request.step.is_unresolved() && tx.now() >= since + TELL_OWNER_AFTER {
        let message = format!(
            "Pinch has not confirmed whether {} is being debited. It stays held, so it cannot be collected twice. \
             Look for it in Pinch.",
            order.total()
        );
        ledger::alert(tx, AlertKind::OutcomeUnknown, &request.id, Some(&request.customer_id), message).await?;
    }
    Ok(order)
}

/// Stops resending a request and only searches Pinch for it, since a resend could make a debit that is no longer
/// allowed.
pub(crate) async fn stop_sending(tx: &mut Tx, mut order: Order) -> Result<Order> {
    settle::mark_unknown(tx, &mut order).await?;
    tx.move_request(&mut order.request, Step::Searching).await?;
    Ok(order)
}

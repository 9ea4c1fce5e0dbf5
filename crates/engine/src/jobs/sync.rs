//! Reads a payment or a plan back from Pinch, deleting it there first if it has been stopped.

use std::collections::BTreeSet;

use settlemate_connectors::pinch::{self, PaymentStatus, PinchError, SubscriptionStatus};
use settlemate_domain::books::{Payment, PaymentState, PlanState};
use settlemate_store::{Db, Tx};

use super::Next;
use crate::ledger::{self, present};
use crate::upstream::{pinch_payer, upstream};
use crate::{Engine, Result};

/// Blank for a customer with no payer, to whom the owner has matched a payment from someone else's.
async fn pinch_payer_id(db: &mut Db, customer_id: &str) -> Result<String> {
    Ok(present(db.customer(customer_id).await?)?.pinch_payer_id.unwrap_or_default())
}

fn is_awaiting_deletion(payment: &Payment) -> bool {
    payment.state == PaymentState::Scheduled && payment.cancel_reason.is_some() && payment.replaced_by.is_none()
}

/// Applies what Pinch said, unless the payment has changed since it was asked. Returns whether it is now up to date.
async fn apply(tx: &mut Tx, asked: &Payment, seen: Option<&pinch::Payment>, cause: Option<&str>) -> Result<bool> {
    let current = present(tx.payment(&asked.id).await?)?;
    if current.version != asked.version {
        return Ok(false);
    }
    Ok(!is_awaiting_deletion(&ledger::observe(tx, &current, seen, cause).await?))
}

impl Engine {
    pub(super) async fn sync_payment(&self, id: &str, cause: Option<&str>) -> Result<Next> {
        let mut db = self.store().read().await?;
        let payment = present(db.payment(id).await?)?;
        let payer_id = pinch_payer_id(&mut db, &payment.customer_id).await?;
        drop(db);
        let Some(pinch_id) = &payment.pinch_id else { return Ok(Next::Done) };

        let deleted =
            if is_awaiting_deletion(&payment) { self.pinch()?.delete_payment(pinch_id).await } else { Ok(()) };
        let seen = self.look_up(pinch_id, &payer_id).await?;
        let cause = cause.map(str::to_owned);
        let write = async move |tx: &mut Tx| apply(tx, &payment, seen.as_ref(), cause.as_deref()).await;
        if self.store().write(write).await? { Ok(Next::Done) } else { deleted.map(|()| Next::Later).map_err(upstream) }
    }

    /// Deletes a customer's stopped debits at Pinch now, so that the reply can show them gone. Their jobs keep trying
    /// if this does not get through.
    pub(crate) async fn confirm_stops(&self, customer_id: &str) -> Result<()> {
        let mut stopped = self.store().read().await?.pending_payments(customer_id).await?;
        stopped.retain(|payment| payment.cancel_reason.is_some());
        let (instalments, debits): (Vec<Payment>, Vec<Payment>) =
            stopped.into_iter().partition(|payment| payment.plan_id.is_some());
        for plan_id in instalments.into_iter().filter_map(|payment| payment.plan_id).collect::<BTreeSet<String>>() {
            if self.sync_plan(&plan_id, None).await.is_err() {
                return Ok(());
            }
        }
        for debit in debits {
            if self.sync_payment(&debit.id, None).await.is_err() {
                break;
            }
        }
        Ok(())
    }

    /// Passes a customer's new details on, since Pinch e-mails them about their debits.
    pub(super) async fn update_payer(&self, customer_id: &str) -> Result<Next> {
        let customer = present(self.store().read().await?.customer(customer_id).await?)?;
        let (Some(payer_id), Ok(details)) = (&customer.pinch_payer_id, pinch_payer(&customer)) else {
            return Ok(Next::Done);
        };
        self.pinch()?.update_payer(payer_id, &details).await.map(|_| Next::Done).map_err(upstream)
    }

    /// Releases a dishonoured amount, once Pinch has been asked one last time whether it is retrying it.
    pub(super) async fn end_retry_wait(&self, id: &str) -> Result<Next> {
        let next = self.sync_payment(id, None).await?;
        let retry_until = present(self.store().read().await?.payment(id).await?)?.retry_until;
        Ok(retry_until.filter(|_| next == Next::Done).map_or(next, Next::At))
    }

    /// Also learns the instalments' ids, which Pinch does not give when it creates a subscription.
    pub(crate) async fn sync_plan(&self, id: &str, cause: Option<&str>) -> Result<Next> {
        let mut db = self.store().read().await?;
        let plan = present(db.plan(id).await?)?;
        let instalments = db.request_payments(&plan.request_id).await?;
        let payer_id = pinch_payer_id(&mut db, &plan.customer_id).await?;
        drop(db);
        let Some(subscription_id) = &plan.pinch_subscription_id else { return Ok(Next::Done) };

        let pinch = self.pinch()?;
        let is_unwanted = matches!(plan.state, PlanState::Cancelling | PlanState::Cancelled | PlanState::Failed);
        let deleted = if is_unwanted { pinch.delete_subscription(subscription_id).await } else { Ok(()) };
        let has_ended = match pinch.subscription(subscription_id).await {
            Ok(found) => matches!(found.status, SubscriptionStatus::Cancelled | SubscriptionStatus::Complete),
            Err(PinchError::NotFound { .. }) => true,
            Err(error) => return Err(upstream(error)),
        };
        let mut at_pinch = pinch.payer_payments(&payer_id).await.map_err(upstream)?;
        at_pinch.retain(|payment| payment.subscription_id.as_ref() == Some(subscription_id));

        let cause = cause.map(str::to_owned);
        let write = async move |tx: &mut Tx| -> Result<bool> {
            let mut is_current = !is_unwanted || has_ended;
            for (instalment, seen) in instalments.iter().zip(pair(&instalments, &at_pinch, &tx.head().zone.clone())) {
                // One that Pinch has never shown may only be slow to appear.
                let is_known = seen.is_some() || instalment.pinch_id.is_some() || has_ended;
                is_current &= is_known && apply(tx, instalment, seen, cause.as_deref()).await?;
            }
            Ok(is_current)
        };
        if self.store().write(write).await? { Ok(Next::Done) } else { deleted.map(|()| Next::Later).map_err(upstream) }
    }
}

/// Each instalment's payment at Pinch: by id once that is known, and until then by date. Pinch may move a debit on to
/// a business day, but never as far as the next instalment.
fn pair<'a>(
    instalments: &[Payment],
    at_pinch: &'a [pinch::Payment],
    zone: &jiff::tz::TimeZone,
) -> Vec<Option<&'a pinch::Payment>> {
    let is_unclaimed = |seen: &&pinch::Payment| {
        seen.status != PaymentStatus::Cancelled
            && !instalments.iter().any(|ours| ours.pinch_id.as_ref() == Some(&seen.id))
    };
    let nearest = |seen: &pinch::Payment| {
        let day = seen.transaction_date.day(zone);
        instalments.iter().rev().find(|ours| ours.debit_date <= day).or(instalments.first()).map(|ours| &ours.id)
    };
    let find = |ours: &Payment| match &ours.pinch_id {
        Some(id) => at_pinch.iter().find(|seen| seen.id == *id),
        None => at_pinch.iter().filter(is_unclaimed).find(|seen| nearest(seen) == Some(&ours.id)),
    };
    instalments.iter().map(find).collect()
}

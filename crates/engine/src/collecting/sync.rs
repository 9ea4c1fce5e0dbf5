//! Reads a payment or a plan back from Pinch, after deleting or lowering it there if it was stopped or lowered here.

use std::collections::BTreeSet;

use settlemate_connectors::pinch;
use settlemate_connectors::pinch::{PaymentChange, PaymentStatus, PinchError, SubscriptionStatus};
use settlemate_domain::Cents;
use settlemate_domain::books::{Payment, PaymentState, PlanState};
use settlemate_domain::id::{CustomerId, PaymentId, PlanId};
use settlemate_store::{Db, JobKind, Tx};

use super::Collecting;
use super::upstream::{pinch_payer, upstream};
use crate::background::Next;
use crate::ledger::present;
use crate::{Result, ledger};

/// The payer that Pinch has a payment under. It is blank for a customer with none, to whom the owner has matched a
/// payment from someone else's.
pub(crate) async fn payer_behind(db: &mut Db, payment: &Payment) -> Result<String> {
    let authority = db.authority(&payment.authority_id.clone().unwrap_or_default()).await?;
    let own = present(db.customer(&payment.customer_id).await?)?.pinch_payer_id;
    Ok(authority.and_then(|authority| authority.pinch_payer_id).or(own).unwrap_or_default())
}

/// Whether the debit has been stopped or lowered here, and Pinch has yet to confirm that.
fn is_awaiting_change(payment: &Payment) -> bool {
    let is_cut = payment.cancel_reason.is_some() || payment.lower_to_cents.is_some();
    payment.state == PaymentState::Scheduled && is_cut && payment.replaced_by.is_none()
}

/// Applies what Pinch said, unless the payment has changed since it was asked. Returns whether it is now up to date.
async fn apply(tx: &mut Tx, asked: &Payment, seen: Option<&pinch::Payment>, cause: Option<&str>) -> Result<bool> {
    let current = present(tx.payment(&asked.id).await?)?;
    if current.version != asked.version {
        return Ok(false);
    }
    Ok(!is_awaiting_change(&ledger::observe(tx, &current, seen, cause).await?))
}

impl Collecting {
    pub(crate) async fn sync_payment(&self, id: &PaymentId, cause: Option<&str>) -> Result<Next> {
        let mut db = self.store.read_briefly().await?;
        let payment = present(db.payment(id).await?)?;
        let payer_id = payer_behind(&mut db, &payment).await?;
        drop(db);
        let Some(pinch_id) = &payment.pinch_id else { return Ok(Next::Done) };

        let deleted = match payment.wanted() {
            // Pinch has no call that stops its own re-attempt, so try deleting the payment, and read back what
            // happened.
            _ if payment.retry_until.is_some() && payment.cancel_reason.is_some() => {
                self.pinch()?.delete_payment(pinch_id).await
            }
            _ if !is_awaiting_change(&payment) => Ok(()),
            Cents::ZERO => self.pinch()?.delete_payment(pinch_id).await,
            amount => self.lower(&payment, pinch_id, &payer_id, amount).await?,
        };
        let seen = self.look_up(pinch_id, &payer_id).await?;
        let cause = cause.map(str::to_owned);
        let write = async move |tx: &mut Tx| apply(tx, &payment, seen.as_ref(), cause.as_deref()).await;
        if self.store.write(write).await? { Ok(Next::Done) } else { deleted.map(|()| Next::Later).map_err(upstream) }
    }

    /// Asks Pinch to lower a scheduled debit to `amount`. The inner error is Pinch's.
    async fn lower(
        &self,
        debit: &Payment,
        id: &str,
        payer_id: &str,
        amount: Cents,
    ) -> Result<std::result::Result<(), PinchError>> {
        let authority =
            present(self.store.read_briefly().await?.authority(present(debit.authority_id.as_ref())?).await?)?;
        let change = PaymentChange {
            payer_id: payer_id.to_owned(),
            source_id: authority.pinch_source_id,
            amount,
            description: self.description_for_payer(debit).await?,
            date: debit.debit_date,
        };
        Ok(self.pinch()?.update_payment(id, &change).await.map(drop))
    }

    /// Stops and lowers a customer's debits at Pinch now, so that the reply can show that. Their jobs keep trying if
    /// this does not get through.
    pub(crate) async fn confirm_stops(&self, customer_id: &CustomerId) -> Result<()> {
        let cut = async || -> Result<Vec<Payment>> {
            let mut db = self.store.read_briefly().await?;
            let id = present(db.customer(customer_id).await?)?.id;
            let mut pending = db.pending_payments(&id).await?;
            pending.retain(|payment| payment.wanted() < payment.expected());
            Ok(pending)
        };
        for plan_id in cut().await?.into_iter().filter_map(|payment| payment.plan_id).collect::<BTreeSet<PlanId>>() {
            if self.sync_plan(&plan_id, None).await.is_err() {
                return Ok(());
            }
        }
        for debit in cut().await? {
            if self.sync_payment(&debit.id, None).await.is_err() {
                break;
            }
        }
        Ok(())
    }

    /// Passes a customer's new details on, since Pinch e-mails them about their debits.
    pub(crate) async fn update_payer(&self, customer_id: &CustomerId) -> Result<Next> {
        let customer = present(self.store.read_briefly().await?.customer(customer_id).await?)?;
        let (Some(payer_id), Ok(details)) = (&customer.pinch_payer_id, pinch_payer(&customer)) else {
            return Ok(Next::Done);
        };
        self.pinch()?.update_payer(payer_id, &details).await.map(|_| Next::Done).map_err(upstream)
    }

    /// Releases a dishonoured amount, once Pinch has been asked one last time whether it is retrying it.
    pub(crate) async fn end_retry_wait(&self, id: &PaymentId) -> Result<Next> {
        let next = self.sync_payment(id, None).await?;
        let retry_until = present(self.store.read_briefly().await?.payment(id).await?)?.retry_until;
        Ok(retry_until.filter(|_| next == Next::Done).map_or(next, Next::At))
    }

    /// The job that reads a plan back from Pinch, cancelling it first if it is unwanted. It also learns the
    /// instalments' ids, which Pinch does not give when it creates a subscription.
    pub(crate) async fn sync_plan(&self, id: &PlanId, cause: Option<&str>) -> Result<Next> {
        let mut db = self.store.read_briefly().await?;
        let plan = present(db.plan(id).await?)?;
        let instalments = db.request_payments(&plan.request_id).await?;
        let payer_id = payer_behind(&mut db, present(instalments.first())?).await?;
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
            for (instalment, seen) in instalments.iter().zip(pair(&instalments, &at_pinch, &tx.snapshot().zone.clone()))
            {
                // An instalment that Pinch has never shown may only be slow to appear.
                let is_known = seen.is_some() || instalment.pinch_id.is_some() || has_ended;
                is_current &= is_known && apply(tx, instalment, seen, cause.as_deref()).await?;
                // An instalment that was stopped or lowered before its Pinch id was known has no job yet.
                if !is_unwanted && instalment.pinch_id.is_none() && is_awaiting_change(instalment) {
                    tx.enqueue_now(JobKind::StopPayment, &instalment.id).await?;
                }
            }
            Ok(is_current)
        };
        if self.store.write(write).await? { Ok(Next::Done) } else { deleted.map(|()| Next::Later).map_err(upstream) }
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

//! Pinch's events. An event only says which payments to look at; their state always comes from reading them back.

use jiff::SignedDuration;
use settlemate_connectors::pinch::Event;
use settlemate_domain::business::Business;
use settlemate_store::{JobKind, Tx};

use super::Collecting;
use super::upstream::upstream;
use crate::Result;
use crate::background::Next;

/// The event types that are polled: those that can tell us something new. We know already what we created.
const POLLED_TYPES: [&str; 8] = [
    "scheduled-process",
    "bank-results",
    "transfer",
    "subscription-cancelled",
    "refund-created",
    "refund-updated",
    "dispute-created",
    "dispute-updated",
];
const POLL_EVERY: SignedDuration = SignedDuration::from_mins(2);
/// With a webhook that the business has registered, the poll only catches what that lost.
const POLL_BEHIND_WEBHOOK_EVERY: SignedDuration = SignedDuration::from_mins(10);
const POLL_SIMULATOR_EVERY: SignedDuration = SignedDuration::from_secs(5);
/// How long an event may wait for us to learn that a payment which it names is ours.
const WAIT_FOR_IDS: SignedDuration = SignedDuration::from_hours(1);

fn subjects(event: &Event) -> String {
    [event.payment_ids.as_slice(), &event.subscription_ids, &event.refund_ids, &event.transfer_ids].concat().join(" ")
}

/// Returns false if the event was stored already.
async fn store_event(tx: &mut Tx, id: &str, kind: &str, subjects: Option<&str>) -> Result<bool> {
    let is_new = tx.add_event(id, kind, subjects).await?;
    if is_new && subjects != Some("") {
        tx.enqueue_now(JobKind::ApplyEvent, id).await?;
    }
    Ok(is_new)
}

impl Collecting {
    /// Stores an event whose signature the caller has verified. Returns false for one that is stored already.
    pub async fn receive_event(&self, event: Event) -> Result<bool> {
        let subjects = subjects(&event);
        self.store
            .write(async move |tx: &mut Tx| store_event(tx, &event.id, &event.event_type, Some(&subjects)).await)
            .await
    }

    pub(crate) async fn apply_event(&self, id: &str) -> Result<Next> {
        let pinch = self.pinch()?;
        let event = self.store.read_briefly().await?.event(id).await?;
        let named = match &event.subjects {
            Some(named) => named.clone(),
            None => subjects(&pinch.event(id).await.map_err(upstream)?),
        };
        let mut ids: Vec<String> = Vec::new();
        for id in named.split_whitespace() {
            if id.starts_with("tra_") {
                ids.extend(self.read_payout(id).await?);
            } else {
                ids.push(id.to_owned());
            }
        }

        // In parts, so that a day's whole run of debits does not keep callers waiting behind one transaction.
        let mut should_wait = false;
        for part in ids.chunks(100) {
            let (part, cause) = (part.to_vec(), event.kind.clone());
            should_wait |= self.store.write(async move |tx: &mut Tx| enqueue_syncs(tx, &part, &cause).await).await?;
        }
        Ok(if should_wait && self.store.clock().now() < event.received_at + WAIT_FOR_IDS {
            Next::Later
        } else {
            Next::Done
        })
    }

    /// The job that polls Pinch's events, to catch those whose webhooks never came.
    pub(crate) async fn poll_events(&self) -> Result<Next> {
        let pinch = self.pinch()?;
        let (_, snapshot) = self.store.read_with_snapshot().await?;
        let started = snapshot.moment.now;
        let since =
            snapshot.zone.to_datetime(snapshot.business.pinch_checked_at.unwrap_or(started).min(started)).date();

        // One type failing must not hide the others.
        let mut outcome: Result<()> = Ok(());
        for kind in POLLED_TYPES {
            outcome = outcome.and(self.poll_type(kind, since).await);
        }
        outcome?;
        let checked = async move |tx: &mut Tx| {
            let business = Business { pinch_checked_at: Some(started), ..tx.snapshot().business.clone() };
            tx.save_business(&business).await
        };
        self.store.write(checked).await?;
        let wait = match (self.in_force.get().hears_from_pinch, pinch.is_simulator()) {
            (true, _) => POLL_BEHIND_WEBHOOK_EVERY,
            (false, true) => POLL_SIMULATOR_EVERY,
            (false, false) => POLL_EVERY,
        };
        Ok(Next::At(started + wait))
    }

    async fn poll_type(&self, kind: &'static str, since: jiff::civil::Date) -> Result<()> {
        let listed = self.pinch()?.events(kind, since).await.map_err(upstream)?;
        let ids: Vec<&str> = listed.iter().map(|event| event.id.as_str()).collect();
        let known = self.store.read().await?.known_events(&ids).await?;
        for id in ids.into_iter().filter(|id| !known.contains(*id)).map(str::to_owned).collect::<Vec<String>>() {
            self.store.write(async move |tx: &mut Tx| store_event(tx, &id, kind, None).await).await?;
        }
        Ok(())
    }
}

/// Queues a sync for each id. Returns whether an unknown one might still prove to be ours, rather than something that
/// the merchant made in Pinch.
async fn enqueue_syncs(tx: &mut Tx, ids: &[String], cause: &str) -> Result<bool> {
    let now = tx.now();
    let mut has_unknown = false;
    for id in ids {
        let ours = if id.starts_with("ref_") {
            Some((
                JobKind::SyncRefund,
                tx.reversal(&id.as_str().into()).await?.map_or(id.clone(), |refund| refund.id.into()),
            ))
        } else if id.starts_with("sub_") {
            tx.plan(&id.as_str().into()).await?.map(|plan| (JobKind::SyncPlan, plan.id.into()))
        } else {
            tx.payment(&id.as_str().into()).await?.map(|payment| (JobKind::SyncPayment, payment.id.into()))
        };
        match ours {
            Some((kind, id)) => tx.enqueue(kind, &id, now, Some(cause)).await?,
            None => {
                has_unknown = true;
                if id.starts_with("pmt_") && tx.has_shared_payers().await? {
                    tx.enqueue_now(JobKind::ReadPayer, id).await?;
                }
            }
        }
    }
    Ok(has_unknown && tx.is_awaiting_pinch_ids().await?)
}

//! A subscription's status, which follows from its instalments, and its cancellation.

use std::collections::BTreeSet;

use super::Books;
use crate::model::pinch::{Payment, Status, Subscription};

impl Books {
    pub fn instalments<'a>(&'a self, subscription: &'a Subscription) -> impl Iterator<Item = &'a Payment> {
        subscription.payment_ids.iter().filter_map(|id| self.payments.get(id))
    }

    pub fn subscription_status(&self, subscription: &Subscription) -> &'static str {
        let statuses = || {
            self.instalments(subscription).filter(|payment| !payment.is_deleted).map(|payment| &payment.attempt.status)
        };
        if subscription.is_cancelled {
            "cancelled"
        } else if statuses().any(|status| *status == Status::Dishonoured) {
            "failed"
        } else if statuses().all(|status| *status == Status::Settled) {
            "complete"
        } else {
            "active"
        }
    }

    /// Cancels the instalments that are still scheduled. One that is with the bank goes on.
    pub fn cancel_subscription(&mut self, id: &str) {
        let Some(subscription) = self.subscriptions.edit(id).filter(|it| !it.is_cancelled) else { return };
        subscription.is_cancelled = true;
        for payment_id in subscription.payment_ids.clone() {
            if let Some((row, payment)) = self.payments.find(&payment_id)
                && payment.attempt.status == Status::Scheduled
            {
                self.cancel_payment(row);
            }
        }
        self.raise_event("subscription-cancelled", vec![id.to_owned()]);
    }

    /// The subscription, if any, whose plan says that a dishonour of this payment cancels it.
    pub(super) fn subscription_cancelled_by(&self, row: usize) -> Option<String> {
        let payment = self.payments.at(row)?;
        let subscription = self.subscriptions.get(payment.subscription_id.as_ref()?)?;
        let position = subscription.payment_ids.iter().position(|id| *id == payment.id)?;
        let fixed = self.plans.get(&subscription.plan_id)?.fixed_payments.get(position)?;
        fixed.cancel_plan_on_failure.then(|| subscription.id.clone())
    }

    /// Raises an event for each of these subscriptions that is complete.
    pub fn raise_for_completed(&mut self, ids: BTreeSet<String>) {
        for id in ids {
            if self.subscriptions.get(&id).is_some_and(|it| self.subscription_status(it) == "complete") {
                self.raise_event("subscription-complete", vec![id]);
            }
        }
    }
}

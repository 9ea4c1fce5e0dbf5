//! Plans of fixed payments, and the subscriptions that turn them into debits.

use jiff::ToSpan;
use jiff::civil::Date;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use settlemate_domain::Cents;

use super::table::new_id;
use super::{Books, Payment, Status, file_under, filed_under};
use crate::refusal::{Refusal, ensure, given, required};

#[derive(Clone, Serialize, Deserialize)]
pub struct Plan {
    pub id: String,
    pub name: String,
    pub fixed_payments: Vec<FixedPayment>,
}

/// Written the same way in requests, replies and the state file.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct FixedPayment {
    amount_in_cents: Option<i32>,
    description: Option<String>,
    scheduled_date_offset: i32,
    scheduled_date_interval: Interval,
    #[serde(default)]
    cancel_plan_on_failure: bool,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Interval {
    Days,
    Months,
    Years,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Subscription {
    pub id: String,
    pub plan_id: String,
    pub payer_id: String,
    pub start_date: Date,
    /// In the order of the plan's fixed payments.
    pub payment_ids: Vec<String>,
    pub is_cancelled: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct PlanRequest {
    id: Option<String>,
    name: Option<String>,
    fixed_payments: Option<Vec<FixedPayment>>,
    recurring_payment: Option<IgnoredAny>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SubscriptionRequest {
    plan_id: Option<String>,
    payer_id: Option<String>,
    source_id: Option<String>,
    start_date: Option<Date>,
    surcharge: Option<Vec<IgnoredAny>>,
}

impl FixedPayment {
    fn date(&self, start: Date) -> Result<Date, Refusal> {
        let offset = match self.scheduled_date_interval {
            Interval::Days => self.scheduled_date_offset.days(),
            Interval::Months => self.scheduled_date_offset.months(),
            Interval::Years => self.scheduled_date_offset.years(),
        };
        start.checked_add(offset).map_err(|_| Refusal::new("StartDate", "A payment falls too far ahead."))
    }
}

impl Books {
    pub fn create_plan(&mut self, request: PlanRequest) -> Result<Plan, Refusal> {
        if given(request.id).is_some() {
            return Err(Refusal::not_simulated("Id"));
        }
        if request.recurring_payment.is_some() {
            return Err(Refusal::not_simulated("RecurringPayment"));
        }
        let fixed_payments = request.fixed_payments.unwrap_or_default();
        ensure(!fixed_payments.is_empty(), "FixedPayments", "A plan needs at least one payment.")?;
        for fixed in &fixed_payments {
            ensure(fixed.amount_in_cents > Some(0), "AmountInCents", "'AmountInCents' must be greater than 0.")?;
            let is_in_range = (0..=9999).contains(&fixed.scheduled_date_offset);
            ensure(is_in_range, "ScheduledDateOffset", "The offset must be between 0 and 9,999.")?;
        }
        let plan = Plan { id: new_id("pln"), name: required("Name", request.name)?, fixed_payments };
        self.plans.put(plan.id.clone(), plan.clone());
        Ok(plan)
    }

    pub fn plan(&self, id: &str) -> Result<&Plan, Refusal> {
        self.plans.get(id).ok_or_else(|| Refusal::not_found("a plan", id))
    }

    /// There is no nonce: the same request twice makes two subscriptions.
    pub fn create_subscription(&mut self, request: SubscriptionRequest) -> Result<Subscription, Refusal> {
        if request.surcharge.is_some_and(|kinds| !kinds.is_empty()) {
            return Err(Refusal::not_simulated("Surcharge"));
        }
        let id = new_id("sub");
        let plan_id = required("PlanId", request.plan_id)?;
        let payer_id = required("PayerId", request.payer_id)?;
        let source_id = self.choose_source(&payer_id, request.source_id)?;
        let start_date = request.start_date.unwrap_or_else(|| self.today());
        let mut instalments = Vec::new();
        for fixed in &self.plan(&plan_id)?.fixed_payments {
            let amount = Cents(fixed.amount_in_cents.unwrap_or_default().into());
            let description = fixed.description.clone().unwrap_or_default();
            let payment =
                Payment::new(payer_id.clone(), source_id.clone(), amount, description, fixed.date(start_date)?);
            self.check_payment(&payment)?;
            instalments.push(Payment { subscription_id: Some(id.clone()), ..payment });
        }
        let payment_ids = instalments.iter().map(|payment| payment.id.clone()).collect();
        let subscription = Subscription { id, plan_id, payer_id, start_date, payment_ids, is_cancelled: false };
        let row = self.subscriptions.put(subscription.id.clone(), subscription.clone());
        file_under(&mut self.index.subscriptions_by_payer, &subscription.payer_id, row);
        self.raise("subscription-created", vec![subscription.id.clone()]);
        for payment in instalments {
            self.schedule(payment);
        }
        Ok(subscription)
    }

    pub fn subscription(&self, id: &str) -> Result<&Subscription, Refusal> {
        self.subscriptions.get(id).ok_or_else(|| Refusal::not_found("a subscription", id))
    }

    pub fn payer_subscriptions(&self, payer_id: &str) -> impl Iterator<Item = &Subscription> {
        filed_under(&self.index.subscriptions_by_payer, payer_id).iter().filter_map(|&row| self.subscriptions.at(row))
    }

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

    pub fn delete_subscription(&mut self, id: &str) -> Result<(), Refusal> {
        let is_complete = self.subscription_status(self.subscription(id)?) == "complete";
        ensure(!is_complete, "", "A complete subscription cannot be cancelled.")?;
        self.cancel_subscription(id);
        Ok(())
    }

    /// Withdraws the instalments that are still waiting. One that is with the bank goes on.
    fn cancel_subscription(&mut self, id: &str) {
        let Some(subscription) = self.subscriptions.edit(id).filter(|it| !it.is_cancelled) else { return };
        subscription.is_cancelled = true;
        let instalments = subscription.payment_ids.iter().filter_map(|id| self.payments.find(id));
        let waiting: Vec<usize> = instalments
            .filter(|(_, payment)| payment.attempt.status == Status::Scheduled)
            .map(|(row, _)| row)
            .collect();
        for row in waiting {
            self.withdraw(row);
        }
        self.raise("subscription-cancelled", vec![id.to_owned()]);
    }

    pub(super) fn cancel_subscription_on_failure(&mut self, failed_row: usize) {
        let to_cancel = || {
            let payment = self.payments.at(failed_row)?;
            let subscription = self.subscriptions.get(payment.subscription_id.as_ref()?)?;
            let position = subscription.payment_ids.iter().position(|id| *id == payment.id)?;
            let fixed = self.plans.get(&subscription.plan_id)?.fixed_payments.get(position)?;
            fixed.cancel_plan_on_failure.then(|| subscription.id.clone())
        };
        if let Some(id) = to_cancel() {
            self.cancel_subscription(&id);
        }
    }

    pub(super) fn announce_completed(&mut self, mut ids: Vec<String>) {
        ids.sort();
        ids.dedup();
        for id in ids {
            if self.subscriptions.get(&id).is_some_and(|it| self.subscription_status(it) == "complete") {
                self.raise("subscription-complete", vec![id]);
            }
        }
    }
}

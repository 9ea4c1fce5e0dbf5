//! A plan lists instalments; a subscription starts them for one payer.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use settlemate_domain::Cents;

use super::error::require;
use super::lists::without_repeats;
use super::payments::require_amount;
use super::reply::{Reference, Reply, id};
use super::{Pinch, PinchError};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NewPlan {
    pub name: String,
    pub instalments: Vec<NewInstalment>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NewInstalment {
    pub amount: Cents,
    pub days_after_start: i32,
    pub description: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct NewSubscription {
    pub plan_id: String,
    pub payer_id: String,
    pub source_id: String,
    pub start_date: Date,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Subscription {
    #[serde(deserialize_with = "id")]
    pub id: String,
    #[serde(deserialize_with = "id")]
    pub plan_id: String,
    pub plan_name: Option<String>,
    pub status: SubscriptionStatus,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(from = "String")]
pub enum SubscriptionStatus {
    Active,
    /// An instalment failed. Later ones are still taken.
    Failed,
    Cancelled,
    Complete,
    Other(String),
}

impl From<String> for SubscriptionStatus {
    fn from(status: String) -> Self {
        match status.as_str() {
            "active" => Self::Active,
            "failed" => Self::Failed,
            "cancelled" => Self::Cancelled,
            "complete" => Self::Complete,
            _ => Self::Other(status),
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PlanRequest<'a> {
    name: &'a str,
    fixed_payments: Vec<FixedPayment<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct FixedPayment<'a> {
    amount_in_cents: Cents,
    description: &'a str,
    scheduled_date_offset: i32,
    scheduled_date_interval: &'a str,
    cancel_plan_on_failure: bool,
}

impl Pinch {
    /// Gives the plan's id. A plan debits nobody until it has a subscription.
    pub async fn create_plan(&self, plan: &NewPlan) -> Result<String, PinchError> {
        plan.instalments.iter().try_for_each(|instalment| require_amount(instalment.amount))?;
        let fixed_payments = plan.instalments.iter().map(|instalment| FixedPayment {
            amount_in_cents: instalment.amount,
            description: &instalment.description,
            scheduled_date_offset: instalment.days_after_start,
            // Days, so that month ends follow our calendar and not Pinch's.
            scheduled_date_interval: "days",
            cancel_plan_on_failure: false,
        });
        let request = PlanRequest { name: &plan.name, fixed_payments: fixed_payments.collect() };
        Ok(self.post(&["plans"], &request).await?.success()?.json::<Reference>()?.id)
    }

    /// This has no nonce. After `Unknown`, look in `payer_subscriptions` and never send it again.
    pub async fn create_subscription(&self, subscription: &NewSubscription) -> Result<Subscription, PinchError> {
        require("plan id", &subscription.plan_id)?;
        require("payer id", &subscription.payer_id)?;
        require("source id", &subscription.source_id)?;
        self.post(&["subscriptions"], subscription).await?.success()?.json()
    }

    pub async fn subscription(&self, id: &str) -> Result<Subscription, PinchError> {
        self.get_by_id(&["subscriptions", id]).await
    }

    pub async fn payer_subscriptions(&self, payer_id: &str) -> Result<Vec<Subscription>, PinchError> {
        let url = self.url(&["subscriptions", "payer", payer_id])?;
        Ok(without_repeats(self.every_page(url, Reply::found).await?, |subscription: &Subscription| &subscription.id))
    }

    /// Removes the instalments that have not gone to the bank.
    pub async fn delete_subscription(&self, id: &str) -> Result<(), PinchError> {
        self.delete_by_id(&["subscriptions", id]).await
    }
}

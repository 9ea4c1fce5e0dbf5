//! A plan lists instalments; a subscription starts them for one payer.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use settlemate_domain::Cents;

use super::de::{Reference, id};
use super::error::{require, require_amount};
use super::lists::without_repeats;
use super::reply::Reply;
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

/// A plan that has been started for one payer.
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
#[serde(rename_all = "lowercase")]
pub enum SubscriptionStatus {
    Active,
    /// An instalment failed. Later ones are still taken.
    Failed,
    Cancelled,
    Complete,
    #[serde(untagged)]
    Other(String),
}

impl Pinch {
    /// Gives the plan's id. A plan debits nobody until it has a subscription.
    pub async fn create_plan(&self, plan: &NewPlan) -> Result<String, PinchError> {
        let mut fixed_payments: Vec<Value> = Vec::new();
        for instalment in &plan.instalments {
            require_amount(instalment.amount)?;
            fixed_payments.push(json!({
                "amountInCents": instalment.amount,
                "description": instalment.description,
                "scheduledDateOffset": instalment.days_after_start,
                // Days, so that month ends follow our calendar and not Pinch's.
                "scheduledDateInterval": "days",
                "cancelPlanOnFailure": false,
            }));
        }
        let request = json!({ "name": plan.name, "fixedPayments": fixed_payments });
        Ok(self.post::<Reference>(&["plans"], &request).await?.id)
    }

    /// This has no nonce. After `Unknown`, look in `payer_subscriptions` and never send it again.
    pub async fn create_subscription(&self, subscription: &NewSubscription) -> Result<Subscription, PinchError> {
        require("plan id", &subscription.plan_id)?;
        require("payer id", &subscription.payer_id)?;
        require("source id", &subscription.source_id)?;
        self.post(&["subscriptions"], subscription).await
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

//! Money given back to a payer.

use serde::{Deserialize, Serialize};
use settlemate_domain::Cents;

use super::de::{id, text};
use super::error::{require, require_amount};
use super::{Pinch, PinchError};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct NewRefund {
    pub payment_id: String,
    /// All of the payment, or part.
    pub amount: Cents,
    pub reason: String,
    /// Pinch makes one refund for a nonce, however often it is sent.
    pub nonce: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Refund {
    #[serde(deserialize_with = "id")]
    pub id: String,
    pub amount: Cents,
    pub status: RefundStatus,
    /// Pinch gives it only for a refund fetched by id.
    #[serde(default, deserialize_with = "text")]
    pub payment_id: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum RefundStatus {
    /// Accepted, and on its way.
    #[serde(rename = "requested", alias = "pending-return", alias = "pending-clearance", alias = "processing")]
    Pending,
    Completed,
    /// The payer gets nothing.
    #[serde(alias = "cancelled-declined")]
    Failed,
    #[serde(untagged)]
    Other(String),
}

impl Pinch {
    /// A repeated nonce gives the first refund.
    pub async fn create_refund(&self, refund: &NewRefund) -> Result<Refund, PinchError> {
        require("payment id", &refund.payment_id)?;
        require("nonce", &refund.nonce)?;
        require_amount(refund.amount)?;
        self.create_once(&["refunds"], refund, |first: &Refund| {
            (first.amount != refund.amount || first.payment_id.as_ref().is_some_and(|id| *id != refund.payment_id))
                .then(|| format!("{}, which has another amount or payment ({})", first.id, first.amount))
        })
        .await
    }

    /// `None` proves nothing while a request with this nonce may still be travelling.
    pub async fn refund_by_nonce(&self, nonce: &str) -> Result<Option<Refund>, PinchError> {
        self.by_nonce("refunds", nonce).await
    }

    pub async fn refund(&self, id: &str) -> Result<Refund, PinchError> {
        self.get_by_id(&["refunds", id]).await
    }
}

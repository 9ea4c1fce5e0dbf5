//! Pinch's hosted payment pages. A link has no status, so look among its payer's payments for one with its metadata.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use settlemate_domain::Cents;

use super::de::id;
use super::error::{require, require_amount};
use super::{Metadata, Pinch, PinchError};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct NewPaymentLink {
    pub payer_id: String,
    pub amount: Cents,
    pub description: String,
    #[serde(rename = "allowedPaymentMethods")]
    pub methods: Vec<PaymentMethod>,
    /// The payer comes back here with `paymentLinkId` and `paymentId`, which anyone can forge.
    pub return_url: String,
    #[serde(rename = "linkExpiryDate", skip_serializing_if = "Option::is_none")]
    pub expires_at: Option<Timestamp>,
    /// Copied to the payment.
    #[serde(skip_serializing_if = "Metadata::is_empty")]
    pub metadata: Metadata,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum PaymentMethod {
    CreditCard,
    BankAccount,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct PaymentLink {
    #[serde(deserialize_with = "id")]
    pub id: String,
    /// Where the payer pays.
    pub url: String,
}

impl Pinch {
    /// It has no nonce. A repeat makes a second link, which takes nothing unless someone is given it.
    pub async fn create_payment_link(&self, link: &NewPaymentLink) -> Result<PaymentLink, PinchError> {
        require("payer id", &link.payer_id)?;
        require_amount(link.amount)?;
        self.post(&["payment-links"], link).await
    }

    pub async fn delete_payment_link(&self, id: &str) -> Result<(), PinchError> {
        self.delete_by_id(&["payment-links", id]).await
    }
}

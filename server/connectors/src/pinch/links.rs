//! Pinch's hosted payment pages. A link has no status: its payment is among its payer's, and carries its metadata.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use settlemate_domain::Cents;

use super::error::require;
use super::lists::without_repeats;
use super::payments::require_amount;
use super::reply::{Reply, id};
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
#[serde(from = "WireLink")]
pub struct PaymentLink {
    pub id: String,
    /// Where the payer pays.
    pub url: String,
    pub amount: Cents,
    pub metadata: Metadata,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct WireLink {
    #[serde(deserialize_with = "id")]
    id: String,
    url: String,
    amount_in_cents: Option<Cents>,
    /// What lists call it.
    #[serde(default)]
    amount: Cents,
    #[serde(default)]
    metadata: Metadata,
}

impl From<WireLink> for PaymentLink {
    fn from(WireLink { id, url, amount_in_cents, amount, metadata }: WireLink) -> Self {
        Self { id, url, amount: amount_in_cents.unwrap_or(amount), metadata }
    }
}

impl Pinch {
    /// It has no nonce. A repeat makes a second link, which takes nothing unless someone is given it.
    pub async fn create_payment_link(&self, link: &NewPaymentLink) -> Result<PaymentLink, PinchError> {
        require("payer id", &link.payer_id)?;
        require_amount(link.amount)?;
        self.post(&["payment-links"], link).await?.success()?.json()
    }

    pub async fn payment_link(&self, id: &str) -> Result<PaymentLink, PinchError> {
        self.get_by_id(&["payment-links", id]).await
    }

    pub async fn delete_payment_link(&self, id: &str) -> Result<(), PinchError> {
        self.delete_by_id(&["payment-links", id]).await
    }

    pub async fn payer_payment_links(&self, payer_id: &str) -> Result<Vec<PaymentLink>, PinchError> {
        let links = self.every_page(self.url(&["payment-links", "payer", payer_id])?, Reply::found).await?;
        Ok(without_repeats(links, |link: &PaymentLink| &link.id))
    }
}

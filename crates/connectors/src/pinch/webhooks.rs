//! Registers our webhook, and checks that a delivery came from Pinch.

use jiff::Timestamp;
use reqwest::Method;
use secrecy::SecretString;
use serde::{Deserialize, Serialize};

use super::de::id;
use super::{Pinch, PinchError};
use crate::signature::Scheme;

pub const SIGNATURE_HEADER: &str = "pinch-signature";
const SCHEME: Scheme = Scheme { version: "v2", tolerance_seconds: 300 };

/// A registered webhook, with the secret that signs its deliveries.
#[derive(Clone, Debug)]
pub struct Webhook {
    pub id: String,
    pub uri: String,
    pub secret: SecretString,
}

#[derive(Deserialize)]
struct WireWebhook {
    #[serde(deserialize_with = "id")]
    id: String,
    uri: String,
    secret: Option<String>,
}

#[derive(Serialize)]
struct WebhookRequest<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<String>,
    uri: &'a str,
}

impl Pinch {
    /// Subscribes `uri` to every event. A webhook that already has this `uri` is updated, so twice makes one.
    pub async fn register_webhook(&self, uri: &str) -> Result<Webhook, PinchError> {
        let id = self.listed_webhook(uri).await?.map(|webhook| webhook.id);
        self.post::<WireWebhook>(&["webhooks"], &WebhookRequest { id, uri }).await?.try_into()
    }

    /// The webhook that is registered for `uri`, if any.
    pub async fn webhook_for(&self, uri: &str) -> Result<Option<Webhook>, PinchError> {
        let Some(listed) = self.listed_webhook(uri).await? else { return Ok(None) };
        self.get_by_id::<WireWebhook>(&["webhooks", &listed.id]).await?.try_into().map(Some)
    }

    async fn listed_webhook(&self, uri: &str) -> Result<Option<WireWebhook>, PinchError> {
        let known: Vec<WireWebhook> =
            self.send(Method::GET, &self.url(&["webhooks"])?, None).await?.success()?.json()?;
        Ok(known.into_iter().find(|webhook| webhook.uri == uri))
    }
}

impl TryFrom<WireWebhook> for Webhook {
    type Error = PinchError;

    fn try_from(WireWebhook { id, uri, secret }: WireWebhook) -> Result<Self, PinchError> {
        let secret = secret.ok_or_else(|| PinchError::unknown("the webhook came back without its secret"))?;
        Ok(Self { id, uri, secret: secret.into() })
    }
}

/// Checks a `t=<seconds>,v2=<hex>` header against the raw body, in constant time. Any one `v2` may match.
pub fn verify_signature(secret: &SecretString, header: &str, body: &[u8], now: Timestamp) -> bool {
    SCHEME.verify(secret, header, body, now)
}

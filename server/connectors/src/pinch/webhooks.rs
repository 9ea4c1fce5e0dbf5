//! Registers our webhook, and checks that a delivery came from Pinch.

use jiff::Timestamp;
use reqwest::Method;
use secrecy::SecretString;
use serde::{Deserialize, Serialize};

use super::reply::id;
use super::{Pinch, PinchError};
use crate::signature::Scheme;

pub const SIGNATURE_HEADER: &str = "pinch-signature";
const SCHEME: Scheme = Scheme { version: "v2", tolerance_seconds: 300 };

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
        let known: Vec<WireWebhook> =
            self.send(Method::GET, &self.url(&["webhooks"])?, None).await?.success()?.json()?;
        let id = known.into_iter().find(|webhook| webhook.uri == uri).map(|webhook| webhook.id);
        let saved: WireWebhook = self.post(&["webhooks"], &WebhookRequest { id, uri }).await?.success()?.json()?;
        let secret = saved.secret.ok_or_else(|| PinchError::unknown("the webhook came back without its secret"))?;
        Ok(Webhook { id: saved.id, uri: saved.uri, secret: secret.into() })
    }
}

/// Checks a `t=<seconds>,v2=<hex>` header against the raw body, in constant time. Any one `v2` may match.
pub fn verify_signature(secret: &SecretString, header: &str, body: &[u8], now: Timestamp) -> bool {
    SCHEME.verify(secret, header, body, now)
}

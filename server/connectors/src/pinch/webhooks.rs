//! Registers our webhook, and checks that a delivery came from Pinch.

use hmac::{Hmac, KeyInit, Mac};
use jiff::Timestamp;
use reqwest::Method;
use secrecy::{ExposeSecret, SecretString};
use serde::{Deserialize, Serialize};
use sha2::Sha256;

use super::reply::id;
use super::{Pinch, PinchError};

pub const SIGNATURE_HEADER: &str = "pinch-signature";
const TOLERANCE_SECONDS: u64 = 300;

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
    let values = |name: &'static str| {
        header.split(',').filter_map(move |part| part.trim().strip_prefix(name)?.strip_prefix('='))
    };
    let Some(signed_at) = values("t").next() else { return false };
    let is_recent = signed_at.parse().is_ok_and(|second: i64| second.abs_diff(now.as_second()) <= TOLERANCE_SECONDS);
    let key = secret.expose_secret();
    // Anyone can sign with an empty key.
    if !is_recent || key.is_empty() {
        return false;
    }
    let Ok(mac) = Hmac::<Sha256>::new_from_slice(key.as_bytes()) else { return false };
    let mac = mac.chain_update(signed_at).chain_update(".").chain_update(body);
    values("v2").filter_map(|tag| hex::decode(tag).ok()).any(|tag| mac.clone().verify_slice(&tag).is_ok())
}

//! Xero's webhooks, which only say what to read.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use hmac::{Hmac, KeyInit, Mac};
use secrecy::{ExposeSecret, SecretString};
use serde::Deserialize;
use settlemate_domain::accounting::RecordKind;
use sha2::Sha256;

use crate::http::describe;

pub const SIGNATURE_HEADER: &str = "x-xero-signature";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Event {
    pub tenant_id: String,
    /// What has changed. `None` for anything that cannot be read by this id, such as a payment.
    pub record: Option<(RecordKind, String)>,
}

/// Checks a delivery's raw bytes, in constant time.
pub fn verify_signature(key: &SecretString, header: &str, body: &[u8]) -> bool {
    let key = key.expose_secret();
    let (mac, tag) = (Hmac::<Sha256>::new_from_slice(key.as_bytes()), BASE64_STANDARD.decode(header.trim()));
    // Anyone can sign with an empty key.
    !key.is_empty()
        && mac.ok().zip(tag.ok()).is_some_and(|(mac, tag)| mac.chain_update(body).verify_slice(&tag).is_ok())
}

pub fn read_events(body: &[u8]) -> Result<Vec<Event>, String> {
    #[derive(Deserialize)]
    struct Delivery {
        events: Vec<Raw>,
    }
    #[derive(Default, Deserialize)]
    #[serde(default, rename_all = "camelCase")]
    struct Raw {
        resource_id: String,
        event_category: String,
        tenant_id: String,
    }
    let event = |Raw { resource_id, event_category, tenant_id }: Raw| {
        let is_named = |kind: &&RecordKind| kind.as_str().replace('_', "").eq_ignore_ascii_case(&event_category);
        let kind = RecordKind::ALL.iter().find(is_named).filter(|_| super::wire::is_id(&resource_id));
        Event { tenant_id, record: kind.map(|&kind| (kind, resource_id)) }
    };
    let delivery: Delivery = serde_json::from_slice(body).map_err(|error| describe(&error))?;
    Ok(delivery.events.into_iter().map(event).collect())
}

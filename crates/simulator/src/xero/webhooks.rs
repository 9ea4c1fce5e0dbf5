//! Posts Xero's events to its webhook, once each. A failed delivery is left for the poll.

use axum::http::{Method, StatusCode};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use hmac::{Hmac, KeyInit, Mac};
use jiff::Timestamp;
use serde_json::{Value, json};
use sha2::Sha256;

use super::TENANT_ID;
use crate::books::Books;
use crate::settings::XeroWebhook;
use crate::simulator::Simulator;

const EVENTS_AT_ONCE: usize = 100;

impl Books {
    pub(super) fn raise_xero_event(&mut self, category: &'static str, kind: &'static str, id: &str) {
        if self.settings.deliver_webhooks && self.settings.xero_webhook.is_some() {
            self.xero.events.push((category, kind, id.to_owned(), self.now));
        }
    }
}

impl Simulator {
    /// Returns once every event raised so far has been attempted.
    pub async fn deliver_xero_webhooks(&self) {
        let _in_order = self.shared.xero_delivery_lock.lock().await;
        let events = std::mem::take(&mut self.shared.books.lock().xero.events);
        let Some(webhook) = self.settings().xero_webhook else { return };
        let event = |(category, kind, id, at): &(&str, &str, String, Timestamp)| {
            json!({
                "resourceUrl": format!("/api.xro/2.0/{id}"), "resourceId": id, "eventCategory": category, "eventType": kind,
                "eventDateUtc": at.strftime("%Y-%m-%dT%H:%M:%S%.3f").to_string(),
                "tenantId": TENANT_ID, "tenantType": "ORGANISATION",
            })
        };
        for events in events.chunks(EVENTS_AT_ONCE) {
            self.post_events(&webhook.uri, &webhook.key, events.iter().map(event).collect()).await;
        }
    }

    /// Xero's "intent to receive": whether the webhook answers 200 to a signed delivery, and 401 to one that is not.
    pub async fn xero_webhook_is_accepted(&self) -> bool {
        let Some(XeroWebhook { uri, key }) = self.settings().xero_webhook else { return false };
        self.post_events(&uri, &key, Vec::new()).await == Some(StatusCode::OK)
            && self.post_events(&uri, "another key", Vec::new()).await == Some(StatusCode::UNAUTHORIZED)
    }

    /// The status of the reply, unless it has a body or a cookie, which Xero counts as a failure.
    async fn post_events(&self, uri: &str, key: &str, events: Vec<Value>) -> Option<StatusCode> {
        // Spaced as oddly as Xero's, so that only the raw bytes verify.
        let (count, events) = (events.len(), Value::from(events));
        let body = format!(
            r#"{{"events":{events},"firstEventSequence": 0,"lastEventSequence": {count}, "entropy": "SIMULATED"}}"#
        );
        let signature =
            Hmac::<Sha256>::new_from_slice(key.as_bytes()).ok()?.chain_update(&body).finalize().into_bytes();
        let request = self.shared.client.request(Method::POST, uri)?.header("content-type", "application/json");
        let reply =
            request.header("x-xero-signature", BASE64_STANDARD.encode(signature)).body(body).send().await.ok()?;
        let (status, has_cookie) = (reply.status(), reply.headers().contains_key("set-cookie"));
        (!has_cookie && reply.bytes().await.ok()?.is_empty()).then_some(status)
    }
}

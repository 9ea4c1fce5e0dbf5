//! Signs events and posts them to webhooks, in order and once each. A failed delivery is left for the poll.

use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::Duration;

use hmac::{Hmac, KeyInit, Mac};
use jiff::Timestamp;
use reqwest::{Method, RequestBuilder};
use serde_json::Value;
use sha2::Sha256;
use url::{Host, Url};

use crate::Simulator;
use crate::api::event_view;

const TIMEOUT: Duration = Duration::from_secs(10);

pub struct Courier {
    http: reqwest::Client,
    round: tokio::sync::Mutex<()>,
}

/// How a service signs: `<header>: t=<seconds>,<version>=<hex>`.
pub struct Signing<'a> {
    pub header: &'static str,
    pub version: &'static str,
    pub secret: &'a str,
}

impl Signing<'_> {
    fn sign(&self, body: &str, now: Timestamp) -> Option<String> {
        let second = now.as_second();
        let mac = Hmac::<Sha256>::new_from_slice(self.secret.as_bytes()).ok()?.chain_update(format!("{second}.{body}"));
        Some(format!("t={second},{}={}", self.version, hex::encode(mac.finalize().into_bytes())))
    }
}

impl Courier {
    pub fn new() -> reqwest::Result<Self> {
        // This fails only when a provider is installed already.
        #[allow(deprecated, reason = "the client needs a provider, though it never uses TLS")]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let loopback = [SocketAddr::from((Ipv4Addr::LOCALHOST, 0)), SocketAddr::from((Ipv6Addr::LOCALHOST, 0))];
        let http = reqwest::Client::builder()
            .no_proxy()
            .redirect(reqwest::redirect::Policy::none())
            .resolve_to_addrs("localhost", &loopback)
            .tls_certs_only([])
            .timeout(TIMEOUT)
            .build()?;
        Ok(Self { http, round: tokio::sync::Mutex::default() })
    }

    /// `None` unless the address is on loopback.
    pub fn request(&self, method: Method, uri: &str) -> Option<RequestBuilder> {
        Some(self.http.request(method, loopback_url(uri)?))
    }

    pub async fn post(&self, uri: &str, signing: &Signing<'_>, body: String, now: Timestamp) {
        let Some((request, signature)) = self.request(Method::POST, uri).zip(signing.sign(&body, now)) else { return };
        let request = request.header("content-type", "application/json");
        let sent = request.header(signing.header, signature).body(body).send().await;
        if let Err(error) = sent.and_then(reqwest::Response::error_for_status) {
            tracing::debug!(%error, "a webhook delivery failed");
        }
    }
}

impl Simulator {
    /// Returns once every event raised so far has been attempted.
    pub(crate) async fn deliver_webhooks(&self) {
        // A task of its own, so that a caller who gives up does not lose the events in hand.
        let simulator = self.clone();
        if let Err(error) = tokio::spawn(simulator.make_round()).await {
            tracing::debug!(%error, "webhook delivery was interrupted");
        }
    }

    pub(crate) async fn make_round(self) {
        let shared = &self.shared;
        let _round = shared.courier.round.lock().await;
        let rows = std::mem::take(&mut shared.books.lock().undelivered);
        for row in rows {
            let (event, webhooks, copies) = {
                let books = shared.books.lock();
                let Some(event) = books.events.at(row) else { continue };
                let webhooks: Vec<_> = books.webhooks.iter().filter(|hook| hook.wants(&event.kind)).cloned().collect();
                (event_view(&books, event), webhooks, books.settings.webhook_copies)
            };
            for webhook in &webhooks {
                let body = if webhook.is_camel_case { event.to_string() } else { pascal_case(&event).to_string() };
                let signing = Signing { header: "pinch-signature", version: "v2", secret: &webhook.secret };
                for _ in 0..copies {
                    shared.courier.post(&webhook.uri, &signing, body.clone(), self.now()).await;
                }
            }
        }
    }
}

/// Anyone can register a webhook here, so nothing may leave the machine.
fn loopback_url(uri: &str) -> Option<Url> {
    let url = Url::parse(uri).ok()?;
    let is_loopback = match url.host()? {
        Host::Ipv4(address) => address.is_loopback(),
        Host::Ipv6(address) => address.is_loopback(),
        Host::Domain(name) => name == "localhost",
    };
    (is_loopback && url.scheme() == "http").then_some(url)
}

fn pascal_case(value: &Value) -> Value {
    let capitalised = |key: &str| {
        let mut key = key.to_owned();
        if let Some(initial) = key.get_mut(..1) {
            initial.make_ascii_uppercase();
        }
        key
    };
    match value {
        Value::Object(fields) => fields.iter().map(|(key, value)| (capitalised(key), pascal_case(value))).collect(),
        Value::Array(items) => items.iter().map(pascal_case).collect(),
        other => other.clone(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_loopback_addresses_get_deliveries() {
        for uri in ["http://127.0.0.1:1/hook", "http://localhost:1", "http://[::1]:1"] {
            assert!(loopback_url(uri).is_some(), "{uri}");
        }
        for uri in ["http://hooks.invalid", "http://localhost.invalid", "http://127.0.0.1@hooks.invalid", "hook"] {
            assert!(loopback_url(uri).is_none(), "{uri}");
        }
    }
}

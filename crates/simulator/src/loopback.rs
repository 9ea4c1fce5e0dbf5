//! The client for what the simulator sends: webhooks and an agent's tool calls. It reaches only loopback.

use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::Duration;

use hmac::{Hmac, KeyInit, Mac};
use jiff::Timestamp;
use reqwest::{Method, RequestBuilder};
use sha2::Sha256;
use url::{Host, Url};

const TIMEOUT: Duration = Duration::from_secs(10);

pub struct LoopbackClient(reqwest::Client);

/// How a service signs: `<header>: t=<seconds>,<version>=<hex>`.
pub struct Signer<'a> {
    pub header: &'static str,
    pub version: &'static str,
    pub secret: &'a str,
}

impl Signer<'_> {
    fn sign(&self, body: &str, now: Timestamp) -> Option<String> {
        let second = now.as_second();
        let mac = Hmac::<Sha256>::new_from_slice(self.secret.as_bytes()).ok()?.chain_update(format!("{second}.{body}"));
        Some(format!("t={second},{}={}", self.version, hex::encode(mac.finalize().into_bytes())))
    }
}

impl LoopbackClient {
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
        Ok(Self(http))
    }

    /// `None` unless the address is on loopback.
    pub fn request(&self, method: Method, uri: &str) -> Option<RequestBuilder> {
        Some(self.0.request(method, loopback_url(uri)?))
    }

    /// Posts signed JSON, once. A failure is only logged.
    pub async fn post(&self, uri: &str, signer: &Signer<'_>, body: String, now: Timestamp) {
        let Some((request, signature)) = self.request(Method::POST, uri).zip(signer.sign(&body, now)) else { return };
        let request = request.header("content-type", "application/json");
        let sent = request.header(signer.header, signature).body(body).send().await;
        if let Err(error) = sent.and_then(reqwest::Response::error_for_status) {
            tracing::debug!(%error, "a webhook delivery failed");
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

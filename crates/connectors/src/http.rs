//! What every client shares: how it connects, how much it reads, and what a failure says about the request.

use std::collections::BTreeMap;
use std::error::Error;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use reqwest::header::HeaderMap;
use reqwest::{ClientBuilder, RequestBuilder, StatusCode};
use serde::de::DeserializeOwned;
use url::{Host, Url};

use crate::error::{ConfigError, ensure};

/// Shorter than a server's usual limit, because a request on a connection that is closing has an unknown outcome.
const IDLE_CONNECTION_LIFE: Duration = Duration::from_secs(30);
/// A payer's payments come unpaged, at about 2 kB each.
const LARGEST_REPLY: usize = 64 << 20;

/// A request that got no whole reply, with the cause.
pub enum Failure {
    NotSent(String),
    Unknown(String),
}

impl From<reqwest::Error> for Failure {
    fn from(error: reqwest::Error) -> Self {
        if error.is_connect() || error.is_builder() {
            Self::NotSent(causes(error))
        } else if error.is_timeout() {
            Self::Unknown("no answer in time".into())
        } else {
            Self::Unknown(causes(error))
        }
    }
}

/// A service's root URL: the simulator's if there is one, which must be on loopback, and otherwise the real one.
pub(crate) fn service_root(simulator: Option<&Url>, real: &str) -> Result<Url, ConfigError> {
    let rule = "the simulator's URL must be http:// on a loopback address, such as http://127.0.0.1:8788";
    match simulator {
        Some(root) => ensure(is_loopback(root), rule).map(|()| root.clone()),
        None => Url::parse(real).map_err(|error| ConfigError(error.to_string())),
    }
}

/// A client for a service, which is reached over TLS unless it is the simulator. It holds no credentials, so every
/// business shares it, with its connections and its certificates.
pub(crate) fn service_client(
    name: &str,
    timeout: Duration,
    is_simulator: bool,
) -> Result<reqwest::Client, ConfigError> {
    static CLIENTS: Mutex<BTreeMap<(Duration, bool), reqwest::Client>> = Mutex::new(BTreeMap::new());
    let mut clients = CLIENTS.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(client) = clients.get(&(timeout, is_simulator)) {
        return Ok(client.clone());
    }
    let client = builder(timeout, is_simulator).https_only(!is_simulator).build();
    let client =
        client.map_err(|error| ConfigError(format!("could not set up the {name} client: {}", causes(error))))?;
    Ok(clients.entry((timeout, is_simulator)).or_insert(client).clone())
}

/// A client for an address that the user gave.
pub fn client_for(url: &Url, timeout: Duration) -> Result<reqwest::Client, ConfigError> {
    builder(timeout, is_loopback(url)).build().map_err(|error| ConfigError(causes(error)))
}

/// Follows no redirect and never retries.
fn builder(timeout: Duration, is_local: bool) -> ClientBuilder {
    // This fails only when a provider is installed already.
    #[allow(deprecated, reason = "ring has no post-quantum key exchange, but it builds without CMake")]
    let _ = rustls::crypto::ring::default_provider().install_default();
    let builder = reqwest::Client::builder()
        .user_agent(concat!("settlemate/", env!("CARGO_PKG_VERSION")))
        .redirect(reqwest::redirect::Policy::none())
        .retry(reqwest::retry::never())
        .timeout(timeout)
        // Shorter than the whole time-out, so that "never connected" can be told from "no answer".
        .connect_timeout(timeout / 2)
        .pool_idle_timeout(IDLE_CONNECTION_LIFE)
        .tcp_nodelay(true);
    let loopback = [SocketAddr::from((Ipv4Addr::LOCALHOST, 0)), SocketAddr::from((Ipv6Addr::LOCALHOST, 0))];
    if is_local { builder.no_proxy().tls_certs_only([]).resolve_to_addrs("localhost", &loopback) } else { builder }
}

/// Sends a request once, and reads the whole reply.
pub async fn exchange(request: RequestBuilder) -> Result<(StatusCode, Vec<u8>), Failure> {
    exchange_with_headers(request).await.map(|(status, _, body)| (status, body))
}

pub(crate) async fn exchange_with_headers(
    request: RequestBuilder,
) -> Result<(StatusCode, HeaderMap, Vec<u8>), Failure> {
    let mut response = request.send().await?;
    let mut body = Vec::new();
    while let Some(chunk) = response.chunk().await? {
        if body.len() + chunk.len() > LARGEST_REPLY {
            return Err(Failure::Unknown("the reply was too large to read".into()));
        }
        body.extend_from_slice(&chunk);
    }
    Ok((response.status(), std::mem::take(response.headers_mut()), body))
}

/// Reads the body of a successful reply. If it cannot be read, what the request did is not known.
pub(crate) fn parse<T: DeserializeOwned>(body: &[u8]) -> Result<T, Failure> {
    serde_json::from_slice(body)
        .map_err(|error| Failure::Unknown(format!("the reply was unreadable: {}", describe(&error))))
}

/// Appends each segment to the path, percent-encoded.
pub fn under(base: &Url, segments: &[&str]) -> Url {
    let mut url = base.clone();
    if let Ok(mut path) = url.path_segments_mut() {
        path.pop_if_empty().extend(segments);
    }
    url
}

/// Whether a segment would vanish from the path, so that the request reached another route.
pub(crate) fn has_blank_segment(segments: &[&str]) -> bool {
    segments.iter().any(|segment| matches!(segment.trim(), "" | "." | ".."))
}

fn is_loopback(url: &Url) -> bool {
    url.scheme() == "http"
        && match url.host() {
            Some(Host::Ipv4(address)) => address.is_loopback(),
            Some(Host::Ipv6(address)) => address.is_loopback(),
            Some(Host::Domain(name)) => name == "localhost",
            None => false,
        }
}

/// Describes a JSON error without the value that serde quotes, which could be an account number.
pub(crate) fn describe(error: &serde_json::Error) -> String {
    let text = error.to_string();
    if text.starts_with("missing field") {
        return text;
    }
    let fault = if error.is_data() { "an unexpected value" } else { "not JSON" };
    format!("{fault} at line {} column {}", error.line(), error.column())
}

fn causes(error: reqwest::Error) -> String {
    let error = error.without_url();
    let chain = std::iter::successors(Some(&error as &dyn Error), |&error| error.source());
    chain.map(ToString::to_string).collect::<Vec<_>>().join(": ")
}

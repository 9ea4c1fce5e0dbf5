//! Sends a request to Xero once, and sorts its failures.

use std::sync::Arc;
use std::time::Duration;

use jiff::{SignedDuration, Timestamp};
use parking_lot::Mutex;
use reqwest::header::{ACCEPT, HeaderMap, WWW_AUTHENTICATE};
use reqwest::{Method, RequestBuilder, StatusCode};
use secrecy::{ExposeSecret, SecretString};
use serde::de::DeserializeOwned;
use tokio::sync::Semaphore;
use url::Url;

use super::allowance::Allowance;
use super::wire;
use crate::ConfigError;
use crate::accounting::{AccountingError, Priority, Result};
use crate::http::{Failure, exchange_with_headers, has_blank_segment, parse, service_client, service_root, under};

const CALLS_AT_ONCE: usize = 5;
const OFFLINE_FOR: SignedDuration = SignedDuration::from_mins(5);

pub struct XeroConfig {
    /// A simulator to use instead, on loopback.
    pub simulator: Option<Url>,
    /// For each HTTP request, from connecting to the last byte of the reply.
    pub timeout: Duration,
    /// The time that Xero's limits are measured by, which a simulator may move on.
    pub clock: Arc<dyn Fn() -> Timestamp + Send + Sync>,
}

/// The Xero client for one business. Clones share their connections and their count of calls.
#[derive(Clone)]
pub struct Xero(pub(super) Arc<Shared>);

pub(super) struct Shared {
    pub http: reqwest::Client,
    pub api: Url,
    pub authorise: Url,
    pub token: Url,
    pub clock: Arc<dyn Fn() -> Timestamp + Send + Sync>,
    simulator: Option<Url>,
    allowance: Mutex<Allowance>,
    at_once: Semaphore,
}

/// The client with an access token, for one organisation.
#[derive(Clone)]
pub struct Session {
    xero: Xero,
    access_token: SecretString,
    /// A custom connection has only one, and names none.
    tenant_id: Option<String>,
    priority: Priority,
}

impl Xero {
    pub fn new(XeroConfig { simulator, timeout, clock }: XeroConfig) -> std::result::Result<Self, ConfigError> {
        let sign_in = simulator.as_ref().map(|root| under(root, &["xero"]));
        let root = |real: &str| service_root(sign_in.as_ref(), real);
        Ok(Self(Arc::new(Shared {
            http: service_client("Xero", timeout, simulator.is_some())?,
            api: service_root(simulator.as_ref(), "https://api.xero.com")?,
            authorise: under(&root("https://login.xero.com")?, &["identity", "connect", "authorize"]),
            token: under(&root("https://identity.xero.com")?, &["connect", "token"]),
            clock,
            simulator: sign_in,
            allowance: Mutex::default(),
            at_once: Semaphore::new(CALLS_AT_ONCE),
        })))
    }

    /// The simulator's page for keeping its accounts by hand.
    pub fn simulator_page(&self) -> Option<&Url> {
        self.0.simulator.as_ref()
    }

    pub fn session(&self, access_token: SecretString, tenant_id: Option<String>, priority: Priority) -> Session {
        Session { xero: self.clone(), access_token, tenant_id, priority }
    }

    /// Sends a request, and returns the body of a success.
    pub(super) async fn send(&self, request: RequestBuilder) -> Result<Vec<u8>> {
        let _turn = self.0.at_once.acquire().await;
        let (status, headers, body) = exchange_with_headers(request).await?;
        let (now, mut allowance) = ((self.0.clock)(), self.0.allowance.lock());
        allowance.note(&headers, now);
        let disconnected = |why: &str| AccountingError::Disconnected(why.to_owned());
        Err(match status {
            _ if status.is_success() => return Ok(body),
            StatusCode::UNAUTHORIZED if lacks_scope(&headers) => disconnected("Xero wants more permissions"),
            StatusCode::UNAUTHORIZED => AccountingError::Expired,
            StatusCode::FORBIDDEN => disconnected("Xero no longer lets SettleMate into this organisation"),
            StatusCode::NOT_FOUND => AccountingError::NotFound,
            StatusCode::TOO_MANY_REQUESTS => allowance.refused(&headers, now),
            StatusCode::SERVICE_UNAVAILABLE if String::from_utf8_lossy(&body).contains("offline") => {
                allowance.block(now + OFFLINE_FOR, "Xero has the organisation offline")
            }
            StatusCode::BAD_REQUEST => AccountingError::Refused(wire::reasons(&body)),
            _ => AccountingError::Unavailable(format!("Xero answered {status}")),
        })
    }
}

/// Xero has spelled it `insufficent_scope` too.
fn lacks_scope(headers: &HeaderMap) -> bool {
    headers.get(WWW_AUTHENTICATE).and_then(|value| value.to_str().ok()).is_some_and(|text| text.contains("ent_scope"))
}

impl Session {
    /// The same session, for calls of another priority.
    pub fn at(&self, priority: Priority) -> Self {
        Self { priority, ..self.clone() }
    }

    pub fn access_token(&self) -> &SecretString {
        &self.access_token
    }

    /// A request for JSON, at a path under `/api.xro/2.0`.
    pub(super) fn request(&self, method: Method, path: &[&str]) -> Result<RequestBuilder> {
        self.request_for("application/json", method, path)
    }

    pub(super) fn request_for(&self, media_type: &str, method: Method, path: &[&str]) -> Result<RequestBuilder> {
        if has_blank_segment(path) {
            return Err(AccountingError::NotFound);
        }
        let url = under(&under(&self.xero.0.api, &["api.xro", "2.0"]), path);
        let request = self.xero.0.http.request(method, url).bearer_auth(self.access_token.expose_secret());
        let tenant = self.tenant_id.iter();
        Ok(tenant.fold(request.header(ACCEPT, media_type), |request, id| request.header("xero-tenant-id", id)))
    }

    pub(super) async fn send(&self, request: RequestBuilder) -> Result<Vec<u8>> {
        self.xero.0.allowance.lock().check(self.priority, (self.xero.0.clock)())?;
        self.xero.send(request).await
    }

    pub(super) async fn json<T: DeserializeOwned>(&self, request: RequestBuilder) -> Result<T> {
        parse(&self.send(request).await?).map_err(Failure::into)
    }

    pub(super) fn now(&self) -> Timestamp {
        (self.xero.0.clock)()
    }
}

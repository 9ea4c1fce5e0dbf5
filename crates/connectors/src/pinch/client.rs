//! Sends authenticated requests. The only request ever sent twice is one that Pinch turned away for its token.

use std::fmt;
use std::sync::Arc;

use jiff::Timestamp;
use reqwest::header::{AUTHORIZATION, CONTENT_TYPE, HeaderName, HeaderValue};
use reqwest::{Method, StatusCode};
use serde::Serialize;
use serde::de::DeserializeOwned;
use url::Url;

use super::config::Addresses;
use super::reply::Reply;
use super::token::{Token, Tokens};
use super::{ConfigError, PinchConfig, PinchError};
use crate::http::{has_blank_segment, under};

const VERSION_HEADER: HeaderName = HeaderName::from_static("pinch-version");
const VERSION: HeaderValue = HeaderValue::from_static("2020.1");
const JSON: HeaderValue = HeaderValue::from_static("application/json");

/// Clones share their connections and their token.
#[derive(Clone)]
pub struct Pinch {
    pub(super) http: reqwest::Client,
    pub(super) addresses: Arc<Addresses>,
    tokens: Arc<Tokens>,
    pub(super) publishable_key: Option<Arc<str>>,
    /// What the sandbox is told the time is.
    pretended_time: Option<Timestamp>,
}

impl fmt::Debug for Pinch {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Pinch").field(&self.addresses.api.as_str()).finish()
    }
}

impl Pinch {
    pub fn new(config: PinchConfig) -> Result<Self, ConfigError> {
        config.check_credentials()?;
        let addresses = config.addresses()?;
        let http = config.http_client()?;
        let publishable_key = config.publishable_key.as_deref().map(Arc::from);
        let tokens = Arc::new(Tokens::new(addresses.token.clone(), config));
        Ok(Self { http, addresses: Arc::new(addresses), tokens, publishable_key, pretended_time: None })
    }

    pub async fn check_auth(&self) -> Result<(), PinchError> {
        self.send(Method::GET, &self.health_url(), None).await?.success().map(drop)
    }

    /// Has the sandbox process and settle whatever is due by `instant`. Live Pinch ignores this.
    pub async fn travel_to(&self, instant: Timestamp) -> Result<(), PinchError> {
        let traveller = Self { pretended_time: Some(instant), ..self.clone() };
        // A read may settle nothing, and this is the one POST that changes nothing.
        traveller.payment_by_nonce("time-travel").await?;
        traveller.send(Method::GET, &self.url(&["payments", "scheduled"])?, None).await?.success().map(drop)
    }

    pub(super) fn url(&self, path: &[&str]) -> Result<Url, PinchError> {
        if has_blank_segment(path) {
            return Err(PinchError::unfit("the id is blank"));
        }
        Ok(under(&self.addresses.api, path))
    }

    pub(super) async fn get_by_id<T: DeserializeOwned>(&self, path: &[&str]) -> Result<T, PinchError> {
        self.send(Method::GET, &self.url(path)?, None).await?.found()?.json()
    }

    pub(super) async fn delete_by_id(&self, path: &[&str]) -> Result<(), PinchError> {
        #[derive(serde::Deserialize)]
        struct Outcome {
            successful: Option<bool>,
        }
        let reply = self.send(Method::DELETE, &self.url(path)?, None).await?.found()?;
        // Success is an empty body. Something else, such as a gateway's page, is no proof that the debit is off.
        if matches!(reply.body.trim_ascii(), b"" | b"\"\"") || reply.json::<Outcome>()?.successful != Some(false) {
            return Ok(());
        }
        Err(PinchError::Rejected { status: reply.status.as_u16(), message: reply.message() })
    }

    pub(super) async fn post(&self, path: &[&str], body: &impl Serialize) -> Result<Reply, PinchError> {
        let body = serde_json::to_vec(body).map_err(|_| PinchError::unfit("the request cannot be written as JSON"))?;
        self.send(Method::POST, &self.url(path)?, Some(&body)).await
    }

    pub(super) async fn send(&self, method: Method, url: &Url, body: Option<&[u8]>) -> Result<Reply, PinchError> {
        let token = self.tokens.get(&self.http, None).await?;
        let reply = self.send_once(&token, method.clone(), url, body).await?;
        if !self.refuses_token(&token, url, &reply).await? {
            return Ok(reply);
        }
        let token = self.tokens.get(&self.http, Some(&token)).await?;
        let reply = self.send_once(&token, method, url, body).await?;
        if self.refuses_token(&token, url, &reply).await? {
            let message = format!("a fresh token was refused: {}", reply.message());
            return Err(PinchError::Auth { status: Some(reply.status.as_u16()), message });
        }
        Ok(reply)
    }

    async fn send_once(
        &self,
        token: &Token,
        method: Method,
        url: &Url,
        body: Option<&[u8]>,
    ) -> Result<Reply, PinchError> {
        let mut request = self
            .http
            .request(method, url.clone())
            .header(AUTHORIZATION, token.authorization.clone())
            .header(VERSION_HEADER, VERSION);
        if let Some(instant) = self.pretended_time {
            request = request.header("time-travel", format!("{instant:.0}"));
        }
        Reply::to(match body {
            Some(body) => request.header(CONTENT_TYPE, JSON).body(body.to_vec()),
            None => request,
        })
        .await
    }

    async fn refuses_token(&self, token: &Token, url: &Url, reply: &Reply) -> Result<bool, PinchError> {
        if !reply.is_empty_404() {
            return Ok(is_denied(reply.status) && !reply.is_nonce_replay());
        }
        // An empty 404 means "no such id" on some routes and "bad token" on another. Taking a live debit for a
        // deleted one could get it replaced, so the health route decides.
        let health_url = self.health_url();
        if *url == health_url {
            return Ok(true);
        }
        let health = self.send_once(token, Method::GET, &health_url, None).await?;
        if health.is_empty_404() || is_denied(health.status) { Ok(true) } else { health.success().map(|_| false) }
    }

    fn health_url(&self) -> Url {
        under(&self.addresses.api, &["health", "auth"])
    }
}

fn is_denied(status: StatusCode) -> bool {
    matches!(status, StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN)
}

//! Sends authenticated requests. The only request ever sent twice is one that Pinch turned away for its token.

use std::fmt;
use std::sync::Arc;

use jiff::Timestamp;
use reqwest::header::{AUTHORIZATION, CONTENT_TYPE, HeaderName, HeaderValue};
use reqwest::{Method, StatusCode};
use serde::Serialize;
use serde::de::DeserializeOwned;
use url::Url;

use super::reply::Reply;
use super::token::{Token, Tokens};
use super::{PinchConfig, PinchError};
use crate::ConfigError;
use crate::http::{has_blank_segment, service_client, under};

const VERSION_HEADER: HeaderName = HeaderName::from_static("pinch-version");
const VERSION: HeaderValue = HeaderValue::from_static("2020.1");
const JSON: HeaderValue = HeaderValue::from_static("application/json");

/// The Pinch client. Clones share their connections and their token.
#[derive(Clone)]
pub struct Pinch {
    pub(super) http: reqwest::Client,
    api: Arc<Url>,
    pub(super) simulator: Option<Arc<Url>>,
    tokens: Arc<Tokens>,
    pub(super) publishable_key: Option<Arc<str>>,
    /// Sent as the `Time-Travel` header.
    pub(super) time_travel: Option<Timestamp>,
}

impl fmt::Debug for Pinch {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Pinch").field(&self.api.as_str()).finish()
    }
}

impl Pinch {
    pub fn new(config: PinchConfig) -> Result<Self, ConfigError> {
        config.check_credentials()?;
        Ok(Self {
            api: Arc::new(config.api_url()?),
            http: service_client("Pinch", config.timeout, config.simulator().is_some())?,
            simulator: config.simulator().cloned().map(Arc::new),
            publishable_key: config.publishable_key.as_deref().map(Arc::from),
            tokens: Arc::new(Tokens::new(config.token_url()?, config)),
            time_travel: None,
        })
    }

    /// Checks the credentials, and changes nothing.
    pub async fn check_auth(&self) -> Result<(), PinchError> {
        self.send(Method::GET, &self.health_url(), None).await?.success().map(drop)
    }

    pub(super) fn url(&self, path: &[&str]) -> Result<Url, PinchError> {
        if has_blank_segment(path) {
            return Err(PinchError::invalid("the id is blank"));
        }
        Ok(under(&self.api, path))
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

    pub(super) async fn post<T: DeserializeOwned>(
        &self,
        path: &[&str],
        body: &impl Serialize,
    ) -> Result<T, PinchError> {
        self.post_for_reply(path, body).await?.success()?.json()
    }

    pub(super) async fn post_for_reply(&self, path: &[&str], body: &impl Serialize) -> Result<Reply, PinchError> {
        let body =
            serde_json::to_vec(body).map_err(|_| PinchError::invalid("the request cannot be written as JSON"))?;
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
        if let Some(instant) = self.time_travel {
            request = request.header("time-travel", format!("{instant:.0}"));
        }
        if let Some(body) = body {
            request = request.header(CONTENT_TYPE, JSON).body(body.to_vec());
        }
        Reply::to(request).await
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
        under(&self.api, &["health", "auth"])
    }
}

fn is_denied(status: StatusCode) -> bool {
    matches!(status, StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN)
}

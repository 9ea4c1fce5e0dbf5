//! One access token for all requests, fetched by whichever needs it first.

use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::RwLock;
use reqwest::header::HeaderValue;
use secrecy::{ExposeSecret, SecretString};
use serde::Deserialize;
use url::Url;

use super::reply::Reply;
use super::{PinchConfig, PinchError};

const RENEW_EARLY_BY: Duration = Duration::from_secs(60);

pub(super) struct Token {
    pub authorization: HeaderValue,
    asked_at: Instant,
    usable_for: Duration,
}

pub(super) struct Tokens {
    url: Url,
    application_id: String,
    secret_key: SecretString,
    latest: RwLock<Fetched>,
    fetching: tokio::sync::Mutex<()>,
}

#[derive(Clone, Default)]
struct Fetched {
    count: u64,
    outcome: Option<Result<Arc<Token>, PinchError>>,
}

#[derive(Deserialize)]
struct Grant {
    access_token: String,
    expires_in: u64,
}

impl Tokens {
    pub fn new(url: Url, config: PinchConfig) -> Self {
        Self {
            url,
            application_id: config.application_id.trim().to_owned(),
            secret_key: config.secret_key,
            latest: RwLock::default(),
            fetching: tokio::sync::Mutex::default(),
        }
    }

    /// A usable token other than `rejected`. Requests that wait on one fetch share its outcome, even a failure, so
    /// that an outage costs them one time-out between them.
    pub async fn get(&self, http: &reqwest::Client, rejected: Option<&Arc<Token>>) -> Result<Arc<Token>, PinchError> {
        let seen = self.latest.read().clone();
        if let Some(Ok(token)) = seen.outcome
            && token.asked_at.elapsed() < token.usable_for
            && !rejected.is_some_and(|rejected| Arc::ptr_eq(rejected, &token))
        {
            return Ok(token);
        }
        let _turn = self.fetching.lock().await;
        let latest = self.latest.read().clone();
        if let Some(outcome) = latest.outcome.filter(|_| latest.count != seen.count) {
            return outcome;
        }
        let outcome = self.fetch(http).await.map(Arc::new);
        *self.latest.write() = Fetched { count: latest.count + 1, outcome: Some(outcome.clone()) };
        outcome
    }

    async fn fetch(&self, http: &reqwest::Client) -> Result<Token, PinchError> {
        let asked_at = Instant::now();
        let request = http
            .post(self.url.clone())
            .basic_auth(&self.application_id, Some(self.secret_key.expose_secret()))
            .form(&[("grant_type", "client_credentials"), ("scope", "api1")]);
        let reply = Reply::to(request).await.map_err(|error| no_token(None, error))?;
        let status = Some(reply.status.as_u16());
        let grant: Grant = reply.success().and_then(|reply| reply.json()).map_err(|error| no_token(status, error))?;
        let mut authorization = HeaderValue::try_from(format!("Bearer {}", grant.access_token))
            .map_err(|_| PinchError::Auth { status, message: "the token is not fit for a header".into() })?;
        authorization.set_sensitive(true);
        let life = Duration::from_secs(grant.expires_in);
        Ok(Token { authorization, asked_at, usable_for: life - RENEW_EARLY_BY.min(life / 2) })
    }
}

/// However the token request failed, the request that needed it was never sent.
fn no_token(status: Option<u16>, error: PinchError) -> PinchError {
    let (PinchError::Rejected { message, .. }
    | PinchError::NotFound { message }
    | PinchError::Auth { message, .. }
    | PinchError::NotSent { cause: message }
    | PinchError::Unknown { cause: message }) = error;
    PinchError::Auth { status, message }
}

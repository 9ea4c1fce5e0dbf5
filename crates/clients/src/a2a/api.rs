//! What the three model APIs share: where a model is, how it is reached, and what a turn is.

use std::time::Duration;

use anyhow::{Context, bail};
use reqwest::RequestBuilder;
use secrecy::{ExposeSecret, SecretString};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use settlemate_connectors::http::{self, Failure};
use url::Url;

use crate::json::text;

/// A small model on a laptop is slow.
const TIMEOUT: Duration = Duration::from_secs(300);
const WAITS_BEFORE_RETRY: [Duration; 3] = [Duration::from_millis(500), Duration::from_secs(4), Duration::from_secs(15)];

/// Where a model is served.
#[derive(Clone)]
pub struct Endpoint {
    pub url: Url,
    pub key: Option<SecretString>,
    /// A server that has only one model needs no name.
    pub model: Option<String>,
}

/// One reply from a model. With no calls, it is the last.
pub(super) struct Turn {
    pub words: String,
    pub calls: Vec<ToolCall>,
}

pub(super) struct ToolCall {
    pub id: String,
    pub tool: String,
    pub arguments: Value,
}

pub(super) struct ToolResult {
    pub call_id: String,
    pub result: Value,
}

pub(super) struct Api {
    http: reqwest::Client,
    pub endpoint: Endpoint,
}

impl Api {
    pub fn new(endpoint: &Endpoint) -> anyhow::Result<Self> {
        Ok(Self { http: http::client_for(&endpoint.url, TIMEOUT)?, endpoint: endpoint.clone() })
    }

    pub fn key(&self) -> Option<&str> {
        self.endpoint.key.as_ref().map(ExposeSecret::expose_secret)
    }

    pub fn post(&self, path: &[&str], body: &impl Serialize) -> RequestBuilder {
        self.http.post(http::under(&self.endpoint.url, path)).json(body)
    }

    /// Asking a model changes nothing, so a busy one is asked again.
    pub async fn send<T: DeserializeOwned>(&self, request: impl Fn() -> RequestBuilder) -> anyhow::Result<T> {
        let mut waits = WAITS_BEFORE_RETRY.into_iter();
        loop {
            let (status, body) = match http::exchange(request()).await {
                Ok(reply) => reply,
                Err(Failure::NotSent(cause) | Failure::Unknown(cause)) => bail!("the model did not answer: {cause}"),
            };
            if status.is_success() {
                return serde_json::from_slice(&body).context("the model's reply was unreadable");
            }
            let Some(wait) = waits.next().filter(|_| status.as_u16() == 429 || status.is_server_error()) else {
                let problem: Value = serde_json::from_slice(&body).unwrap_or_default();
                let message = text(&problem, "/error/message").replace(char::is_control, " ");
                let message = self.key().map_or(message.clone(), |key| message.replace(key, "[key]"));
                bail!("the model's server answered {status}. {message}");
            };
            tokio::time::sleep(wait).await;
        }
    }
}

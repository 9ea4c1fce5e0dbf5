//! What decides an agent's next turn: a model behind one of three APIs, or a script.

use std::fmt;
use std::time::Duration;

use anyhow::{Context, anyhow, bail};
use reqwest::RequestBuilder;
use secrecy::{ExposeSecret, SecretString};
use serde::de::DeserializeOwned;
use serde_json::Value;
use settlemate_connectors::http::{self, Failure};
use url::Url;

use super::anthropic::Messages;
use super::openai::Chat;
use super::responses::Responses;
use super::roles::Role;
use crate::json::text;
use crate::mcp::Offer;

/// A small model on a laptop is slow.
const TIMEOUT: Duration = Duration::from_secs(300);
const WAITS_BEFORE_RETRY: [Duration; 3] = [Duration::from_millis(500), Duration::from_secs(4), Duration::from_secs(15)];

#[derive(Clone)]
pub struct Endpoint {
    pub url: Url,
    pub key: Option<SecretString>,
    /// A server that has only one model needs no name.
    pub model: Option<String>,
}

pub enum Model {
    Anthropic(Endpoint),
    /// Chat completions.
    OpenAi(Endpoint),
    Responses(Endpoint),
    Scripted,
}

pub(super) struct Turn {
    pub words: String,
    pub calls: Vec<ToolCall>,
}

pub(super) struct ToolCall {
    pub id: String,
    pub tool: String,
    pub arguments: Value,
}

pub(super) struct Outcome {
    pub call_id: String,
    pub result: Value,
}

pub(super) enum Conversation {
    Anthropic(Messages),
    OpenAi(Chat),
    Responses(Responses),
    Scripted(Role, Vec<Value>),
}

impl fmt::Display for Model {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Anthropic(endpoint) | Self::OpenAi(endpoint) | Self::Responses(endpoint)) = self else {
            return formatter.write_str("scripted, with no model. Set ANTHROPIC_API_KEY or OPENAI_BASE_URL for one.");
        };
        let name = endpoint.model.as_deref().unwrap_or("the model");
        write!(formatter, "{name} at {}", endpoint.url.origin().ascii_serialization())
    }
}

impl Model {
    pub(super) fn converse(&self, role: Role, offer: &Offer) -> anyhow::Result<Conversation> {
        let (system, task) = (format!("{}\n\n{}", role.brief(), offer.instructions), role.task());
        Ok(match self {
            Self::Anthropic(endpoint) => {
                Conversation::Anthropic(Messages::new(Api::at(endpoint)?, system, &task, offer)?)
            }
            Self::OpenAi(endpoint) => Conversation::OpenAi(Chat::new(Api::at(endpoint)?, &system, &task, offer)),
            Self::Responses(endpoint) => {
                Conversation::Responses(Responses::new(Api::at(endpoint)?, system, &task, offer))
            }
            Self::Scripted => Conversation::Scripted(role, Vec::new()),
        })
    }
}

impl Conversation {
    /// `outcomes` are those of the last turn's calls.
    pub async fn reply(&mut self, outcomes: Vec<Outcome>) -> anyhow::Result<Turn> {
        match self {
            Self::Anthropic(messages) => messages.reply(&outcomes).await,
            Self::Responses(responses) => responses.reply(&outcomes).await,
            Self::OpenAi(chat) => chat.reply(&outcomes).await,
            Self::Scripted(role, results) => {
                results.extend(outcomes.into_iter().map(|outcome| outcome.result));
                Ok(role.scripted(results))
            }
        }
    }
}

pub(super) struct Api {
    http: reqwest::Client,
    pub endpoint: Endpoint,
}

impl Api {
    fn at(endpoint: &Endpoint) -> anyhow::Result<Self> {
        let http = http::client_for(&endpoint.url, TIMEOUT).map_err(|cause| anyhow!(cause))?;
        Ok(Self { http, endpoint: endpoint.clone() })
    }

    pub fn key(&self) -> Option<&str> {
        self.endpoint.key.as_ref().map(ExposeSecret::expose_secret)
    }

    /// Asking a model changes nothing, so a busy one is asked again.
    pub async fn post<T: DeserializeOwned>(
        &self,
        path: &[&str],
        fill: impl Fn(RequestBuilder) -> RequestBuilder,
    ) -> anyhow::Result<T> {
        let mut waits = WAITS_BEFORE_RETRY.into_iter();
        loop {
            let (status, body) = match http::exchange(fill(self.http.post(http::under(&self.endpoint.url, path)))).await
            {
                Ok(reply) => reply,
                Err(Failure::NotSent(cause) | Failure::Unknown(cause)) => bail!("the model did not answer: {cause}"),
            };
            if status.is_success() {
                return serde_json::from_slice(&body).context("the model's reply was unreadable");
            }
            match waits.next().filter(|_| status.as_u16() == 429 || status.is_server_error()) {
                Some(wait) => tokio::time::sleep(wait).await,
                None => {
                    let problem: Value = serde_json::from_slice(&body).unwrap_or_default();
                    let message = text(&problem, "/error/message").replace(char::is_control, " ");
                    let message = self.key().map_or(message.clone(), |key| message.replace(key, "[key]"));
                    bail!("the model's server answered {status}. {message}");
                }
            }
        }
    }
}

//! Where ElevenLabs is, and how a request gets there. No request is sent twice.

use std::collections::HashSet;
use std::time::Duration;

use reqwest::header::HeaderValue;
use reqwest::{Method, RequestBuilder};
use secrecy::{ExposeSecret, SecretString};
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::Value;
use url::Url;

use super::VoiceError;
use crate::{ConfigError, http};

const REAL_HOST: &str = "https://api.elevenlabs.io";
pub(super) const PAGE_SIZE: (&str, &str) = ("page_size", "100");

#[derive(Clone, Debug)]
pub struct VoiceConfig {
    /// A loopback URL that serves `/v1/`. `None` is ElevenLabs itself.
    pub simulator: Option<Url>,
    pub api_key: SecretString,
    /// For each HTTP request, from connecting to the last byte of the reply.
    pub timeout: Duration,
}

/// The ElevenLabs client. Clones share their connections.
#[derive(Clone, Debug)]
pub struct ElevenLabs {
    http: reqwest::Client,
    root: Url,
    /// Marked sensitive, so `Debug` hides it.
    api_key: HeaderValue,
    is_simulator: bool,
}

#[derive(Deserialize)]
struct Page<T> {
    #[serde(alias = "agents", alias = "secrets", alias = "tools")]
    items: Vec<T>,
    next_cursor: Option<String>,
    /// The list of secrets has a cursor alone.
    has_more: Option<bool>,
}

impl ElevenLabs {
    pub fn new(config: VoiceConfig) -> Result<Self, ConfigError> {
        let unusable = || ConfigError("the ElevenLabs API key is blank, or has characters that no key has".into());
        let api_key = HeaderValue::from_str(config.api_key.expose_secret().trim()).ok();
        let mut api_key = api_key.filter(|key| !key.is_empty()).ok_or_else(unusable)?;
        api_key.set_sensitive(true);
        let is_simulator = config.simulator.is_some();
        let root = http::service_root(config.simulator.as_ref(), REAL_HOST)?;
        Ok(Self {
            http: http::service_client("ElevenLabs", config.timeout, is_simulator)?,
            root,
            api_key,
            is_simulator,
        })
    }

    pub fn is_simulator(&self) -> bool {
        self.is_simulator
    }

    pub(super) fn request(&self, method: Method, path: &[&str]) -> Result<RequestBuilder, VoiceError> {
        if http::has_blank_segment(path) {
            return Err(VoiceError::invalid("the id is blank"));
        }
        Ok(self.http.request(method, http::under(&self.root, path)).header("xi-api-key", self.api_key.clone()))
    }

    /// `secrets` are those in the request, which an error must not repeat.
    pub(super) async fn send<T: DeserializeOwned>(
        &self,
        request: RequestBuilder,
        secrets: &[&str],
    ) -> Result<T, VoiceError> {
        let (status, body) = http::exchange(request).await?;
        if !status.is_success() {
            let secrets = [secrets, &[self.api_key.to_str().unwrap_or_default()]].concat();
            return Err(VoiceError::from_reply(status, &body, &secrets));
        }
        Ok(http::parse(if body.is_empty() { b"null" } else { &body })?)
    }

    pub(super) async fn get<T: DeserializeOwned>(&self, path: &[&str]) -> Result<T, VoiceError> {
        self.send(self.request(Method::GET, path)?, &[]).await
    }

    pub(super) async fn post<T: DeserializeOwned>(&self, path: &[&str], body: &Value) -> Result<T, VoiceError> {
        self.send(self.request(Method::POST, path)?.json(body), &[]).await
    }

    pub(super) async fn patch(&self, path: &[&str], body: &Value) -> Result<(), VoiceError> {
        self.send::<IgnoredAny>(self.request(Method::PATCH, path)?.json(body), &[]).await.map(drop)
    }

    /// A refusal means that it has gone already, or that another agent uses it and it should stay.
    pub(super) async fn delete_if_unused(&self, path: &[&str]) -> Result<(), VoiceError> {
        match self.send::<IgnoredAny>(self.request(Method::DELETE, path)?, &[]).await {
            Ok(_) | Err(VoiceError::Refused { .. }) => Ok(()),
            Err(error) => Err(error),
        }
    }

    /// Reads every page, or fails. A shorter list would have set-up create again what it missed.
    pub(super) async fn list<T: DeserializeOwned>(&self, path: &[&str]) -> Result<Vec<T>, VoiceError> {
        let mut items = Vec::new();
        let mut cursors = HashSet::new();
        let mut request = self.request(Method::GET, path)?;
        loop {
            let page: Page<T> = self.send(request.query(&[PAGE_SIZE]), &[]).await?;
            items.extend(page.items);
            match (page.has_more, page.next_cursor.filter(|cursor| !cursor.is_empty())) {
                (Some(false), _) | (None, None) => return Ok(items),
                (_, Some(cursor)) if cursors.insert(cursor.clone()) => {
                    request = self.request(Method::GET, path)?.query(&[("cursor", cursor)]);
                }
                _ => return Err(VoiceError::unknown("a list could not be read to its end")),
            }
        }
    }
}

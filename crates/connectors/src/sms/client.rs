//! Where Twilio is, and how a request gets there. No request is sent twice.

use std::time::Duration;

use reqwest::{Method, RequestBuilder};
use secrecy::{ExposeSecret, SecretString};
use serde::de::{DeserializeOwned, IgnoredAny};
use url::Url;

use super::SmsError;
use crate::error::{ConfigError, ensure};
use crate::http;
use crate::phone::is_international;

const UNUSABLE_SENDER: &str =
    "the sender must be a number such as +61491570156, or a Messaging Service (MG…); a name cannot get STOP";

#[derive(Clone, Debug)]
pub struct SmsConfig {
    /// A loopback URL that serves `/2010-04-01/`. `None` is Twilio itself.
    pub simulator: Option<Url>,
    pub account_sid: String,
    pub auth_token: SecretString,
    /// The shared key that webhooks are signed with, if that is not the auth token.
    pub signing_key: Option<SecretString>,
    /// A number in international form, or a Messaging Service (`MG…`).
    pub from: String,
    /// For each HTTP request, from connecting to the last byte of the reply.
    pub timeout: Duration,
}

#[derive(Clone, Debug)]
pub(super) enum Sender {
    Number(String),
    Service(String),
}

/// The Twilio client. Clones share their connections.
#[derive(Clone, Debug)]
pub struct Sms {
    http: reqwest::Client,
    account: Url,
    services: Url,
    account_sid: String,
    pub(super) auth_token: SecretString,
    pub(super) signing_key: Option<SecretString>,
    pub(super) sender: Sender,
}

impl Sms {
    pub fn new(config: SmsConfig) -> Result<Self, ConfigError> {
        let (account_sid, auth_token) = (config.account_sid.trim(), config.auth_token.expose_secret().trim());
        ensure(is_sid("AC", account_sid), "the Twilio account SID must be letters and digits that start with AC")?;
        ensure(!auth_token.is_empty(), "the Twilio auth token is blank")?;
        let sender = match config.from.replace(' ', "") {
            from if is_sid("MG", &from) => Sender::Service(from),
            from if is_international(&from) => Sender::Number(from),
            _ => return Err(ConfigError(UNUSABLE_SENDER.into())),
        };
        let root = |real: &str| http::service_root(config.simulator.as_ref(), real);
        Ok(Self {
            http: http::service_client("Twilio", config.timeout, config.simulator.is_some())?,
            account: http::under(&root("https://api.twilio.com")?, &["2010-04-01", "Accounts", account_sid]),
            services: http::under(&root("https://messaging.twilio.com")?, &["v1", "Services"]),
            account_sid: account_sid.to_owned(),
            auth_token: auth_token.into(),
            signing_key: config.signing_key,
            sender,
        })
    }

    /// Checks the credentials, and sends nothing.
    pub async fn check(&self) -> Result<(), SmsError> {
        read::<IgnoredAny>(self.request(Method::GET, &["Messages.json"]).query(&[("PageSize", "1")])).await.map(drop)
    }

    pub(super) fn request(&self, method: Method, path: &[&str]) -> RequestBuilder {
        self.request_to(method, http::under(&self.account, path))
    }

    pub(super) fn service_list(&self, path: &[&str]) -> RequestBuilder {
        self.request_to(Method::GET, http::under(&self.services, path))
    }

    fn request_to(&self, method: Method, url: Url) -> RequestBuilder {
        self.http.request(method, url).basic_auth(&self.account_sid, Some(self.auth_token.expose_secret()))
    }
}

pub(super) async fn read<T: DeserializeOwned>(request: RequestBuilder) -> Result<T, SmsError> {
    let (status, body) = http::exchange(request).await?;
    if !status.is_success() {
        return Err(SmsError::from_reply(status, &body));
    }
    Ok(http::parse(&body)?)
}

fn is_sid(prefix: &str, text: &str) -> bool {
    text.starts_with(prefix) && text.bytes().all(|byte| byte.is_ascii_alphanumeric())
}

//! A running SettleMate, and what it answers.

use std::time::Duration;

use anyhow::{Context, bail, ensure};
use reqwest::{Method, RequestBuilder, StatusCode};
use serde_json::Value;
use settlemate_connectors::http::{self, Failure};
use url::Url;

use crate::json::text;

/// Longer than the several requests to Pinch that one money call can make.
const TIMEOUT: Duration = Duration::from_secs(90);

/// The address of a running SettleMate, with a client for it.
#[derive(Clone)]
pub struct Server {
    http: reqwest::Client,
    pub url: Url,
}

pub(crate) struct Reply {
    pub status: StatusCode,
    /// Null unless it was JSON.
    pub body: Value,
}

impl Server {
    /// `url` may be the server's own, or that of its `/mcp`.
    pub fn at(url: &Url) -> anyhow::Result<Self> {
        let is_web = matches!(url.scheme(), "http" | "https") && url.username().is_empty() && url.password().is_none();
        let is_root = matches!(url.path().trim_end_matches('/'), "" | "/mcp");
        ensure!(is_web && is_root, "the server's address must be like http://127.0.0.1:8787, with no path");
        Ok(Self { http: http::client_for(url, TIMEOUT)?, url: url.join("/")? })
    }

    pub(crate) fn request(&self, method: Method, path: &str) -> RequestBuilder {
        self.http.request(method, format!("{}{path}", self.url))
    }

    pub(crate) async fn send(&self, request: RequestBuilder) -> anyhow::Result<Reply> {
        let url = &self.url;
        match http::exchange(request).await {
            Ok((status, body)) => Ok(Reply { status, body: serde_json::from_slice(&body).unwrap_or_default() }),
            Err(Failure::NotSent(cause)) => bail!("SettleMate could not be reached at {url}. Is it running? ({cause})"),
            Err(Failure::Unknown(cause)) => bail!("{url} did not answer, so the outcome is not known ({cause})"),
        }
    }

    pub async fn check_health(&self) -> anyhow::Result<()> {
        let health = self.send(self.request(Method::GET, "health")).await?.success().context("/health")?;
        ensure!(text(&health, "/service") == "settlemate", "something other than SettleMate answers at {}", self.url);
        Ok(())
    }
}

impl Reply {
    pub fn success(self) -> anyhow::Result<Value> {
        ensure!(self.status.is_success(), self.problem());
        Ok(self.body)
    }

    pub fn problem(&self) -> String {
        format!("the server answered {}. {}", self.status, text(&self.body, "/message")).trim_end().to_owned()
    }
}

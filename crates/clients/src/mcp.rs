//! An agent's side of MCP over HTTP.

use std::sync::OnceLock;

use anyhow::{Context, bail};
use reqwest::Method;
use reqwest::header::{ACCEPT, CONTENT_TYPE, HeaderValue};
use secrecy::{ExposeSecret, SecretString};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::Server;
use crate::json::{items, text};
use crate::server::Reply;

const REVISION: &str = "2025-11-25";
/// Where revision 2026-07-28 and later put their name, in every message.
const STATED_REVISION: &str = "/params/_meta/io.modelcontextprotocol~1protocolVersion";

pub struct Mcp {
    server: Server,
    key: SecretString,
    /// What `initialize` agreed on.
    revision: OnceLock<String>,
}

/// What the server offers to this agent.
pub struct Catalogue {
    pub instructions: String,
    pub tools: Vec<Tool>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Tool {
    pub name: String,
    pub description: Option<String>,
    pub input_schema: Value,
}

impl Mcp {
    pub fn new(server: Server, key: SecretString) -> Self {
        Self { server, key, revision: OnceLock::new() }
    }

    /// Sends `bytes` unchanged. `message` is those bytes parsed, which the MCP headers are taken from.
    pub async fn post(&self, message: &Value, bytes: Vec<u8>) -> anyhow::Result<Reply> {
        let mut request = (self.server.request(Method::POST, "mcp").bearer_auth(self.key.expose_secret()))
            .header(ACCEPT, "application/json, text/event-stream")
            .header(CONTENT_TYPE, "application/json");
        let method = text(message, "/method");
        let agreed = self.revision.get().filter(|_| method != "initialize").map_or("", String::as_str);
        let revision = Some(text(message, STATED_REVISION)).filter(|it| !it.is_empty()).unwrap_or(agreed);
        let headers =
            [("mcp-protocol-version", revision), ("mcp-method", method), ("mcp-name", text(message, "/params/name"))];
        for (name, value) in headers {
            if let Some(value) = HeaderValue::from_str(value).ok().filter(|value| !value.is_empty()) {
                request = request.header(name, value);
            }
        }
        let reply = self.server.send(request.body(bytes)).await?;
        if let Some(revision) = reply.body.pointer("/result/protocolVersion").and_then(Value::as_str) {
            self.revision.get_or_init(|| revision.to_owned());
        }
        Ok(reply)
    }

    pub async fn connect(&self) -> anyhow::Result<Catalogue> {
        let client = json!({ "name": "settlemate", "version": env!("CARGO_PKG_VERSION") });
        let hello = json!({ "protocolVersion": REVISION, "capabilities": {}, "clientInfo": client });
        let greeting = self.request("initialize", hello).await?;
        let ready = json!({ "jsonrpc": "2.0", "method": "notifications/initialized" });
        self.post(&ready, ready.to_string().into()).await?.success()?;
        let list = self.request("tools/list", json!({})).await?;
        let tools = items(&list, "/tools").iter().map(Tool::deserialize).collect::<Result<_, _>>()?;
        Ok(Catalogue { instructions: text(&greeting, "/instructions").to_owned(), tools })
    }

    /// The tool's result, decline or error.
    pub async fn call(&self, tool: &str, arguments: &Value) -> anyhow::Result<Value> {
        let result = self.request("tools/call", json!({ "name": tool, "arguments": arguments })).await?;
        result.get("structuredContent").cloned().with_context(|| format!("{tool} gave no structured result"))
    }

    async fn request(&self, method: &str, params: Value) -> anyhow::Result<Value> {
        let message = json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params });
        let reply = self.post(&message, message.to_string().into()).await?;
        match (reply.body.get("result"), text(&reply.body, "/error/message")) {
            (Some(result), _) => Ok(result.clone()),
            (None, "") => bail!("/mcp: {}", reply.problem()),
            (None, problem) => bail!("{method}: {problem}"),
        }
    }
}

/// The message of a decline or an error, or `None` for a success.
pub fn refusal(result: &Value) -> Option<&str> {
    let is_set = |flag: &str| result.get(flag) == Some(&Value::Bool(true));
    (is_set("declined") || is_set("error")).then(|| text(result, "/message"))
}

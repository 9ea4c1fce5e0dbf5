//! An agent's side of MCP over HTTP.

use std::sync::OnceLock;

use anyhow::{Context, bail};
use reqwest::Method;
use reqwest::header::{ACCEPT, CONTENT_TYPE, HeaderValue};
use secrecy::{ExposeSecret, SecretString};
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
pub struct Offer {
    pub instructions: String,
    pub tools: Vec<Value>,
}

impl Mcp {
    pub fn new(server: Server, key: SecretString) -> Self {
        Self { server, key, revision: OnceLock::new() }
    }

    /// Sends `bytes` as they are, with the headers that HTTP needs beside `message`, which is what they say.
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

    pub async fn connect(&self) -> anyhow::Result<Offer> {
        let client = json!({ "name": "settlemate", "version": env!("CARGO_PKG_VERSION") });
        let hello = json!({ "protocolVersion": REVISION, "capabilities": {}, "clientInfo": client });
        let greeting = self.ask("initialize", hello).await?;
        let ready = json!({ "jsonrpc": "2.0", "method": "notifications/initialized" });
        self.post(&ready, ready.to_string().into()).await?.success()?;
        let list = self.ask("tools/list", json!({})).await?;
        Ok(Offer { instructions: text(&greeting, "/instructions").to_owned(), tools: items(&list, "/tools").to_vec() })
    }

    /// The tool's result, decline or error.
    pub async fn call(&self, tool: &str, arguments: &Value) -> anyhow::Result<Value> {
        let result = self.ask("tools/call", json!({ "name": tool, "arguments": arguments })).await?;
        result.get("structuredContent").cloned().with_context(|| format!("{tool} gave no structured result"))
    }

    async fn ask(&self, method: &str, params: Value) -> anyhow::Result<Value> {
        let message = json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params });
        let reply = self.post(&message, message.to_string().into()).await?;
        match (reply.body.get("result"), text(&reply.body, "/error/message")) {
            (Some(result), _) => Ok(result.clone()),
            (None, "") => bail!("/mcp: {}", reply.problem()),
            (None, problem) => bail!("{method}: {problem}"),
        }
    }
}

/// A decline and an error each have a message, and no result does.
pub fn refusal(result: &Value) -> Option<&str> {
    ["declined", "error"]
        .iter()
        .any(|flag| result.get(flag) == Some(&Value::Bool(true)))
        .then(|| text(result, "/message"))
}

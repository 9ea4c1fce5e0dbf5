//! Calls one of an agent's webhook tools, just as it is configured.

use std::time::Duration;

use reqwest::RequestBuilder;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::tools::{HEADERS, PROPERTIES, TIMEOUT};
use super::variables::{as_text, is_secret};
use crate::books::Books;
use crate::model::elevenlabs::{Call, Kind, Resource};
use crate::simulator::Simulator;

const USUAL_TIMEOUT_SECS: u64 = 20;

#[derive(Deserialize)]
pub struct ToolReply {
    pub ok: bool,
    #[serde(default)]
    pub result: Value,
    #[serde(default)]
    error: Value,
    pub speech: String,
}

impl ToolReply {
    pub fn is_error(&self, code: &str) -> bool {
        self.error.get("code").is_some_and(|actual| actual == code)
    }

    /// Nothing was sent, so the call can go on.
    fn unavailable() -> Self {
        Self { ok: false, result: Value::Null, error: Value::Null, speech: "I can't do that on this call.".into() }
    }
}

impl Simulator {
    /// `None` if no reply could be had, which leaves open whether the tool acted.
    pub(super) async fn call_tool(&self, call_id: &str, name: &str, arguments: &Value) -> Option<ToolReply> {
        let request = {
            let books = self.shared.books.lock();
            let call = books.calls.get(call_id)?;
            let mut tools = books.tools_of(books.resource(Kind::Agent, &call.agent_id)?);
            let Some(tool) = tools.find(|tool| tool.text("/tool_config/name") == Some(name)) else {
                return Some(ToolReply::unavailable());
            };
            self.tool_request(&books, call, tool, arguments)?
        };
        // As at ElevenLabs, the agent never sees the body of an error.
        request.send().await.ok()?.error_for_status().ok()?.json().await.ok()
    }

    fn tool_request(&self, books: &Books, call: &Call, tool: &Resource, arguments: &Value) -> Option<RequestBuilder> {
        let variable = |source: &Value, key: &str| {
            let name = source.get(key)?.as_str()?;
            if is_secret(name) { call.secret_variables.get(name) } else { call.variables.get(name) }
        };
        let method = tool.text("/tool_config/api_schema/method").unwrap_or("GET").parse().ok()?;
        let mut request = self.shared.client.request(method, tool.text("/tool_config/api_schema/url")?)?;
        for (name, source) in tool.fields(HEADERS) {
            let value = match source.get("secret_id").and_then(Value::as_str) {
                Some(id) => books.resource(Kind::Secret, id)?.secret_value.clone()?,
                None if source.is_string() => as_text(source),
                None => as_text(variable(source, "variable_name")?),
            };
            request = request.header(name, value);
        }
        // A model could fill in only what the tool declares.
        let body: Map<String, Value> = tool
            .fields(PROPERTIES)
            .filter_map(|(name, source)| {
                let fixed = source.get("constant_value").or_else(|| variable(source, "dynamic_variable"));
                Some((name.clone(), fixed.or_else(|| arguments.get(name))?.clone()))
            })
            .collect();
        let timeout = tool.config.pointer(TIMEOUT).and_then(Value::as_u64).unwrap_or(USUAL_TIMEOUT_SECS);
        Some(request.timeout(Duration::from_secs(timeout)).json(&body))
    }
}

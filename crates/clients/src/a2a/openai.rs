//! The chat completions API, as OpenAI, llama.cpp, Ollama and others serve it.

use anyhow::{Context, ensure};
use serde::Serialize;
use serde_json::{Value, json};

use super::model::{Api, Outcome, ToolCall, Turn};
use crate::json::{items, text};
use crate::mcp::Offer;

pub struct Chat {
    api: Api,
    request: Request,
}

#[derive(Serialize)]
struct Request {
    #[serde(skip_serializing_if = "Option::is_none")]
    model: Option<String>,
    tools: Vec<Value>,
    messages: Vec<Value>,
}

impl Chat {
    pub fn new(api: Api, system: &str, task: &str, offer: &Offer) -> Self {
        let tool = |tool: &Value| {
            let (name, description, parameters) = (tool.get("name"), tool.get("description"), tool.get("inputSchema"));
            json!({ "type": "function", "function": { "name": name, "description": description, "parameters": parameters } })
        };
        let request = Request {
            model: api.endpoint.model.clone(),
            tools: offer.tools.iter().map(tool).collect(),
            messages: vec![json!({ "role": "system", "content": system }), json!({ "role": "user", "content": task })],
        };
        Self { api, request }
    }

    pub async fn reply(&mut self, outcomes: &[Outcome]) -> anyhow::Result<Turn> {
        let result =
            |it: &Outcome| json!({ "role": "tool", "tool_call_id": it.call_id, "content": it.result.to_string() });
        self.request.messages.extend(outcomes.iter().map(result));
        let fill = |request: reqwest::RequestBuilder| match self.api.key() {
            Some(key) => request.bearer_auth(key).json(&self.request),
            None => request.json(&self.request),
        };
        let response: Value = self.api.post(&["chat", "completions"], fill).await?;
        let message = response.pointer("/choices/0/message").context("the model's reply has no message")?;
        let reason = text(&response, "/choices/0/finish_reason");
        let is_whole = !matches!(reason, "length" | "content_filter");
        ensure!(is_whole, "the model stopped early ({reason:?}), so no tool that it asked for was run");
        self.request.messages.push(message.clone());
        let calls = items(message, "/tool_calls").iter().map(tool_call).collect();
        Ok(Turn { words: text(message, "/content").to_owned(), calls })
    }
}

fn tool_call(call: &Value) -> ToolCall {
    // They should be JSON in a string. Some servers give the object itself, or nothing for a tool that takes none.
    let arguments = match call.pointer("/function/arguments") {
        Some(Value::String(json)) if !json.trim().is_empty() => serde_json::from_str(json).unwrap_or_default(),
        Some(object @ Value::Object(_)) => object.clone(),
        _ => json!({}),
    };
    ToolCall { id: text(call, "/id").to_owned(), tool: text(call, "/function/name").to_owned(), arguments }
}

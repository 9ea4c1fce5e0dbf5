//! The chat completions API, as OpenAI, llama.cpp, Ollama and others serve it.

use anyhow::{Context, ensure};
use serde::Serialize;
use serde_json::{Value, json};

use super::api::{Api, ToolCall, ToolResult, Turn};
use crate::json::{items, text};
use crate::mcp::Tool;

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
    pub fn new(api: Api, system: &str, task: &str, tools: &[Tool]) -> Self {
        let tool = |it: &Tool| {
            let function = json!({ "name": it.name, "description": it.description, "parameters": it.input_schema });
            json!({ "type": "function", "function": function })
        };
        let request = Request {
            model: api.endpoint.model.clone(),
            tools: tools.iter().map(tool).collect(),
            messages: vec![json!({ "role": "system", "content": system }), json!({ "role": "user", "content": task })],
        };
        Self { api, request }
    }

    pub async fn reply(&mut self, tool_results: &[ToolResult]) -> anyhow::Result<Turn> {
        let result =
            |it: &ToolResult| json!({ "role": "tool", "tool_call_id": it.call_id, "content": it.result.to_string() });
        self.request.messages.extend(tool_results.iter().map(result));
        let request = || self.api.post(&["chat", "completions"], &self.request);
        let with_key = || if let Some(key) = self.api.key() { request().bearer_auth(key) } else { request() };
        let response: Value = self.api.send(with_key).await?;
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

//! Anthropic's Messages API.

use anyhow::bail;
use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Value, json};

use super::api::{Api, ToolCall, ToolResult, Turn};
use crate::mcp::{Tool, refusal};

const VERSION: &str = "2026-10-21";
/// The model's thinking counts towards this.
const MAX_TOKENS: u32 = 8_000;
const MOST_PAUSES: usize = 4;

pub struct Messages {
    api: Api,
    request: Request,
}

/// With no `temperature`, `tool_choice` or `thinking`, which current models refuse.
#[derive(Serialize)]
struct Request {
    model: Option<String>,
    max_tokens: u32,
    system: String,
    tools: Vec<Value>,
    messages: Vec<Message>,
}

#[derive(Serialize)]
struct Message {
    role: &'static str,
    /// The model's own turns go back byte for byte, because its thinking is signed.
    content: Box<RawValue>,
}

#[derive(Deserialize)]
struct Response {
    content: Box<RawValue>,
    stop_reason: String,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Block {
    Text {
        text: String,
    },
    ToolUse {
        id: String,
        name: String,
        input: Value,
    },
    #[serde(other)]
    Other,
}

impl Messages {
    pub fn new(api: Api, system: String, task: &str, tools: &[Tool]) -> anyhow::Result<Self> {
        let tool =
            |it: &Tool| json!({ "name": it.name, "description": it.description, "input_schema": it.input_schema });
        let request = Request {
            model: api.endpoint.model.clone(),
            max_tokens: MAX_TOKENS,
            system,
            tools: tools.iter().map(tool).collect(),
            messages: vec![Message { role: "user", content: to_raw_value(task)? }],
        };
        Ok(Self { api, request })
    }

    pub async fn reply(&mut self, tool_results: &[ToolResult]) -> anyhow::Result<Turn> {
        if !tool_results.is_empty() {
            let results: Vec<Value> = tool_results.iter().map(tool_result).collect();
            self.request.messages.push(Message { role: "user", content: to_raw_value(&results)? });
        }
        let mut turn = Turn { words: String::new(), calls: Vec::new() };
        for _ in 0..MOST_PAUSES {
            let request = || self.api.post(&["v1", "messages"], &self.request).header("anthropic-version", VERSION);
            let key = self.api.key().unwrap_or_default();
            let Response { content, stop_reason } = self.api.send(|| request().header("x-api-key", key)).await?;
            for block in serde_json::from_str::<Vec<Block>>(content.get())? {
                match block {
                    Block::Text { text } => turn.words += &text,
                    Block::ToolUse { id, name, input } if stop_reason == "tool_use" => {
                        turn.calls.push(ToolCall { id, tool: name, arguments: input });
                    }
                    _ => {}
                }
            }
            self.request.messages.push(Message { role: "assistant", content });
            match stop_reason.as_str() {
                "end_turn" | "tool_use" => return Ok(turn),
                "pause_turn" => {}
                other => bail!("the model stopped early ({other:?}), so no tool that it asked for was run"),
            }
        }
        bail!("the model paused {MOST_PAUSES} times in one turn")
    }
}

fn tool_result(ToolResult { call_id, result }: &ToolResult) -> Value {
    let is_error = refusal(result).is_some();
    json!({ "type": "tool_result", "tool_use_id": call_id, "content": result.to_string(), "is_error": is_error })
}

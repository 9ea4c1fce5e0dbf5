//! OpenAI's Responses API, the only one through which its newest models both reason and call tools.

use anyhow::ensure;
use serde_json::{Value, json};

use super::api::{Api, ToolCall, ToolResult, Turn};
use crate::json::{items, text};
use crate::mcp::Tool;

pub struct Responses {
    api: Api,
    instructions: String,
    tools: Vec<Value>,
    input: Vec<Value>,
}

impl Responses {
    pub fn new(api: Api, instructions: String, task: &str, tools: &[Tool]) -> Self {
        // A strict schema could have no optional argument.
        let tool = |Tool { name, description, input_schema: parameters }: &Tool| json!({ "type": "function", "name": name, "description": description, "parameters": parameters, "strict": false });
        let input = vec![json!({ "role": "user", "content": task })];
        Self { api, instructions, tools: tools.iter().map(tool).collect(), input }
    }

    pub async fn reply(&mut self, tool_results: &[ToolResult]) -> anyhow::Result<Turn> {
        let result = |it: &ToolResult| json!({ "type": "function_call_output", "call_id": it.call_id, "output": it.result.to_string() });
        self.input.extend(tool_results.iter().map(result));
        // OpenAI keeps nothing, so the model's reasoning travels back and forth with the rest.
        let body = json!({
            "model": self.api.endpoint.model, "instructions": self.instructions, "tools": self.tools, "input": self.input,
            "store": false, "include": ["reasoning.encrypted_content"],
        });
        let key = self.api.key().unwrap_or_default();
        let response: Value = self.api.send(|| self.api.post(&["responses"], &body).bearer_auth(key)).await?;
        let (status, output) = (text(&response, "/status"), items(&response, "/output"));
        ensure!(status == "completed", "the model stopped early ({status:?}), so no tool that it asked for was run");
        self.input.extend_from_slice(output);
        let of_type = |wanted: &'static str| output.iter().filter(move |item| text(item, "/type") == wanted);
        let call = |item: &Value| ToolCall {
            id: text(item, "/call_id").to_owned(),
            tool: text(item, "/name").to_owned(),
            arguments: serde_json::from_str(text(item, "/arguments")).unwrap_or_default(),
        };
        let words =
            of_type("message").flat_map(|item| items(item, "/content")).map(|part| text(part, "/text")).collect();
        Ok(Turn { words, calls: of_type("function_call").map(call).collect() })
    }
}

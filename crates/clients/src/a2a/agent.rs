//! The loop: the model asks for tools, MCP runs them, and the model hears the results.

use anyhow::bail;
use serde_json::{Value, json};
use settlemate_domain::sensitive::mask;

use super::api::{ToolCall, ToolResult};
use super::model::Model;
use super::roles::Role;
use crate::json::text;
use crate::mcp::{Mcp, refusal};
use crate::terminal::print_line;

/// Each task takes three or four.
const MOST_TURNS: usize = 12;
const MOST_CALLS_IN_A_TURN: usize = 8;

pub struct Agent {
    pub id: String,
    pub mcp: Mcp,
    /// The result of every tool call, in order.
    pub results: Vec<Value>,
}

impl Agent {
    /// Prints the transcript as it goes, and gives the agent's last words.
    pub async fn work(&mut self, model: &Model, role: Role) -> anyhow::Result<String> {
        let (name, catalogue) = (role.name(), self.mcp.connect().await?);
        print_line(&format!("task: {}", role.task()));
        let mut conversation = model.converse(role, &catalogue)?;
        let mut tool_results: Vec<ToolResult> = Vec::new();
        for _ in 0..MOST_TURNS {
            let turn = conversation.reply(std::mem::take(&mut tool_results)).await?;
            if !turn.words.trim().is_empty() {
                print_line(&format!("{name}: {}", turn.words.trim().replace('\n', "\n    ")));
            }
            match turn.calls.len() {
                0 => return Ok(turn.words),
                1..=MOST_CALLS_IN_A_TURN => {}
                count => bail!("the {name} agent asked for {count} tools at once, so none was run"),
            }
            for call in turn.calls {
                let result = self.run(&call).await;
                self.results.push(result.clone());
                tool_results.push(ToolResult { call_id: call.id, result });
            }
        }
        bail!("the {name} agent had not finished after {MOST_TURNS} turns")
    }

    /// Whatever goes wrong is a result too, which the model can act on.
    async fn run(&self, call: &ToolCall) -> Value {
        print_line(&format!("  -> {} {}", call.tool, without_bank_numbers(&call.arguments)));
        let result = match call.arguments.is_object() {
            true => self.mcp.call(&call.tool, &call.arguments).await,
            false => Err(anyhow::anyhow!("The arguments must be a JSON object.")),
        };
        let result = result.unwrap_or_else(|error| json!({ "error": true, "message": format!("{error:#}") }));
        print_line(&match (refusal(&result), text(&result, "/reason"), text(&result, "/summary")) {
            (Some(message), "", _) => format!("  <- error: {message}"),
            (Some(message), reason, _) => format!("  <- declined ({reason}): {message}"),
            (None, _, "") => format!("  <- {result}"),
            (None, _, summary) => format!("  <- {summary}"),
        });
        result
    }

    pub fn invoices(&self) -> impl Iterator<Item = &Value> {
        self.results.iter().filter(|result| result.get("invoiceId").is_some() && result.get("duplicate").is_none())
    }
}

fn without_bank_numbers(arguments: &Value) -> Value {
    let mut shown = arguments.as_object().cloned().unwrap_or_default();
    for (_, number) in shown.iter_mut().filter(|(name, _)| matches!(name.as_str(), "bsb" | "accountNumber")) {
        *number = mask(number.to_string().trim_matches('"')).into();
    }
    shown.into()
}

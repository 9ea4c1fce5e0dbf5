//! MCP on standard input and output, relayed to a server's `/mcp`. A message is never sent twice.

use std::io::{self, Write};
use std::sync::Arc;

use reqwest::StatusCode;
use secrecy::SecretString;
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, BufReader};
use tokio::task::JoinSet;

use crate::Server;
use crate::mcp::Mcp;

/// More than the server takes, so that its own refusal is the usual one.
const LONGEST_LINE: u64 = 4 << 20;
const MOST_IN_FLIGHT: usize = 16;
const INTERNAL_ERROR: i32 = -32603;

/// Ends when the input does, once every request has been answered.
pub async fn run(server: Server, agent_key: SecretString) -> anyhow::Result<()> {
    let mcp = Arc::new(Mcp::new(server, agent_key));
    let mut input = BufReader::new(tokio::io::stdin());
    let mut in_flight: JoinSet<io::Result<()>> = JoinSet::new();
    let mut line = Vec::new();
    while (&mut input).take(LONGEST_LINE).read_until(b'\n', &mut line).await? > 0 {
        let line = std::mem::take(&mut line);
        if line.len() as u64 == LONGEST_LINE {
            in_flight.join_all().await;
            anyhow::bail!("a message is longer than {LONGEST_LINE} bytes");
        }
        if !line.trim_ascii().is_empty() {
            in_flight.spawn(relay(mcp.clone(), line));
        }
        if in_flight.len() >= MOST_IN_FLIGHT {
            in_flight.join_next().await.transpose()?.transpose()?;
        }
    }
    Ok(in_flight.join_all().await.into_iter().collect::<io::Result<()>>()?)
}

async fn relay(mcp: Arc<Mcp>, line: Vec<u8>) -> io::Result<()> {
    let message: Value = serde_json::from_slice(&line).unwrap_or_default();
    let problem = match mcp.post(&message, line).await {
        Ok(reply) if reply.status == StatusCode::ACCEPTED => return Ok(()),
        Ok(reply) if reply.body.is_array() || reply.body.get("jsonrpc").is_some() => return write(&reply.body),
        Ok(reply) if reply.status == StatusCode::UNAUTHORIZED => {
            "SETTLEMATE_AGENT_KEY is not a current agent key. The owner can replace it on the Agents page.".to_owned()
        }
        Ok(reply) if reply.status.is_server_error() => format!("The outcome is not known: {}", reply.problem()),
        Ok(reply) => format!("Nothing was done: {}", reply.problem()),
        Err(error) => format!("{error:#}"),
    };
    eprintln!("settlemate: {problem}");
    // The client waits for every request that it made, and for nothing else.
    let failure = |request: &Value| {
        let id = request.get("method").and(request.get("id"))?;
        Some(json!({ "jsonrpc": "2.0", "id": id, "error": { "code": INTERNAL_ERROR, "message": problem } }))
    };
    let answer = match &message {
        Value::Array(batch) => Some(batch.iter().filter_map(failure).collect()).filter(|all| *all != json!([])),
        request => failure(request),
    };
    answer.as_ref().map_or(Ok(()), write)
}

fn write(message: &Value) -> io::Result<()> {
    writeln!(io::stdout().lock(), "{message}")
}

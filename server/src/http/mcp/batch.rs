//! Batches, which revision 2025-03-26 of MCP allows and rmcp does not read.

use axum::Json;
use axum::body::{Body, Bytes};
use axum::http::header::{CONTENT_LENGTH, CONTENT_TYPE};
use axum::http::request::Parts;
use axum::http::{Method, Request, StatusCode};
use axum::response::{IntoResponse, Response};
use rmcp::model::ClientJsonRpcMessage;
use serde_json::value::RawValue;
use serde_json::{Value, json};
use settlemate_domain::sensitive::mask_digit_runs;

use super::handler::REVISION_HEADER;
use super::{Agent, Mcp, bearer};
use crate::http::reply::{Refused, read_body};

const MAX_BATCH: usize = 20;
const PARSE_ERROR: i32 = -32700;
const INVALID_REQUEST: i32 = -32600;

fn rpc_error(code: i32, message: &str) -> Value {
    json!({ "jsonrpc": "2.0", "id": null, "error": { "code": code, "message": message } })
}

impl Mcp {
    pub(super) async fn answer(&self, parts: Parts, body: Bytes) -> Result<Response, Refused> {
        if parts.method != Method::POST || !body.trim_ascii_start().starts_with(b"[") {
            return Ok(self.answer_one(parts, body).await);
        }
        let Ok(batch) = serde_json::from_slice::<Vec<&RawValue>>(&body) else {
            return Ok(Json(rpc_error(PARSE_ERROR, "The body is not JSON.")).into_response());
        };
        if !(1..=MAX_BATCH).contains(&batch.len()) {
            return Ok(
                Json(rpc_error(INVALID_REQUEST, &format!("A batch holds 1 to {MAX_BATCH} messages."))).into_response()
            );
        }
        // Each message counts against the agent's rate, and all are counted before any is run.
        for Agent { engine, .. } in parts.extensions.get::<Agent>().into_iter().cycle().take(batch.len() - 1) {
            engine.people.agent_with_key(bearer(&parts.headers).unwrap_or_default()).await?;
        }
        let mut replies: Vec<Value> = Vec::new();
        for message in batch {
            let response = self.answer_one(parts.clone(), body.slice_ref(message.get().as_bytes())).await;
            if response.status() == StatusCode::FORBIDDEN {
                return Ok(response);
            }
            let reply = read_body(response.into_body(), usize::MAX).await?;
            let unreadable = |_| rpc_error(INVALID_REQUEST, &String::from_utf8_lossy(&reply));
            replies.extend((!reply.is_empty()).then(|| serde_json::from_slice(&reply).unwrap_or_else(unreadable)));
        }
        Ok(if replies.is_empty() { StatusCode::ACCEPTED.into_response() } else { Json(replies).into_response() })
    }

    async fn answer_one(&self, parts: Parts, body: Bytes) -> Response {
        let states_revision = parts.headers.contains_key(REVISION_HEADER);
        let agent = parts.extensions.get::<Agent>().cloned();
        let mut response = self.service.handle(Request::from_parts(parts, Body::from(body.clone()))).await;
        // A plain JSON-RPC client reads an error only from a 200.
        if response.status() == StatusCode::BAD_REQUEST
            && !states_revision
            && serde_json::from_slice::<ClientJsonRpcMessage>(&body).is_err()
        {
            *response.status_mut() = StatusCode::OK;
        }
        let (response, was_unreadable) = without_echoed_numbers(response.map(Body::new)).await;
        if let Some(agent) = agent.filter(|_| was_unreadable) {
            Self::audit_if_a_call(&agent, &body).await;
        }
        response
    }

    /// Audits an unreadable message if it was a tool call. rmcp refuses those before any handler sees them.
    async fn audit_if_a_call(Agent { engine, actor }: &Agent, body: &[u8]) {
        let message: Value = serde_json::from_slice(body).unwrap_or_default();
        if message.get("method").is_some_and(|method| method == "tools/call") {
            let name = message.pointer("/params/name").and_then(Value::as_str).unwrap_or_default();
            engine.refuse_unreadable_call(actor, name).await;
        }
    }
}

/// Masks runs of digits in rmcp's error for an unreadable message, which quotes the message and so can hold a bank
/// number. Also returns whether the reply was such an error.
async fn without_echoed_numbers(response: Response) -> (Response, bool) {
    if response.headers().get(CONTENT_TYPE).is_none_or(|kind| kind != "application/json") {
        return (response, false);
    }
    let (mut parts, body) = response.into_parts();
    let bytes = axum::body::to_bytes(body, usize::MAX).await.unwrap_or_default();
    // Only an error has a detail, so a result is not parsed.
    let has_detail = str::from_utf8(&bytes).is_ok_and(|text| text.contains(r#""detail":"#));
    let mut reply: Value = has_detail.then(|| serde_json::from_slice(&bytes).ok()).flatten().unwrap_or_default();
    let Some(Value::String(detail)) = reply.pointer_mut("/error/data/detail") else {
        return ((parts, bytes).into_response(), false);
    };
    *detail = mask_digit_runs(detail);
    parts.headers.remove(CONTENT_LENGTH);
    ((parts, Json(reply)).into_response(), true)
}

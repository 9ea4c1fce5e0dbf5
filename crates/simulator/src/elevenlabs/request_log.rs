//! Keeps the latest requests, so that their bodies can be checked against ElevenLabs's SDK.

use axum::body::Bytes;
use axum::extract::Request;
use axum::http::request::Parts;
use axum::middleware::Next;
use axum::response::Response;
use serde_json::{Value, json};

use super::variables;
use crate::simulator::Simulator;

const MOST_KEPT: usize = 500;

pub async fn record(simulator: Simulator, head: Parts, bytes: Bytes, next: Next) -> Response {
    let mut body = serde_json::from_slice(&bytes).unwrap_or_default();
    blank_secrets(&mut body);
    {
        let mut log = simulator.shared.voice_requests.lock();
        if log.len() == MOST_KEPT {
            log.pop_front();
        }
        log.push_back(json!({"method": head.method.as_str(), "path": head.uri.path(), "body": body}));
    }
    next.run(Request::from_parts(head, bytes.into())).await
}

/// A stored secret's `value`, and secret variables.
fn blank_secrets(body: &mut Value) {
    for (name, value) in body.as_object_mut().into_iter().flatten() {
        match value {
            Value::String(text) if name == "value" || variables::is_secret(name) => text.clear(),
            _ => blank_secrets(value),
        }
    }
}

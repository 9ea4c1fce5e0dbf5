//! The last ElevenLabs requests, kept so that their bodies can be checked against ElevenLabs's SDK.

use std::collections::VecDeque;

use axum::body::Bytes;
use axum::extract::{FromRequest, Request, State};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use serde_json::Value;

use super::{Sim, variables};

const MOST_KEPT: usize = 500;

/// Oldest first.
#[derive(Clone, Default, Serialize)]
pub struct RequestLog(VecDeque<Received>);

#[derive(Clone, Serialize)]
struct Received {
    method: String,
    path: String,
    body: Value,
}

pub async fn record(State(simulator): Sim, request: Request, next: Next) -> Response {
    let (head, body) = request.into_parts();
    let bytes = match Bytes::from_request(Request::new(body), &()).await {
        Ok(bytes) => bytes,
        Err(rejection) => return rejection.into_response(),
    };
    let mut body = serde_json::from_slice(&bytes).unwrap_or_default();
    blank_secrets(&mut body);
    {
        let RequestLog(log) = &mut *simulator.shared.voice_requests.lock();
        if log.len() == MOST_KEPT {
            log.pop_front();
        }
        log.push_back(Received { method: head.method.to_string(), path: head.uri.path().to_owned(), body });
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

//! `POST /webhooks/pinch`: verified on the raw bytes, stored, then acknowledged.

use axum::body::Body;
use axum::extract::State;
use axum::http::HeaderMap;
use axum::routing::post;
use axum::{Json, Router};
use secrecy::SecretString;
use serde_json::{Value, json};
use settlemate_connectors::pinch::{Event, SIGNATURE_HEADER, verify_signature};
use settlemate_domain::ErrorCode;
use settlemate_engine::Engine;

use super::reply::{Refused, read_body};

/// An event holds every payment of a bank run, at about 2 KB each. The poll catches one that is larger still.
const MAX_BODY_BYTES: usize = 8 << 20;

pub fn router(engine: Engine, secret: Option<SecretString>) -> Router {
    Router::new().route("/webhooks/pinch", post(receive).fallback(super::wrong_method)).with_state((engine, secret))
}

async fn receive(
    State((engine, secret)): State<(Engine, Option<SecretString>)>,
    headers: HeaderMap,
    body: Body,
) -> Result<Json<Value>, Refused> {
    let unsigned = || Refused::new(ErrorCode::Unauthorized, "The signature is missing, wrong or too old.");
    let signature = headers.get(SIGNATURE_HEADER).and_then(|value| value.to_str().ok());
    let (secret, signature) = secret.zip(signature).ok_or_else(unsigned)?;
    let body = read_body(body, MAX_BODY_BYTES).await?;
    if !verify_signature(&secret, signature, &body, engine.now()) {
        return Err(unsigned());
    }
    let event = Event::from_webhook(&body).map_err(|problem| Refused::new(ErrorCode::InvalidBody, problem))?;
    let (id, kind) = (event.id.clone(), event.event_type.clone());
    Ok(Json(if engine.receive_event(event).await? {
        // A job applies it, so nothing has been updated yet.
        json!({ "ok": true, "eventId": id, "type": kind, "updated": [] })
    } else {
        json!({ "ok": true, "eventId": id, "type": kind, "duplicate": true })
    }))
}

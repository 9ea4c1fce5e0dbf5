//! Pinch's, Xero's, ElevenLabs's and Twilio's webhooks: verified on the raw bytes, stored, then acknowledged.

use std::sync::Arc;

use axum::body::{Body, Bytes, HttpBody};
use axum::extract::OriginalUri;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::IntoResponse;
use axum::routing::post;
use axum::{Extension, Json, Router};
use jiff::Timestamp;
use secrecy::SecretString;
use serde_json::{Value, json};
use settlemate_connectors::elevenlabs::Conversation;
use settlemate_connectors::pinch::Event;
use settlemate_connectors::{elevenlabs, pinch, sms, xero};
use settlemate_domain::ErrorCode;
use settlemate_engine::Host;
use tokio::sync::Semaphore;

use super::business::Addressed;
use super::reply::{Refused, read_body};

/// The largest webhook body. A Pinch event holds every payment of a bank run, at about 2 KB each. Polling catches an
/// event that is larger still.
const MAX_BODY_BYTES: usize = 8 << 20;
const MAX_TEXT_BYTES: usize = 32 << 10;
/// Xero's events are about 350 bytes each, and it sends up to 100 at once.
const MAX_XERO_BYTES: usize = 256 << 10;
/// Bodies larger than this share a budget of `LARGE_BODIES_BYTES`. A body has to be read before its signature can be
/// checked, so strangers could otherwise fill memory.
const SMALL_BODY_BYTES: usize = 64 << 10;
const LARGE_BODIES_BYTES: usize = 4 * MAX_BODY_BYTES;

/// What is left of the budget for large bodies.
type Room = Extension<Arc<Semaphore>>;

struct Sender {
    now: Timestamp,
    secret: Option<SecretString>,
    room: Arc<Semaphore>,
    header: &'static str,
    verify: fn(&SecretString, &str, &[u8], Timestamp) -> bool,
}

impl Sender {
    async fn signed_body(&self, headers: &HeaderMap, body: Body) -> Result<Bytes, Refused> {
        let unsigned = || Refused::new(ErrorCode::Unauthorized, "The signature is missing, wrong or too old.");
        let signature = headers.get(self.header).and_then(|value| value.to_str().ok());
        let (secret, signature) = self.secret.as_ref().zip(signature).ok_or_else(unsigned)?;
        let _room = match body.size_hint().upper().unwrap_or(u64::MAX).min(MAX_BODY_BYTES as u64) as u32 {
            bytes if bytes as usize <= SMALL_BODY_BYTES => None,
            bytes => Some(self.room.try_acquire_many(bytes).map_err(|_| {
                Refused::new(ErrorCode::RateLimited, "Too many large webhooks are arriving. Send this one again.")
            })?),
        };
        let body = read_body(body, MAX_BODY_BYTES).await?;
        if (self.verify)(secret, signature, &body, self.now) { Ok(body) } else { Err(unsigned()) }
    }
}

pub fn router(host: Host) -> Router {
    Router::new()
        .route("/webhooks/pinch", post(payment_event))
        .route("/webhooks/elevenlabs", post(call_ended))
        .route("/webhooks/xero", post(accounts_changed))
        .route("/webhooks/twilio", post(text_received))
        .method_not_allowed_fallback(super::reply::wrong_method)
        .route_layer(Extension(Arc::new(Semaphore::new(LARGE_BODIES_BYTES))))
        .with_state(host)
}

fn unreadable(problem: String) -> Refused {
    Refused::new(ErrorCode::InvalidBody, problem)
}

async fn payment_event(
    Addressed(engine): Addressed,
    Extension(room): Room,
    headers: HeaderMap,
    body: Body,
) -> Result<Json<Value>, Refused> {
    let (now, secret) = (engine.now(), engine.services().pinch_webhook_secret);
    let sender = Sender { now, secret, room, header: pinch::SIGNATURE_HEADER, verify: pinch::verify_signature };
    let event = Event::from_webhook(&sender.signed_body(&headers, body).await?).map_err(unreadable)?;
    let (id, kind) = (event.id.clone(), event.event_type.clone());
    Ok(Json(if engine.collecting.receive_event(event).await? {
        // A job applies it, so nothing has been updated yet.
        json!({ "ok": true, "eventId": id, "type": kind, "updated": [] })
    } else {
        json!({ "ok": true, "eventId": id, "type": kind, "duplicate": true })
    }))
}

/// Records the end of a call. A call that is not ours is acknowledged too, since ElevenLabs turns off a webhook that
/// keeps failing.
async fn call_ended(
    Addressed(engine): Addressed,
    Extension(room): Room,
    headers: HeaderMap,
    body: Body,
) -> Result<Json<Value>, Refused> {
    let (now, secret) = (engine.now(), engine.services().call_webhook_secret);
    let sender =
        Sender { now, secret, room, header: elevenlabs::SIGNATURE_HEADER, verify: elevenlabs::verify_signature };
    let recorded = match Conversation::from_webhook(&sender.signed_body(&headers, body).await?).map_err(unreadable)? {
        Some(conversation) => engine.calls.receive_conversation(conversation).await?,
        None => false,
    };
    Ok(Json(json!({ "ok": true, "recorded": recorded })))
}

/// Takes Xero's events. Xero counts a reply with a body as a failure, even a refusal.
async fn accounts_changed(Addressed(engine): Addressed, headers: HeaderMap, body: Body) -> StatusCode {
    let signature = headers.get(xero::SIGNATURE_HEADER).and_then(|value| value.to_str().ok()).unwrap_or_default();
    let receive = async || -> Result<(), Refused> {
        Ok(engine.accounting.receive_webhook(signature, &read_body(body, MAX_XERO_BYTES).await?).await?)
    };
    receive().await.map_or_else(|refused| refused.into_response().status(), |()| StatusCode::OK)
}

/// Takes a customer's text message from Twilio. The reply is empty TwiML, which sends the customer nothing.
async fn text_received(
    Addressed(engine): Addressed,
    OriginalUri(uri): OriginalUri,
    headers: HeaderMap,
    body: Body,
) -> Result<impl IntoResponse, Refused> {
    let signature = headers.get(sms::SIGNATURE_HEADER).and_then(|value| value.to_str().ok()).unwrap_or_default();
    let path = uri.path_and_query().map_or("", |path| path.as_str());
    engine.chasing.receive_text(path, signature, &read_body(body, MAX_TEXT_BYTES).await?).await?;
    Ok(([(header::CONTENT_TYPE, "text/xml")], "<Response/>"))
}

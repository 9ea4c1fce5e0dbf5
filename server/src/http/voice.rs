//! `/voice`: what ElevenLabs calls during a conversation. The business's secret opens the routes, and a call's token says
//! which grant and which customer a request is for.

use std::collections::HashMap;

use axum::body::Body;
use axum::extract::{Path, Request};
use axum::http::HeaderMap;
use axum::middleware::{Next, from_fn_with_state};
use axum::response::Response;
use axum::routing::{get, post};
use axum::{Extension, Json, Router};
use serde_json::{Value, json};
use settlemate_domain::json::Object;
use settlemate_domain::{ErrorCode, Refusal};
use settlemate_engine::calls::inbound::Caller;
use settlemate_engine::voice::context::{VoiceContext, VoicePayers};
use settlemate_engine::voice::tools::Spoken;
use settlemate_engine::{Engine, Host};

use super::business::Addressed;
use super::reply::{Refused, json_object, read_body};

const MAX_BODY_BYTES: usize = 64 << 10;

type Reply<T = Value> = Result<Json<T>, Refused>;

pub fn router(host: Host) -> Router {
    Router::new()
        .route("/tool", post(tool))
        .route("/init", post(init))
        .route("/context/{payerId}", get(context))
        .route("/payers", get(payers))
        .method_not_allowed_fallback(super::reply::wrong_method)
        .fallback(super::reply::no_such_route)
        .layer(from_fn_with_state(host, require_secret))
}

async fn require_secret(Addressed(engine): Addressed, mut request: Request, next: Next) -> Result<Response, Refused> {
    let shown = request.headers().get("x-voice-secret").and_then(|value| value.to_str().ok());
    if !super::secrets::is_secret(engine.voice_secret().as_ref(), shown) {
        return Err(Refused::new(ErrorCode::Unauthorized, "Send VOICE_SECRET as X-Voice-Secret."));
    }
    request.extensions_mut().insert(engine);
    Ok(next.run(request).await)
}

/// The `X-Call-Token`, if any. A value that is not text counts as a wrong token, not a missing one.
fn token(headers: &HeaderMap) -> Option<&str> {
    headers
        .get("x-call-token")
        .map(|value| value.to_str().unwrap_or("unreadable").trim())
        .filter(|token| !token.is_empty())
}

fn take_text(body: &mut Object, name: &str) -> Option<String> {
    Some(body.remove(name)?.as_str()?.trim().to_owned()).filter(|text| !text.is_empty())
}

/// Calls a tool. A refusal is a 200, because ElevenLabs hides any other reply from the model.
async fn tool(Extension(engine): Extension<Engine>, headers: HeaderMap, body: Body) -> Reply {
    let mut body = json_object(&read_body(body, MAX_BODY_BYTES).await?)?;
    let (token, agent_id) = (token(&headers), take_text(&mut body, "agentId"));
    let name = take_text(&mut body, "tool").filter(|_| token.is_some() || agent_id.is_some());
    let name =
        name.ok_or_else(|| Refused::new(ErrorCode::InvalidBody, "Send tool, and either X-Call-Token or agentId."))?;
    let arguments = if let Some(Value::Object(nested)) = body.remove("params") { nested } else { body };

    let Spoken { outcome, speech } = engine.voice_tool(token, agent_id.as_deref(), &name, arguments).await;
    Ok(Json(match outcome {
        Ok(result) => json!({ "ok": true, "result": result, "speech": speech }),
        Err(Refusal::Declined(decline)) => json!({ "ok": false, "declined": decline, "speech": speech }),
        Err(Refusal::Failed(error)) => json!({ "ok": false, "error": error, "speech": speech }),
    }))
}

async fn init(Extension(engine): Extension<Engine>, body: Body) -> Reply {
    let body = json_object(&read_body(body, MAX_BODY_BYTES).await?)?;
    let caller: Caller = serde_json::from_value(body.into())
        .map_err(|_| Refused::new(ErrorCode::InvalidBody, "caller_id, conversation_id and call_sid must be text."))?;
    let variables = engine.start_conversation(caller).await?;
    Ok(Json(json!({ "type": "conversation_initiation_client_data", "dynamic_variables": variables })))
}

async fn context(
    Extension(engine): Extension<Engine>,
    Path(path): Path<HashMap<String, String>>,
    headers: HeaderMap,
) -> Reply<VoiceContext> {
    let actor = engine.voice_caller(token(&headers)).await?;
    Ok(Json(engine.voice_context(&actor, path.get("payerId").map_or("", String::as_str)).await?))
}

async fn payers(Extension(engine): Extension<Engine>, headers: HeaderMap) -> Reply<VoicePayers> {
    let actor = engine.voice_caller(token(&headers)).await?;
    Ok(Json(engine.voice_payers(&actor).await?))
}

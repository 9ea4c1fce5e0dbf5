//! Twilio's Messages API under `/2010-04-01/`, and its controls under `/simulator/texts`.

mod controls;
mod messages;
mod senders;

use axum::Router;
use axum::extract::Request;
use axum::http::StatusCode;
use axum::http::header::AUTHORIZATION;
use axum::middleware::{Next, from_fn_with_state};
use axum::response::Response;
use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use self::messages::api_error;
use crate::faults;
use crate::simulator::Simulator;

pub fn routes(simulator: &Simulator) -> Router<Simulator> {
    messages::routes()
        .merge(senders::routes())
        .route_layer(from_fn_with_state(simulator.clone(), authenticate))
        .route_layer(from_fn_with_state(simulator.shared.faults.clone(), faults::intercept))
        .merge(controls::routes())
}

/// Any token will do, but there must be one. The latest signs the webhook.
async fn authenticate(simulator: Simulator, request: Request, next: Next) -> Response {
    let Some(token) = auth_token(&request) else { return api_error(StatusCode::UNAUTHORIZED, 20003, "Authenticate") };
    *simulator.shared.sms_token.lock() = token;
    next.run(request).await
}

fn auth_token(request: &Request) -> Option<String> {
    let encoded = request.headers().get(AUTHORIZATION)?.to_str().ok()?.strip_prefix("Basic ")?;
    let credentials = String::from_utf8(BASE64_STANDARD.decode(encoded).ok()?).ok()?;
    credentials.split_once(':').map(|(_, token)| token.to_owned()).filter(|token| !token.is_empty())
}

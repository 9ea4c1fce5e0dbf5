//! ElevenLabs's API under `/v1/`, its controls under `/simulator/voice/`, and the practice agent.

mod agents;
mod calls;
mod controls;
mod error;
mod handler;
mod post_call;
mod practice;
mod request_log;
mod resources;
mod script;
mod tool_call;
mod tools;
mod variables;
mod views;
mod workspace;

use axum::Router;
use axum::extract::Request;
use axum::http::StatusCode;
use axum::middleware::{Next, from_fn, from_fn_with_state};
use axum::response::Response;

pub use self::controls::{CallRecord, VoiceCounts};
use self::error::ApiError;
use crate::faults;
use crate::simulator::Simulator;

pub fn routes(simulator: &Simulator) -> Router<Simulator> {
    agents::routes()
        .merge(calls::routes())
        .merge(tools::routes())
        .merge(workspace::routes())
        .route_layer(from_fn(authenticate))
        .route_layer(from_fn_with_state(simulator.shared.faults.clone(), faults::intercept))
        .route_layer(from_fn_with_state(simulator.clone(), request_log::record))
        .merge(controls::routes())
}

/// Any key will do, but there must be one.
async fn authenticate(request: Request, next: Next) -> Result<Response, ApiError> {
    if request.headers().get("xi-api-key").is_none_or(|key| key.is_empty()) {
        return Err(ApiError::new(StatusCode::UNAUTHORIZED, "needs_authorization", "No xi-api-key was given."));
    }
    Ok(next.run(request).await)
}

//! Tokens, and the sandbox's `Time-Travel` header.

use axum::extract::Request;
use axum::http::header::AUTHORIZATION;
use axum::http::{HeaderMap, Method, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Form, Json, Router};
use serde::Deserialize;
use serde_json::json;

use super::error::{ApiError, Shape};
use crate::simulator::Simulator;
use crate::tokens::TOKEN_LIFE;

const HEALTH: &str = "/test/health/auth";

pub fn routes() -> Router<Simulator> {
    Router::new().route(HEALTH, get(StatusCode::OK))
}

#[derive(Deserialize)]
pub struct TokenRequest {
    grant_type: Option<String>,
    client_id: Option<String>,
}

/// Any credentials will do, but there must be some.
pub async fn issue_token(simulator: Simulator, headers: HeaderMap, Form(form): Form<TokenRequest>) -> Response {
    let refuse = |error| (StatusCode::BAD_REQUEST, Json(json!({"error": error}))).into_response();
    if form.grant_type.as_deref() != Some("client_credentials") {
        return refuse("unsupported_grant_type");
    }
    if form.client_id.is_none() && !headers.contains_key(AUTHORIZATION) {
        return refuse("invalid_client");
    }
    let token = simulator.shared.tokens.lock().issue();
    Json(json!({"access_token": token, "expires_in": TOKEN_LIFE.as_secs(), "token_type": "Bearer"})).into_response()
}

/// Checks the token, and moves the clock if the request has a `Time-Travel` header.
pub async fn authenticate(simulator: Simulator, request: Request, next: Next) -> Response {
    let headers = request.headers();
    let token = headers.get(AUTHORIZATION).and_then(|value| value.to_str().ok()?.strip_prefix("Bearer "));
    if !token.is_some_and(|token| simulator.shared.tokens.lock().accepts(token)) {
        let status = match request.uri().path() {
            HEALTH => StatusCode::NOT_FOUND,
            _ if simulator.settings().bad_token_is_forbidden => StatusCode::FORBIDDEN,
            _ => StatusCode::UNAUTHORIZED,
        };
        return status.into_response();
    }
    let is_read = request.method() == Method::GET;
    if let Some(value) = headers.get("time-travel").filter(|_| !is_read || simulator.settings().time_travels_on_get) {
        let Some(instant) = value.to_str().ok().and_then(|text| text.parse().ok()) else {
            let error = ApiError::new("Time-Travel", "Give an instant, such as 2027-08-01T09:45:59Z.");
            return error.in_shape(Shape::Fields).into_response();
        };
        simulator.advance_to(instant).await;
    }
    next.run(request).await
}

//! ElevenLabs's error replies.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

pub struct ApiError {
    status: StatusCode,
    detail: Value,
}

impl ApiError {
    pub fn new(status: StatusCode, code: &str, message: &str) -> Self {
        Self { status, detail: json!({"status": code, "message": message}) }
    }

    pub fn not_found(noun: &str, id: &str) -> Self {
        Self::new(StatusCode::NOT_FOUND, "not_found", &format!("The {noun} {id} was not found."))
    }

    /// `place` is a path such as `body/settings/name`.
    pub fn invalid(place: &str, message: &str) -> Self {
        let place: Vec<&str> = place.split('/').collect();
        Self {
            status: StatusCode::UNPROCESSABLE_ENTITY,
            detail: json!([{"type": "value_error", "loc": place, "msg": message}]),
        }
    }
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        (self.status, Json(json!({"detail": self.detail}))).into_response()
    }
}

/// Refuses the field of the body at `pointer`, unless `holds`.
pub fn ensure(holds: bool, pointer: &str, message: &str) -> Result<(), ApiError> {
    holds.ok_or_else(|| ApiError::invalid(&format!("body{pointer}"), message))
}

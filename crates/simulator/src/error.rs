//! Why one of the simulator's own controls was refused.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde_json::json;

/// A refusal by a control, such as `Simulator::dishonour`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ControlError {
    #[error("there is no {0} {1}")]
    NoSuch(&'static str, String),
    #[error("{0}")]
    Invalid(String),
    #[error("{0}")]
    NotPossible(&'static str),
}

impl ControlError {
    pub(crate) fn status(&self) -> StatusCode {
        match self {
            Self::NoSuch(..) => StatusCode::NOT_FOUND,
            Self::NotPossible(_) => StatusCode::CONFLICT,
            Self::Invalid(_) => StatusCode::UNPROCESSABLE_ENTITY,
        }
    }
}

impl IntoResponse for ControlError {
    fn into_response(self) -> Response {
        (self.status(), Json(json!({"error": self.to_string()}))).into_response()
    }
}

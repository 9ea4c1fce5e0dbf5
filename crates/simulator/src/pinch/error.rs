//! Pinch's 400 replies, in their four shapes, and the checks that lead to them.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde_json::json;

#[derive(Debug)]
pub struct ApiError {
    shape: Shape,
    property: &'static str,
    pub message: String,
    attempted: Option<String>,
}

#[derive(Clone, Copy, Debug)]
pub enum Shape {
    /// A bare array: the usual one.
    List,
    /// `errorMessages`, from deleting a payment or a subscription.
    Deletion,
    /// `errors` with `inlineErrors`, from saving a plan.
    Plan,
    /// `errors` of `message` and `field`.
    Fields,
}

impl ApiError {
    pub fn new(property: &'static str, message: impl Into<String>) -> Self {
        Self { shape: Shape::List, property, message: message.into(), attempted: None }
    }

    pub fn not_found(noun: &str, id: &str) -> Self {
        Self::new("id", format!("Could not find {noun} with id: {id}"))
    }

    /// Pinch echoes the bad value, even an account number.
    pub fn attempted(self, value: &str) -> Self {
        Self { attempted: Some(value.to_owned()), ..self }
    }

    pub fn in_shape(self, shape: Shape) -> Self {
        Self { shape, ..self }
    }
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        let problems = json!([{
            "propertyName": self.property,
            "errorMessage": self.message,
            "attemptedValue": self.attempted,
            "severity": 0,
            "errorCode": null,
        }]);
        let body = match self.shape {
            Shape::List => problems,
            Shape::Deletion => json!({"errorMessages": problems, "successful": false}),
            Shape::Plan => json!({"errors": problems, "inlineErrors": {"errors": []}}),
            Shape::Fields => json!({"errors": [{"message": self.message, "field": self.property}]}),
        };
        (StatusCode::BAD_REQUEST, Json(body)).into_response()
    }
}

pub fn ensure(holds: bool, property: &'static str, message: &str) -> Result<(), ApiError> {
    holds.ok_or_else(|| ApiError::new(property, message))
}

/// Refuses a field that Pinch acts on and the simulator does not, because ignoring it would hide a mistake.
pub fn not_simulated(is_set: bool, property: &'static str) -> Result<(), ApiError> {
    if is_set {
        Err(ApiError::new(property, format!("The simulator does not support {property} here.")))
    } else {
        Ok(())
    }
}

/// Pinch reads a blank string as absent.
pub fn non_blank(value: Option<String>) -> Option<String> {
    value.filter(|value| !value.trim().is_empty())
}

pub fn required(property: &'static str, value: Option<String>) -> Result<String, ApiError> {
    non_blank(value).ok_or_else(|| ApiError::new(property, format!("'{property}' must not be empty.")))
}

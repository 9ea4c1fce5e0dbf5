//! Pinch's ways of saying no.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde_json::json;

#[derive(Debug)]
pub struct Refusal {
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

impl Refusal {
    pub fn new(property: &'static str, message: impl Into<String>) -> Self {
        Self { shape: Shape::List, property, message: message.into(), attempted: None }
    }

    pub fn not_found(noun: &str, id: &str) -> Self {
        Self::new("id", format!("Could not find {noun} with id: {id}"))
    }

    /// Ignoring a field that Pinch acts on would hide a mistake.
    pub fn not_simulated(property: &'static str) -> Self {
        Self::new(property, format!("The simulator does not support {property} here."))
    }

    /// Pinch echoes the bad value, even an account number.
    pub fn attempted(self, value: &str) -> Self {
        Self { attempted: Some(value.to_owned()), ..self }
    }

    pub fn shaped(self, shape: Shape) -> Self {
        Self { shape, ..self }
    }
}

impl IntoResponse for Refusal {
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

pub fn ensure(holds: bool, property: &'static str, message: &str) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(Refusal::new(property, message)) }
}

/// Pinch reads a blank string as absent.
pub fn given(value: Option<String>) -> Option<String> {
    value.filter(|value| !value.trim().is_empty())
}

pub fn required(property: &'static str, value: Option<String>) -> Result<String, Refusal> {
    given(value).ok_or_else(|| Refusal::new(property, format!("'{property}' must not be empty.")))
}

//! ElevenLabs's ways of saying no.

use axum::Json;
use axum::body::Bytes;
use axum::extract::{FromRequest, Request};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde_json::{Map, Value, json};

pub struct Problem {
    status: StatusCode,
    detail: Value,
}

impl Problem {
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

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        (self.status, Json(json!({"detail": self.detail}))).into_response()
    }
}

/// A request's JSON object. Its fields are named by JSON pointers.
pub struct Body(pub Value);

impl<S: Sync + Send> FromRequest<S> for Body {
    type Rejection = Response;

    async fn from_request(request: Request, state: &S) -> Result<Self, Response> {
        let bytes = Bytes::from_request(request, state).await.map_err(IntoResponse::into_response)?;
        serde_json::from_slice::<Map<String, Value>>(&bytes)
            .map(|fields| Self(fields.into()))
            .map_err(|_| Problem::invalid("body", "Input should be a JSON object").into_response())
    }
}

impl Body {
    /// Null counts as absent.
    pub fn optional(&self, pointer: &str) -> Option<&Value> {
        self.0.pointer(pointer).filter(|value| !value.is_null())
    }

    pub fn text(&self, pointer: &str) -> Result<&str, Problem> {
        let text = self.optional(pointer).and_then(Value::as_str).filter(|text| !text.is_empty());
        text.ok_or_else(|| Problem::invalid(&format!("body{pointer}"), "Field required"))
    }

    pub fn literal(&self, pointer: &str, expected: &str) -> Result<(), Problem> {
        ensure(self.text(pointer)? == expected, pointer, &format!("Input should be '{expected}'"))
    }

    pub fn url(&self, pointer: &str) -> Result<&str, Problem> {
        let text = self.text(pointer)?;
        ensure(url::Url::parse(text).is_ok_and(|url| url.has_host()), pointer, "Input should be a valid URL")?;
        Ok(text)
    }

    /// None if the object is absent.
    pub fn fields(&self, pointer: &str) -> Result<impl Iterator<Item = (&String, &Value)> + use<'_>, Problem> {
        let value = self.optional(pointer);
        ensure(value.is_none_or(Value::is_object), pointer, "Input should be a valid dictionary")?;
        Ok(value.and_then(Value::as_object).into_iter().flatten())
    }
}

pub fn ensure(holds: bool, pointer: &str, message: &str) -> Result<(), Problem> {
    if holds { Ok(()) } else { Err(Problem::invalid(&format!("body{pointer}"), message)) }
}

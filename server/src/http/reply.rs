//! Refusals as HTTP, and request bodies within their limits.

use std::time::Duration;

use axum::Json;
use axum::body::{Body, Bytes};
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use settlemate_domain::json::Object;
use settlemate_domain::{Error, ErrorCode, Refusal};

const BODY_TIME_LIMIT: Duration = Duration::from_secs(30);

/// A [`Refusal`] as an HTTP response: JSON, with the status that fits it.
#[derive(Debug)]
pub struct Refused(pub Refusal);

impl Refused {
    pub fn new(code: ErrorCode, message: impl Into<String>) -> Self {
        Error::new(code, message).into()
    }
}

impl<T: Into<Refusal>> From<T> for Refused {
    fn from(refusal: T) -> Self {
        Self(refusal.into())
    }
}

fn status(code: ErrorCode) -> StatusCode {
    match code {
        ErrorCode::InvalidBody | ErrorCode::InvalidArguments | ErrorCode::InvalidStartDate => StatusCode::BAD_REQUEST,
        ErrorCode::Unauthorized => StatusCode::UNAUTHORIZED,
        ErrorCode::Forbidden | ErrorCode::IdentityMismatch | ErrorCode::IdentityLocked => StatusCode::FORBIDDEN,
        ErrorCode::NotFound | ErrorCode::NoTargetPayer | ErrorCode::UnknownTool => StatusCode::NOT_FOUND,
        ErrorCode::MethodNotAllowed => StatusCode::METHOD_NOT_ALLOWED,
        ErrorCode::Conflict
        | ErrorCode::IdempotencyConflict
        | ErrorCode::MissingEmail
        | ErrorCode::NoPaymentSource
        | ErrorCode::PlanTotalMismatch
        | ErrorCode::PlanAlreadyActive
        | ErrorCode::PossibleDuplicateInvoice
        | ErrorCode::PossibleDuplicatePayment
        | ErrorCode::DebitAlreadyProcessing => StatusCode::CONFLICT,
        ErrorCode::BodyTooLarge => StatusCode::PAYLOAD_TOO_LARGE,
        ErrorCode::RateLimited => StatusCode::TOO_MANY_REQUESTS,
        ErrorCode::InternalError => StatusCode::INTERNAL_SERVER_ERROR,
        ErrorCode::PinchError
        | ErrorCode::ElevenlabsCallFailed
        | ErrorCode::OauthFailed
        | ErrorCode::NetworkError
        | ErrorCode::PlanCreationFailed => StatusCode::BAD_GATEWAY,
        ErrorCode::SurfaceClosed => StatusCode::SERVICE_UNAVAILABLE,
    }
}

impl IntoResponse for Refused {
    fn into_response(self) -> Response {
        let status = match &self.0 {
            Refusal::Declined(_) => StatusCode::CONFLICT,
            Refusal::Failed(error) => status(error.code),
        };
        let mut response = (status, Json(self.0)).into_response();
        let hint = match status {
            StatusCode::UNAUTHORIZED => Some((header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"))),
            StatusCode::TOO_MANY_REQUESTS => Some((header::RETRY_AFTER, HeaderValue::from_static("1"))),
            _ => None,
        };
        response.headers_mut().extend(hint);
        response
    }
}

/// Reads a whole body, refusing one that is over `limit` bytes or too slow to arrive.
pub async fn read_body(body: Body, limit: usize) -> Result<Bytes, Refused> {
    match tokio::time::timeout(BODY_TIME_LIMIT, axum::body::to_bytes(body, limit)).await {
        Ok(Ok(bytes)) => Ok(bytes),
        Ok(Err(_)) => {
            Err(Refused::new(ErrorCode::BodyTooLarge, format!("The body is cut short, or over {limit} bytes.")))
        }
        Err(_) => Err(Refused::new(ErrorCode::InvalidBody, "The body took too long to arrive.")),
    }
}

/// Parses a body as a JSON object. An empty body is an empty object.
pub fn json_object(body: &[u8]) -> Result<Object, Refused> {
    if body.trim_ascii().is_empty() {
        return Ok(Object::new());
    }
    // Serde's own message can quote the body, and the body can hold a bank number.
    serde_json::from_slice(body).map_err(|error| {
        let message = format!("The body must be a JSON object (line {}, column {}).", error.line(), error.column());
        Refused::new(ErrorCode::InvalidBody, message)
    })
}

pub async fn no_such_route() -> Response {
    Refused::from(Error::not_found("route")).into_response()
}

/// The 405 response. Axum adds the `Allow` header.
pub(super) async fn wrong_method() -> Refused {
    Refused::new(ErrorCode::MethodNotAllowed, "This route does not take that method.")
}

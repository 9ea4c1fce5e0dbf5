//! Gives each request an id, and logs and counts it by its route. Never by its address, which can hold a token.

use std::time::Instant;

use axum::extract::{MatchedPath, Request, State};
use axum::http::{HeaderName, HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::Response;
use prometheus_client::encoding::EncodeLabelSet;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::histogram::Histogram;
use tracing::Instrument;

const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");
const MAX_ID_BYTES: usize = 64;
const BUCKET_SECONDS: [f64; 8] = [0.001, 0.005, 0.025, 0.1, 0.5, 2.0, 10.0, 30.0];

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
pub struct Answered {
    route: String,
    status: u16,
}

/// How long requests took to be answered.
pub type Timings = Family<Answered, Histogram>;

pub fn timings() -> Timings {
    Family::new_with_constructor(|| Histogram::new(BUCKET_SECONDS))
}

/// The request's id: a proxy's `x-request-id` if it is plain enough to log, or else a random one.
fn request_id(request: &Request) -> String {
    let is_plain = |id: &&str| {
        (1..=MAX_ID_BYTES).contains(&id.len()) && id.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
    };
    let given = request.headers().get(REQUEST_ID).and_then(|id| id.to_str().ok()).filter(is_plain);
    given.map_or_else(|| format!("{:016x}", rand::random::<u64>()), str::to_owned)
}

pub async fn observe(State(timings): State<Timings>, request: Request, next: Next) -> Response {
    let (started, id, method) = (Instant::now(), request_id(&request), request.method().clone());
    let route = request.extensions().get::<MatchedPath>().map_or("none", MatchedPath::as_str).to_owned();
    // An error-level span is on at every log level, so whatever is logged during the request carries the id.
    let span = tracing::error_span!("request", id);
    let mut response = next.run(request).instrument(span).await;

    let (status, taken) = (response.status().as_u16(), started.elapsed());
    // No warning for a 503: it means a shut surface or "not ready", and a stranger can cause any number of them.
    if response.status().is_server_error() && response.status() != StatusCode::SERVICE_UNAVAILABLE {
        tracing::warn!(id, %method, route, status, ms = taken.as_millis(), "a request failed");
    } else {
        tracing::info!(id, %method, route, status, ms = taken.as_millis(), "a request was answered");
    }
    timings.get_or_create(&Answered { route, status }).observe(taken.as_secs_f64());
    response.headers_mut().extend(HeaderValue::try_from(id).ok().map(|id| (REQUEST_ID, id)));
    response
}

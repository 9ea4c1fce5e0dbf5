//! The one router. Cookies, agents' keys, the admin key and signatures each have a sub-router of their own.

mod admin;
pub mod connections;
mod mcp;
mod monitoring;
mod observe;
mod openapi;
mod pay;
mod reply;
mod secrets;
mod upload;
mod voice;
mod webhook;

use axum::Router;
use axum::middleware::from_fn_with_state;
use axum::response::IntoResponse;
pub use reply::{Refused, no_such_route, read_body};
use secrecy::SecretString;
use settlemate_domain::ErrorCode;
use settlemate_engine::Engine;
use tokio_util::sync::CancellationToken;
use tower_http::catch_panic::CatchPanicLayer;
pub(crate) use upload::{is_upload, read_upload, upload_permit};
use url::Url;

/// The server's public address, and the secret for each group of routes. A group without its secret stays shut.
#[derive(Clone)]
pub struct Surfaces {
    pub public_url: Url,
    pub admin_key: Option<SecretString>,
    pub webhook_secret: Option<SecretString>,
    pub voice_secret: Option<SecretString>,
    pub call_webhook_secret: Option<SecretString>,
    pub metrics_key: Option<SecretString>,
}

/// Every route that the server has. Cancelling `stopping` ends the dashboard's live streams.
pub fn router(engine: Engine, surfaces: Surfaces, stopping: CancellationToken) -> Router {
    let timings = observe::timings();
    let metrics_keys = surfaces.metrics_key.into_iter().chain(surfaces.admin_key.clone()).collect();
    let admin = admin::router(engine.clone(), surfaces.admin_key);
    Router::new()
        .merge(monitoring::router(engine.clone(), timings.clone(), metrics_keys))
        .merge(openapi::router())
        .merge(mcp::router(engine.clone(), &surfaces.public_url))
        .merge(webhook::router(engine.clone(), surfaces.webhook_secret, surfaces.call_webhook_secret))
        .merge(pay::router(engine.clone()))
        .nest("/voice", voice::router(engine.clone(), surfaces.voice_secret))
        .nest("/admin", admin.clone())
        .nest("/rest", admin.clone())
        .nest("/api", admin)
        .merge(crate::dashboard::router(engine, &surfaces.public_url, stopping))
        .layer(CatchPanicLayer::custom(|_| {
            Refused::new(ErrorCode::InternalError, "Something went wrong, and the outcome is not known.")
                .into_response()
        }))
        .layer(from_fn_with_state(timings, observe::observe))
}

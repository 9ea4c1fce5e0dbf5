//! The one router. Cookies, agents' keys, the admin key and signatures each have a sub-router of their own.

mod admin;
mod business;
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
use settlemate_engine::Host;
use tokio_util::sync::CancellationToken;
use tower_http::catch_panic::CatchPanicLayer;
pub(crate) use upload::{is_upload, read_upload, upload_permit};

/// The keys that open the whole server. A group of routes without its key stays shut.
#[derive(Clone, Default)]
pub struct Surfaces {
    pub admin_key: Option<SecretString>,
    pub metrics_key: Option<SecretString>,
}

/// Every route that the server has. Cancelling `stopping` ends the dashboard's live streams.
pub fn router(host: Host, surfaces: Surfaces, stopping: CancellationToken) -> Router {
    let timings = observe::timings();
    let metrics_keys = surfaces.metrics_key.into_iter().chain(surfaces.admin_key.clone()).collect();
    let admin = admin::router(host.clone(), surfaces.admin_key);
    let addressed = webhook::router(host.clone()).nest("/voice", voice::router(host.clone()));
    Router::new()
        .merge(monitoring::router(host.clone(), timings.clone(), metrics_keys))
        .merge(openapi::router())
        .merge(mcp::router(host.clone()))
        .merge(pay::router(host.clone()))
        .merge(addressed.clone())
        .nest(business::PREFIX, addressed)
        .nest("/admin", admin.clone())
        .nest("/rest", admin.clone())
        .nest("/api", admin)
        .merge(crate::dashboard::router(host, stopping))
        .layer(CatchPanicLayer::custom(|_| {
            Refused::new(ErrorCode::InternalError, "Something went wrong, and the outcome is not known.")
                .into_response()
        }))
        .layer(from_fn_with_state(timings, observe::observe))
}

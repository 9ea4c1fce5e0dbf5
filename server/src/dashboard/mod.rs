//! The owner's pages.

use axum::Router;
use settlemate_engine::Engine;
use tokio_util::sync::CancellationToken;
use url::Url;

pub fn router(_engine: Engine, _public_url: &Url, _stopping: CancellationToken) -> Router {
    Router::new().fallback(crate::http::no_such_route)
}

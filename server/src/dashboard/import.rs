//! Takes an accounting export from the browser.

use axum::Router;
use settlemate_app::server::Site;

pub fn routes() -> Router<Site> {
    Router::new()
}

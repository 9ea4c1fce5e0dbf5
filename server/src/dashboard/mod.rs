//! The owner's pages: everything that is reached with a session cookie.

mod assets;
mod backup;
mod export;
mod live;
mod pages;
mod spreadsheet;
mod xero;

pub use assets::FOLDER as ASSETS;
use axum::Router;
use axum::body::Body;
use axum::extract::{Request, State};
use axum::http::{HeaderValue, header};
use axum::middleware::map_response;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use leptos::prelude::provide_context;
use settlemate_app::server::Site;
use settlemate_app::{App, BACKUP_PATH, LIVE_AUDIT_PATH};
use settlemate_engine::Host;
pub use spreadsheet::attachment;
use tokio_util::sync::CancellationToken;
use tower_http::csrf::CsrfLayer;

use self::pages::BODY_LIMIT;
use crate::http::{Refused, read_body};

pub fn router(host: Host, stopping: CancellationToken) -> Router {
    let site = Site { public_url: host.hosting.public_url.clone(), host };
    let mut router: Router<Site> = Router::new()
        .merge(export::routes())
        .merge(xero::routes())
        .route(BACKUP_PATH, get(backup::download))
        .route(LIVE_AUDIT_PATH, get(live::audit).with_state((site.clone(), stopping)));
    for page in leptos_axum::generate_route_list(App) {
        router = router.route(page.path(), get(pages::show).post(pages::receive));
    }
    for (path, _) in leptos::server_fn::axum::server_fn_paths() {
        router = router.route(path, post(server_function));
    }
    // Trust the public origin: otherwise an older browser's `Origin` is compared only with `Host`, which a proxy may
    // rewrite.
    let csrf = CsrfLayer::new().add_trusted_origin(site.public_url.origin().ascii_serialization()).unwrap_or_default();
    router
        .route_layer(csrf)
        .route("/assets/{version}/{file}", get(assets::serve))
        .fallback(pages::not_found)
        .layer(map_response(guard))
        .with_state(site)
}

async fn server_function(State(site): State<Site>, request: Request) -> Result<Response, Refused> {
    let (mut parts, body) = request.into_parts();
    // With these headers, Leptos would answer with a redirect that has the error in its URL.
    parts.headers.remove(header::ACCEPT);
    parts.headers.remove(header::REFERER);
    let request = Request::from_parts(parts, Body::from(read_body(body, BODY_LIMIT).await?));
    let provide = move || provide_context(site.clone());
    Ok(leptos_axum::handle_server_fns_with_context(provide, request).await.into_response())
}

async fn guard(mut response: Response) -> Response {
    let defaults = [
        (header::CACHE_CONTROL, "no-store"),
        (header::CONTENT_SECURITY_POLICY, "default-src 'none'; frame-ancestors 'none'"),
        // Send no path or query, so the set-up token cannot leak. `no-referrer` would also blank a form's `Origin`.
        (header::REFERRER_POLICY, "strict-origin"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    for (name, value) in defaults {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

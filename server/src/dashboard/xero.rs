//! The browser's trip to Xero and back. It starts from a link, because the pages' policy lets no form lead off the site.

use axum::Router;
use axum::extract::{RawQuery, State};
use axum::http::HeaderMap;
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use settlemate_app::server::Site;
use settlemate_app::{Values, XERO_CONNECT_PATH, XERO_SETTINGS_PATH};
use settlemate_domain::{Error, ErrorCode};
use settlemate_engine::Result;
use settlemate_engine::accounting::connecting::{BeginSignIn, CALLBACK_PATH};
use url::Url;

use super::pages::with_cookies;
use crate::http::Refused;

const RETURN_PATH: &str = "/xero/return";

pub fn routes() -> Router<Site> {
    Router::new()
        .route(XERO_CONNECT_PATH, get(connect))
        .route(CALLBACK_PATH, get(call_back))
        .route(RETURN_PATH, get(finish))
}

/// Goes to the settings page, with a notice if something was refused.
fn to_settings(site: &Site, result: Result<()>) -> Response {
    let notice = result.err().and_then(|refusal| site.jar().set_notice(Some(&refusal.to_string())));
    with_cookies(Redirect::to(XERO_SETTINGS_PATH).into_response(), notice)
}

async fn connect(State(site): State<Site>, headers: HeaderMap) -> std::result::Result<Response, Refused> {
    // Another site's link must not replace a sign-in that is under way.
    if headers.get("sec-fetch-site").is_some_and(|from| from != "same-origin" && from != "none") {
        return Ok(to_settings(&site, Ok(())));
    }
    match site.caller(&headers).await?.run(BeginSignIn {}).await {
        Ok(url) => Ok(Redirect::to(url.as_str()).into_response()),
        Err(refusal) if refusal.is(ErrorCode::Forbidden) => Err(refusal.into()),
        Err(refusal) => Ok(to_settings(&site, Err(refusal))),
    }
}

/// Passes the browser on to the public address, where its cookies are. Xero may have had to use another host name.
async fn call_back(State(site): State<Site>, RawQuery(query): RawQuery) -> Redirect {
    let mut url: Url = site.public_url;
    url.set_path(RETURN_PATH);
    url.set_query(query.as_deref());
    Redirect::to(url.as_str())
}

async fn finish(State(site): State<Site>, RawQuery(query): RawQuery) -> Response {
    let query = Values::parse(query.unwrap_or_default().as_bytes());
    let (state, stale) = (query.get("state"), || Error::conflict("That sign-in to Xero has expired. Connect again."));
    let finish =
        async { site.host.business_of(state, stale).await?.accounting.finish_sign_in(state, query.get("code")).await };
    to_settings(&site, finish.await)
}

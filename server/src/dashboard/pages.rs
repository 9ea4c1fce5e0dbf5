//! Drawing pages, and receiving the forms that are posted to them before the WASM has arrived.

use axum::body::Body;
use axum::extract::{Request, State};
use axum::http::request::Parts;
use axum::http::{HeaderValue, Method, StatusCode, header};
use axum::response::{IntoResponse, Redirect, Response};
use leptos::prelude::provide_context;
use settlemate_app::forms::{Outcome, Submission};
use settlemate_app::server::{Performed, Site, document, perform};
use settlemate_app::{CHOOSE_BUSINESS, InitialState, PUBLIC_PATHS, Problem, SIGN_IN_PATH, Values};
use settlemate_domain::ErrorCode;

use super::assets;
use crate::http::{Refused, is_upload, no_such_route, read_body, read_upload, upload_permit};

/// Room for the longest form, which answers the thousand lines that an import's preview can ask.
pub(super) const BODY_LIMIT: usize = 256 * 1024;

fn address(request: &Parts) -> &str {
    request.uri.path_and_query().map_or("/", |address| address.as_str())
}

fn to_sign_in(request: &Parts) -> Response {
    let next = Some(address(request)).filter(|next| *next != "/").unwrap_or_default();
    Redirect::to(&Values::of(&[("next", next)]).link(SIGN_IN_PATH)).into_response()
}

pub(super) fn with_cookies(mut response: Response, cookies: impl IntoIterator<Item = HeaderValue>) -> Response {
    for cookie in cookies {
        response.headers_mut().append(header::SET_COOKIE, cookie);
    }
    response
}

/// Renders the whole page at once, with its data. A streamed page would need scripts to put itself together.
async fn draw(site: Site, request: Parts, initial: InitialState) -> Response {
    let provide = move || {
        provide_context(site.clone());
        provide_context(initial.clone());
    };
    let render = leptos_axum::render_app_async_with_context(provide, || document(&assets::FOLDER, *assets::HAS_WASM));
    render(Request::from_parts(request, Body::empty())).await
}

async fn open(site: Site, request: Parts, submission: Option<Submission>) -> Response {
    let (mode, viewer) = match site.caller(&request.headers).await {
        Ok(caller) => (caller.business.mode, Some(caller.viewer())),
        Err(refusal) if refusal.is(ErrorCode::Unauthorized) && !PUBLIC_PATHS.contains(&request.uri.path()) => {
            return to_sign_in(&request);
        }
        // If the database is what failed, the page's own look-up fails too and says so.
        Err(_) => (site.mode_for_strangers().await, None),
    };
    let (jar, notice) = (site.jar(), site.jar().notice(&request.headers));
    let spent = notice.as_ref().and_then(|_| jar.set_notice(None));
    // The cookie may name a business that they have left.
    let chosen = jar.browser(&request.headers).business;
    let shown = viewer.as_ref().map(|viewer| &viewer.business_id).filter(|id| chosen.is_some_and(|it| it != **id));
    let cookies = spent.into_iter().chain(shown.and_then(|id| jar.choose_business(id)));
    with_cookies(draw(site, request, InitialState { mode, viewer, notice, submission }).await, cookies)
}

pub async fn show(State(site): State<Site>, request: Parts) -> Response {
    let query = Values::parse(request.uri.query().unwrap_or_default().as_bytes());
    match query.get(CHOOSE_BUSINESS) {
        "" => open(site, request, None).await,
        id => {
            let page = Redirect::to(&query.without(&[CHOOSE_BUSINESS]).link(request.uri.path()));
            with_cookies(page.into_response(), site.jar().choose_business(&id.into()))
        }
    }
}

pub async fn receive(State(site): State<Site>, request: Parts, body: Body) -> Result<Response, Refused> {
    let mut _turn = None;
    let form = if is_upload(&request.headers) {
        let read = async {
            _turn = upload_permit(&site.caller(&request.headers).await?.engine).await;
            read_upload(Request::from_parts(request.clone(), body)).await
        };
        read.await
    } else {
        Ok((Values::parse(&read_body(body, BODY_LIMIT).await?), Vec::new()))
    };
    let performed = async {
        let (values, files) = form?;
        Box::pin(perform(&site, &request.headers, values, files)).await
    };
    let Performed { submission, cookies } = match performed.await {
        Ok(performed) => performed,
        Err(refusal) if refusal.is(ErrorCode::Unauthorized) => return Ok(to_sign_in(&request)),
        Err(refusal) => {
            let outcome = Outcome::Refused { problem: Problem::from(refusal), issues: Values::default() };
            Performed { submission: Submission { values: Values::default(), outcome }, cookies: Vec::new() }
        }
    };
    let status = match &submission.outcome {
        Outcome::Done { notice, to } => {
            let notice = if notice.is_empty() { None } else { site.jar().set_notice(Some(notice)) };
            let redirect = Redirect::to(to.as_deref().unwrap_or(address(&request)));
            return Ok(with_cookies(redirect.into_response(), cookies.into_iter().chain(notice)));
        }
        Outcome::Refused { problem, .. } => Some(problem.status_code()),
        Outcome::Confirm(_) | Outcome::Withdrawn | Outcome::Key(_) | Outcome::Shown(_) => None,
    };
    let mut page = open(site, request, Some(submission)).await;
    if let Some(status) = status.filter(|_| page.status().is_success()) {
        *page.status_mut() = status;
    }
    Ok(page)
}

/// The 404 response: a page for a browser, and the usual JSON for anything else.
pub async fn not_found(State(site): State<Site>, request: Parts) -> Response {
    let accepted = request.headers.get(header::ACCEPT).and_then(|accept| accept.to_str().ok());
    if request.method != Method::GET || !accepted.is_some_and(|types| types.contains("text/html")) {
        return no_such_route().await;
    }
    // Redirect to drop a trailing slash. The app's router accepts one, and would draw `/customers/` with no one signed
    // in.
    if let Some(path) = request.uri.path().strip_suffix('/').filter(|path| !path.contains("//") && !path.contains('\\'))
        && path.len() > 1
    {
        return Redirect::permanent(path).into_response();
    }
    let mode = site.mode_for_strangers().await;
    (StatusCode::NOT_FOUND, draw(site, request, InitialState { mode, ..InitialState::default() }).await).into_response()
}

//! The REST routes, which answer alike under `/admin`, `/rest` and `/api`. All but the uploads and the businesses come from the engine's
//! list of operations.

pub mod businesses;
pub mod uploads;

use axum::Router;
use axum::extract::rejection::RawPathParamsRejection;
use axum::extract::{FromRequestParts, RawPathParams, Request, State};
use axum::http::request::Parts;
use axum::http::{Method, StatusCode, header};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodFilter, get, on, post};
use secrecy::SecretString;
use settlemate_domain::ErrorCode;
use settlemate_domain::input::Unknown;
use settlemate_domain::json::Object;
use settlemate_engine::catalogue::{Entry, OPERATIONS};
use settlemate_engine::{Actor, Engine, Host, Route};

use super::reply::{Refused, json_object, read_body};

const MAX_BODY_BYTES: usize = 256 << 10;

/// An operation's method, its path under `/admin`, and its status when it succeeds.
pub fn address(route: Route) -> Option<(Method, &'static str, StatusCode)> {
    match route {
        Route::None => None,
        Route::Get(path) => Some((Method::GET, path, StatusCode::OK)),
        Route::Post(path) => Some((Method::POST, path, StatusCode::OK)),
        Route::Create(path) => Some((Method::POST, path, StatusCode::CREATED)),
        Route::Put(path) => Some((Method::PUT, path, StatusCode::OK)),
        Route::Patch(path) => Some((Method::PATCH, path, StatusCode::OK)),
    }
}

pub fn router(host: Host, admin_key: Option<SecretString>) -> Router {
    let mut router = Router::new()
        .route(businesses::PATH, get(businesses::list).post(businesses::add))
        .route(businesses::REMOVAL, post(businesses::remove))
        .route(uploads::STATEMENT, post(uploads::statement))
        .route(uploads::BILLING_FILES, post(uploads::billing_files));
    for entry in OPERATIONS.iter() {
        if let Some((method, path, status)) = address(entry.route)
            && let Ok(filter) = MethodFilter::try_from(method)
        {
            let serve = move |Chosen(engine): Chosen, path: PathFields, request: Request| {
                answer(entry, status, engine, path, request)
            };
            router = router.route(path, on(filter, serve));
        }
    }
    router
        .method_not_allowed_fallback(super::reply::wrong_method)
        .fallback(super::reply::no_such_route)
        .layer(from_fn_with_state(admin_key, require_key))
        .with_state(host)
}

/// The business that the holder of the admin key has chosen.
struct Chosen(Engine);

impl FromRequestParts<Host> for Chosen {
    type Rejection = Refused;

    async fn from_request_parts(request: &mut Parts, host: &Host) -> Result<Self, Refused> {
        super::business::chosen(host, &request.headers).await.map(Self)
    }
}

type PathFields = Result<RawPathParams, RawPathParamsRejection>;

/// Runs an operation for a REST request. Its input is the query of a `GET` or the JSON body of anything else, and the
/// path's fields override both.
async fn answer(
    entry: &Entry,
    status: StatusCode,
    engine: Engine,
    path: PathFields,
    request: Request,
) -> Result<Response, Refused> {
    let mut input: Object = if matches!(*request.method(), Method::GET | Method::HEAD) {
        let query = url::form_urlencoded::parse(request.uri().query().unwrap_or_default().as_bytes());
        query.map(|(name, value)| (name.into_owned(), value.into())).collect()
    } else {
        json_object(&read_body(request.into_body(), MAX_BODY_BYTES).await?)?
    };
    let path = path.map_err(|_| Refused::new(ErrorCode::InvalidArguments, "The path is not valid UTF-8."))?;
    input.extend(path.iter().map(|(name, value)| (name.to_owned(), value.into())));
    let reply = entry.call(&engine, &Actor::AdminKey, &input, Unknown::Ignored).await?;
    let json =
        reply.to_bytes().map_err(|_| Refused::new(ErrorCode::InternalError, "The reply could not be written."))?;
    Ok((status, [(header::CONTENT_TYPE, "application/json")], json).into_response())
}

async fn require_key(
    State(key): State<Option<SecretString>>,
    request: Request,
    next: Next,
) -> Result<Response, Refused> {
    if !super::secrets::is_secret(key.as_ref(), super::secrets::bearer(request.headers())) {
        return Err(Refused::new(ErrorCode::Unauthorized, "Send ADMIN_KEY as Authorization: Bearer <key>."));
    }
    Ok(next.run(request).await)
}

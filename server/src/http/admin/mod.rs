//! The REST routes, which answer alike under `/admin`, `/rest` and `/api`.

mod answers;
mod approvals;
mod business;
mod call;
mod calls;
mod chasing;
mod customers;
mod entries;
mod grants;
mod invoices;
mod ledger;
mod reconciling;
mod reports;
mod routes;

pub use answers::Answer;
use answers::{Created, Done, Paging, Shaped, paged};
use axum::Router;
use axum::extract::{Request, State};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::Response;
use call::Call;
use routes::Routes;
use secrecy::SecretString;
use settlemate_domain::ErrorCode;
use settlemate_domain::fields::{Field, Kind, optional};
use settlemate_engine::{Actor, Engine};

use super::openapi::Operation;
use super::reply::Refused;

type Reply<A> = Result<A, Refused>;

const ONE_PAYER: &[Field] = &[optional("payerId", Kind::Id).about("Leave out for every customer.")];

/// In the order of the reference.
fn sections() -> Vec<Routes> {
    vec![
        grants::routes(),
        customers::routes(),
        invoices::routes(),
        entries::routes(),
        ledger::routes(),
        reconciling::routes(),
        calls::routes(),
        chasing::routes(),
        approvals::routes(),
        reports::routes(),
        business::routes(),
    ]
}

pub fn operations() -> impl Iterator<Item = Operation> {
    sections().into_iter().flat_map(|section| section.operations)
}

pub fn router(engine: Engine, admin_key: Option<SecretString>) -> Router {
    let routers = sections().into_iter().map(|section| section.router);
    routers
        .fold(Router::new(), Router::merge)
        .method_not_allowed_fallback(super::wrong_method)
        .fallback(super::no_such_route)
        .layer(from_fn_with_state(admin_key, require_key))
        .with_state(engine)
}

async fn require_key(
    State(key): State<Option<SecretString>>,
    mut request: Request,
    next: Next,
) -> Result<Response, Refused> {
    if !super::is_secret(key.as_ref(), super::bearer(request.headers())) {
        return Err(Refused::new(ErrorCode::Unauthorized, "Send ADMIN_KEY as Authorization: Bearer <key>."));
    }
    request.extensions_mut().insert(Actor::AdminKey);
    let _turn = super::upload_turn(request.headers()).await;
    Ok(next.run(request).await)
}

//! The REST routes, which answer alike under `/admin`, `/rest` and `/api`.

mod books;
mod call;
mod calls;
mod grants;
mod reports;

use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::middleware::{Next, from_fn_with_state};
use axum::response::Response;
use axum::routing::{get, post};
use axum::{Json, Router};
use secrecy::SecretString;
use serde::Serialize;
use serde_json::{Value, json};
use settlemate_domain::ErrorCode;
use settlemate_domain::page::Page;
use settlemate_engine::{Actor, Engine};

use super::reply::Refused;
use call::Call;

type Reply = Result<(StatusCode, Json<Value>), Refused>;

pub fn router(engine: Engine, admin_key: Option<SecretString>) -> Router {
    Router::new()
        .route("/grants", get(grants::list).post(grants::create))
        .route("/grants/{agentId}", get(grants::show).patch(grants::update))
        .route("/grants/{agentId}/key", post(grants::replace_key))
        .route("/payers", get(books::payers).post(books::create_payer))
        .route("/payers/{payerId}", get(books::payer).patch(books::update_payer))
        .route("/payers/{payerId}/payments", get(books::payments))
        .route("/payers/{payerId}/authorities", post(books::record_authority))
        .route("/authorities/{authorityId}/withdraw", post(books::withdraw_authority))
        .route("/invoices", get(books::invoices).post(books::raise_invoice))
        .route("/invoices/{invoiceId}/void", post(books::void_invoice))
        .route("/payments/{paymentId}/cancel", post(books::cancel_payment))
        .route("/plans/{subscriptionId}/cancel", post(books::cancel_plan))
        .route("/payments/status", get(reports::payment_statuses))
        .route("/recovered", get(reports::recovered))
        .route("/audit", get(reports::audit))
        .route("/alerts", get(reports::alerts))
        .route("/alerts/{alertId}/dismiss", post(reports::dismiss_alert))
        .route("/call", post(calls::place))
        .route("/calls", get(calls::list))
        .route("/calls/{callId}", get(calls::show))
        .route("/target", get(calls::target).post(calls::set_target))
        .route("/settings", get(settings).patch(update_settings))
        .route("/seed", post(async |call: Call| created(call.engine.seed(&call.actor).await?)))
        .route("/reset", post(async |call: Call| ok(call.engine.reset(&call.actor).await?)))
        .route("/clock", post(async |call: Call| ok(call.engine.advance_days(&call.actor, &call.arguments).await?)))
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
    Ok(next.run(request).await)
}

fn ok(body: impl Serialize) -> Reply {
    Ok((StatusCode::OK, Json(json!(body))))
}

fn created(body: impl Serialize) -> Reply {
    Ok((StatusCode::CREATED, Json(json!(body))))
}

/// A page with its rows under `name`, beside the fields of `totals`.
fn listed<T: Serialize>(name: &str, page: Page<T>, totals: Value) -> Reply {
    let mut body = settlemate_domain::fields::arguments(totals);
    body.insert("count".to_owned(), page.count.into());
    body.insert("nextCursor".to_owned(), page.next_cursor.into());
    body.insert(name.to_owned(), json!(page.items));
    Ok((StatusCode::OK, Json(body.into())))
}

async fn settings(call: Call) -> Reply {
    let (business, moment) = call.engine.business(&call.actor).await?;
    ok(json!({ "settings": business, "now": moment.now, "today": moment.today }))
}

async fn update_settings(call: Call) -> Reply {
    call.engine.update_business(&call.actor, &call.arguments).await?;
    settings(call).await
}

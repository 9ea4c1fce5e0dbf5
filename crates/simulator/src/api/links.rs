//! `/payment-links`

use axum::Router;
use axum::extract::{Path, Query, State};
use axum::http::header::HOST;
use axum::http::{HeaderMap, StatusCode};
use axum::response::Response;
use axum::routing::{get, post};
use serde_json::{Value, json};

use super::paging::Listing;
use super::{Input, Sim, dates, empty, ok};
use crate::Simulator;
use crate::books::{Link, LinkRequest};

pub fn routes() -> Router<Simulator> {
    Router::new()
        .route("/test/payment-links", post(create))
        .route("/test/payment-links/payer/{id}", get(of_payer))
        .route("/test/payment-links/{id}", get(fetch).delete(delete))
}

async fn create(State(simulator): Sim, headers: HeaderMap, Input(request): Input<LinkRequest>) -> Response {
    simulator.answer(|books| ok(view(&books.create_link(request)?, &headers, "amountInCents"))).await
}

async fn fetch(State(simulator): Sim, headers: HeaderMap, Path(id): Path<String>) -> Response {
    simulator.answer(|books| ok(view(books.link(&id)?, &headers, "amountInCents"))).await
}

async fn delete(State(simulator): Sim, Path(id): Path<String>) -> Response {
    simulator.answer(|books| books.delete_link(&id).and_then(|()| empty(StatusCode::OK))).await
}

/// This list alone spells `totalPage` and `amount`.
async fn of_payer(
    State(simulator): Sim,
    headers: HeaderMap,
    Path(id): Path<String>,
    Query(listing): Query<Listing>,
) -> Response {
    simulator
        .answer(|books| {
            books.payer(&id)?;
            let links = books.links.iter().rev().filter(|link| link.payer_id == id && !link.is_deleted);
            let page = listing.page(links, |link| view(link, &headers, "amount"));
            ok(json!({"totalPage": page.total_pages, "totalItems": page.total_items, "data": page.data}))
        })
        .await
}

/// The page is at whatever address the caller reached us by.
fn view(link: &Link, headers: &HeaderMap, amount_key: &str) -> Value {
    let host = headers.get(HOST).and_then(|host| host.to_str().ok()).unwrap_or("localhost");
    json!({
        "id": link.id,
        "url": format!("http://{host}/pay/{}", link.id),
        amount_key: link.amount,
        "currency": "AUD",
        "description": link.description,
        "allowedPaymentMethods": link.methods,
        "returnUrl": link.return_url,
        "linkExpiryDate": link.expires_at.map(dates::instant),
        "metadata": link.metadata,
    })
}

//! `/payment-links`: links to the hosted payment page.

use axum::Router;
use axum::extract::{Path, Query};
use axum::http::header::HOST;
use axum::http::{HeaderMap, StatusCode};
use axum::routing::{get, post};
use jiff::Timestamp;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Value, json};
use settlemate_domain::Cents;
use url::Url;

use super::error::{ApiError, ensure, non_blank, not_simulated, required};
use super::handler::{JsonBody, Reply, atomic, empty, ok};
use super::paging::ListQuery;
use super::views::dates;
use crate::books::Books;
use crate::model::new_id;
use crate::model::pinch::Link;
use crate::simulator::Simulator;

pub fn routes() -> Router<Simulator> {
    Router::new()
        .route("/test/payment-links", post(atomic(create)))
        .route("/test/payment-links/payer/{id}", get(atomic(of_payer)))
        .route("/test/payment-links/{id}", get(atomic(fetch)).delete(atomic(delete)))
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct LinkRequest {
    payer_id: Option<String>,
    amount: Option<i32>,
    description: Option<String>,
    allowed_payment_methods: Option<Vec<String>>,
    surcharge_payment_methods: Option<Vec<IgnoredAny>>,
    return_url: Option<String>,
    link_expiry_date: Option<Timestamp>,
    metadata: Option<String>,
}

fn create(books: &mut Books, (headers, JsonBody(request)): (HeaderMap, JsonBody<LinkRequest>)) -> Reply {
    not_simulated(request.surcharge_payment_methods.is_some_and(|it| !it.is_empty()), "SurchargePaymentMethods")?;
    let link = Link {
        id: new_id("plk"),
        payer_id: books.payer(&required("PayerId", request.payer_id)?)?.id.clone(),
        amount: Cents(request.amount.unwrap_or_default().into()),
        description: required("Description", request.description)?,
        methods: request.allowed_payment_methods.unwrap_or_default(),
        return_url: required("ReturnUrl", request.return_url)?,
        expires_at: request.link_expiry_date,
        metadata: non_blank(request.metadata),
        payment_id: None,
        is_deleted: false,
    };
    ensure(link.amount.is_positive(), "Amount", "'Amount' must be greater than 0.")?;
    let takes_cards = link.methods.iter().any(|method| method == "credit-card");
    ensure(takes_cards, "AllowedPaymentMethods", "The simulator's links must allow credit-card.")?;
    let is_web = Url::parse(&link.return_url).is_ok_and(|url| matches!(url.scheme(), "http" | "https"));
    ensure(is_web, "ReturnUrl", "'ReturnUrl' must be an absolute URL.")?;
    books.links.put(link.id.clone(), link.clone());
    ok(view(&link, &headers, "amountInCents"))
}

fn fetch(books: &mut Books, (headers, Path(id)): (HeaderMap, Path<String>)) -> Reply {
    ok(view(find(books, &id)?, &headers, "amountInCents"))
}

fn delete(books: &mut Books, Path(id): Path<String>) -> Reply {
    let deleted = Link { is_deleted: true, ..find(books, &id)?.clone() };
    books.links.put(id, deleted);
    empty(StatusCode::OK)
}

/// Unlike Pinch's other lists, this one has `totalPage` and `amount`.
fn of_payer(books: &mut Books, (headers, Path(id), query): (HeaderMap, Path<String>, Query<ListQuery>)) -> Reply {
    books.payer(&id)?;
    let links = books.links.iter().rev().filter(|link| link.payer_id == id && !link.is_deleted);
    let page = query.page(links, |link| view(link, &headers, "amount"));
    ok(json!({"totalPage": page.total_pages, "totalItems": page.total_items, "data": page.data}))
}

fn find<'a>(books: &'a Books, id: &str) -> Result<&'a Link, ApiError> {
    books.links.get(id).filter(|link| !link.is_deleted).ok_or_else(|| ApiError::not_found("a payment link", id))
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

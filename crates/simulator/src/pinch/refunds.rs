//! `/refunds`. Pinch names a refund's payment only when the refund is fetched by id.

use axum::Router;
use axum::extract::Path;
use axum::http::StatusCode;
use axum::routing::{get, post};
use serde::Deserialize;
use serde_json::Value;
use settlemate_domain::Cents;

use super::error::{ApiError, ensure, non_blank, required};
use super::handler::{JsonBody, NonceRequest, Reply, atomic, nonce_reply, ok, saved};
use super::views;
use crate::books::Books;
use crate::model::new_id;
use crate::model::pinch::{RETURNED, Refund, RefundStatus, Status};
use crate::simulator::Simulator;

pub fn routes() -> Router<Simulator> {
    Router::new()
        .route("/test/refunds", post(atomic(create)))
        .route("/test/refunds/nonce", post(atomic(by_nonce)))
        .route("/test/refunds/{id}", get(atomic(fetch)))
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct RefundRequest {
    payment_id: Option<String>,
    amount: Option<i32>,
    reason: Option<String>,
    nonce: Option<String>,
}

/// A used nonce replays its refund, whatever else the request says.
fn create(books: &mut Books, JsonBody(request): JsonBody<RefundRequest>) -> Reply {
    let nonce = non_blank(request.nonce);
    if let Some(nonce) = &nonce
        && let Some(first) = view_by_nonce(books, nonce)
    {
        return nonce_reply(StatusCode::FORBIDDEN, nonce, Some(first));
    }
    let reason = required("Reason", request.reason)?;
    let (payment_row, payment) = books.find_payment(&required("PaymentId", request.payment_id)?)?;
    let is_collected = matches!(payment.attempt.status, Status::Approved | Status::Settled);
    ensure(is_collected, "PaymentId", "Only a successful payment can be refunded.")?;
    let amount = Cents(request.amount.unwrap_or_default().into());
    let earlier = books.refunds.select(books.index.refunds_by_payment.get(&payment.id));
    let refunded: Cents = earlier.filter(|it| it.status != RefundStatus::Failed).map(|it| it.amount).sum();
    let left = payment.amount - refunded;
    ensure(amount.is_positive(), "Amount", "'Amount' must be greater than 0.")?;
    ensure(amount <= left, "Amount", "The refund is more than what is left of the payment.")?;

    let is_returned = amount == left && payment.attempt.settlement.is_none();
    let refund = Refund {
        id: new_id("ref"),
        payment_id: payment.id.clone(),
        amount,
        reason,
        nonce,
        status: RefundStatus::Requested,
        requested_at: books.now,
        transfer_id: None,
        due: books.calendar.next_run(books.today(), books.now),
    };
    let row = books.refunds.put(refund.id.clone(), refund.clone());
    books.index.add_refund(row, &refund);
    if is_returned {
        books.set_status(payment_row, Status::from_name(RETURNED));
    }
    books.raise_event("refund-created", vec![refund.id.clone()]);
    saved(true, views::refund(&refund, false))
}

fn by_nonce(books: &mut Books, JsonBody(NonceRequest { nonce }): JsonBody<NonceRequest>) -> Reply {
    nonce_reply(StatusCode::OK, &nonce, view_by_nonce(books, &nonce))
}

fn fetch(books: &mut Books, Path(id): Path<String>) -> Reply {
    ok(views::refund(books.refunds.get(&id).ok_or_else(|| ApiError::not_found("a Refund", &id))?, true))
}

fn view_by_nonce(books: &Books, nonce: &str) -> Option<Value> {
    books.refunds.at(*books.index.refunds_by_nonce.get(nonce)?).map(|refund| views::refund(refund, false))
}

//! `/refunds`

use axum::Router;
use axum::extract::{Path, State};
use axum::response::Response;
use axum::routing::{get, post};
use serde_json::{Value, json};

use super::nonce::{self, NonceRequest};
use super::{Input, Sim, dates, ok};
use crate::Simulator;
use crate::books::{Refund, RefundRequest};
use crate::refusal::Refusal;

pub fn routes() -> Router<Simulator> {
    Router::new()
        .route("/test/refunds", post(create))
        .route("/test/refunds/nonce", post(by_nonce))
        .route("/test/refunds/{id}", get(fetch))
}

async fn create(State(simulator): Sim, Input(request): Input<RefundRequest>) -> Response {
    simulator
        .answer(|books| nonce::created(books.create_refund(request)?, |row| books.refunds.at(row).map(without_payment)))
        .await
}

async fn by_nonce(State(simulator): Sim, Input(NonceRequest { nonce }): Input<NonceRequest>) -> Response {
    simulator.answer(|books| nonce::looked_up(&nonce, books.refund_by_nonce(&nonce).map(without_payment))).await
}

async fn fetch(State(simulator): Sim, Path(id): Path<String>) -> Response {
    simulator
        .answer(|books| ok(refund_view(books.refunds.get(&id).ok_or_else(|| Refusal::not_found("a Refund", &id))?)))
        .await
}

pub fn refund_view(refund: &Refund) -> Value {
    view(refund, Some(&refund.payment_id))
}

/// Pinch names the payment only when the refund is fetched by id.
fn without_payment(refund: &Refund) -> Value {
    view(refund, None)
}

fn view(refund: &Refund, payment_id: Option<&str>) -> Value {
    json!({
        "id": refund.id,
        "amount": refund.amount,
        "currency": "AUD",
        "refundFeeCharged": 0,
        "requestedDate": dates::instant(refund.requested_at),
        "reasonForRefund": refund.reason,
        "status": refund.status,
        "paymentId": payment_id,
        "transferId": refund.transfer_id,
        "nonce": refund.nonce,
    })
}

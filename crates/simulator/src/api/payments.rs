//! `/payments`

use axum::Router;
use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use axum::response::Response;
use axum::routing::{get, post};

use super::nonce::{self, NonceRequest};
use super::paging::Listing;
use super::payment_view::PaymentView;
use super::{Input, Sim, empty, ok};
use crate::Simulator;
use crate::books::{Books, Payment, PaymentRequest, Status};
use crate::refusal::{Refusal, Shape};

pub fn routes() -> Router<Simulator> {
    Router::new()
        .route("/test/payments", post(save))
        .route("/test/payments/realtime", post(take_now))
        .route("/test/payments/nonce", post(by_nonce))
        .route("/test/payments/scheduled", get(scheduled))
        .route("/test/payments/processed", get(processed))
        .route("/test/payments/payer/{id}", get(of_payer))
        .route("/test/payments/subscription/{id}", get(of_subscription))
        .route("/test/payments/{id}", get(fetch).delete(delete))
}

async fn save(State(simulator): Sim, Input(request): Input<PaymentRequest>) -> Response {
    simulator
        .answer(|books| if request.is_update() { update(books, request) } else { create(books, request, false) })
        .await
}

async fn take_now(State(simulator): Sim, Input(request): Input<PaymentRequest>) -> Response {
    simulator.answer(|books| create(books, request, true)).await
}

fn create(books: &mut Books, request: PaymentRequest, is_realtime: bool) -> Result<Response, Refusal> {
    let created = books.create_payment(request, is_realtime)?;
    nonce::created(created, |row| books.payments.at(row).map(|payment| PaymentView::detailed(books, payment)))
}

fn update(books: &mut Books, request: PaymentRequest) -> Result<Response, Refusal> {
    let row = books.update_payment(request)?;
    ok(books.payments.at(row).map(|payment| PaymentView::detailed(books, payment)))
}

async fn by_nonce(State(simulator): Sim, Input(NonceRequest { nonce }): Input<NonceRequest>) -> Response {
    simulator
        .answer(|books| {
            nonce::looked_up(&nonce, books.payment_by_nonce(&nonce).map(|it| PaymentView::detailed(books, it)))
        })
        .await
}

async fn fetch(State(simulator): Sim, Path(id): Path<String>) -> Response {
    simulator.answer(|books| ok(PaymentView::detailed(books, books.find_payment(&id)?.1))).await
}

async fn delete(State(simulator): Sim, Path(id): Path<String>) -> Response {
    simulator
        .answer(|books| {
            books.delete_payment(&id).map_err(|refusal| refusal.shaped(Shape::Deletion))?;
            empty(StatusCode::OK)
        })
        .await
}

async fn of_payer(State(simulator): Sim, Path(id): Path<String>) -> Response {
    simulator
        .answer(|books| {
            books.payer(&id)?;
            ok(books.payer_payments(&id).map(|payment| PaymentView::detailed(books, payment)).collect::<Vec<_>>())
        })
        .await
}

async fn of_subscription(State(simulator): Sim, Path(id): Path<String>, Query(listing): Query<Listing>) -> Response {
    simulator
        .answer(|books| {
            let instalments = books.instalments(books.subscription(&id)?).filter(|payment| books.shows(payment));
            ok(listing.page(instalments, |payment| PaymentView::listed(books, payment)))
        })
        .await
}

async fn scheduled(State(simulator): Sim, Query(listing): Query<Listing>) -> Response {
    simulator.answer(|books| list(books, &listing, |payment| payment.attempt.status == Status::Scheduled)).await
}

async fn processed(State(simulator): Sim, Query(listing): Query<Listing>) -> Response {
    simulator
        .answer(|books| {
            let (first_day, last_day) = listing.days()?;
            list(books, &listing, |payment| {
                payment.attempt.status != Status::Scheduled
                    && first_day.is_none_or(|day| payment.date >= day)
                    && last_day.is_none_or(|day| payment.date <= day)
                    && listing.filter().is_none_or(|id| payment.id == id || payment.attempts().any(|it| it.id == id))
            })
        })
        .await
}

fn list(books: &Books, listing: &Listing, wanted: impl Fn(&Payment) -> bool) -> Result<Response, Refusal> {
    let payments = books.payments.iter().rev().filter(|payment| !payment.is_deleted && wanted(payment));
    ok(listing.page(payments, |payment| PaymentView::listed(books, payment)))
}

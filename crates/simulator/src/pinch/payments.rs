//! `/payments`: creates, changes, deletes and lists debits.

use axum::Router;
use axum::extract::{Path, Query};
use axum::http::StatusCode;
use axum::routing::{get, post};
use jiff::civil::Date;
use serde::Deserialize;
use serde::de::IgnoredAny;
use settlemate_domain::Cents;

use super::error::{ApiError, Shape, ensure, non_blank, not_simulated, required};
use super::handler::{JsonBody, NonceRequest, Reply, atomic, empty, nonce_reply, ok, saved};
use super::paging::ListQuery;
use super::views::PaymentView;
use crate::books::Books;
use crate::calendar::add_days;
use crate::model::pinch::{Attempt, Payment, Status};
use crate::simulator::Simulator;

const BANK_LIMIT: Cents = Cents(1_000_000);
const OLDEST_DAYS: u16 = 21;
const LONGEST_DESCRIPTION: usize = 999;
const LONGEST_NONCE: usize = 250;

pub fn routes() -> Router<Simulator> {
    Router::new()
        .route("/test/payments", post(atomic(save)))
        .route("/test/payments/realtime", post(atomic(|books, JsonBody(request)| create(books, request, true))))
        .route("/test/payments/nonce", post(atomic(by_nonce)))
        .route("/test/payments/scheduled", get(atomic(scheduled)))
        .route("/test/payments/processed", get(atomic(processed)))
        .route("/test/payments/payer/{id}", get(atomic(of_payer)))
        .route("/test/payments/{id}", get(atomic(fetch)).delete(atomic(delete)))
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct PaymentRequest {
    id: Option<String>,
    payer_id: Option<String>,
    source_id: Option<String>,
    amount: Option<i32>,
    transaction_date: Option<Date>,
    description: Option<String>,
    nonce: Option<Nonces>,
    surcharge: Option<Vec<IgnoredAny>>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Nonces {
    One(String),
    Many(Vec<String>),
}

impl Books {
    pub(super) fn check_payment(&self, payment: &Payment) -> Result<(), ApiError> {
        ensure(payment.amount.is_positive(), "Amount", "'Amount' must be greater than 0.")?;
        ensure(payment.amount <= BANK_LIMIT, "Amount", "A bank debit cannot be more than $10,000.")?;
        let is_short = payment.description.chars().count() <= LONGEST_DESCRIPTION;
        ensure(is_short, "Description", "'Description' must be under 1,000 characters.")?;
        let is_recent = add_days(payment.date, OLDEST_DAYS).is_some_and(|last_day| last_day >= self.today());
        ensure(is_recent, "TransactionDate", "The date cannot be more than 21 days ago.")
    }

    pub fn find_payment(&self, id: &str) -> Result<(usize, &Payment), ApiError> {
        let found = self.payments.find(id).filter(|(_, payment)| self.is_visible(payment));
        found.ok_or_else(|| ApiError::new("paymentId", format!("Payment with id: {id} not found")))
    }

    /// Whether a payment can still be read. A deleted one can only if a setting says so.
    pub fn is_visible(&self, payment: &Payment) -> bool {
        !payment.is_deleted || self.settings.deleted_reads_cancelled
    }
}

fn save(books: &mut Books, JsonBody(request): JsonBody<PaymentRequest>) -> Reply {
    match non_blank(request.id.clone()) {
        Some(id) => update(books, &id, request),
        None => create(books, request, false),
    }
}

/// A used nonce replays its payment, whatever else the request says.
fn create(books: &mut Books, request: PaymentRequest, is_realtime: bool) -> Reply {
    let nonces = match request.nonce {
        Some(Nonces::Many(nonces)) => nonces,
        Some(Nonces::One(nonce)) if !nonce.is_empty() => vec![nonce],
        _ => Vec::new(),
    };
    for nonce in &nonces {
        if let Some(&row) = books.index.payments_by_nonce.get(nonce) {
            return nonce_reply(StatusCode::FORBIDDEN, nonce, view(books, row));
        }
        ensure(nonce.chars().count() <= LONGEST_NONCE, "Nonce", "A nonce has at most 250 characters.")?;
    }
    not_simulated(non_blank(request.id).is_some(), "Id")?;
    not_simulated(request.surcharge.is_some_and(|kinds| !kinds.is_empty()), "Surcharge")?;
    let date = if is_realtime { books.today() } else { request.transaction_date.ok_or_else(no_date)? };
    let payer_id = required("PayerId", request.payer_id)?;
    let names_source = request.source_id.as_ref().is_some_and(|id| !id.is_empty());
    let source_id = books.choose_source(&payer_id, request.source_id)?;
    if is_realtime {
        ensure(names_source, "sourceId", "A source is needed.").map_err(|it| it.in_shape(Shape::Fields))?;
        ensure(books.settings.bank_supports_realtime, "SourceId", "The source does not support realtime payments.")?;
    }
    let amount = Cents(request.amount.unwrap_or_default().into());
    let description = request.description.unwrap_or_default();
    let payment = Payment { nonces, ..Payment::new(payer_id, source_id, amount, description, date) };
    books.check_payment(&payment)?;
    let row = if is_realtime { books.charge_realtime(payment, None) } else { books.schedule_payment(payment) };
    saved(true, view(books, row))
}

/// Replaces the amount, date, description and source. The id, nonces and subscription stay.
fn update(books: &mut Books, id: &str, request: PaymentRequest) -> Reply {
    not_simulated(request.nonce.is_some(), "Nonce")?;
    not_simulated(request.surcharge.is_some_and(|kinds| !kinds.is_empty()), "Surcharge")?;
    let (row, payment) = books.find_payment(id)?;
    ensure(
        payment.attempt.status == Status::Scheduled,
        "Id",
        "A payment cannot be changed once it has been processed.",
    )?;
    let payer_id = required("PayerId", request.payer_id)?;
    ensure(payer_id == payment.payer_id, "PayerId", "A payment cannot be moved to another payer.")?;
    let date = request.transaction_date.ok_or_else(no_date)?;
    let changed = Payment {
        source_id: books.choose_source(&payer_id, request.source_id)?,
        amount: Cents(request.amount.unwrap_or_default().into()),
        description: request.description.unwrap_or_default(),
        date,
        attempt: Attempt { date, ..payment.attempt.clone() },
        ..payment.clone()
    };
    books.check_payment(&changed)?;
    books.payments.put(changed.id.clone(), changed);
    books.set_status(row, Status::Scheduled);
    ok(view(books, row))
}

fn delete(books: &mut Books, Path(id): Path<String>) -> Reply {
    let (row, payment) = books.find_payment(&id).map_err(|error| error.in_shape(Shape::Deletion))?;
    if !payment.is_deleted && payment.attempt.status != Status::Scheduled {
        let error = ApiError::new("paymentId", "A payment cannot be deleted once it has been processed.");
        return Err(error.in_shape(Shape::Deletion));
    }
    let subscription_id = payment.subscription_id.clone().filter(|_| !payment.is_deleted);
    books.cancel_payment(row);
    // It may have been the last instalment that its subscription was waiting for.
    books.raise_for_completed(subscription_id.into_iter().collect());
    empty(StatusCode::OK)
}

fn by_nonce(books: &mut Books, JsonBody(NonceRequest { nonce }): JsonBody<NonceRequest>) -> Reply {
    nonce_reply(StatusCode::OK, &nonce, books.index.payments_by_nonce.get(&nonce).and_then(|&row| view(books, row)))
}

fn fetch(books: &mut Books, Path(id): Path<String>) -> Reply {
    ok(PaymentView::detailed(books, books.find_payment(&id)?.1))
}

fn of_payer(books: &mut Books, Path(id): Path<String>) -> Reply {
    books.payer(&id)?;
    let payments =
        books.payments.select(books.index.payments_by_payer.get(&id)).rev().filter(|it| books.is_visible(it));
    ok(payments.map(|payment| PaymentView::detailed(books, payment)).collect::<Vec<_>>())
}

fn scheduled(books: &mut Books, Query(query): Query<ListQuery>) -> Reply {
    list(books, &query, |payment| payment.attempt.status == Status::Scheduled)
}

fn processed(books: &mut Books, Query(query): Query<ListQuery>) -> Reply {
    let (first_day, last_day) = query.days()?;
    list(books, &query, |payment| {
        payment.attempt.status != Status::Scheduled
            && first_day.is_none_or(|day| payment.date >= day)
            && last_day.is_none_or(|day| payment.date <= day)
            && query.filter().is_none_or(|id| payment.id == id || payment.attempts().any(|it| it.id == id))
    })
}

fn list(books: &Books, query: &ListQuery, wanted: impl Fn(&Payment) -> bool) -> Reply {
    let payments = books.payments.iter().rev().filter(|payment| !payment.is_deleted && wanted(payment));
    ok(query.page(payments, |payment| PaymentView::listed(books, payment)))
}

fn view(books: &Books, row: usize) -> Option<PaymentView<'_>> {
    books.payments.at(row).map(|payment| PaymentView::detailed(books, payment))
}

fn no_date() -> ApiError {
    ApiError::new("TransactionDate", "'TransactionDate' must not be empty.")
}

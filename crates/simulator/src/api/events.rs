//! `/events`

use axum::Router;
use axum::extract::{Path, Query, State};
use axum::response::Response;
use axum::routing::get;
use serde_json::{Value, json};

use super::paging::Listing;
use super::payers::PayerView;
use super::payment_view::PaymentView;
use super::plans::subscription_view;
use super::refunds::refund_view;
use super::transfers::TransferView;
use super::{Sim, dates, ok};
use crate::Simulator;
use crate::books::{Books, Event};
use crate::refusal::Refusal;

pub fn routes() -> Router<Simulator> {
    Router::new().route("/test/events", get(list)).route("/test/events/{id}", get(fetch))
}

async fn list(State(simulator): Sim, Query(listing): Query<Listing>) -> Response {
    simulator
        .answer(|books| {
            let (first_day, last_day) = listing.days()?;
            let rows = books.event_rows(listing.event_type(), first_day, last_day);
            ok(listing.page(rows, |row| books.events.at(row).map(summary)))
        })
        .await
}

async fn fetch(State(simulator): Sim, Path(id): Path<String>) -> Response {
    simulator
        .answer(|books| {
            let event = books.events.get(&id).ok_or_else(|| Refusal::not_found("an event", &id))?;
            ok(event_view(books, event))
        })
        .await
}

fn summary(event: &Event) -> Value {
    json!({"id": event.id, "type": event.kind, "eventDate": dates::zoneless_utc(event.at), "metadata": {}})
}

/// The event, with its records as they are now.
pub fn event_view(books: &Books, event: &Event) -> Value {
    let mut view = summary(event);
    if let Some(fields) = view.as_object_mut() {
        fields.insert("data".into(), data(books, event));
    }
    view
}

fn data(books: &Books, event: &Event) -> Value {
    let id = event.subject_ids.first().map_or("", String::as_str);
    match event.kind.split('-').next().unwrap_or_default() {
        "payer" => json!({"payer": books.payers.get(id).map(PayerView::of)}),
        "payment" | "realtime" => json!({"payment": books.payments.get(id).map(|it| PaymentView::detailed(books, it))}),
        "subscription" => json!({"subscription": books.subscriptions.get(id).map(|it| subscription_view(books, it))}),
        "transfer" => json!({"transfer": books.transfers.get(id).map(TransferView::of)}),
        // Pinch does not document these, so the shapes are guesses.
        "refund" if id.starts_with("ref_") => json!({"refund": books.refunds.get(id).map(refund_view)}),
        noun @ ("dispute" | "refund") => {
            json!({noun: {"paymentId": id, "amount": books.payments.get(id).map(|payment| payment.amount)}})
        }
        _ => {
            let payments = event.subject_ids.iter().filter_map(|id| books.payments.get(id));
            json!({"payments": payments.map(|payment| PaymentView::in_run(books, payment)).collect::<Vec<_>>()})
        }
    }
}

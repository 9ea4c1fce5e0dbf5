//! `/transfers`

use axum::Router;
use axum::extract::{Path, Query, State};
use axum::response::Response;
use axum::routing::get;
use serde::Serialize;
use serde_json::json;
use settlemate_domain::Cents;

use super::paging::Listing;
use super::{Sim, dates, ok};
use crate::Simulator;
use crate::books::{Books, ItemKind, Transfer};
use crate::refusal::Refusal;

pub fn routes() -> Router<Simulator> {
    Router::new()
        .route("/test/transfers", get(list))
        .route("/test/transfers/{id}", get(fetch))
        .route("/test/transfers/items/{id}", get(items))
}

/// Paged, but a bare array.
async fn list(State(simulator): Sim, Query(listing): Query<Listing>) -> Response {
    simulator.answer(|books| ok(listing.page(books.transfers.iter().rev(), TransferView::listed).data)).await
}

async fn fetch(State(simulator): Sim, Path(id): Path<String>) -> Response {
    simulator.answer(|books| ok(TransferView::of(find(books, &id)?))).await
}

async fn items(State(simulator): Sim, Path(id): Path<String>, Query(listing): Query<Listing>) -> Response {
    simulator
        .answer(|books| {
            let transfer = find(books, &id)?;
            ok(listing.page(&transfer.items, |item| {
                json!({
                    "id": item.payment_id,
                    "type": item.kind,
                    "gross": item.gross,
                    "fees": item.fees,
                    "total": item.gross - item.fees,
                    "currency": "AUD",
                    "transactionDate": dates::zoneless_day(transfer.date),
                })
            }))
        })
        .await
}

fn find<'a>(books: &'a Books, id: &str) -> Result<&'a Transfer, Refusal> {
    books.transfers.get(id).ok_or_else(|| Refusal::not_found("a transfer", id))
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct TransferView<'a> {
    id: &'a str,
    transfer_date: String,
    amount: Cents,
    currency: &'a str,
    reference: &'a str,
    status: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    total_fees: Option<Cents>,
    #[serde(skip_serializing_if = "Option::is_none")]
    summary: Option<[Group; 2]>,
}

#[derive(Serialize)]
struct Group {
    name: &'static str,
    count: usize,
    gross: Cents,
    fees: Cents,
    total: Cents,
}

impl<'a> TransferView<'a> {
    fn listed(transfer: &'a Transfer) -> Self {
        Self { total_fees: None, summary: None, ..Self::of(transfer) }
    }

    pub fn of(transfer: &'a Transfer) -> Self {
        let groups =
            [("Settlements", ItemKind::Settlement), ("Dishonours", ItemKind::Dishonour)].map(|(name, kind)| {
                let items = || transfer.items.iter().filter(|item| item.kind == kind);
                let gross: Cents = items().map(|item| item.gross).sum();
                let fees: Cents = items().map(|item| item.fees).sum();
                Group { name, count: items().count(), gross, fees, total: gross - fees }
            });
        let amount = groups.iter().map(|group| group.total).sum();
        Self {
            id: &transfer.id,
            transfer_date: dates::zoneless_day(transfer.date),
            amount,
            currency: "AUD",
            reference: &transfer.id,
            status: if amount < Cents::ZERO { "negative-balance" } else { "complete" },
            total_fees: Some(groups.iter().map(|group| group.fees).sum()),
            summary: Some(groups),
        }
    }
}

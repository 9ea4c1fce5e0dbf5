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
use crate::books::{Books, Item, ItemKind, Transfer};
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
                    "id": item.id,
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
    summary: Option<Vec<Group<'a>>>,
}

#[derive(Serialize)]
struct Group<'a> {
    name: &'a str,
    count: usize,
    gross: Cents,
    fees: Cents,
    total: Cents,
}

impl<'a> Group<'a> {
    fn of(name: &'a str, items: impl IntoIterator<Item = &'a Item>) -> Self {
        let add = |(count, gross, fees), item: &Item| (count + 1, gross + item.gross, fees + item.fees);
        let (count, gross, fees) = items.into_iter().fold((0, Cents::ZERO, Cents::ZERO), add);
        Self { name, count, gross, fees, total: gross - fees }
    }
}

impl<'a> TransferView<'a> {
    fn listed(transfer: &'a Transfer) -> Self {
        Self { total_fees: None, summary: None, ..Self::of(transfer) }
    }

    pub fn of(transfer: &'a Transfer) -> Self {
        let of_kind = |name, kind: ItemKind| Group::of(name, transfer.items.iter().filter(|item| item.kind == kind));
        let (count, fees) = (transfer.fee.is_positive().into(), transfer.fee);
        let mut groups = vec![
            of_kind("Settlements", ItemKind::Settlement),
            of_kind("Dishonours", ItemKind::Dishonour),
            Group::of("Application Fees", []),
            Group { name: "Transfer Fee", count, gross: Cents::ZERO, fees, total: -fees },
        ];
        groups.extend(Some(of_kind("Refunds", ItemKind::Refund)).filter(|group| group.count > 0));
        groups.extend(transfer.items.iter().filter_map(|item| match &item.kind {
            ItemKind::Odd(name) => Some(Group::of(name, [item])),
            _ => None,
        }));
        let amount = groups.iter().map(|group| group.total).sum::<Cents>() + transfer.error;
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

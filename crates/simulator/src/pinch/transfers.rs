//! `/transfers`: payouts to the merchant, and their items.

use axum::Router;
use axum::extract::{Path, Query};
use axum::routing::get;

use super::error::ApiError;
use super::handler::{Reply, atomic, ok};
use super::paging::ListQuery;
use super::views;
use crate::books::Books;
use crate::model::pinch::Transfer;
use crate::simulator::Simulator;

pub fn routes() -> Router<Simulator> {
    Router::new()
        .route("/test/transfers", get(atomic(list)))
        .route("/test/transfers/{id}", get(atomic(fetch)))
        .route("/test/transfers/items/{id}", get(atomic(items)))
}

/// Paged, but a bare array.
fn list(books: &mut Books, Query(query): Query<ListQuery>) -> Reply {
    ok(query.page(books.transfers.iter().rev(), views::listed_transfer).data)
}

fn fetch(books: &mut Books, Path(id): Path<String>) -> Reply {
    ok(views::transfer(find(books, &id)?))
}

fn items(books: &mut Books, (Path(id), Query(query)): (Path<String>, Query<ListQuery>)) -> Reply {
    let transfer = find(books, &id)?;
    ok(query.page(&transfer.items, |item| views::transfer_item(transfer, item)))
}

fn find<'a>(books: &'a Books, id: &str) -> Result<&'a Transfer, ApiError> {
    books.transfers.get(id).ok_or_else(|| ApiError::not_found("a transfer", id))
}

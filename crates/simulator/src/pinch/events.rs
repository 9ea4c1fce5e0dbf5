//! `/events`: what has happened, for a client that polls.

use axum::Router;
use axum::extract::{Path, Query};
use axum::routing::get;
use jiff::tz::Offset;

use super::error::ApiError;
use super::handler::{Reply, atomic, ok};
use super::paging::ListQuery;
use super::views;
use crate::books::Books;
use crate::simulator::Simulator;

pub fn routes() -> Router<Simulator> {
    Router::new().route("/test/events", get(atomic(list))).route("/test/events/{id}", get(atomic(fetch)))
}

/// Newest first. The dates in the query are UTC days.
fn list(books: &mut Books, Query(query): Query<ListQuery>) -> Reply {
    let (first_day, last_day) = query.days()?;
    let rows: &[usize] = match query.event_type() {
        Some(kind) => books.index.events_by_kind.get(kind),
        None => &Vec::from_iter(0..books.events.iter().len()),
    };
    let day = |row: &usize| books.events.at(*row).map(|event| Offset::UTC.to_datetime(event.at).date());
    let start = rows.partition_point(|row| day(row) < first_day);
    let end = rows.partition_point(|row| last_day.is_none() || day(row) <= last_day);
    ok(query.page(books.events.select(rows.get(start..end).unwrap_or_default()).rev(), views::event_summary))
}

fn fetch(books: &mut Books, Path(id): Path<String>) -> Reply {
    ok(views::event(books, books.events.get(&id).ok_or_else(|| ApiError::not_found("an event", &id))?))
}

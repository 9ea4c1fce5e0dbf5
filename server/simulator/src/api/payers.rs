//! `/payers`

use axum::Router;
use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use axum::response::Response;
use axum::routing::{get, post};
use serde::Serialize;

use super::paging::Listing;
use super::{Input, Sim, empty, ok, saved};
use crate::Simulator;
use crate::books::{Payer, PayerRequest, Source, SourceRequest};

pub fn routes() -> Router<Simulator> {
    Router::new()
        .route("/test/payers", post(save).get(list))
        .route("/test/payers/{id}", get(fetch))
        .route("/test/payers/{id}/sources", post(add_source))
}

async fn save(State(simulator): Sim, Input(request): Input<PayerRequest>) -> Response {
    simulator
        .answer(|books| {
            let (payer, is_new) = books.save_payer(request)?;
            let sources = Some(payer.sources.iter().map(SourceView::of).collect());
            saved(is_new, PayerView { sources, ..PayerView::of(&payer) })
        })
        .await
}

async fn fetch(State(simulator): Sim, Path(id): Path<String>) -> Response {
    simulator
        .answer(|books| {
            let Some(payer) = books.payers.get(&id) else { return empty(StatusCode::NOT_FOUND) };
            let supports_realtime = Some(books.settings.bank_supports_realtime);
            let view = |source| SourceView { is_authorised: Some(true), supports_realtime, ..SourceView::of(source) };
            ok(PayerView { sources: Some(payer.sources.iter().map(view).collect()), ..PayerView::of(payer) })
        })
        .await
}

async fn list(State(simulator): Sim, Query(listing): Query<Listing>) -> Response {
    let wanted = listing.filter().unwrap_or_default().to_lowercase();
    let matches = |payer: &&Payer| {
        let last_name = payer.last_name.as_deref().unwrap_or_default();
        format!("{} {last_name} {}", payer.first_name, payer.email).to_lowercase().contains(&wanted)
    };
    simulator.answer(|books| ok(listing.page(books.payers.iter().filter(matches), PayerView::of))).await
}

async fn add_source(State(simulator): Sim, Path(id): Path<String>, Input(request): Input<SourceRequest>) -> Response {
    simulator
        .answer(|books| {
            let source = books.add_source(&id, request)?;
            let supports_realtime = books.settings.bank_supports_realtime.then_some(true);
            ok(SourceView { supports_realtime, ..SourceView::of(&source) })
        })
        .await
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PayerView<'a> {
    id: &'a str,
    first_name: &'a str,
    last_name: Option<&'a str>,
    email_address: &'a str,
    mobile_number: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sources: Option<Vec<SourceView<'a>>>,
}

impl<'a> PayerView<'a> {
    pub fn of(payer: &'a Payer) -> Self {
        Self {
            id: &payer.id,
            first_name: &payer.first_name,
            last_name: payer.last_name.as_deref(),
            email_address: &payer.email,
            mobile_number: payer.mobile.as_deref(),
            sources: None,
        }
    }
}

/// Carries the whole account number, as Pinch's does, so that tests can catch a client that keeps it.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct SourceView<'a> {
    id: &'a str,
    source_type: &'a str,
    bank_account_number: &'a str,
    bank_account_bsb: &'a str,
    bank_account_name: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    is_authorised: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    supports_realtime: Option<bool>,
}

impl<'a> SourceView<'a> {
    pub fn of(source: &'a Source) -> Self {
        Self {
            id: &source.id,
            source_type: "bank-account",
            bank_account_number: &source.account_number,
            bank_account_bsb: &source.bsb,
            bank_account_name: &source.account_name,
            is_authorised: None,
            supports_realtime: None,
        }
    }
}

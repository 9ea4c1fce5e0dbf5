//! `/payers`, `/tokens` and `/agreements`

use axum::Router;
use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use axum::response::Response;
use axum::routing::{delete, get, post};
use serde::Serialize;
use serde_json::{Value, json};

use super::paging::Listing;
use super::{Input, Sim, dates, empty, ok, saved};
use crate::Simulator;
use crate::books::{Details, Payer, PayerRequest, Source, SourceRequest};

pub fn routes() -> Router<Simulator> {
    Router::new()
        .route("/test/payers", post(save).get(list))
        .route("/test/payers/{id}", get(fetch).delete(delete_payer))
        .route("/test/tokens", post(tokenise))
        .route("/test/payers/{id}/sources", post(add_source))
        .route("/test/payers/{id}/sources/{source_id}", delete(delete_source))
        .route("/test/agreements", post(make_agreement))
        .route("/test/agreements/authorise", post(async |simulator, input| set_agreement(simulator, input, true).await))
        .route("/test/agreements/cancel", post(async |simulator, input| set_agreement(simulator, input, false).await))
}

async fn save(State(simulator): Sim, Input(request): Input<PayerRequest>) -> Response {
    simulator
        .answer(|books| {
            let (payer, is_new) = books.save_payer(request)?;
            let sources = Some(payer.sources.iter().map(SourceView::of).collect());
            saved(is_new, PayerView { sources, agreements: Some(agreements(&payer)), ..PayerView::of(&payer) })
        })
        .await
}

async fn fetch(State(simulator): Sim, Path(id): Path<String>) -> Response {
    simulator
        .answer(|books| {
            let Ok(payer) = books.payer(&id) else { return empty(StatusCode::NOT_FOUND) };
            let supports_realtime = Some(books.settings.bank_supports_realtime);
            let is_authorised = Some(payer.is_authorised());
            let view = |source| SourceView { is_authorised, supports_realtime, ..SourceView::of(source) };
            let sources = Some(payer.sources.iter().map(view).collect());
            ok(PayerView { sources, agreements: Some(agreements(payer)), ..PayerView::of(payer) })
        })
        .await
}

async fn list(State(simulator): Sim, Query(listing): Query<Listing>) -> Response {
    let wanted = listing.filter().unwrap_or_default().to_lowercase();
    let matches = |payer: &&Payer| {
        let last_name = payer.last_name.as_deref().unwrap_or_default();
        !payer.is_deleted
            && format!("{} {last_name} {}", payer.first_name, payer.email).to_lowercase().contains(&wanted)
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

async fn tokenise(State(simulator): Sim, Input(request): Input<SourceRequest>) -> Response {
    simulator.answer(|books| ok(json!({"token": books.tokenise(request)?}))).await
}

async fn delete_payer(State(simulator): Sim, Path(id): Path<String>) -> Response {
    simulator.answer(|books| books.delete_payer(&id).and_then(|()| empty(StatusCode::OK))).await
}

async fn delete_source(State(simulator): Sim, Path((id, source_id)): Path<(String, String)>) -> Response {
    simulator.answer(|books| books.delete_source(&id, &source_id).and_then(|()| empty(StatusCode::OK))).await
}

#[derive(Default, serde::Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct AgreementRequest {
    payer_id: String,
    agreement_id: String,
}

async fn make_agreement(State(simulator): Sim, Input(request): Input<AgreementRequest>) -> Response {
    simulator.answer(|books| ok(json!({"id": books.make_agreement(&request.payer_id)?}))).await
}

async fn set_agreement(State(simulator): Sim, Input(request): Input<AgreementRequest>, is_active: bool) -> Response {
    simulator
        .answer(|books| books.set_agreement(&request.agreement_id, is_active).and_then(|()| empty(StatusCode::OK)))
        .await
}

fn agreements(payer: &Payer) -> Vec<Value> {
    let views = payer.agreements.iter().map(|agreement| {
        let status = if agreement.is_cancelled { "cancelled" } else { "active" };
        json!({"id": agreement.id, "status": status, "confirmedDateUtc": dates::zoneless_utc(agreement.confirmed_at)})
    });
    views.collect()
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PayerView<'a> {
    id: &'a str,
    first_name: &'a str,
    last_name: Option<&'a str>,
    email_address: &'a str,
    mobile_number: Option<&'a str>,
    #[serde(flatten)]
    details: &'a Details,
    #[serde(skip_serializing_if = "Option::is_none")]
    agreements: Option<Vec<Value>>,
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
            details: &payer.details,
            agreements: None,
            sources: None,
        }
    }
}

/// Carries the whole account number, as Pinch's does, so that tests can catch a client that keeps it.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct SourceView<'a> {
    id: &'a str,
    source_type: &'a str,
    bank_account_number: Option<&'a str>,
    bank_account_bsb: Option<&'a str>,
    bank_account_name: Option<&'a str>,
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
            bank_account_number: Some(&source.account_number),
            bank_account_bsb: Some(&source.bsb),
            bank_account_name: Some(&source.account_name),
            ..Self::default()
        }
    }

    pub fn card(id: &'a str) -> Self {
        Self { id, source_type: "credit-card", ..Self::default() }
    }
}

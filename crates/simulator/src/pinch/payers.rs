//! `/payers`, `/tokens` and `/agreements`: payers, their bank accounts, and their consent to be debited.

use std::ops::RangeInclusive;

use axum::Router;
use axum::extract::{Path, Query};
use axum::http::StatusCode;
use axum::routing::{delete, get, post};
use serde::Deserialize;
use serde_json::json;

use super::error::{ApiError, ensure, non_blank, required};
use super::handler::{JsonBody, Reply, atomic, empty, ok, saved};
use super::paging::ListQuery;
use super::views::{PayerView, SourceView};
use crate::books::Books;
use crate::model::new_id;
use crate::model::pinch::{Agreement, Payer, PayerDetails, Source};
use crate::simulator::Simulator;

pub fn routes() -> Router<Simulator> {
    Router::new()
        .route("/test/payers", post(atomic(save)).get(atomic(list)))
        .route("/test/payers/{id}", get(atomic(fetch)).delete(atomic(delete_payer)))
        .route("/test/tokens", post(atomic(tokenise)))
        .route("/test/payers/{id}/sources", post(atomic(add_source)))
        .route("/test/payers/{id}/sources/{source_id}", delete(atomic(delete_source)))
        .route("/test/agreements", post(atomic(create_agreement)))
        .route("/test/agreements/authorise", post(atomic(|books, request| set_agreement(books, request, true))))
        .route("/test/agreements/cancel", post(atomic(|books, request| set_agreement(books, request, false))))
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct PayerRequest {
    id: Option<String>,
    first_name: Option<String>,
    last_name: Option<String>,
    email_address: Option<String>,
    mobile_number: Option<String>,
    #[serde(flatten)]
    details: PayerDetails,
    source: Option<SourceRequest>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct SourceRequest {
    source_type: Option<String>,
    bank_account_name: Option<String>,
    token: Option<String>,
    publishable_key: Option<String>,
    #[serde(alias = "bankAccountRouting")]
    bank_account_bsb: Option<String>,
    bank_account_number: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct AgreementRequest {
    payer_id: String,
    agreement_id: String,
}

impl Books {
    /// Gives the payer, and whether it is new.
    pub fn save_payer(&mut self, request: PayerRequest) -> Result<(Payer, bool), ApiError> {
        let known = non_blank(request.id).map(|id| self.payer(&id).cloned()).transpose()?;
        let is_new = known.is_none();
        let mut payer = Payer {
            first_name: required("FirstName", request.first_name)?,
            last_name: non_blank(request.last_name),
            email: email(required("EmailAddress", request.email_address)?)?,
            mobile: non_blank(request.mobile_number).map(mobile).transpose()?,
            details: request.details,
            ..known.unwrap_or_else(|| Payer { id: new_id("pyr"), ..Payer::default() })
        };
        if let Some(request) = request.source {
            payer.add_source(source(request)?, self.now);
        }
        self.payers.put(payer.id.clone(), payer.clone());
        self.raise_event(if is_new { "payer-created" } else { "payer-updated" }, vec![payer.id.clone()]);
        Ok((payer, is_new))
    }

    pub fn payer(&self, id: &str) -> Result<&Payer, ApiError> {
        let payer = self.payers.get(id).filter(|payer| !payer.is_deleted);
        payer.ok_or_else(|| ApiError::new("PayerId", format!("Can't find payer with Id: {id}")))
    }

    /// The id of the source that is named, or else of the payer's first.
    pub(super) fn choose_source(&self, payer_id: &str, source_id: Option<String>) -> Result<String, ApiError> {
        let mut sources = self.payer(payer_id)?.sources.iter();
        let source = match non_blank(source_id) {
            Some(id) => sources.find(|source| source.id == id).ok_or_else(|| ApiError::not_found("a source", &id)),
            None => sources.next().ok_or_else(|| ApiError::new("SourceId", "The payer has no payment source.")),
        };
        source.map(|source| source.id.clone())
    }
}

fn save(books: &mut Books, JsonBody(request): JsonBody<PayerRequest>) -> Reply {
    let (payer, is_new) = books.save_payer(request)?;
    saved(is_new, PayerView::with_sources(&payer, SourceView::of))
}

fn fetch(books: &mut Books, Path(id): Path<String>) -> Reply {
    let Ok(payer) = books.payer(&id) else { return empty(StatusCode::NOT_FOUND) };
    let supports_realtime = Some(books.settings.bank_supports_realtime);
    let is_authorised = Some(payer.is_authorised());
    let view = |source| SourceView { is_authorised, supports_realtime, ..SourceView::of(source) };
    ok(PayerView::with_sources(payer, view))
}

fn list(books: &mut Books, Query(query): Query<ListQuery>) -> Reply {
    let wanted = query.filter().unwrap_or_default().to_lowercase();
    let matches = |payer: &&Payer| {
        let last_name = payer.last_name.as_deref().unwrap_or_default();
        format!("{} {last_name} {}", payer.first_name, payer.email).to_lowercase().contains(&wanted)
    };
    ok(query.page(books.payers.iter().filter(|payer| !payer.is_deleted).filter(matches), PayerView::of))
}

fn delete_payer(books: &mut Books, Path(id): Path<String>) -> Reply {
    let deleted = Payer { is_deleted: true, ..books.payer(&id)?.clone() };
    books.payers.put(id, deleted);
    empty(StatusCode::OK)
}

/// Exchanges a bank account for a token. Any publishable key will do.
fn tokenise(books: &mut Books, JsonBody(request): JsonBody<SourceRequest>) -> Reply {
    ensure(request.publishable_key.as_ref().is_some_and(|key| key.starts_with("pk_")), "", "Invalid publishable key")?;
    let token = new_id("tkn");
    books.account_tokens.insert(token.clone(), source(request)?);
    ok(json!({"token": token}))
}

fn add_source(books: &mut Books, (Path(id), JsonBody(request)): (Path<String>, JsonBody<SourceRequest>)) -> Reply {
    let source = match &request.token {
        Some(token) => books.account_tokens.remove(token).ok_or_else(|| ApiError::not_found("a token", token))?,
        None => source(request)?,
    };
    let payer = books.payers.edit(&id).ok_or_else(|| ApiError::new("", format!("Payer with id: {id} not found")))?;
    payer.add_source(source.clone(), books.now);
    let supports_realtime = books.settings.bank_supports_realtime.then_some(true);
    ok(SourceView { supports_realtime, ..SourceView::of(&source) })
}

fn delete_source(books: &mut Books, Path((id, source_id)): Path<(String, String)>) -> Reply {
    books.choose_source(&id, Some(source_id.clone()))?;
    books.payers.edit(&id).into_iter().for_each(|payer| payer.sources.retain(|source| source.id != source_id));
    empty(StatusCode::OK)
}

/// The agreement has no effect until it is authorised.
fn create_agreement(
    books: &mut Books,
    JsonBody(AgreementRequest { payer_id, .. }): JsonBody<AgreementRequest>,
) -> Reply {
    let agreement = Agreement { id: new_id("agr"), confirmed_at: books.now, is_cancelled: true };
    let payer = books.payers.edit(&payer_id).ok_or_else(|| ApiError::not_found("a payer", &payer_id))?;
    ok(json!({"id": payer.agreements.push_mut(agreement).id}))
}

fn set_agreement(books: &mut Books, JsonBody(request): JsonBody<AgreementRequest>, is_active: bool) -> Reply {
    let id = request.agreement_id;
    let row = books.payers.iter().rposition(|payer| payer.agreements.iter().any(|it| it.id == id));
    let agreement = row.and_then(|row| books.payers.edit_at(row)?.agreements.iter_mut().find(|it| it.id == id));
    agreement.ok_or_else(|| ApiError::not_found("an agreement", &id))?.is_cancelled = !is_active;
    empty(StatusCode::OK)
}

fn email(address: String) -> Result<String, ApiError> {
    if email_address::EmailAddress::is_valid(&address) {
        return Ok(address);
    }
    Err(ApiError::new("EmailAddress", "'Email Address' is not a valid email address.").attempted(&address))
}

fn mobile(number: String) -> Result<String, ApiError> {
    let digits = number.replace(' ', "");
    if digits.len() == 10 && digits.starts_with("04") && digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Ok(digits);
    }
    Err(ApiError::new("MobileNumber", "The mobile number must be Australian, with no country code.").attempted(&number))
}

fn source(request: SourceRequest) -> Result<Source, ApiError> {
    let is_bank_account = required("SourceType", request.source_type)? == "bank-account";
    ensure(is_bank_account, "SourceType", "The simulator takes only bank accounts.")?;
    let account_name = required("BankAccountName", request.bank_account_name)?;
    let bsb = digits("BankAccountBsb", request.bank_account_bsb, 6..=6, "A BSB has 6 digits.")?;
    let account_number =
        digits("BankAccountNumber", request.bank_account_number, 3..=9, "An account number has 3 to 9 digits.")?;
    Ok(Source { id: new_id("src"), account_name, bsb, account_number })
}

fn digits(
    field: &'static str,
    value: Option<String>,
    count: RangeInclusive<usize>,
    rule: &str,
) -> Result<String, ApiError> {
    let typed = required(field, value)?;
    let digits: String = typed.chars().filter(char::is_ascii_digit).collect();
    if count.contains(&digits.len()) { Ok(digits) } else { Err(ApiError::new(field, rule).attempted(&typed)) }
}

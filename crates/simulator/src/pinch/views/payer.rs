//! A payer and their payment sources.

use serde::Serialize;
use serde_json::{Value, json};

use super::dates;
use crate::model::pinch::{Agreement, Payer, PayerDetails, Source};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PayerView<'a> {
    id: &'a str,
    first_name: &'a str,
    last_name: Option<&'a str>,
    email_address: &'a str,
    mobile_number: Option<&'a str>,
    #[serde(flatten)]
    details: &'a PayerDetails,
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

    /// With their agreements too.
    pub fn with_sources(payer: &'a Payer, view: impl Fn(&'a Source) -> SourceView<'a>) -> Self {
        let agreements = Some(payer.agreements.iter().map(agreement).collect());
        Self { agreements, sources: Some(payer.sources.iter().map(view).collect()), ..Self::of(payer) }
    }
}

fn agreement(agreement: &Agreement) -> Value {
    let status = if agreement.is_cancelled { "cancelled" } else { "active" };
    json!({"id": agreement.id, "status": status, "confirmedDateUtc": dates::zoneless_utc(agreement.confirmed_at)})
}

/// Carries the whole account number, as Pinch's does, so that tests can catch a client that keeps it.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct SourceView<'a> {
    pub id: &'a str,
    pub source_type: &'a str,
    pub bank_account_number: Option<&'a str>,
    pub bank_account_bsb: Option<&'a str>,
    pub bank_account_name: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub is_authorised: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub supports_realtime: Option<bool>,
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

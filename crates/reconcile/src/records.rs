//! The three kinds of record that are reconciled: invoices, receipts and service calls.

use crate::read::{Field, FieldError, Record, Row};
use crate::{Amount, Text, UtcTime, networks, normalise};

/// What was billed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invoice {
    pub(crate) invoice_id: Text,
    pub(crate) amount_due: Amount,
    pub(crate) buyer: Option<Text>,
    pub(crate) asset: Option<Text>,
    pub(crate) network: Option<Text>,
    issued_at: Option<UtcTime>,
    pub(crate) expires_at: Option<UtcTime>,
}

impl Invoice {
    pub fn new(invoice_id: &str, amount_due: Amount) -> Self {
        let invoice_id = invoice_id.into();
        Self { invoice_id, amount_due, buyer: None, asset: None, network: None, issued_at: None, expires_at: None }
    }

    pub fn asset(self, asset: &str) -> Self {
        Self { asset: normalise::asset(asset), ..self }
    }

    /// The first field in which two invoices with one id disagree.
    pub(crate) fn difference(&self, other: &Self) -> Option<Field> {
        let fields = [
            (Field::AmountDue, self.amount_due == other.amount_due),
            (Field::Buyer, self.buyer == other.buyer),
            (Field::Asset, self.asset == other.asset),
            (Field::Network, self.network == other.network),
            (Field::IssuedAt, self.issued_at == other.issued_at),
            (Field::ExpiresAt, self.expires_at == other.expires_at),
        ];
        fields.into_iter().find_map(|(field, is_same)| (!is_same).then_some(field))
    }
}

impl Record for Invoice {
    const LIST: &str = "invoices";
    const NEEDED: &[Field] = &[Field::InvoiceId, Field::AmountDue];
    const OPTIONAL: &[Field] = &[Field::Buyer, Field::Asset, Field::Network, Field::IssuedAt, Field::ExpiresAt];

    fn from_row(row: &Row) -> Result<Self, FieldError> {
        Ok(Self {
            invoice_id: row.id(Field::InvoiceId)?.ok_or_else(|| FieldError::missing(Field::InvoiceId))?.into(),
            amount_due: row.amount(Field::AmountDue)?,
            buyer: row.text(Field::Buyer)?.map(Text::from),
            asset: row.text(Field::Asset)?.and_then(|text| normalise::asset(&text)),
            network: row.text(Field::Network)?.and_then(|text| networks::network(&text)),
            issued_at: row.time(Field::IssuedAt, UtcTime::parse)?,
            expires_at: row.time(Field::ExpiresAt, UtcTime::parse_deadline)?,
        })
    }
}

/// What was received.
#[derive(Clone, Debug, Default)]
pub struct Receipt {
    pub(crate) amount: Amount,
    pub(crate) payment_id: Option<Text>,
    pub(crate) invoice_id: Option<Text>,
    pub(crate) asset: Option<Text>,
    pub(crate) network: Option<Text>,
    pub(crate) tx_hash: Option<Text>,
    pub(crate) log_index: Option<i64>,
    pub(crate) is_unsettled: bool,
    pub(crate) paid_at: Option<UtcTime>,
}

impl Receipt {
    pub fn new(amount: Amount) -> Self {
        Self { amount, ..Self::default() }
    }

    pub fn invoice_id(self, invoice_id: &str) -> Self {
        Self { invoice_id: normalise::non_blank(invoice_id).map(Text::new), ..self }
    }

    /// Stands in for the original text of a receipt that was built in memory.
    pub(crate) fn to_json(&self) -> String {
        let Self { payment_id, invoice_id, amount, asset, .. } = self;
        serde_json::json!({ "payment_id": payment_id, "invoice_id": invoice_id, "amount": amount, "asset": asset })
            .to_string()
    }
}

impl Record for Receipt {
    const LIST: &str = "payments";
    const NEEDED: &[Field] = &[Field::Amount];
    const OPTIONAL: &[Field] = &[
        Field::PaymentId,
        Field::InvoiceId,
        Field::Asset,
        Field::Network,
        Field::TxHash,
        Field::LogIndex,
        Field::Status,
        Field::PaidAt,
    ];

    fn from_row(row: &Row) -> Result<Self, FieldError> {
        Ok(Self {
            amount: row.amount(Field::Amount)?,
            payment_id: row.id(Field::PaymentId)?.map(Text::from),
            invoice_id: row.id(Field::InvoiceId)?.map(Text::from),
            asset: row.text(Field::Asset)?.and_then(|text| normalise::asset(&text)),
            network: row.text(Field::Network)?.and_then(|text| networks::network(&text)),
            tx_hash: row.id(Field::TxHash)?.and_then(|text| normalise::hash(&text)),
            log_index: row.index(Field::LogIndex)?,
            is_unsettled: row.text(Field::Status)?.is_some_and(|status| !normalise::is_settled(&status)),
            paid_at: row.time(Field::PaidAt, UtcTime::parse)?,
        })
    }
}

/// An attempt to deliver what an invoice is for.
pub struct ServiceCall {
    pub invoice_id: Text,
    pub is_delivery: bool,
}

impl Record for ServiceCall {
    const LIST: &str = "service_calls";
    const NEEDED: &[Field] = &[Field::InvoiceId, Field::Status];
    const OPTIONAL: &[Field] = &[Field::CallId, Field::CompletedAt];

    fn from_row(row: &Row) -> Result<Self, FieldError> {
        let invoice_id = row.id(Field::InvoiceId)?.ok_or_else(|| FieldError::missing(Field::InvoiceId))?.into();
        let status = row.text(Field::Status)?.ok_or_else(|| FieldError::missing(Field::Status))?;
        row.time(Field::CompletedAt, UtcTime::parse)?;
        Ok(Self { invoice_id, is_delivery: normalise::is_delivered(&status) })
    }
}

//! Reconciliation of the live books: a status for each invoice or unallocated payment, and the owner's resolutions of
//! exceptions.

use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Cents;
use crate::id::CustomerId;
use crate::json::Day;

crate::words! {
    /// The statuses that the live books can have. `Orphan` is money that is on no invoice.
    pub enum BookStatus { Overpaid, Orphan, Underpaid, Unpaid, Reconciled }
}

crate::words! {
    pub enum ResolutionAction { Accept, Match, Refunded }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Resolution {
    pub id: String,
    /// The id of an invoice, a payment, a payout or a payout's item.
    pub subject: String,
    pub at_stake_cents: Cents,
    pub action: ResolutionAction,
    pub note: String,
    pub resolved_by: String,
    #[schemars(with = "Day")]
    pub resolved_on: Date,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ReconciledRow {
    /// The invoice's id or, for an orphan, the payment's.
    pub id: String,
    pub number: Option<String>,
    pub payer_id: CustomerId,
    pub payer_name: String,
    /// When it fell due or, for an orphan, was paid.
    #[schemars(with = "Day")]
    pub date: Date,
    pub status: BookStatus,
    pub escalation_required: bool,
    /// It is an exception, and no resolution stands for it.
    pub needs_person: bool,
    pub amount_due_cents: Cents,
    pub amount_paid_cents: Cents,
    pub owed_cents: Cents,
    pub held_cents: Cents,
    pub explanation: String,
    /// A sentence for each payment that has gone towards it.
    pub payments: Vec<String>,
    /// The latest resolution, if any.
    pub resolution: Option<Resolution>,
}

impl ReconciledRow {
    /// The explanation, followed by the sentence for each payment.
    pub fn in_full(&self) -> String {
        self.payments.iter().fold(self.explanation.clone(), |text, payment| format!("{text} {payment}"))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct BooksSummary {
    pub by_status: std::collections::BTreeMap<String, i64>,
    pub needs_person: i64,
    pub owed_cents: Cents,
    pub held_cents: Cents,
    pub payouts_with_exceptions: i64,
}

/// A saved reconciliation report on uploaded files. For one saved before reports were listed, only the id is known.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ListedReport {
    pub id: String,
    pub file_names: Option<String>,
    pub made_by: Option<String>,
    pub made_on: Option<Date>,
    pub invoices: Option<i64>,
    pub escalations: Option<i64>,
}

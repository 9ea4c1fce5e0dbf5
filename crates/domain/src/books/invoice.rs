//! Debts.

use jiff::Timestamp;
use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Cents;
use crate::calendar::days_between;
use crate::fields::Day;

crate::words! {
    /// `Pinch` is a payment that bounced there before SettleMate knew of it.
    pub enum InvoiceOrigin { Import, Owner, Agent, Pinch }
}

/// The last three amounts never add up to more than the first; the database refuses a change that would.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invoice {
    pub id: String,
    pub number: String,
    pub customer_id: String,
    pub description: String,
    pub issued_on: Option<Date>,
    pub due_date: Date,
    pub amount_cents: Cents,
    /// Paid, credited or voided outside SettleMate.
    pub credited_cents: Cents,
    /// Covered by payments that are approved or settled.
    pub paid_cents: Cents,
    /// Covered by payments that may yet be taken.
    pub pending_cents: Cents,
    /// A void invoice owes nothing, even when a payment that covered it fails.
    pub is_void: bool,
    pub origin: InvoiceOrigin,
    pub created_at: Timestamp,
}

impl Invoice {
    pub fn balance(&self) -> Cents {
        self.amount_cents - self.credited_cents - self.paid_cents
    }

    pub fn collectable(&self) -> Cents {
        self.balance() - self.pending_cents
    }

    pub fn row(self, payer_name: String, today: Date) -> InvoiceRow {
        let is_past_due = self.due_date < today && self.balance().is_positive();
        InvoiceRow {
            amount_display: self.amount_cents.to_string(),
            balance_cents: self.balance(),
            balance_display: self.balance().to_string(),
            collectable_cents: self.collectable(),
            overdue: is_past_due && self.collectable().is_positive(),
            days_overdue: if is_past_due { days_between(self.due_date, today) } else { 0 },
            invoice_id: self.id,
            number: self.number,
            payer_id: self.customer_id,
            payer_name,
            description: self.description,
            due_date: self.due_date,
            amount_cents: self.amount_cents,
            void: self.is_void,
        }
    }
}

/// An invoice number without its case and leading zeros, which a spreadsheet may lose.
pub fn number_key(number: &str) -> String {
    number.trim_start_matches('0').to_lowercase()
}

/// An invoice as clients see it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct InvoiceRow {
    pub invoice_id: String,
    pub number: String,
    pub payer_id: String,
    pub payer_name: String,
    pub description: String,
    #[schemars(with = "Day")]
    pub due_date: Date,
    pub days_overdue: i64,
    pub amount_cents: Cents,
    pub amount_display: String,
    pub balance_cents: Cents,
    pub balance_display: String,
    pub collectable_cents: Cents,
    pub overdue: bool,
    pub void: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct InvoiceFilter {
    pub payer_id: Option<String>,
    pub overdue: Option<bool>,
    /// Only invoices with a balance, or only those without.
    pub open: Option<bool>,
}

//! Sums over the books.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::PaymentState;
use crate::Cents;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct InvoiceTotals {
    pub count: i64,
    pub balance_cents: Cents,
    pub collectable_cents: Cents,
}

/// What is still collectable of the invoices that fall due on one day.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DueTotal {
    pub due_date: Date,
    pub count: i64,
    pub collectable_cents: Cents,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct PaymentTotal {
    pub status: PaymentState,
    pub count: i64,
    pub total_cents: Cents,
}

//! Credits on the business's bank statements.

use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Cents;
use crate::fields::Day;

crate::words! {
    pub enum BankLineState {
        /// Probably this customer's payment. They are neither chased nor debited until the owner says.
        Likely,
        Possible,
        Unmatched,
        /// The books seem to have it already.
        Recorded,
        Payout,
        Confirmed,
        Dismissed,
    }
}

impl BankLineState {
    /// The owner has not spoken, so matching may still change its mind.
    pub fn is_open(self) -> bool {
        !matches!(self, Self::Confirmed | Self::Dismissed)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct BankLine {
    #[serde(rename = "lineId")]
    pub id: String,
    #[schemars(with = "Day")]
    pub date: Date,
    pub amount_cents: Cents,
    pub description: String,
    #[serde(rename = "status")]
    pub state: BankLineState,
    /// The reason for the status, in a sentence.
    pub why: String,
    #[serde(rename = "payerId")]
    pub customer_id: Option<String>,
    #[serde(rename = "payerName")]
    pub customer_name: Option<String>,
    /// With none, it pays the oldest.
    pub invoice_ids: Vec<String>,
    pub payment_id: Option<String>,
    pub payout_id: Option<String>,
    /// For a credit that is in the books already, the payment that it is.
    pub recorded_as: Option<String>,
}

/// What one statement brought.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct StatementReport {
    pub bank: String,
    pub new_credits: i64,
    pub seen_before: i64,
    /// Of the new credits.
    pub likely_matches: i64,
    pub payouts: i64,
    pub notes: Vec<String>,
}

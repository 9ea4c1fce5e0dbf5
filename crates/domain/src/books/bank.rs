//! Credits on the business's bank statements.

use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Cents;
use crate::id::{BankLineId, CustomerId, InvoiceId, PaymentId};
use crate::json::Day;

crate::words! {
    pub enum BankLineState {
        /// Probably this customer's payment. They are neither chased nor debited until the owner confirms or dismisses
        /// it.
        Likely,
        Possible,
        Unmatched,
        /// The books seem to have this credit already.
        Recorded,
        Payout,
        Confirmed,
        Dismissed,
        /// The bank took the credit back after it was put in the books. It counts until the owner reverses its payment.
        Returned,
        /// The bank took the credit back, and it is not in the books.
        Reversed,
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct BankLine {
    #[serde(rename = "lineId")]
    pub id: BankLineId,
    #[schemars(with = "Day")]
    pub date: Date,
    pub amount_cents: Cents,
    pub description: String,
    #[serde(rename = "status")]
    pub state: BankLineState,
    /// The reason for the status, in a sentence.
    pub why: String,
    #[serde(rename = "payerId")]
    pub customer_id: Option<CustomerId>,
    #[serde(rename = "payerName")]
    pub customer_name: Option<String>,
    /// The invoices that the credit pays. If empty, it pays the oldest.
    pub invoice_ids: Vec<InvoiceId>,
    pub payment_id: Option<PaymentId>,
    pub payout_id: Option<String>,
    /// For a credit that is in the books already, the payment that it is.
    pub recorded_as: Option<PaymentId>,
    /// A credit that is several payments is a line for each. They all have the first one's id here.
    pub part_of: Option<BankLineId>,
    /// The amount of the whole credit, for a line that is part of one.
    pub whole_cents: Option<Cents>,
}

impl BankLine {
    pub fn new(id: BankLineId, date: Date, amount_cents: Cents, description: String) -> Self {
        Self {
            id,
            date,
            amount_cents,
            description,
            state: BankLineState::Unmatched,
            why: String::new(),
            customer_id: None,
            customer_name: None,
            invoice_ids: Vec::new(),
            payment_id: None,
            payout_id: None,
            recorded_as: None,
            part_of: None,
            whole_cents: None,
        }
    }

    /// A copy of this line with its match and status cleared.
    pub fn undecided(&self) -> Self {
        let blank = Self::new(self.id.clone(), self.date, self.amount_cents, self.description.clone());
        Self { part_of: self.part_of.clone(), whole_cents: self.whole_cents, ..blank }
    }
}

/// The credits that are likely to be customers' payments.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct LikelyCredits {
    pub count: i64,
    pub total_cents: Cents,
}

/// What one statement brought.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct StatementReport {
    pub bank: String,
    pub new_credits: i64,
    pub seen_before: i64,
    /// How many of the new credits are likely to be customers' payments.
    pub likely_matches: i64,
    pub payouts: i64,
    /// Credits that the bank has taken back.
    pub reversals: i64,
    pub notes: Vec<String>,
}

//! Refunds, corrections and moves: the records that take back some or all of a payment.

use jiff::Timestamp;
use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Cents;
use crate::id::{PaymentId, ReversalId};
use crate::json::{Day, Instant};

crate::words! {
    pub enum ReversalKind {
        /// Undoes something that was recorded by mistake.
        Correction,
        /// Money sent back through Pinch.
        Refund,
        /// Money that the business says it sent back another way.
        RefundElsewhere,
        /// Money that was meant for another customer's invoice.
        Move,
    }
}

impl ReversalKind {
    pub fn label(self) -> &'static str {
        match self {
            Self::Correction => "Reversal",
            Self::Refund => "Refund",
            Self::RefundElsewhere => "Refund made outside Pinch",
            Self::Move => "Moved to another invoice",
        }
    }
}

crate::words! {
    /// Only a refund through Pinch is ever anything but `Completed`.
    pub enum ReversalState { Held, Unknown, Accepted, Completed, Failed }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Reversal {
    /// The reversal's id, which is also the nonce that Pinch is sent.
    pub id: ReversalId,
    pub payment_id: PaymentId,
    pub kind: ReversalKind,
    #[serde(rename = "status")]
    pub state: ReversalState,
    pub amount_cents: Cents,
    pub reason: String,
    #[serde(rename = "date")]
    #[schemars(with = "Day")]
    pub made_on: Date,
    /// Whether what the money paid is owing again once it has gone back.
    pub reopens: bool,
    /// The credit that keeps those invoices closed meanwhile, or for good.
    pub credit_id: Option<PaymentId>,
    pub pinch_id: Option<String>,
    pub entry_key: Option<String>,
    pub failure: Option<String>,
    #[schemars(with = "Instant")]
    pub created_at: Timestamp,
}

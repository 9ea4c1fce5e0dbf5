//! Alerts: problems that only the owner can put right.

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::id::CustomerId;
use crate::json::Instant;

crate::words! {
    pub enum AlertKind {
        OutcomeUnknown,
        Dishonoured,
        /// A bounced debit is no longer wanted, and Pinch may try it again all the same.
        MayBeRetried,
        Overpaid,
        BankMatch,
        BankReversal,
        DebitCancelled,
        DebitLowered,
        TooLateToCancel,
        DiffersAtPinch,
        PinchUnreachable,
        AccountFlagged,
        IdentityLocked,
        HandedOver,
        MessageFailed,
        CustomerReplied,
        Restored,
        ClockWentBack,
        BackupFailed,
        /// An upgrade found money that was the customer's, and gave it back to them.
        MoneyFound,
        /// Something about the link to the accounts needs the owner.
        AccountingLink,
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Alert {
    pub id: String,
    pub kind: AlertKind,
    /// The id of the payment, plan or request that it is about. Each has one alert of a kind.
    pub subject: String,
    #[serde(rename = "payerId")]
    pub customer_id: Option<CustomerId>,
    #[serde(rename = "payerName")]
    pub customer_name: Option<String>,
    pub message: String,
    #[schemars(with = "Instant")]
    pub created_at: Timestamp,
}

//! Ledger entries, and the statement lines that show them. An entry is never changed or deleted.

use jiff::Timestamp;
use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Cents;
use crate::id::{CustomerId, InvoiceId, PaymentId};
use crate::json::{Day, Instant};

crate::words! {
    pub enum EntryKind {
        Invoiced,
        /// A correction. With a zero amount, it records a change of wording or dates, or an answer.
        Adjusted,
        Voided,
        Credited,
        WrittenOff,
        Received,
        /// A bounce, or the reversal of a mistake.
        Returned,
        Refunded,
        /// One side of a transfer: between customers, or from a bounced payment to the goodwill or invoice that carries
        /// its refund.
        Moved,
        Allocated,
        Unallocated,
    }
}

impl EntryKind {
    /// What an entry of this kind and amount adds to the customer's debt.
    pub fn effect(self, amount: Cents) -> Cents {
        match self {
            Self::Invoiced | Self::Adjusted | Self::Returned | Self::Refunded | Self::Moved => amount,
            Self::Voided | Self::Credited | Self::WrittenOff | Self::Received => -amount,
            Self::Allocated | Self::Unallocated => Cents::ZERO,
        }
    }

    /// The kind of entry that one of this kind and amount undoes, if any.
    pub fn undone(self, amount: Cents) -> Option<Self> {
        match self {
            Self::Voided => Some(Self::Invoiced),
            Self::Returned => Some(Self::Received),
            Self::Unallocated => Some(Self::Allocated),
            Self::Credited | Self::WrittenOff | Self::Refunded if amount < Cents::ZERO => Some(self),
            _ => None,
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Invoiced => "Invoiced",
            Self::Adjusted => "Adjusted",
            Self::Voided => "Voided",
            Self::Credited => "Credited",
            Self::WrittenOff => "Written off",
            Self::Received => "Received",
            Self::Returned => "Returned",
            Self::Refunded => "Refunded",
            Self::Moved => "Moved",
            Self::Allocated => "Allocated",
            Self::Unallocated => "Unallocated",
        }
    }
}

crate::words! {
    /// Where an entry came from. `Upgrade` is the opening entries of books that were kept before the ledger.
    pub enum Source { Owner, Agent, Import, Accounts, Bank, Pinch, Question, Upgrade }
}

/// One line of a customer's account. It names an invoice or a payment, or both if it allocates.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Entry {
    #[serde(rename = "entryId")]
    pub id: String,
    #[serde(rename = "payerId")]
    pub customer_id: CustomerId,
    pub kind: EntryKind,
    /// Negative for a lowering, for a move in the customer's favour, and for the undoing of an entry of the same kind.
    pub amount_cents: Cents,
    pub invoice_id: Option<InvoiceId>,
    pub payment_id: Option<PaymentId>,
    #[schemars(with = "Day")]
    pub date: Date,
    pub actor: String,
    pub source: Source,
    pub source_id: Option<String>,
    /// The id of the entry that this one undoes.
    pub undoes: Option<String>,
    pub note: Option<String>,
    #[schemars(with = "Instant")]
    pub created_at: Timestamp,
}

/// An entry as a customer's statement shows it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct StatementLine {
    #[serde(flatten)]
    pub entry: Entry,
    /// The invoice or payment that it is about, in words.
    pub description: String,
    /// What it adds to the debt.
    pub change_cents: Cents,
    /// What was owing after it. It is negative while they are in credit.
    pub balance_cents: Cents,
}

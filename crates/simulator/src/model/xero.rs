//! Xero's records. Amounts are cents.

use jiff::Timestamp;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

macro_rules! records {
    ($($(#[$meta:meta])* pub struct $name:ident { $($fields:tt)* })+) => {
        $(
            $(#[$meta])*
            #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
            #[serde(default, rename_all = "camelCase")]
            pub struct $name { pub id: String, $($fields)* }
        )+

        /// Any one record, as the state file has it.
        #[derive(Serialize, Deserialize)]
        #[serde(rename_all = "camelCase")]
        pub enum Record { $($name($name)),+ }
    };
}

records! {
    /// A contact or an account, with its fields as they were sent.
    pub struct Contact { pub fields: Map<String, Value>, pub updated: Timestamp }
    pub struct Account { pub fields: Map<String, Value>, pub updated: Timestamp }

    /// An invoice, a credit note, an overpayment or a prepayment, by its `kind`.
    pub struct Document {
        pub kind: String,
        pub number: String,
        pub reference: String,
        pub contact_id: String,
        pub date: Date,
        pub due_date: Option<Date>,
        /// Never `PAID`, which follows from the amounts.
        pub status: String,
        pub currency: String,
        pub amount_types: String,
        pub lines: Vec<Value>,
        pub total: i64,
        pub tax: i64,
        /// Those that have not been deleted.
        pub payment_ids: Vec<String>,
        pub allocations: Vec<Allocation>,
        pub notes: Vec<(Timestamp, String)>,
        pub updated: Timestamp,
    }

    pub struct Payment {
        pub document_id: String,
        pub account_id: String,
        pub date: Date,
        pub amount: i64,
        pub reference: String,
        pub is_deleted: bool,
        pub is_reconciled: bool,
        pub updated: Timestamp,
    }

    pub struct BankTransaction {
        pub kind: String,
        pub account_id: String,
        pub contact_id: Option<String>,
        pub date: Date,
        pub reference: String,
        pub lines: Vec<Value>,
        pub total: i64,
        pub tax: i64,
        /// The overpayment or prepayment that it made, or the transfer that it is a side of.
        pub part_of: Option<String>,
        pub updated: Timestamp,
    }

    pub struct BankTransfer {
        pub from_id: String,
        pub to_id: String,
        pub date: Date,
        pub amount: i64,
        pub reference: String,
        pub updated: Timestamp,
    }

    /// A refresh token, which is its id.
    pub struct Grant { pub client_id: String, pub scopes: String, pub expires_at: Timestamp }
}

/// Each of its two documents has a copy, which names the other.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Allocation {
    pub id: String,
    pub other_id: String,
    pub date: Date,
    pub amount: i64,
}

/// A random id in the form of Xero's.
pub fn new_guid() -> String {
    let (a, b, c, d, e): (u32, u16, u16, u16, u64) = rand::random();
    format!("{a:08x}-{b:04x}-4{:03x}-a{:03x}-{:012x}", c >> 4, d >> 4, e >> 16)
}

pub fn text<'a>(fields: &'a Map<String, Value>, name: &str) -> &'a str {
    fields.get(name).and_then(Value::as_str).unwrap_or_default()
}

impl Document {
    pub fn is_invoice(&self) -> bool {
        matches!(self.kind.as_str(), "ACCREC" | "ACCPAY")
    }

    /// The name of its list, such as `CreditNotes`.
    pub fn list(&self) -> &'static str {
        match self.kind.as_str() {
            _ if self.is_invoice() => "Invoices",
            kind if kind.ends_with("CREDIT") => "CreditNotes",
            kind if kind.ends_with("OVERPAYMENT") => "Overpayments",
            _ => "Prepayments",
        }
    }

    /// The name of one of its kind, such as `CreditNote`.
    pub fn noun(&self) -> &'static str {
        self.list().trim_end_matches('s')
    }

    pub fn is_sale(&self) -> bool {
        self.kind.starts_with("ACCREC") || self.kind.starts_with("RECEIVE")
    }

    pub fn allocated(&self) -> i64 {
        self.allocations.iter().map(|allocation| allocation.amount).sum()
    }
}

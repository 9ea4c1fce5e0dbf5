//! Contacts and documents, as the accounts last showed them.

use jiff::Timestamp;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use crate::Cents;
use crate::contact::State;

crate::words! {
    /// What can be read by its id. All but `Contact` are kinds of [`Document`].
    pub enum RecordKind { Contact, CreditNote, Overpayment, Prepayment, Invoice }
}

impl RecordKind {
    pub const DOCUMENTS: [Self; 4] = [Self::CreditNote, Self::Overpayment, Self::Prepayment, Self::Invoice];

    pub fn noun(self) -> String {
        self.as_str().replace('_', " ")
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Contact {
    pub id: String,
    pub name: String,
    /// Our id for the customer, on a contact that SettleMate added.
    pub code: Option<String>,
    pub email: Option<String>,
    pub phone: Option<String>,
    pub state: Option<State>,
    pub postcode: Option<String>,
    pub people: Vec<Person>,
    pub is_archived: bool,
    /// The contact that this one became part of.
    pub merged_into: Option<String>,
}

/// Someone else at a contact.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Person {
    pub name: String,
    pub email: Option<String>,
    /// Whether the accounts copy them on invoices.
    pub gets_invoices: bool,
}

/// A sales invoice, or a credit note, overpayment or prepayment of a customer's. A void one has a total of zero.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Document {
    pub id: String,
    pub kind: RecordKind,
    pub contact_id: String,
    pub number: String,
    /// Its reference or, if it has none, the text of its first line.
    pub reference: String,
    pub issued_on: Date,
    pub due_date: Date,
    pub total_cents: Cents,
    /// What is still due on an invoice, or still unallocated of a credit.
    pub open_cents: Cents,
    /// An invoice's payments, or a credit's refunds.
    pub payments: Vec<Settlement>,
    pub allocations: Vec<Allocation>,
    /// By the accounts' own clock.
    pub updated_at: Timestamp,
}

impl Document {
    pub fn is_invoice(&self) -> bool {
        self.kind == RecordKind::Invoice
    }

    pub fn is_void(&self) -> bool {
        !self.total_cents.is_positive()
    }

    /// The total of its payments or refunds.
    pub fn paid(&self) -> Cents {
        self.payments.iter().map(|payment| payment.amount).sum()
    }

    /// Whether this is the record with that id, or has it as a payment.
    pub fn has(&self, id: &str) -> bool {
        self.id == id || self.payments.iter().any(|payment| payment.id == id)
    }

    /// What it has allocated to, or from, another document.
    pub fn allocated_with(&self, other_id: &str) -> Cents {
        self.allocations.iter().filter(|it| it.document_id == other_id).map(|it| it.amount).sum()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settlement {
    pub id: String,
    pub date: Date,
    pub amount: Cents,
    pub reference: String,
}

/// Credit that has been put on an invoice. Each of the two documents lists it, and names the other.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Allocation {
    /// Only the credit's side has one.
    pub id: Option<String>,
    pub kind: RecordKind,
    pub document_id: String,
    pub amount: Cents,
}

//! Invoices: what each bills, what covers it, and how clients see it.

use jiff::Timestamp;
use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Claim, PaymentKind};
use crate::Cents;
use crate::calendar::days_between;
use crate::id::{CustomerId, InvoiceId};
use crate::input::Text;
use crate::json::Day;

crate::words! {
    /// Where an invoice came from. `Pinch` is a payment that bounced there before SettleMate knew of it, and `Refund`
    /// is money that was sent back from a payment which then bounced.
    pub enum InvoiceOrigin { Import, Owner, Agent, Pinch, Refund }
}

crate::words! {
    /// An invoice's status. A closed one is `WrittenOff` if any of it was, else `Paid` if any was, else `Credited`.
    pub enum InvoiceStatus { Open, InDoubt, Paid, Credited, WrittenOff, Void }
}

/// A debt that a customer owes. Its amounts are caches of the ledger. What covers it never adds up to more than is
/// billed, and the database refuses a change that would.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invoice {
    pub id: InvoiceId,
    pub number: String,
    pub customer_id: CustomerId,
    pub description: String,
    pub issued_on: Option<Date>,
    pub due_date: Date,
    pub amount_cents: Cents,
    /// Covered by money that has been received.
    pub paid_cents: Cents,
    /// Covered by credit notes and goodwill.
    pub credited_cents: Cents,
    pub written_off_cents: Cents,
    /// Reserved by debits that may yet be taken.
    pub pending_cents: Cents,
    /// In doubt: still in the balance, but not collectable until a question is answered or a refund has gone through.
    pub doubt_cents: Cents,
    pub is_void: bool,
    pub origin: InvoiceOrigin,
    /// Its total in the accounting system, once a file has listed it. Zero if it is void there.
    pub stated_total_cents: Option<Cents>,
    /// What the accounting system last showed as owing.
    pub stated_owing_cents: Option<Cents>,
    /// The date of the report that imported it, if no file has yet given its total. Its amount is then only what was
    /// left to pay on that day.
    pub net_as_at: Option<Date>,
    /// Another customer that the accounting system lists it under, until the owner has said what that means.
    pub stated_customer_id: Option<CustomerId>,
    /// Whose debt it was, before that customer was merged into this one.
    pub merged_from: Option<CustomerId>,
    pub created_at: Timestamp,
}

impl Invoice {
    /// The owner's invoice, with no description and nothing paid.
    pub fn new(
        id: InvoiceId,
        number: String,
        customer_id: &CustomerId,
        due_date: Date,
        amount: Cents,
        now: Timestamp,
    ) -> Self {
        Self {
            id,
            number,
            customer_id: customer_id.to_owned(),
            description: String::new(),
            issued_on: None,
            due_date,
            amount_cents: amount,
            paid_cents: Cents::ZERO,
            credited_cents: Cents::ZERO,
            written_off_cents: Cents::ZERO,
            pending_cents: Cents::ZERO,
            doubt_cents: Cents::ZERO,
            is_void: false,
            origin: InvoiceOrigin::Owner,
            stated_total_cents: None,
            stated_owing_cents: None,
            net_as_at: None,
            stated_customer_id: None,
            merged_from: None,
            created_at: now,
        }
    }

    /// What it bills: its amount, unless it is void.
    pub fn owed(&self) -> Cents {
        if self.is_void { Cents::ZERO } else { self.amount_cents }
    }

    /// What has been paid, credited or written off.
    pub fn settled(&self) -> Cents {
        self.paid_cents + self.credited_cents + self.written_off_cents
    }

    pub fn balance(&self) -> Cents {
        self.owed() - self.settled()
    }

    /// The part of the balance that no debit is collecting.
    pub(crate) fn unreserved(&self) -> Cents {
        self.balance() - self.pending_cents
    }

    /// What may be chased or debited: the balance, less what is reserved or in doubt.
    pub fn collectable(&self) -> Cents {
        self.unreserved() - self.doubt_cents
    }

    /// What the accounts last showed as paid or credited.
    pub fn stated_paid(&self) -> Cents {
        self.stated_total_cents.unwrap_or_default() - self.stated_owing_cents.unwrap_or_default()
    }

    /// The field that a payment's share counts towards: paid, credited, written off or pending. `None` if released.
    pub(crate) fn covered_by(&mut self, claim: Claim, kind: PaymentKind) -> Option<&mut Cents> {
        match (claim, kind) {
            (Claim::Released, _) => None,
            (Claim::Pending, _) => Some(&mut self.pending_cents),
            (Claim::Paid, PaymentKind::WriteOff) => Some(&mut self.written_off_cents),
            (Claim::Paid, PaymentKind::Credit | PaymentKind::Goodwill) => Some(&mut self.credited_cents),
            (Claim::Paid, _) => Some(&mut self.paid_cents),
        }
    }

    /// A copy of the invoice with nothing paid, credited, written off or reserved.
    pub(crate) fn uncovered(&self) -> Self {
        let none = Cents::ZERO;
        Self { paid_cents: none, credited_cents: none, written_off_cents: none, pending_cents: none, ..self.clone() }
    }

    pub fn status(&self) -> InvoiceStatus {
        match self {
            Self { is_void: true, .. } => InvoiceStatus::Void,
            _ if self.doubt_cents.is_positive() => InvoiceStatus::InDoubt,
            _ if self.balance().is_positive() => InvoiceStatus::Open,
            _ if self.written_off_cents.is_positive() => InvoiceStatus::WrittenOff,
            _ if self.paid_cents.is_positive() => InvoiceStatus::Paid,
            _ => InvoiceStatus::Credited,
        }
    }

    pub fn row(self, payer_name: String, today: Date) -> InvoiceRow {
        let is_past_due = self.due_date < today && self.balance().is_positive();
        InvoiceRow {
            status: self.status(),
            paid_cents: self.paid_cents,
            credited_cents: self.credited_cents,
            written_off_cents: self.written_off_cents,
            doubt_cents: self.doubt_cents,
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
    pub invoice_id: InvoiceId,
    pub number: String,
    pub payer_id: CustomerId,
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
    pub paid_cents: Cents,
    pub credited_cents: Cents,
    pub written_off_cents: Cents,
    /// What cannot be collected until a question is answered, or a refund has gone through.
    pub doubt_cents: Cents,
    pub status: InvoiceStatus,
    pub overdue: bool,
    pub void: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct InvoiceFilter {
    pub payer_id: Option<CustomerId>,
    pub overdue: Option<bool>,
    /// Only invoices with a balance, or only those without.
    pub open: Option<bool>,
    /// Only invoices with something that nothing is collecting yet, or only the rest.
    pub collectable: Option<bool>,
    #[schemars(with = "Option<Day>")]
    pub due_from: Option<Date>,
    #[schemars(with = "Option<Day>")]
    pub due_to: Option<Date>,
    /// Part of a number, a description or a customer's name.
    #[schemars(with = "Option<Text<200>>")]
    pub search: Option<String>,
}

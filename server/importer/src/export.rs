//! What a file is read into.

use jiff::civil::Date;
use settlemate_domain::Cents;
use settlemate_domain::contact::State;

use crate::DateOrder;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Export {
    /// The kind of file, in words for the owner.
    pub layout: &'static str,
    pub date_order: DateOrder,
    pub customers: Vec<Customer>,
    pub invoices: Vec<Invoice>,
    pub credits: Vec<Credit>,
    pub skipped: Vec<Skipped>,
    /// What was assumed or left out. The owner must be shown these.
    pub notes: Vec<String>,
}

/// One for each `contact::name_key` that has an invoice or a credit.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Customer {
    pub name: String,
    pub email: Option<String>,
    pub phone: Option<String>,
    pub state: Option<State>,
    pub postcode: Option<String>,
}

/// One for each number, in any case. Paid, voided and deleted invoices are here too, owing nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invoice {
    pub line: u64,
    /// An index into [`Export::customers`].
    pub customer: usize,
    pub number: String,
    pub description: String,
    pub issued: Option<Date>,
    pub due: Date,
    /// More than zero, and at most `Cents::MAX`.
    pub total: Cents,
    /// From zero to the total.
    pub owing: Cents,
}

/// A credit note, an overpayment, a prepayment or a negative row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Credit {
    pub line: u64,
    /// An index into [`Export::customers`].
    pub customer: usize,
    /// Where the file gives none, one made of the customer, date and amount, which the next export will share.
    pub number: String,
    /// What is still unapplied: zero or more.
    pub remaining: Cents,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Skipped {
    pub line: u64,
    pub number: String,
    pub reason: String,
    /// The file says that this number owes nothing, but lacks the total or the due date that an [`Invoice`] needs.
    /// An invoice imported earlier under this number must be closed.
    pub owes_nothing: bool,
}

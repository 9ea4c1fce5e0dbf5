//! The result of reading an accounting export or a bank statement.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use settlemate_domain::Cents;
use settlemate_domain::contact::State;

use crate::DateOrder;

/// Everything that was read from one accounting export.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Export {
    /// The kind of file, in words for the owner.
    pub layout: String,
    pub contents: Contents,
    /// The day that a report says it is for.
    pub as_at: Option<Date>,
    /// The file's own total, which its rows were found to add up to.
    pub stated_total: Option<Cents>,
    pub date_order: DateOrder,
    pub customers: Vec<Customer>,
    pub invoices: Vec<Invoice>,
    pub credits: Vec<Credit>,
    pub skipped: Vec<Skipped>,
    /// What was assumed or left out. The owner must be shown these.
    pub notes: Vec<String>,
}

/// How much of the books a file covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Contents {
    /// Some invoices, which say nothing of any others.
    Invoices,
    /// Everything that is unpaid, unless the report was filtered. One that does not end with a total may be cut short.
    OpenItems { has_end: bool },
    /// Customers' details alone.
    Contacts,
}

/// A customer that the file names: one for each `contact::name_key` and e-mail address. Rows with no address whose name
/// several customers share make one more customer, with no address.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Customer {
    pub name: String,
    pub email: Option<String>,
    pub phone: Option<String>,
    pub state: Option<State>,
    pub postcode: Option<String>,
}

/// An invoice: one for each number, ignoring case, or for each number and customer where numbers may repeat.
/// Paid, voided and deleted invoices are here too, owing nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Invoice {
    pub line: u64,
    /// An index into [`Export::customers`].
    pub customer: usize,
    pub number: String,
    pub description: String,
    pub issued: Option<Date>,
    pub due: Date,
    /// It comes from the days that the owner gave, and not from the file.
    pub due_is_assumed: bool,
    /// More than zero, and at most `Cents::MAX`.
    pub total: Cents,
    /// The file gives the original total. Otherwise `total` is a stand-in, made from the amount due.
    pub total_is_stated: bool,
    /// From zero to the total.
    pub owing: Cents,
    /// Voided, deleted or cancelled, as opposed to paid or written off. It owes nothing.
    pub is_void: bool,
}

/// A credit note, an overpayment, a prepayment or a negative row.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Credit {
    pub line: u64,
    /// An index into [`Export::customers`].
    pub customer: usize,
    /// Where the file gives none, one made of the customer, date and amount, which the next export will share.
    pub number: String,
    /// What is still unapplied: zero or more.
    pub remaining: Cents,
    /// Money that the customer sent, and not a credit note or an unexplained negative row.
    pub is_payment: bool,
}

/// A row that became neither an invoice nor a credit.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Skipped {
    pub line: u64,
    pub customer: String,
    pub number: String,
    pub reason: String,
    pub why: SkipReason,
}

/// Why a row was skipped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SkipReason {
    /// The file says that this number owes nothing, but lacks the total or the due date that an [`Invoice`] needs.
    /// An invoice imported earlier under this number must be closed.
    OwesNothing,
    /// The same, for a row that is voided, deleted or cancelled.
    Void,
    OtherCurrency,
    NotADebt,
}

/// Everything that was read from one bank statement.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Statement {
    /// The bank, where the layout is its own. Otherwise `OFX`, `QIF` or `Bank`.
    pub bank: &'static str,
    /// In the file's order. Two equal rows are two transactions.
    pub rows: Vec<StatementRow>,
    /// What was assumed or left out. The owner must be shown these.
    pub notes: Vec<String>,
}

/// One transaction.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StatementRow {
    pub line: u64,
    pub date: Date,
    /// Negative for money out.
    pub amount: Cents,
    /// With bank and card numbers masked.
    pub description: String,
    pub balance: Option<Cents>,
    /// The last three digits of the business's own account.
    pub account: Option<String>,
    /// The bank's own id for it.
    pub id: Option<String>,
    /// It may come again, with another date and text.
    pub is_pending: bool,
}

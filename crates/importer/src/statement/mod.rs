//! Reads a bank statement into transactions. Money in is taken for a customer's payment, so a debit must never read as
//! a credit.

mod masking;
mod ofx;
mod parts;
mod qif;
mod shape;
mod table;
mod transactions;

use jiff::civil::Date;
use settlemate_domain::Cents;

pub use self::parts::{Part, StatementColumns};
use self::shape::Shape;
use crate::ImportError;
use crate::file::File;

/// Years of a small business's banking.
const MAX_TRANSACTIONS: usize = 200_000;
const EXPORT_ADVICE: &str = "In your internet banking, export the account's transactions as CSV, OFX or QIF.";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Statement {
    /// The bank, where the layout is its own. Otherwise `OFX`, `QIF` or `Bank`.
    pub bank: &'static str,
    /// In the file's order. Two equal rows are two transactions.
    pub rows: Vec<StatementRow>,
    /// What was assumed or left out. The owner must be shown these.
    pub notes: Vec<String>,
}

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

/// Reads a whole statement, or none of it. `remembered` is what the owner has said of earlier files' columns.
pub fn read_statement(bytes: &[u8], remembered: &[StatementColumns]) -> Result<Statement, ImportError> {
    let file = File::open_expecting(bytes, EXPORT_ADVICE)?;
    let sheet = file.only_sheet(|sheet| Shape::find(&sheet.text, remembered).is_ok())?;
    let listing = match &*sheet.text {
        text if ofx::is_ofx(text) => ofx::read(text)?,
        text if qif::is_qif(text) => qif::read(text)?,
        text => table::read(text, Shape::find(text, remembered)?)?,
    };
    listing.into_statement(sheet.name.is_some())
}

/// Whether text could only be a statement.
pub(crate) fn is_statement(text: &str) -> bool {
    ofx::is_ofx(text) || qif::is_qif(text) || Shape::find(text, &[]).is_ok_and(|shape| shape.is_only_a_banks())
}

fn not_a_statement() -> ImportError {
    ImportError::WrongKind(format!("This is not a statement. {EXPORT_ADVICE}"))
}

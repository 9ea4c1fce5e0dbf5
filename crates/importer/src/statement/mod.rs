//! Reads a bank statement into transactions. Money in is taken for a customer's payment, so a debit must never read as
//! a credit.

mod column_names;
mod layout;
mod masking;
mod ofx;
mod qif;
mod table;
mod transactions;

use self::layout::{EXPORT_ADVICE, TableLayout};
use crate::{ImportError, Statement, StatementColumns, sheets};

/// Reads a whole statement, or none of it. `remembered` is what the owner has said of earlier files' columns.
pub fn read_statement(bytes: &[u8], remembered: &[StatementColumns]) -> Result<Statement, ImportError> {
    let sheets = sheets::open(bytes, EXPORT_ADVICE)?;
    let sheet = sheets::pick(&sheets, None, |sheet| TableLayout::find(&sheet.text, remembered).is_ok())?;
    let statement = match &*sheet.text {
        text if ofx::is_ofx(text) => ofx::read(text)?,
        text if qif::is_qif(text) => qif::read(text)?,
        text => table::read(text, TableLayout::find(text, remembered)?)?,
    };
    statement.into_statement(sheet.name.is_some())
}

/// Whether text could only be a statement.
pub(crate) fn is_statement(text: &str) -> bool {
    ofx::is_ofx(text)
        || qif::is_qif(text)
        || TableLayout::find(text, &[]).is_ok_and(|layout| layout.is_surely_a_statement())
}

//! Reads an accounting export into customers, invoices and credits. Nothing here does I/O or knows today's date.
//!
//! What is read here gets debited, so whatever could mean two things is refused with a message that says why.

mod amount;
mod assemble;
mod columns;
mod conventions;
mod customers;
mod date;
mod entry;
mod error;
mod export;
mod header;
mod layout;
mod notes;
mod options;
mod statement;
mod survey;
mod table;
mod text;
mod vocabulary;

pub use error::{ImportError, Problem};
pub use export::{Credit, Customer, Export, Invoice, Skipped};
pub use options::{DateOrder, Field, OptionError, Options};
pub use statement::{Statement, StatementRow, read_statement};

use assemble::Assembler;
use columns::Columns;
use header::Header;
use notes::Notes;
use survey::Survey;

pub const MAX_FILE_BYTES: usize = 128 << 20;
pub const MAX_ROWS: u64 = 1_000_000;
pub const MAX_ROW_BYTES: usize = 256 << 10;
/// The most that a spreadsheet's cell holds.
pub const MAX_CELL_CHARS: usize = 32_767;
pub const MAX_NAME_CHARS: usize = 200;
pub const MAX_NUMBER_CHARS: usize = 255;
/// Longer descriptions are cut.
pub const MAX_DESCRIPTION_CHARS: usize = 500;

/// Reads a whole file, or none of it.
pub fn read(bytes: &[u8], options: &Options) -> Result<Export, ImportError> {
    let text = text::decode(bytes)?;
    if statement::is_statement(&text) {
        let advice = "This is a bank statement. Here, import the invoices from your accounting system.";
        return Err(ImportError::WrongKind(advice.to_owned()));
    }
    let header = Header::find(&text, options)?;
    let mut notes = Notes::default();
    let columns = Columns::bind(&header, options, &mut notes)?;
    let survey = Survey::take(header.rows_below(&text), &columns, options, &mut notes)?;

    let mut assembler = Assembler::new(&columns, &survey, notes);
    let mut rows = header.rows_below(&text);
    while let Some(row) = rows.next_row()? {
        assembler.add(&row);
    }
    assembler.finish()
}

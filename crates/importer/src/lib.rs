//! Reads an accounting export into customers, invoices and credits. Nothing here does I/O or knows today's date.
//!
//! What is read here gets debited, so whatever could mean two things is refused with a message that says why.

mod amount;
mod assemble;
mod columns;
mod conventions;
mod customers;
mod date;
mod documents;
mod entry;
mod error;
mod export;
mod file;
mod header;
mod jobs;
mod layout;
mod line_totals;
mod myob_quotes;
mod notes;
mod options;
mod report;
mod sales;
mod statement;
mod survey;
mod terms;
mod text;
mod vocabulary;
mod workbook;

pub use error::{ImportError, Problem};
pub use export::{Contents, Credit, Customer, Export, Invoice, Skipped, Why};
pub use file::File;
pub use options::{Choices, DateOrder, Field, OptionError, Options, Outline, StatusMeaning};
use settlemate_tables::Limits;
pub use statement::{Part, Statement, StatementColumns, StatementRow, read_statement};
pub use terms::MAX_TERMS_DAYS;

pub const MAX_FILE_BYTES: usize = 128 << 20;
pub const MAX_ROWS: u64 = 1_000_000;
pub const MAX_UNPACKED_BYTES: u64 = 512 << 20;
pub const MAX_SHEETS: usize = 100;
pub const MAX_COLUMNS: u32 = 1_000;
pub const MAX_ROW_BYTES: usize = 256 << 10;
/// The most that a spreadsheet's cell holds.
pub const MAX_CELL_CHARS: usize = 32_767;
pub const MAX_NAME_CHARS: usize = 200;
pub const MAX_NUMBER_CHARS: usize = 255;
/// Longer descriptions are cut.
pub const MAX_DESCRIPTION_CHARS: usize = 500;

/// More unfamiliar words than this are not statuses at all.
pub const MAX_UNKNOWN_STATUSES: usize = 12;

const LIMITS: Limits = Limits { rows: MAX_ROWS, row_bytes: MAX_ROW_BYTES, cell_chars: MAX_CELL_CHARS };

/// Reads a whole file, or none of it.
pub fn read(bytes: &[u8], options: &Options) -> Result<Export, ImportError> {
    File::open(bytes)?.read(options)
}

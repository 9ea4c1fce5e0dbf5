//! Reads an accounting export into customers, invoices and credits, and a bank statement into transactions. Nothing
//! here does I/O or knows today's date.
//!
//! What is read here gets debited, so whatever could mean two things is refused with a message that says why.
//!
//! A file's bytes become text in `sheets`. `columns` decides what each column holds, `cells` parses the values, and
//! `invoices` or `statement` reads the rows.

mod cells;
mod columns;
mod error;
mod export;
mod file;
mod invoices;
mod limits;
mod notes;
mod options;
mod sheets;
mod statement;
mod text;

pub use error::{ImportError, Problem};
pub use export::{Contents, Credit, Customer, Export, Invoice, SkipReason, Skipped, Statement, StatementRow};
pub use file::{File, read};
pub use limits::{MAX_CELL_CHARS, MAX_COLUMNS, MAX_FILE_BYTES, MAX_ROW_BYTES, MAX_TERMS_DAYS, MAX_UNKNOWN_STATUSES};
pub use options::{Choices, DateOrder, Field, OptionError, Options, Outline, Part, StatementColumns, StatusMeaning};
pub use statement::read_statement;

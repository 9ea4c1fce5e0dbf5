//! The one reader of tables: a file's encoding, its separator, and its rows with their line numbers. The importer and
//! the reconciler each decide what the rows mean.

mod bytes;
mod cell;
mod rows;

pub use bytes::{NotText, encoding};
pub use cell::clean;
pub use rows::{Fault, Limits, Position, Row, RowError, Rows, SEPARATORS, search_top};

//! Reads CSV and its relatives: detects a file's encoding and separator, and splits it into rows with line numbers.
//! The importer and the reconciler each decide what the rows mean.

mod bytes;
mod cell;
mod rows;

pub use bytes::{BinaryFormat, detect_encoding};
pub use cell::clean;
pub use rows::{Limits, Position, Row, RowError, RowFault, Rows, SEPARATORS, visit_top_rows};

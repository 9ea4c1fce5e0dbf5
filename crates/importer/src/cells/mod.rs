//! Parses the value in one cell: an amount, a date, payment terms or a keyword.

pub mod amount;
pub mod date;
pub mod formats;
pub mod keywords;
pub mod terms;

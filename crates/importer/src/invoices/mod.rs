//! Reads the rows of an accounting export into customers, invoices and credits, in two passes: `scan`, then `builder`.
//! `list`, `report` and `myob_sales` each read one kind of file.

mod builder;
mod customers;
mod document;
mod documents;
mod jobs;
mod list;
mod myob_sales;
mod report;
mod role;
mod row;
mod scan;

pub use builder::read;

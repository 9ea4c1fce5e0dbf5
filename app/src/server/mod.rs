//! The half of the dashboard that only the server has.

mod activity;
mod caller;
mod commands;
mod cookies;
mod document;
pub mod portal;
mod reconciling;

pub use activity::{Narrator, audit_filters};
pub use caller::{Caller, Site};
pub(crate) use caller::{anyone, signed_in};
pub(crate) use commands::submit;
pub use commands::{File, Performed, form_arguments, perform};
pub use cookies::Jar;
pub use document::document;
pub(crate) use reconciling::files_report;
pub use reconciling::{billing_files, reconciliation_filter};

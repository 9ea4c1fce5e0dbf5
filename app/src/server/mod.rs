//! The half of the dashboard that only the server has.

mod activity;
mod caller;
mod commands;
mod cookies;
mod document;
mod paging;
pub mod portal;
mod reconciling;

pub use activity::{Narrator, audit_filters};
pub use caller::{Caller, Site};
pub(crate) use caller::{anyone, signed_in};
pub use commands::{File, Performed, billing_files, form_json, perform, read_form};
pub(crate) use commands::{form_key, submit};
pub use cookies::Jar;
pub use document::document;
pub(crate) use paging::Paging;
pub(crate) use reconciling::files_report;
pub use reconciling::reconciliation_filter;

pub use crate::pages::books::invoice_filters;

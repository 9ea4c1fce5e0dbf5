//! The audit log: appending to it, and reading it back. `audit_chain` has its hashes.

mod appending;
mod pages;
mod totals;

pub use appending::NewAuditEntry;
pub(crate) use pages::SELECT_ENTRIES;

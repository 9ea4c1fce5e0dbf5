//! The books: customers, invoices, payments that came another way, imports, bank statements, reports and the audit log.

use std::sync::Arc;
use std::time::Instant;

use settlemate_store::Store;
use tokio::sync::Mutex;

use self::upload::Upload;
use crate::background::{OneAtATime, Tasks};
use crate::collecting::Collecting;

pub mod ageing;
pub mod audit;
mod backups;
pub mod bank;
pub mod cashbook;
mod contract;
pub mod create_payer;
pub mod customers;
pub mod export;
pub mod finding;
pub mod import;
pub mod invoices;
mod lookups;
pub mod moving;
pub mod payments;
pub mod questions;
pub mod reconciling;
pub mod reports;
pub mod settings;
pub mod statement;
mod upload;
pub mod vitals;

/// The handle for the business's own records and reports.
#[derive(Clone)]
pub struct Books {
    store: Store,
    /// Used to confirm with Pinch any debit that a change to the books has stopped.
    collecting: Collecting,
    tasks: Tasks,
    /// The export that is waiting for its columns to be chosen.
    upload: Upload,
    /// The bank statement that is waiting for its columns to be chosen.
    statement: Upload,
    /// Allows one run of the reconciler at a time, since it takes every core and its report much memory.
    reconciling: OneAtATime,
    chain_check: Arc<Mutex<Option<CheckedChain>>>,
}

/// How much of the audit log has been verified.
struct CheckedChain {
    entries: i64,
    head: String,
    fully_checked_at: Instant,
}

impl Books {
    pub(crate) fn new(store: Store, collecting: Collecting, tasks: Tasks) -> Self {
        let (upload, statement, reconciling, chain_check) = Default::default();
        Self { store, collecting, tasks, upload, statement, reconciling, chain_check }
    }
}

//! All of SettleMate's SQL, each query written once for SQLite and PostgreSQL.
//!
//! Reads are methods of [`Db`]. Changes are methods of [`Tx`], which only [`Store::write`] hands out.

mod accounts;
mod alerts;
mod allocations;
mod approvals;
mod attempts;
mod audit;
mod audit_pages;
mod bank;
mod business;
mod calls;
mod cashbook;
mod chain;
mod chase;
mod connect;
mod contract;
mod creations;
mod customers;
mod db;
mod direct;
mod events;
mod fuse;
mod grants;
pub mod imports;
mod invoices;
mod jobs;
mod ledger;
mod paging;
mod payments;
mod payouts;
mod plans;
mod promises;
mod reconciled;
mod record;
mod requests;
mod reversals;
mod rewinding;
mod shared_pinch;
mod sql;
mod statements;
mod store;
mod totals;
mod tx;
mod uploads;
mod users;
mod writer;

pub use accounts::AccountFront;
pub use audit::NewEntry;
pub use bank::{Matchable, Unidentified};
pub use business::Head;
pub use cashbook::{PaidOutItem, PaymentEntry, PayoutDifference};
pub use chase::Checkout;
pub use connect::{Location, Unusable};
pub use creations::Creation;
pub use db::Db;
pub use events::StoredEvent;
pub use fuse::{CommitPoint, Fuse};
pub use grants::StoredGrant;
pub use jobs::{Job, JobKind, Queue};
pub use ledger::AgedShare;
pub use payouts::NewPayoutItem;
pub use reconciled::Evidence;
pub use record::{from_json, to_json};
pub use requests::{Request, Step};
use settlemate_domain::{Error, ErrorCode, Refusal};
pub use statements::{AskedColumns, BankRow};
pub use store::{Clock, Store};
pub use totals::SettledTotal;
pub use tx::Tx;
pub use uploads::text_parts;

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error(transparent)]
    Database(#[from] sqlx::Error),
    #[error(transparent)]
    Sqlite(#[from] rusqlite::Error),
    #[error("the database could not be brought up to date: {0}")]
    Migration(#[from] sqlx::migrate::MigrateError),
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error(transparent)]
    Unusable(Box<Unusable>),
    #[error("the database holds a value that cannot be read: {0}")]
    Corrupt(String),
    #[error("a row that another refers to is missing")]
    Missing,
    #[error("the cursor is not one that this list gave")]
    BadCursor,
    #[error("the change could not be committed: {0}")]
    NotCommitted(String),
    #[error("the database did not answer in time")]
    Silent,
    #[error("too many changes are waiting to be written")]
    Busy,
    #[error("DATABASE_URL must start with sqlite: or postgres:")]
    UnknownDatabase,
}

pub type Result<T> = std::result::Result<T, StoreError>;

/// A client learns that something failed; only the log learns what.
impl From<StoreError> for Refusal {
    fn from(error: StoreError) -> Self {
        Self::Failed(match error {
            StoreError::BadCursor => Error::invalid_field("cursor", "is not one that this list gave"),
            StoreError::Busy => Error::new(ErrorCode::RateLimited, "SettleMate is busy. Nothing was done; try again."),
            StoreError::NotCommitted(_) => {
                let message = "SettleMate cannot write to its records, and starts nothing that it cannot audit. Its disk \
                               may be full, or its database down. It does not know whether this was done, and it is \
                               safe to send exactly the same request again.";
                tracing::error!(%error, "the database failed");
                Error::new(ErrorCode::InternalError, message)
            }
            _ => {
                tracing::error!(%error, "the database failed");
                let message = "SettleMate could not reach its records, so it does not know whether this was done. \
                               It is safe to send exactly the same request again.";
                Error::new(ErrorCode::InternalError, message)
            }
        })
    }
}

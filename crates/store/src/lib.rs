//! All of SettleMate's SQL, each query written once for SQLite and PostgreSQL.
//!
//! Reads are methods of [`Db`], and changes are methods of [`Tx`], which only [`Store::write`] hands out. Each subject
//! has a module that adds its own. They stand on `db`, which hides the two drivers.
//!
//! `customers`, `invoices`, `payments`, `allocations` and `entries` are views, which leave out an unfinished import.
//! Read those, and write to the tables behind them, such as `all_invoices`.

pub mod accounting;
mod accounts;
mod alerts;
mod allocations;
mod allowances;
mod approvals;
mod attempts;
mod audit;
mod audit_chain;
mod backup;
mod bank;
mod business;
mod calls;
mod cashbook;
mod chase;
mod clock;
mod connections;
mod contract;
mod crash_hook;
mod creations;
mod customers;
mod database;
mod db;
pub mod directory;
mod error;
mod events;
mod files;
mod grants;
pub mod imports;
mod invoices;
mod jobs;
mod lanes;
mod ledger;
mod location;
mod members;
mod payments;
mod payouts;
mod plans;
mod promises;
mod reconciled;
mod requests;
mod reversals;
mod rewinding;
mod schema;
mod shared_pinch;
mod snapshot;
mod statements;
mod store;
mod totals;
mod tx;
mod uploads;
mod writer;

pub use accounts::DebitContext;
pub use audit::NewAuditEntry;
pub use backup::Contents;
pub use bank::{MatchCandidate, Unidentified};
pub use cashbook::{PaidOutItem, PaymentEntry, PayoutDifference};
pub use chase::Checkout;
pub use clock::Clock;
pub use crash_hook::{CommitPoint, CrashHook};
pub use creations::IdempotencyRecord;
pub use database::Database;
pub use db::{Db, from_json, to_json};
pub use error::{Result, StoreError, Unusable};
pub use events::StoredEvent;
pub use files::make_folder;
pub use grants::StoredGrant;
pub use jobs::{Job, JobKind, Queue};
pub use ledger::AgedBalance;
pub use location::Location;
pub use payouts::NewPayoutItem;
pub use reconciled::Evidence;
pub use requests::{Request, Step};
pub use snapshot::BusinessSnapshot;
pub use statements::{AskedColumns, BankRow};
pub use store::Store;
pub use totals::SettledTotal;
pub use tx::Tx;
pub use uploads::text_parts;

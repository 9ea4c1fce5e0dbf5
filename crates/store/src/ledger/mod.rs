//! The ledger's rows: loading accounts for an event, saving what it comes to, and reading the entries back.

mod ageing;
mod entries;
mod loading;
mod merging;
mod questions;
mod saving;
mod totals;

pub use ageing::AgedBalance;

//! Seeded properties of the pure rules.

#![allow(clippy::indexing_slicing, clippy::string_slice, clippy::unwrap_used)]

mod chase;
mod contact;
mod ledger;
mod linked;
mod money;

//! Seeded properties of the pure rules.

#![allow(clippy::indexing_slicing, clippy::unwrap_used)]

mod chase;
mod contact;
mod money;

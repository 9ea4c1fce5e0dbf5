//! The reconciler through its files and its report.

#![allow(clippy::expect_used, clippy::indexing_slicing, clippy::panic, clippy::unwrap_used)]

mod bad_input;
mod formats;
mod in_memory;
mod parsers;
mod periods;
mod properties;
mod reference;
mod rules;
mod support;

//! Finds a table's header, and decides which column holds each field.

pub mod header;
pub mod layout;
pub mod mapping;
pub mod matching;

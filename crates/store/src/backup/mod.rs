//! Backing the books up, restoring them, and moving them from SQLite to PostgreSQL.

mod contents;
mod copy;
mod draft;
mod moving;
mod restoring;
mod taking;

pub use contents::Contents;

//! The schema's versions: which one a database has, whether it may be served, and how it is brought up to date.

mod dialect;
mod migrations;
mod stamp;

pub(crate) use migrations::{BOOKS, DIRECTORY, Schema};
pub(crate) use stamp::{Stamp, checksum};

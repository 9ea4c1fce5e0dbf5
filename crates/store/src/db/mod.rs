//! The seam between the queries and the two drivers: rusqlite for SQLite, and sqlx for PostgreSQL.
//!
//! A query is a [`Sql`], which a [`Db`] runs and reads into a [`FromRow`].

mod column;
mod connection;
mod paging;
mod pool;
mod postgres;
mod record;
mod row;
mod sql;
mod sqlite;

pub(crate) use column::{column_type, word_columns};
pub use connection::Db;
pub(crate) use paging::{Order, cursor_position, into_page};
pub(crate) use pool::{LOCK_WAIT, PAGE_BYTES, Pool, Purpose};
pub(crate) use postgres::Scope;
pub(crate) use record::{FromRow, Record, from_row, record, row_struct};
pub(crate) use row::{Column, Row};
pub use row::{from_json, to_json};
pub(crate) use sql::{Columns, LIST_CHUNK, Sql, ToValue, Value, columns, containing, sql, storable, values};

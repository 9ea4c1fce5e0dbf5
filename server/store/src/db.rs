//! One connection, to either database.

use sqlx::pool::PoolConnection;
use sqlx::{AssertSqlSafe, Postgres, Sqlite};

use crate::record::{Column, FromRow, Row};
use crate::sql::{Sql, Value};
use crate::{Result, StoreError};

pub(crate) enum Connection {
    Sqlite(PoolConnection<Sqlite>),
    Postgres(PoolConnection<Postgres>),
}

pub struct Db {
    pub(crate) connection: Connection,
}

/// Binds `$sql` for the connection's database, and runs it with sqlx's `$method`.
macro_rules! run {
    ($connection:expr, $sql:expr, $method:ident) => {{
        let query = sqlx::query(AssertSqlSafe($sql.text));
        let bound = $sql.values.into_iter().fold(query, |query, value| match value {
            Value::Int(number) => query.bind(number),
            Value::Text(text) => query.bind(text),
            Value::Bool(flag) => query.bind(flag),
        });
        bound.$method(&mut **$connection).await?
    }};
}

impl Db {
    pub(crate) fn is_sqlite(&self) -> bool {
        matches!(self.connection, Connection::Sqlite(_))
    }

    pub(crate) async fn rows(&mut self, sql: Sql) -> Result<Vec<Row>> {
        Ok(match &mut self.connection {
            Connection::Sqlite(sqlite) => run!(sqlite, sql, fetch_all).into_iter().map(Row::Sqlite).collect(),
            Connection::Postgres(postgres) => run!(postgres, sql, fetch_all).into_iter().map(Row::Postgres).collect(),
        })
    }

    pub(crate) async fn all<T: FromRow>(&mut self, sql: Sql) -> Result<Vec<T>> {
        self.rows(sql).await?.iter().map(T::from_row).collect()
    }

    pub(crate) async fn optional<T: FromRow>(&mut self, sql: Sql) -> Result<Option<T>> {
        self.rows(sql).await?.first().map(T::from_row).transpose()
    }

    pub(crate) async fn one<T: FromRow>(&mut self, sql: Sql) -> Result<T> {
        self.optional(sql).await?.ok_or(StoreError::Missing)
    }

    /// The column named `value`, from every row.
    pub(crate) async fn values<T: Column>(&mut self, sql: Sql) -> Result<Vec<T>> {
        self.rows(sql).await?.iter().map(|row| row.get("value")).collect()
    }

    pub(crate) async fn value<T: Column>(&mut self, sql: Sql) -> Result<T> {
        self.values(sql).await?.pop().ok_or(StoreError::Missing)
    }

    /// Returns how many rows changed.
    pub(crate) async fn run(&mut self, sql: Sql) -> Result<u64> {
        Ok(match &mut self.connection {
            Connection::Sqlite(sqlite) => run!(sqlite, sql, execute).rows_affected(),
            Connection::Postgres(postgres) => run!(postgres, sql, execute).rows_affected(),
        })
    }

    /// Closes the connection instead of returning it to its pool, which also ends any transaction on it.
    pub(crate) async fn discard(self) {
        let closed = match self.connection {
            Connection::Sqlite(sqlite) => sqlite.close().await,
            Connection::Postgres(postgres) => postgres.close().await,
        };
        if let Err(error) = closed {
            tracing::debug!(%error, "a database connection did not close cleanly");
        }
    }
}

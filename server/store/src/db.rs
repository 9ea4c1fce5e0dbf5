//! One connection, to either database.

use std::sync::Arc;

use futures::TryStreamExt;
use sqlx::pool::PoolConnection;
use sqlx::{AssertSqlSafe, Either, Executor, Postgres, Sqlite};

use crate::connect::Pool;
use crate::direct::{Direct, DirectPool};
use crate::record::{Column, FromRow, Row};
use crate::sql::{Sql, Value};
use crate::{Result, StoreError};

pub(crate) enum Connection {
    Sqlite(PoolConnection<Sqlite>),
    Postgres(PoolConnection<Postgres>),
}

enum Driver {
    Pooled(Connection),
    Direct(Direct),
}

pub struct Db(Driver);

/// Where connections come from.
#[derive(Clone)]
pub(crate) enum Source {
    Pooled(Pool),
    Direct(Arc<DirectPool>),
}

impl Source {
    pub async fn acquire(&self) -> Result<Db> {
        match self {
            Self::Pooled(pool) => Box::pin(pool.acquire()).await,
            Self::Direct(pool) => Ok(Db(Driver::Direct(pool.acquire()?))),
        }
    }

    pub async fn close(&self) {
        match self {
            Self::Pooled(pool) => pool.close().await,
            Self::Direct(pool) => pool.close(),
        }
    }
}

/// What one statement gave.
#[derive(Default)]
pub(crate) struct Answer {
    pub rows: Vec<Row>,
    /// Only for a statement that changes rows.
    pub changed: u64,
}

macro_rules! answer {
    ($connection:expr, $row:path, $sql:expr) => {{
        let query = $sql.values.into_iter().fold(sqlx::query(AssertSqlSafe($sql.text)), |query, value| match value {
            Value::Int(number) => query.bind(number),
            Value::Text(text) => query.bind(text),
            Value::Bool(flag) => query.bind(flag),
        });
        let (mut results, mut answer) = ($connection.fetch_many(query), Answer::default());
        while let Some(result) = results.try_next().await? {
            match result {
                Either::Left(done) => answer.changed = done.rows_affected(),
                Either::Right(row) => answer.rows.push($row(row)),
            }
        }
        Ok(answer)
    }};
}

impl Connection {
    async fn answer(&mut self, sql: Sql) -> Result<Answer> {
        match self {
            Self::Sqlite(sqlite) => answer!(sqlite, Row::Sqlite, sql),
            Self::Postgres(postgres) => answer!(postgres, Row::Postgres, sql),
        }
    }
}

impl Db {
    pub(crate) fn new(connection: Connection) -> Self {
        Self(Driver::Pooled(connection))
    }

    pub(crate) fn is_sqlite(&self) -> bool {
        !matches!(self.0, Driver::Pooled(Connection::Postgres(_)))
    }

    async fn answer(&mut self, sql: Sql) -> Result<Answer> {
        match &mut self.0 {
            // Boxed, or every caller's future would carry room for it.
            Driver::Pooled(connection) => Box::pin(connection.answer(sql)).await,
            Driver::Direct(direct) => direct.run(&sql),
        }
    }

    pub(crate) async fn rows(&mut self, sql: Sql) -> Result<Vec<Row>> {
        Ok(self.answer(sql).await?.rows)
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
        Ok(self.answer(sql).await?.changed)
    }

    /// Closes the connection instead of returning it to its pool, which also ends any transaction on it.
    pub(crate) async fn discard(self) {
        match self.0 {
            Driver::Direct(direct) => direct.discard(),
            Driver::Pooled(connection) => {
                if let Err(error) = connection.close().await {
                    tracing::debug!(%error, "a database connection did not close cleanly");
                }
            }
        }
    }
}

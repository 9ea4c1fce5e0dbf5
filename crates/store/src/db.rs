//! One connection, to either database.

use std::sync::Arc;
use std::time::Duration;

use futures::TryStreamExt;
use futures::future::BoxFuture;
use sqlx::pool::PoolConnection;
use sqlx::{AssertSqlSafe, Either, Executor, Sqlite};

use crate::connect::{Pool, ROW_WAIT, Watched, unless_silent};
use crate::direct::{Direct, DirectPool};
use crate::record::{Column, FromRow, Row};
use crate::sql::{Sql, Value};
use crate::{Result, StoreError};

pub(crate) enum Connection {
    Sqlite(PoolConnection<Sqlite>),
    Postgres(Watched),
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
            Self::Pooled(pool) => pool.acquire().await,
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

/// Takes each row as it comes, so that a long result is never held both raw and decoded.
pub(crate) type Taker<'a> = &'a mut (dyn FnMut(Row) -> Result<()> + Send);

macro_rules! execute {
    ($connection:expr, $row:path, $sql:expr, $take:expr, $wait:expr) => {{
        let query = $sql.values.into_iter().fold(sqlx::query(AssertSqlSafe($sql.text)), |query, value| match value {
            Value::Int(number) => query.bind(number),
            Value::Text(text) => query.bind(text),
            Value::Bool(flag) => query.bind(flag),
        });
        let (mut results, mut changed) = ($connection.fetch_many(query), 0);
        while let Some(result) = unless_silent($wait, results.try_next()).await?? {
            match result {
                Either::Left(done) => changed = done.rows_affected(),
                Either::Right(row) => $take($row(row))?,
            }
        }
        Ok(changed)
    }};
}

impl Connection {
    /// Boxed, or every caller's future would carry room for it, and every crate a copy of its code.
    fn run_one<'a>(&'a mut self, sql: Sql, take: Taker<'a>) -> BoxFuture<'a, Result<u64>> {
        Box::pin(async move {
            match self {
                Self::Sqlite(sqlite) => execute!(sqlite, Row::Sqlite, sql, take, Duration::MAX),
                Self::Postgres(postgres) if postgres.is_ended() => Err(StoreError::Silent),
                Self::Postgres(postgres) => {
                    let result: Result<u64> = async { execute!(postgres, Row::Postgres, sql, take, ROW_WAIT) }.await;
                    if matches!(result, Err(StoreError::Silent)) {
                        postgres.end();
                    }
                    result
                }
            }
        })
    }
}

impl Db {
    pub(crate) fn new(connection: Connection) -> Self {
        Self(Driver::Pooled(connection))
    }

    pub(crate) fn is_sqlite(&self) -> bool {
        !matches!(self.0, Driver::Pooled(Connection::Postgres(_)))
    }

    /// Returns how many rows changed, if the statement is one that changes rows.
    async fn execute(&mut self, sql: Sql, take: Taker<'_>) -> Result<u64> {
        match &mut self.0 {
            Driver::Pooled(connection) => connection.run_one(sql, take).await,
            Driver::Direct(direct) => direct.execute(&sql, take),
        }
    }

    pub(crate) async fn collect<T: Send>(&mut self, sql: Sql, decode: fn(Row) -> Result<T>) -> Result<Vec<T>> {
        let mut found: Vec<T> = Vec::new();
        self.execute(sql, &mut |row: Row| decode(row).map(|value| found.push(value))).await?;
        Ok(found)
    }

    pub(crate) async fn rows(&mut self, sql: Sql) -> Result<Vec<Row>> {
        self.collect(sql, Ok).await
    }

    pub(crate) async fn all<T: FromRow>(&mut self, sql: Sql) -> Result<Vec<T>> {
        self.collect(sql, |row: Row| T::from_row(&row)).await
    }

    pub(crate) async fn optional<T: FromRow>(&mut self, sql: Sql) -> Result<Option<T>> {
        Ok(self.all(sql).await?.into_iter().next())
    }

    pub(crate) async fn one<T: FromRow>(&mut self, sql: Sql) -> Result<T> {
        self.optional(sql).await?.ok_or(StoreError::Missing)
    }

    /// The column named `value`, from every row.
    pub(crate) async fn values<T: Column>(&mut self, sql: Sql) -> Result<Vec<T>> {
        self.collect(sql, |row: Row| row.get("value")).await
    }

    pub(crate) async fn value<T: Column>(&mut self, sql: Sql) -> Result<T> {
        self.values(sql).await?.pop().ok_or(StoreError::Missing)
    }

    /// Returns how many rows changed.
    pub(crate) async fn run(&mut self, sql: Sql) -> Result<u64> {
        self.execute(sql, &mut |_: Row| Ok(())).await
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

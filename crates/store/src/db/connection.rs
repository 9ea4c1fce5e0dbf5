//! One connection to either database, and the ways to run a statement on it.

use std::sync::Arc;

use futures::TryStreamExt;
use sqlx::AssertSqlSafe;
use tokio::sync::mpsc;

use super::postgres::{BEGIN, Scope};
use super::record::FromRow;
use super::row::Row;
use super::sql::{LIST_CHUNK, Sql, ToValue, sql};
use super::{postgres, sqlite};
use crate::{Result, StoreError};

/// A connection to the books. Its methods are every read that the program makes.
pub struct Db(pub(super) Driver);

pub(super) enum Driver {
    Sqlite(Arc<sqlite::Connection>),
    Postgres(postgres::Connection),
}

impl Db {
    pub(crate) fn is_sqlite(&self) -> bool {
        matches!(self.0, Driver::Sqlite(_))
    }

    /// Whichever of the two is for this database.
    pub(crate) fn dialect<T>(&self, sqlite: T, postgres: T) -> T {
        if self.is_sqlite() { sqlite } else { postgres }
    }

    /// Begins a writer's transaction, on the books that `scope` names.
    pub(crate) async fn begin_writing(&mut self, scope: &Scope) -> Result<()> {
        let Driver::Postgres(postgres) = &mut self.0 else { return self.run(sql!("BEGIN IMMEDIATE")).await.map(drop) };
        postgres.scope = scope.clone();
        postgres.begin(BEGIN).await
    }

    /// Commits, on a connection that is not a writer's. On PostgreSQL, the next transaction begins at once.
    pub(crate) async fn commit(&mut self) -> Result<()> {
        self.script("COMMIT").await?;
        if let Driver::Postgres(postgres) = &mut self.0 { postgres.begin(BEGIN).await } else { Ok(()) }
    }

    /// Has every later read on PostgreSQL see the books as they are at one instant.
    pub(crate) async fn hold_still(&mut self) -> Result<()> {
        let Driver::Postgres(postgres) = &mut self.0 else { return Ok(()) };
        postgres.begin("COMMIT; BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY").await
    }

    /// Returns the rows, and how many were changed. Each is decoded as it comes, so that a long result is never held
    /// both raw and decoded.
    async fn execute<T: Send + 'static>(&mut self, sql: Sql, decode: fn(Row) -> Result<T>) -> Result<(Vec<T>, u64)> {
        let mut found: Vec<T> = Vec::new();
        match &mut self.0 {
            Driver::Sqlite(sqlite) => {
                let work = move |sqlite: &sqlite::Connection| {
                    let changed = sqlite.execute(&sql, &mut |row: Row| decode(row).map(|it| found.push(it)))?;
                    Ok((found, changed))
                };
                sqlite.run(work).await
            }
            Driver::Postgres(postgres) => {
                let changed = postgres.execute(sql, &mut |row: Row| decode(row).map(|it| found.push(it))).await?;
                Ok((found, changed))
            }
        }
    }

    /// Returns how many rows changed.
    pub(crate) async fn run(&mut self, sql: Sql) -> Result<u64> {
        Ok(self.execute(sql, |_: Row| Ok(())).await?.1)
    }

    pub(crate) async fn collect<T: Send + 'static>(&mut self, sql: Sql, read: fn(Row) -> Result<T>) -> Result<Vec<T>> {
        Ok(self.execute(sql, read).await?.0)
    }

    pub(crate) async fn rows(&mut self, sql: Sql) -> Result<Vec<Row>> {
        Ok(self.execute(sql, Ok).await?.0)
    }

    pub(crate) async fn all<T: FromRow>(&mut self, sql: Sql) -> Result<Vec<T>> {
        Ok(self.execute(sql, |row: Row| T::from_row(&row)).await?.0)
    }

    pub(crate) async fn optional<T: FromRow>(&mut self, sql: Sql) -> Result<Option<T>> {
        Ok(self.all(sql).await?.into_iter().next())
    }

    pub(crate) async fn one<T: FromRow>(&mut self, sql: Sql) -> Result<T> {
        self.all(sql).await?.into_iter().next().ok_or(StoreError::Missing)
    }

    /// Whether `select` finds any row.
    pub(crate) async fn exists(&mut self, select: Sql) -> Result<bool> {
        self.one(Sql { text: format!("SELECT EXISTS ({})", select.text).into(), ..select }).await
    }

    /// Runs `start`, ` IN (…)` and `end` for each chunk of `keys`. An order in `end` holds only within a chunk.
    pub(crate) async fn all_in<T: FromRow>(
        &mut self,
        start: Sql,
        keys: &[impl ToValue + Sync],
        end: &'static str,
    ) -> Result<Vec<T>> {
        let mut found: Vec<T> = Vec::new();
        for keys in keys.chunks(LIST_CHUNK) {
            found.extend(self.all(start.clone().push(" IN ").list(keys).push(end)).await?);
        }
        Ok(found)
    }

    /// Runs statements that have no arguments, however long they take.
    pub(crate) async fn script(&mut self, script: impl Into<String>) -> Result<()> {
        let script: String = script.into();
        match &mut self.0 {
            Driver::Sqlite(sqlite) => sqlite.run(move |sqlite| sqlite.script(&script)).await,
            Driver::Postgres(postgres) => {
                Ok(sqlx::raw_sql(AssertSqlSafe(script)).execute(&mut *postgres.inner).await.map(drop)?)
            }
        }
    }

    /// Sends each row of a result that is too long to hold. Not for a connection whose statements run in place.
    pub(crate) async fn stream(&mut self, select: String, rows: mpsc::Sender<Row>) -> Result<()> {
        match &mut self.0 {
            Driver::Sqlite(sqlite) => {
                let select = Sql { text: select.into(), values: Vec::new() };
                let mut send = move |row: Row| rows.blocking_send(row).map_err(|_| StoreError::Closed);
                sqlite.run(move |sqlite| sqlite.execute(&select, &mut send).map(drop)).await
            }
            Driver::Postgres(postgres) => {
                let mut found = sqlx::query(AssertSqlSafe(select)).fetch(&mut *postgres.inner);
                while let Some(row) = found.try_next().await? {
                    rows.send(Row::Postgres(row)).await.map_err(|_| StoreError::Closed)?;
                }
                Ok(())
            }
        }
    }

    /// Closes the connection instead of returning it to its pool, which also ends any transaction on it.
    pub(crate) async fn close(self) {
        match self.0 {
            Driver::Sqlite(sqlite) => drop(sqlite.run(sqlite::Connection::close).await),
            Driver::Postgres(mut postgres) => postgres.close(),
        }
    }
}

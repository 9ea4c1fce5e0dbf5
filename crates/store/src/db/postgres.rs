//! PostgreSQL, through sqlx. A connection is given up if it goes silent, as it does when a firewall forgets it.

use std::time::Duration;

use futures::TryStreamExt;
use futures::future::BoxFuture;
use sqlx::pool::PoolConnection;
use sqlx::{AssertSqlSafe, Either, Executor, Postgres};
use tokio::time::timeout;

use super::row::Row;
use super::sql::{Sql, Value};
use crate::{Result, StoreError};

/// The longest wait for a request that takes the server no time at all.
pub(crate) const PING_WAIT: Duration = Duration::from_secs(3);
/// The longest wait for a statement's next row, which includes its wait for a lock.
pub(super) const ROW_WAIT: Duration = Duration::from_secs(20);

/// Waits for `answer`. A connection that was silent cannot be used again, since its answer may yet come.
pub(crate) async fn unless_silent<T>(wait: Duration, answer: impl Future<Output = T>) -> Result<T> {
    timeout(wait, answer).await.map_err(|_| StoreError::Silent)
}

pub(super) struct Connection {
    pub inner: PoolConnection<Postgres>,
    pub is_closed: bool,
}

impl Connection {
    /// Gives each row to `take`, and returns how many rows changed.
    ///
    /// Boxed, or every caller's future would carry room for it, and every crate a copy of its code.
    pub fn execute<'a>(
        &'a mut self,
        sql: Sql,
        take: &'a mut (dyn FnMut(Row) -> Result<()> + Send),
    ) -> BoxFuture<'a, Result<u64>> {
        Box::pin(async move {
            if self.is_closed {
                return Err(StoreError::Silent);
            }
            let query = sql.values.into_iter().fold(sqlx::query(AssertSqlSafe(sql.text)), |query, value| match value {
                Value::Int(number) => query.bind(number),
                Value::Text(text) => query.bind(text),
                Value::Bool(flag) => query.bind(flag),
            });
            let (mut results, mut changed) = (self.inner.fetch_many(query), 0);
            while let Ok(result) = timeout(ROW_WAIT, results.try_next()).await {
                match result? {
                    Some(Either::Left(done)) => changed = done.rows_affected(),
                    Some(Either::Right(row)) => take(Row::Postgres(row))?,
                    None => return Ok(changed),
                }
            }
            drop(results);
            self.close();
            Err(StoreError::Silent)
        })
    }

    /// Takes effect when the connection is dropped, and nothing waits for it.
    pub fn close(&mut self) {
        self.inner.close_on_drop();
        self.is_closed = true;
    }
}

impl Drop for Connection {
    /// sqlx tests a connection on its way back to the pool, and would wait for ever for a silent one.
    fn drop(&mut self) {
        if !self.is_closed {
            tokio::spawn(unless_silent(PING_WAIT, self.inner.return_to_pool()));
        }
    }
}

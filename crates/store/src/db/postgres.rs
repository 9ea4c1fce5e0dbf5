//! PostgreSQL, through sqlx. A connection is given up if it goes silent, as it does when a firewall forgets it.
//!
//! Every statement runs in a transaction that sets its own schema and settings. So businesses can share connections,
//! and a pooler may give each transaction another.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use futures::TryStreamExt;
use futures::future::BoxFuture;
use sqlx::pool::PoolConnection;
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use sqlx::{AssertSqlSafe, ConnectOptions, Connection as _, Either, Executor, PgPool, Postgres};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::timeout;

use super::pool::{CONNECT_WAIT, LOCK_WAIT, Purpose, READERS};
use super::row::Row;
use super::sql::{STATEMENTS_KEPT, Sql, Value};
use crate::{Result, StoreError};

/// How many connections serve each kind of read, however many businesses there are.
const SHARED_READERS: u32 = 3 * READERS;
/// sqlx tests a connection as it comes back to the pool, so one that has only just done so needs no second test.
const TRUSTED_FOR: Duration = Duration::from_millis(20);
/// The longest wait for a request that takes the server no time at all.
const PING_WAIT: Duration = Duration::from_secs(3);
/// The longest wait for a statement's next row, which includes its wait for a lock.
const ROW_WAIT: Duration = Duration::from_secs(20);

/// Waits for `answer`. A connection that was silent cannot be used again, since its answer may yet come.
async fn unless_silent<T>(wait: Duration, answer: impl Future<Output = T>) -> Result<T> {
    timeout(wait, answer).await.map_err(|_| StoreError::Silent)
}

/// The statements that set up a transaction: which schema it sees, and how it plans and waits.
#[derive(Clone)]
pub(crate) struct Scope(Arc<str>);

impl Scope {
    /// With no `schema`, it is the one that the database's URL leads to.
    pub fn new(schema: Option<&str>, purpose: Purpose) -> Self {
        // So that waiting for a lock is never taken for silence. `Tx::begin` asks again.
        let patience = format!("lock_timeout = {}", (ROW_WAIT / 2).as_millis());
        // An instance that freezes while it holds a lock must not stop the others for good.
        let frozen = format!("idle_in_transaction_session_timeout = {}", (LOCK_WAIT / 2).as_millis());
        // PostgreSQL keeps a statement's plan until the table is next analysed, so a scan that was chosen for an empty
        // table would go on as it fills. The price that this puts on a scan would set off the JIT.
        let (by_index, no_jit) = ("enable_seqscan = off", "jit = off");
        let path = schema.map(|schema| format!("search_path = {schema}"));
        let settings: &[&str] = match purpose {
            Purpose::Writing => &[&patience, &frozen, by_index, no_jit],
            Purpose::BriefReads => &[&patience, by_index, no_jit],
            Purpose::LongReads => &[&patience],
            // It waits for another server's migration, or for a slow disk, however long that takes.
            Purpose::Migrating => &["lock_timeout = 0", "idle_in_transaction_session_timeout = 0"],
        };
        let settings = settings.iter().copied().chain(path.as_deref());
        Self(settings.map(|setting| format!("; SET LOCAL {setting}")).collect::<String>().into())
    }
}

/// One business's share of a set of connections.
#[derive(Clone)]
pub(crate) struct Pool {
    shared: PgPool,
    is_own: bool,
    purpose: Purpose,
    scope: Scope,
    turns: Arc<Semaphore>,
}

impl Pool {
    pub(super) fn new(options: PgConnectOptions, schema: Option<&str>, purpose: Purpose) -> Self {
        // PgBouncer refuses a connection that sets the digits, and no column is a float.
        let options = options.extra_float_digits(None).statement_cache_capacity(STATEMENTS_KEPT);
        let pool = PgPoolOptions::new().acquire_timeout(CONNECT_WAIT).test_before_acquire(false);
        let pool = pool.before_acquire(|connection, about| {
            Box::pin(async move {
                if about.idle_for > TRUSTED_FOR {
                    timeout(PING_WAIT, connection.ping()).await.map_err(io::Error::from)??;
                }
                Ok(true)
            })
        });
        let pool = match purpose {
            // A writer begins and ends its own transactions.
            Purpose::Writing => pool.max_connections(1),
            _ => pool.max_connections(SHARED_READERS).after_release(|connection, _| {
                Box::pin(async move { connection.execute("ROLLBACK").await.map(|_| true) })
            }),
        };
        let (shared, scope) =
            (pool.connect_lazy_with(options.disable_statement_logging()), Scope::new(schema, purpose));
        Self { shared, is_own: true, purpose, scope, turns: Arc::new(Semaphore::new(READERS as usize)) }
    }

    pub(super) fn share(&self, schema: Option<&str>, purpose: Purpose) -> Self {
        let (scope, turns) = (Scope::new(schema, purpose), Arc::new(Semaphore::new(READERS as usize)));
        Self { is_own: false, scope, turns, ..self.clone() }
    }

    /// A connection that is in a transaction, unless it is a writer's.
    pub(super) async fn acquire(&self) -> Result<Connection> {
        let turn = unless_silent(CONNECT_WAIT, self.turns.clone().acquire_owned()).await?;
        let (_turn, inner) = (turn.map_err(|_| StoreError::Closed)?, self.shared.acquire().await?);
        let mut connection = Connection { inner, scope: self.scope.clone(), is_closed: false, _turn };
        if !matches!(self.purpose, Purpose::Writing) {
            connection.begin(BEGIN).await?;
        }
        Ok(connection)
    }

    pub(super) async fn close(&self) {
        self.turns.close();
        if self.is_own {
            drop(timeout(PING_WAIT, self.shared.close()).await);
        }
    }
}

pub(super) const BEGIN: &str = "BEGIN ISOLATION LEVEL READ COMMITTED";

pub(super) struct Connection {
    pub inner: PoolConnection<Postgres>,
    pub scope: Scope,
    is_closed: bool,
    _turn: OwnedSemaphorePermit,
}

impl Connection {
    /// Runs `begin`, which starts a transaction, and sets that up in the same round trip.
    pub async fn begin(&mut self, begin: &str) -> Result<()> {
        let script = sqlx::raw_sql(AssertSqlSafe(format!("{begin}{}", self.scope.0)));
        let begun = unless_silent(PING_WAIT, self.inner.execute(script)).await;
        Ok(begun.inspect_err(|_| self.close())?.map(drop)?)
    }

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

//! SQLite, through rusqlite.
//!
//! A statement blocks the thread that runs it. Waking another thread costs several times what a small statement does,
//! so the writer and the brief reads run theirs in place. All other work goes to Tokio's blocking threads.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use parking_lot::Mutex;
use rusqlite::types::{ToSqlOutput, ValueRef};
use rusqlite::{InterruptHandle, OpenFlags, ToSql};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot};
use tokio::time::timeout;

use super::row::Row;
use super::sql::{STATEMENTS_KEPT, Sql, Value};
use crate::{Result, StoreError};

/// How to open a file, and where its statements run.
pub(super) struct Options {
    pub file: PathBuf,
    pub access: OpenFlags,
    pub pragmas: String,
    /// How many blocking threads may be in use at once. With `None`, statements run on the caller's thread.
    pub threads: Option<u32>,
}

/// Connections to one file, opened as they are needed.
pub(crate) struct Pool {
    options: Options,
    threads: Option<Arc<Semaphore>>,
    /// `None` once closed.
    idle: Mutex<Option<Vec<rusqlite::Connection>>>,
    was_asked: AtomicBool,
}

/// A connection, which goes back to its pool when dropped. A statement on another thread shares it until it ends.
pub(super) struct Connection {
    /// `None` once closed.
    inner: Mutex<Option<rusqlite::Connection>>,
    interrupt: InterruptHandle,
    pool: Arc<Pool>,
    thread: Option<OwnedSemaphorePermit>,
}

impl Pool {
    pub(super) fn new(options: Options) -> Arc<Self> {
        let threads = options.threads.map(|count| Arc::new(Semaphore::new(count as usize)));
        Arc::new(Self { options, threads, idle: Mutex::new(Some(Vec::new())), was_asked: AtomicBool::new(false) })
    }

    pub(super) async fn acquire(self: &Arc<Self>, wait: Duration) -> Result<Arc<Connection>> {
        let thread = match self.threads.clone() {
            Some(threads) => timeout(wait, threads.acquire_owned()).await.map_err(|_| StoreError::Silent)?.ok(),
            None => None,
        };
        self.was_asked.store(true, Ordering::Relaxed);
        let idle = self.idle.lock().as_mut().ok_or(StoreError::Closed)?.pop();
        let (is_new, flags) = (idle.is_none(), self.options.access | OpenFlags::SQLITE_OPEN_NO_MUTEX);
        let inner = idle.map_or_else(|| rusqlite::Connection::open_with_flags(&self.options.file, flags), Ok)?;
        let interrupt = inner.get_interrupt_handle();
        let connection = Arc::new(Connection { inner: Mutex::new(Some(inner)), interrupt, pool: self.clone(), thread });
        if is_new {
            connection.run(Connection::set_up).await?;
        }
        Ok(connection)
    }

    pub(super) fn close_if_idle(&self) {
        if !self.was_asked.swap(false, Ordering::Relaxed) {
            // Closed outside the lock, since the last one copies the log into the file.
            let idle = self.idle.lock().as_mut().map(std::mem::take);
            drop(idle);
        }
    }

    /// Waits for the connections that have a thread, and closes all.
    pub(super) async fn close(&self) {
        let _all = match self.threads.as_ref().zip(self.options.threads) {
            Some((threads, count)) => threads.acquire_many(count).await.ok(),
            None => None,
        };
        self.idle.lock().take();
    }
}

impl Connection {
    /// Does `work` on the thread that the pool's options call for. If the caller goes away, it is interrupted.
    pub async fn run<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(&Self) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        if self.thread.is_none() {
            return work(self);
        }
        let (connection, (reply, result)) = (self.clone(), oneshot::channel());
        // Boxed, so that Tokio's task is compiled once and not for every query.
        let job: Box<dyn FnOnce() + Send> = Box::new(move || {
            let result = work(&connection);
            drop(connection);
            let _ = reply.send(result);
        });
        tokio::task::spawn_blocking(job);
        let unless_done = scopeguard::guard(&self.interrupt, InterruptHandle::interrupt);
        let result = result.await;
        scopeguard::ScopeGuard::into_inner(unless_done);
        result.map_err(std::io::Error::other)?
    }

    /// Holds the connection apart meanwhile, so that one which fails or is interrupted never reaches the pool.
    fn set_up(&self) -> Result<()> {
        let inner = self.inner.lock().take().ok_or(StoreError::Closed)?;
        inner.set_prepared_statement_cache_capacity(STATEMENTS_KEPT);
        inner.execute_batch(&self.pool.options.pragmas)?;
        *self.inner.lock() = Some(inner);
        Ok(())
    }

    pub fn script(&self, script: &str) -> Result<()> {
        Ok(self.inner.lock().as_ref().ok_or(StoreError::Closed)?.execute_batch(script)?)
    }

    /// Gives each row to `take`, and returns how many rows changed.
    pub fn execute(&self, sql: &Sql, take: &mut dyn FnMut(Row) -> Result<()>) -> Result<u64> {
        let inner = self.inner.lock();
        let inner = inner.as_ref().ok_or(StoreError::Closed)?;
        // SQLite numbers `$n` in order of appearance, and `?n` as written.
        let mut statement = inner.prepare_cached(&sql.text.replace('$', "?"))?;
        for number in 1..=statement.parameter_count() {
            statement.raw_bind_parameter(number, sql.values.get(number - 1).ok_or(StoreError::Missing)?)?;
        }
        let (mut found, mut names) = (statement.raw_query(), None::<Arc<[String]>>);
        while let Some(row) = found.next()? {
            let names = names.get_or_insert_with(|| row.as_ref().column_names().map(From::from).collect());
            let mut values: Vec<rusqlite::types::Value> = Vec::with_capacity(names.len());
            for index in 0..names.len() {
                values.push(row.get(index)?);
            }
            take(Row::Sqlite { names: names.clone(), values })?;
        }
        Ok(inner.changes())
    }

    pub fn close(&self) -> Result<()> {
        Ok(self.inner.lock().take().map_or(Ok(()), |inner| inner.close().map_err(|(_, error)| error))?)
    }
}

impl Drop for Connection {
    /// One that is still in a transaction is closed instead, which undoes it.
    fn drop(&mut self) {
        if let Some(idle) = self.pool.idle.lock().as_mut() {
            idle.extend(self.inner.get_mut().take_if(|inner| inner.is_autocommit()));
        }
    }
}

impl ToSql for Value {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        Ok(ToSqlOutput::Borrowed(match self {
            Self::Int(number) => number.map_or(ValueRef::Null, ValueRef::Integer),
            Self::Text(text) => text.as_deref().into(),
            Self::Bool(flag) => ValueRef::Integer((*flag).into()),
        }))
    }
}

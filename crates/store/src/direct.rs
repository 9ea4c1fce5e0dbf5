//! SQLite on the caller's own thread.
//!
//! sqlx gives each SQLite connection a thread, which suits a long read, but waking it costs several times what a small
//! statement does. The writer and the brief reads use the same library through rusqlite instead.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rusqlite::types::{ToSqlOutput, ValueRef};
use rusqlite::{Connection, OpenFlags, ToSql};

use crate::connect::{LOCK_WAIT, STATEMENTS_KEPT};
use crate::db::Taker;
use crate::record::Row;
use crate::sql::{Sql, Value};
use crate::{Result, StoreError};

/// Connections to one file, opened as they are needed. No statement yields, so few ever are.
pub(crate) struct DirectPool {
    file: PathBuf,
    pragmas: String,
    busy_wait: Duration,
    /// `None` once closed.
    idle: Mutex<Option<Vec<Connection>>>,
}

/// A connection, which goes back to its pool when dropped.
pub(crate) struct Direct {
    connection: Option<Connection>,
    pool: Arc<DirectPool>,
}

pub(crate) struct DirectRow {
    names: Arc<[String]>,
    values: Vec<rusqlite::types::Value>,
}

fn closed() -> StoreError {
    sqlx::Error::PoolClosed.into()
}

impl DirectPool {
    pub fn new(file: PathBuf, pragmas: String, busy_wait: Duration) -> Arc<Self> {
        Arc::new(Self { file, pragmas, busy_wait, idle: Mutex::new(Some(Vec::new())) })
    }

    fn idle(&self) -> MutexGuard<'_, Option<Vec<Connection>>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn acquire(self: &Arc<Self>) -> Result<Direct> {
        let idle = self.idle().as_mut().ok_or_else(closed)?.pop();
        Ok(Direct { connection: Some(idle.map_or_else(|| self.open(), Ok)?), pool: self.clone() })
    }

    fn open(&self) -> rusqlite::Result<Connection> {
        let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        let connection = Connection::open_with_flags(&self.file, flags)?;
        connection.set_prepared_statement_cache_capacity(STATEMENTS_KEPT);
        connection.busy_timeout(LOCK_WAIT)?;
        connection.execute_batch(&self.pragmas)?;
        connection.busy_timeout(self.busy_wait)?;
        Ok(connection)
    }

    pub fn close(&self) {
        self.idle().take();
    }
}

impl Direct {
    pub fn execute(&mut self, sql: &Sql, take: Taker<'_>) -> Result<u64> {
        let connection = self.connection.as_ref().ok_or_else(closed)?;
        // SQLite numbers `$n` in order of appearance, and `?n` as written.
        let mut statement = connection.prepare_cached(&sql.text.replace('$', "?"))?;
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
            take(Row::Direct(DirectRow { names: names.clone(), values }))?;
        }
        Ok(connection.changes())
    }

    /// Closes the connection, which also ends any transaction on it.
    pub fn discard(mut self) {
        self.connection = None;
    }
}

impl Drop for Direct {
    fn drop(&mut self) {
        if let Some(idle) = self.pool.idle().as_mut() {
            idle.extend(self.connection.take());
        }
    }
}

impl DirectRow {
    /// Of two columns with one name it reads the later, as sqlx does.
    pub fn value(&self, name: &str) -> Option<ValueRef<'_>> {
        self.values.get(self.names.iter().rposition(|its| its == name)?).map(ValueRef::from)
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

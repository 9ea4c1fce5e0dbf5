//! Opens connections to either database, set up for their purpose and so that a commit survives a power cut.

use std::io;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use futures::future::BoxFuture;
use rusqlite::OpenFlags;
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use sqlx::{ConnectOptions, Connection as _, PgPool};
use tokio::time::timeout;

use super::connection::{Db, Driver};
use super::postgres::{self, PING_WAIT, ROW_WAIT};
use super::sql::STATEMENTS_KEPT;
use super::sqlite;
use crate::Result;
use crate::files::check_not_emptied;
use crate::location::{Address, Location};

/// How long to wait for another process's transaction.
pub(crate) const LOCK_WAIT: Duration = Duration::from_secs(60);
/// SQLite's page size. A commit writes whole pages, and most of ours change one small row on each.
pub(crate) const PAGE_BYTES: u32 = 2048;
const READERS: u32 = 4;
/// Enough to find that each of the pool's connections has gone silent, and to make another.
const CONNECT_WAIT: Duration = Duration::from_secs(15);
/// sqlx tests a connection as it comes back to the pool, so one that has only just done so needs no second test.
const TRUSTED_FOR: Duration = Duration::from_millis(20);
/// For every connection that serves a file, since any of them may copy the log into it. `fullfsync` is for macOS, whose
/// plain fsync stops at the drive's cache.
const PRAGMAS: &str = "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON;
    PRAGMA temp_store = MEMORY; PRAGMA wal_autocheckpoint = 24000; PRAGMA journal_size_limit = 67108864;";

#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Writing,
    BriefReads,
    LongReads,
    Migrating,
}

#[derive(Clone)]
pub(crate) enum Pool {
    Sqlite(Arc<sqlite::Pool>),
    Postgres(PgPool),
}

impl Pool {
    /// Connects only when a connection is first asked for.
    pub fn new(location: &Location, purpose: Purpose) -> Result<Self> {
        Ok(match location.address()? {
            Address::File(file) => {
                let (pragmas, threads) = match purpose {
                    // `Tx::begin` does its own waiting. Every commit empties a reader's cache, so theirs are smaller.
                    Purpose::Writing => ("PRAGMA cache_size = -6000; PRAGMA busy_timeout = 0".to_owned(), None),
                    Purpose::BriefReads => ("PRAGMA cache_size = -1000".to_owned(), None),
                    Purpose::LongReads => ("PRAGMA cache_size = -1000".to_owned(), Some(READERS)),
                    Purpose::Migrating => {
                        (format!("PRAGMA page_size = {PAGE_BYTES}; PRAGMA journal_mode = WAL"), Some(1))
                    }
                };
                Self::sqlite(&file, OpenFlags::SQLITE_OPEN_READ_WRITE, &format!("{PRAGMAS} {pragmas}"), threads)
            }
            Address::Postgres(options) => {
                // PostgreSQL keeps a statement's plan until the table is next analysed, so a scan that was chosen for
                // an empty table would go on as it fills. The price that this puts on a scan would set off the JIT.
                let by_index = [("enable_seqscan", "off"), ("jit", "off")];
                match purpose {
                    Purpose::Writing => Self::postgres(*options, 1, &by_index),
                    Purpose::BriefReads => Self::postgres(*options, READERS, &by_index),
                    Purpose::LongReads => Self::postgres(*options, READERS, &[]),
                    // It waits for another server's migration, however long that takes.
                    Purpose::Migrating => Self::postgres(*options, 1, &[("lock_timeout", "0")]),
                }
            }
        })
    }

    fn sqlite(file: &Path, access: OpenFlags, pragmas: &str, threads: Option<u32>) -> Self {
        let (file, pragmas) = (file.to_owned(), format!("PRAGMA busy_timeout = {}; {pragmas}", LOCK_WAIT.as_millis()));
        Self::Sqlite(sqlite::Pool::new(sqlite::Options { file, access, pragmas, threads }))
    }

    fn postgres(options: PgConnectOptions, size: u32, settings: &[(&str, &str)]) -> Self {
        let options = options.statement_cache_capacity(STATEMENTS_KEPT).disable_statement_logging().options([
            // So that waiting for a lock is never taken for silence. `Tx::begin` asks again.
            ("lock_timeout", (ROW_WAIT / 2).as_millis()),
            // An instance that freezes while it holds the write lock must not stop the others for good.
            ("idle_in_transaction_session_timeout", (LOCK_WAIT / 2).as_millis()),
        ]);
        let pool = PgPoolOptions::new().max_connections(size).acquire_timeout(CONNECT_WAIT).test_before_acquire(false);
        let pool = pool.before_acquire(|connection, about| {
            Box::pin(async move {
                if about.idle_for > TRUSTED_FOR {
                    timeout(PING_WAIT, connection.ping()).await.map_err(io::Error::from)??;
                }
                Ok(true)
            })
        });
        Self::Postgres(pool.connect_lazy_with(options.options(settings.iter().copied())))
    }

    /// Boxed, because it holds all that opening a connection does.
    pub fn acquire(&self) -> BoxFuture<'_, Result<Db>> {
        Box::pin(async move {
            Ok(Db(match self {
                Self::Sqlite(pool) => Driver::Sqlite(pool.acquire(CONNECT_WAIT).await?),
                Self::Postgres(pool) => {
                    Driver::Postgres(postgres::Connection { inner: pool.acquire().await?, is_closed: false })
                }
            }))
        })
    }

    pub async fn close(&self) {
        match self {
            Self::Sqlite(pool) => pool.close().await,
            Self::Postgres(pool) => drop(timeout(PING_WAIT, pool.close()).await),
        }
    }
}

impl Db {
    /// A connection of its own to a SQLite file that is not being served.
    pub(crate) async fn open_file(file: &Path, pragmas: &str) -> Result<Self> {
        Pool::sqlite(file, OpenFlags::SQLITE_OPEN_READ_WRITE, pragmas, Some(1)).acquire().await
    }

    pub(crate) async fn open_file_to_read(file: &Path) -> Result<Self> {
        Pool::sqlite(file, OpenFlags::SQLITE_OPEN_READ_ONLY, "", Some(1)).acquire().await
    }

    /// A connection of its own. It creates nothing, and migrates nothing.
    pub(crate) async fn open(location: &Location) -> Result<Self> {
        match location.address()? {
            Address::File(file) => {
                check_not_emptied(&file)?;
                Self::open_file(&file, "").await
            }
            Address::Postgres(options) => Pool::postgres(*options, 1, &[]).acquire().await,
        }
    }
}

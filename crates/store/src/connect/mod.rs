//! Opens either database, set up so that a commit survives a power cut; and backs it up, restores it and moves it.

mod backup;
mod contents;
mod copy;
mod files;
mod moving;
mod postgres;
mod raw;
mod restore;
mod schema;
mod stamp;
mod unusable;

use std::fs::File;
use std::io;
use std::path::PathBuf;
use std::time::Duration;

use futures::future::BoxFuture;
use sqlx::pool::PoolOptions;
use sqlx::postgres::PgConnectOptions;
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode};
use sqlx::{ConnectOptions, Connection as _, Database, PgPool, Postgres, SqlitePool};
use tokio::time::timeout;

pub(crate) use self::postgres::{PING_WAIT, ROW_WAIT, Watched, unless_silent};
pub use self::unusable::Unusable;
use crate::db::{Connection, Db, Source};
use crate::direct::DirectPool;
use crate::{Result, StoreError};

const READERS: u32 = 4;
pub(crate) const STATEMENTS_KEPT: usize = 300;
/// For every SQLite connection, since any of them may copy the log into the file.
const PRAGMAS: [(&str, &str); 6] = [
    ("synchronous", "FULL"),
    // macOS's plain fsync stops at the drive's cache.
    ("fullfsync", "ON"),
    ("foreign_keys", "ON"),
    ("temp_store", "MEMORY"),
    ("wal_autocheckpoint", "24000"),
    ("journal_size_limit", "67108864"),
];
/// A reader's cache is emptied by every commit, so only the writer's is worth much.
const READER_CACHE_KIB: i32 = 1000;
const WRITER_CACHE_KIB: i32 = 6000;
/// A commit writes whole pages, and most of ours change one small row on each.
const PAGE_BYTES: u32 = 2048;
/// How long to wait for another process's transaction.
pub(crate) const LOCK_WAIT: Duration = Duration::from_secs(60);
/// Enough to find that each of the pool's connections has gone silent, and to make another.
const CONNECT_WAIT: Duration = Duration::from_secs(15);
/// sqlx tests a connection as it comes back to the pool, so one that has only just done so needs no second test.
const TRUSTED_FOR: Duration = Duration::from_millis(20);
/// PostgreSQL keeps a statement's plan until the table is next analysed, so a scan that was chosen for an empty table
/// would go on as it fills. The price that this puts on a scan would set off the JIT compiler.
const BY_INDEX: &[(&str, &str)] = &[("enable_seqscan", "off"), ("jit", "off")];

#[derive(Clone)]
pub enum Location {
    File(PathBuf),
    /// `sqlite:…` or `postgres://…`
    Url(String),
}

enum Options {
    Sqlite(SqliteConnectOptions),
    Postgres(PgConnectOptions),
}

impl Location {
    fn options(&self) -> Result<Options> {
        match self {
            Self::File(path) => Ok(Options::Sqlite(SqliteConnectOptions::new().filename(path))),
            Self::Url(url) if url.starts_with("sqlite:") => {
                let options: SqliteConnectOptions = url.parse()?;
                // sqlx names a database that is only in memory with a `file:` URI.
                let name = options.get_filename().to_string_lossy();
                if name.is_empty() || name.starts_with("file:") || url.contains("mode=memory") {
                    return Err(Unusable::NotAFile.into());
                }
                Ok(Options::Sqlite(options))
            }
            Self::Url(url) if url.starts_with("postgres") => Ok(Options::Postgres(url.parse()?)),
            Self::Url(_) => Err(StoreError::UnknownDatabase),
        }
    }

    /// Until this is dropped, no other process creates or migrates the file. PostgreSQL has a lock of its own for that.
    async fn take_turn(&self) -> Result<Option<File>> {
        let Some(file) = self.file()? else { return Ok(None) };
        tokio::task::spawn_blocking(move || files::lock_folder_of(&file).map(Some)).await.map_err(io::Error::from)?
    }

    /// `None` for PostgreSQL.
    pub fn file(&self) -> Result<Option<PathBuf>> {
        Ok(match self.options()? {
            Options::Sqlite(options) => Some(options.get_filename().to_owned()),
            Options::Postgres(_) => None,
        })
    }
}

#[derive(Clone)]
pub(crate) enum Pool {
    Sqlite(SqlitePool),
    Postgres(PgPool),
}

impl Source {
    /// The one connection that writes, with the migrations applied. Call it on the thread that will use it.
    pub async fn for_writing(location: &Location) -> Result<Self> {
        let _turn = location.take_turn().await?;
        if let Some(file) = location.file()? {
            files::make_private(&file)?;
        }
        let mut probe = location.connect().await?;
        probe.version_in_service().await?;
        probe.close().await?;
        let pool = Pool::open(location, 1, BY_INDEX)?;
        match &pool {
            Pool::Sqlite(sqlite) => schema::SQLITE.run(sqlite).await?,
            Pool::Postgres(_) => {
                // It waits for another server's migration, however long that takes.
                let mut migrating = Pool::open(location, 1, &[("lock_timeout", "0")])?.connection().await?;
                migrating.migrate_to(i64::MAX).await?;
                migrating.close().await?;
            }
        }
        let Some(file) = location.file()? else { return Ok(Self::Pooled(pool)) };
        pool.close().await;
        // `Tx::begin` does its own waiting.
        Ok(Self::direct(file, WRITER_CACHE_KIB, Duration::ZERO))
    }

    pub fn for_brief_reads(location: &Location) -> Result<Self> {
        Ok(match location.file()? {
            Some(file) => Self::direct(file, READER_CACHE_KIB, LOCK_WAIT),
            None => Self::Pooled(Pool::open(location, READERS, BY_INDEX)?),
        })
    }

    fn direct(file: PathBuf, cache_kib: i32, busy_wait: Duration) -> Self {
        let pragmas = PRAGMAS.map(|(name, value)| format!("PRAGMA {name} = {value};")).concat();
        Self::Direct(DirectPool::new(file, format!("{pragmas} PRAGMA cache_size = -{cache_kib}"), busy_wait))
    }
}

impl Pool {
    pub fn for_reading(location: &Location) -> Result<Self> {
        Self::open(location, READERS, &[])
    }

    fn open(location: &Location, size: u32, postgres_settings: &[(&str, &str)]) -> Result<Self> {
        let sqlite = |options: SqliteConnectOptions| {
            let options = (PRAGMAS.into_iter().fold(options, |options, (name, value)| options.pragma(name, value)))
                .create_if_missing(true)
                .journal_mode(SqliteJournalMode::Wal)
                .page_size(PAGE_BYTES)
                .pragma("cache_size", format!("-{READER_CACHE_KIB}"))
                .busy_timeout(LOCK_WAIT)
                .row_buffer_size(1024)
                .statement_cache_capacity(STATEMENTS_KEPT)
                .disable_statement_logging();
            Self::Sqlite(pool_options(size).connect_lazy_with(options))
        };
        match location.options()? {
            Options::Sqlite(options) => Ok(sqlite(options)),
            Options::Postgres(options) => {
                let [lock_wait, idle_wait] = [ROW_WAIT / 2, LOCK_WAIT / 2].map(|wait| wait.as_millis().to_string());
                let options = options.statement_cache_capacity(STATEMENTS_KEPT).options([
                    // So that waiting for a lock is never taken for silence. `Tx::begin` asks again.
                    ("lock_timeout", lock_wait.as_str()),
                    // An instance that freezes while it holds the write lock must not stop the others for good.
                    ("idle_in_transaction_session_timeout", idle_wait.as_str()),
                ]);
                let options = options.options(postgres_settings.iter().copied()).disable_statement_logging();
                let pool = pool_options::<Postgres>(size).before_acquire(|connection, about| {
                    Box::pin(async move {
                        if about.idle_for > TRUSTED_FOR {
                            timeout(PING_WAIT, connection.ping()).await.map_err(io::Error::from)??;
                        }
                        Ok(true)
                    })
                });
                Ok(Self::Postgres(pool.connect_lazy_with(options)))
            }
        }
    }

    /// Boxed, because it holds all that opening a connection does.
    pub fn acquire(&self) -> BoxFuture<'_, Result<Db>> {
        Box::pin(async { Ok(Db::new(self.connection().await?)) })
    }

    async fn connection(&self) -> Result<Connection> {
        Ok(match self {
            Self::Sqlite(sqlite) => Connection::Sqlite(sqlite.acquire().await?),
            Self::Postgres(postgres) => Connection::Postgres(Watched::new(postgres.acquire().await?)),
        })
    }

    pub async fn close(&self) {
        match self {
            Self::Sqlite(sqlite) => sqlite.close().await,
            Self::Postgres(postgres) => drop(timeout(PING_WAIT, postgres.close()).await),
        }
    }
}

fn pool_options<D: Database>(size: u32) -> PoolOptions<D> {
    PoolOptions::new().max_connections(size).acquire_timeout(CONNECT_WAIT).test_before_acquire(false)
}

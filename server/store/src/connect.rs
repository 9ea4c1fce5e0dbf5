//! Opens either database, set up so that a commit survives a power cut.

use std::path::PathBuf;
use std::time::Duration;

use sqlx::pool::PoolOptions;
use sqlx::postgres::PgConnectOptions;
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqliteSynchronous};
use sqlx::{ConnectOptions, Database, PgPool, SqlitePool};

use crate::db::{Connection, Db};
use crate::{Result, StoreError};

const READERS: u32 = 4;
/// How long to wait for another process's transaction.
pub(crate) const LOCK_WAIT: Duration = Duration::from_secs(60);
const CONNECT_WAIT: Duration = Duration::from_secs(10);

#[derive(Clone)]
pub enum Location {
    File(PathBuf),
    /// `sqlite:…` or `postgres://…`
    Url(String),
}

#[derive(Clone)]
pub(crate) enum Pool {
    Sqlite(SqlitePool),
    Postgres(PgPool),
}

impl Pool {
    /// The one connection that writes, with the migrations applied. Call it on the thread that will use it.
    pub async fn for_writing(location: &Location) -> Result<Self> {
        let pool = Self::open(location, 1)?;
        match &pool {
            Self::Sqlite(sqlite) => {
                #[cfg(target_os = "linux")]
                crate::scheduling::stay_on_this_core();
                sqlx::migrate!("../../migrations/sqlite").run(sqlite).await?;
                // `Tx::begin` does its own waiting.
                sqlx::query("PRAGMA busy_timeout = 0").execute(sqlite).await?;
                #[cfg(target_os = "linux")]
                crate::scheduling::wait_for_turn_when_woken();
            }
            Self::Postgres(postgres) => sqlx::migrate!("../../migrations/postgres").run(postgres).await?,
        }
        Ok(pool)
    }

    pub fn for_reading(location: &Location) -> Result<Self> {
        Self::open(location, READERS)
    }

    fn open(location: &Location, size: u32) -> Result<Self> {
        let sqlite = |options: SqliteConnectOptions| {
            let options = options
                .create_if_missing(true)
                .journal_mode(SqliteJournalMode::Wal)
                .synchronous(SqliteSynchronous::Full)
                // macOS's plain fsync stops at the drive's cache.
                .pragma("fullfsync", "ON")
                .pragma("temp_store", "MEMORY")
                // A commit writes whole pages, and most of ours change one small row on each.
                .page_size(2048)
                .pragma("cache_size", "-6000")
                .pragma("wal_autocheckpoint", "24000")
                .pragma("journal_size_limit", "67108864")
                .busy_timeout(LOCK_WAIT)
                .row_buffer_size(1024)
                .statement_cache_capacity(300)
                .disable_statement_logging();
            Self::Sqlite(pool_options(size).test_before_acquire(false).connect_lazy_with(options))
        };
        match location {
            Location::File(path) => Ok(sqlite(SqliteConnectOptions::new().filename(path))),
            Location::Url(url) if url.starts_with("sqlite:") => Ok(sqlite(url.parse()?)),
            Location::Url(url) if url.starts_with("postgres") => {
                let wait = LOCK_WAIT.as_millis().to_string();
                let options = url.parse::<PgConnectOptions>()?.statement_cache_capacity(300).options([
                    ("lock_timeout", wait.as_str()),
                    // An instance that freezes while it holds the write lock must not stop the others for good.
                    ("idle_in_transaction_session_timeout", wait.as_str()),
                ]);
                Ok(Self::Postgres(pool_options(size).connect_lazy_with(options.disable_statement_logging())))
            }
            Location::Url(_) => Err(StoreError::UnknownDatabase),
        }
    }

    pub async fn acquire(&self) -> Result<Db> {
        let connection = match self {
            Self::Sqlite(sqlite) => Connection::Sqlite(sqlite.acquire().await?),
            Self::Postgres(postgres) => Connection::Postgres(postgres.acquire().await?),
        };
        Ok(Db::new(connection))
    }

    pub async fn close(&self) {
        match self {
            Self::Sqlite(sqlite) => sqlite.close().await,
            Self::Postgres(postgres) => postgres.close().await,
        }
    }
}

fn pool_options<D: Database>(size: u32) -> PoolOptions<D> {
    PoolOptions::new().max_connections(size).acquire_timeout(CONNECT_WAIT)
}

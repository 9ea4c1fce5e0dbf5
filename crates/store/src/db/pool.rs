//! Opens connections to either database, set up for their purpose and so that a commit survives a power cut.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use futures::future::BoxFuture;
use rusqlite::OpenFlags;

use super::connection::{Db, Driver};
use super::{postgres, sqlite};
use crate::Result;
use crate::files::check_not_emptied;
use crate::location::{Address, Location};

/// How long to wait for another process's transaction.
pub(crate) const LOCK_WAIT: Duration = Duration::from_secs(60);
/// SQLite's page size. A commit writes whole pages, and most of ours change one small row on each.
pub(crate) const PAGE_BYTES: u32 = 2048;
/// How many reads of each kind one business may have under way.
pub(super) const READERS: u32 = 4;
/// Enough to find that each of the pool's connections has gone silent, and to make another.
pub(super) const CONNECT_WAIT: Duration = Duration::from_secs(15);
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
    Postgres(postgres::Pool),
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
            Address::Postgres(options) => Self::Postgres(postgres::Pool::new(*options, location.schema(), purpose)),
        })
    }

    /// A pool for other books in the same database. On PostgreSQL it shares this one's connections.
    pub fn beside(&self, location: &Location, purpose: Purpose) -> Result<Self> {
        match self {
            Self::Sqlite(_) => Self::new(location, purpose),
            Self::Postgres(pool) => Ok(Self::Postgres(pool.share(location.schema(), purpose))),
        }
    }

    fn sqlite(file: &Path, access: OpenFlags, pragmas: &str, threads: Option<u32>) -> Self {
        let (file, pragmas) = (file.to_owned(), format!("PRAGMA busy_timeout = {}; {pragmas}", LOCK_WAIT.as_millis()));
        Self::Sqlite(sqlite::Pool::new(sqlite::Options { file, access, pragmas, threads }))
    }

    /// Boxed, because it holds all that opening a connection does.
    pub fn acquire(&self) -> BoxFuture<'_, Result<Db>> {
        Box::pin(async move {
            Ok(Db(match self {
                Self::Sqlite(pool) => Driver::Sqlite(pool.acquire(CONNECT_WAIT).await?),
                Self::Postgres(pool) => Driver::Postgres(pool.acquire().await?),
            }))
        })
    }

    /// Closes a file's connections if none has been asked for since this was last called. It may write to the disk.
    pub fn close_if_idle(&self) {
        if let Self::Sqlite(pool) = self {
            pool.close_if_idle();
        }
    }

    /// Gives out no more connections.
    pub async fn close(&self) {
        match self {
            Self::Sqlite(pool) => pool.close().await,
            Self::Postgres(pool) => pool.close().await,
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

    /// A connection of its own, which changes nothing by being opened.
    pub(crate) async fn open(location: &Location) -> Result<Self> {
        match location.file()? {
            Some(file) => {
                check_not_emptied(&file)?;
                Self::open_file(&file, "").await
            }
            None => Pool::new(location, Purpose::Migrating)?.acquire().await,
        }
    }
}

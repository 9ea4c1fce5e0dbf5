//! What can go wrong in the store, and what a client is told of it.

use std::io;
use std::path::PathBuf;

use settlemate_domain::{Error, ErrorCode, Refusal};

/// Any failure of the store.
#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error(transparent)]
    Postgres(#[from] sqlx::Error),
    #[error(transparent)]
    Sqlite(#[from] rusqlite::Error),
    #[error("the database could not be brought up to date: {0}")]
    Migration(#[from] sqlx::migrate::MigrateError),
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error(transparent)]
    Unusable(Box<Unusable>),
    #[error("the database holds a value that cannot be read: {0}")]
    Corrupt(String),
    #[error("a row that another refers to is missing")]
    Missing,
    #[error("the cursor is not one that this list gave")]
    BadCursor,
    #[error("the change could not be committed: {0}")]
    NotCommitted(String),
    #[error("the database did not answer in time")]
    Silent,
    #[error("the database is closed")]
    Closed,
    #[error("these books have been replaced or removed")]
    Retired,
    #[error("too many changes are waiting to be written")]
    Busy,
    #[error("DATABASE_URL must start with sqlite: or postgres:")]
    UnknownDatabase,
}

pub type Result<T> = std::result::Result<T, StoreError>;

impl StoreError {
    pub(crate) fn sqlite_code(&self) -> Option<rusqlite::ErrorCode> {
        if let Self::Sqlite(error) = self { error.sqlite_error_code() } else { None }
    }

    /// Whether another connection has the lock that was wanted.
    pub(crate) fn is_locked(&self) -> bool {
        match self {
            Self::Postgres(sqlx::Error::Database(error)) => error.code().as_deref() == Some("55P03"),
            _ => self.sqlite_code() == Some(rusqlite::ErrorCode::DatabaseBusy),
        }
    }
}

/// A client learns that something failed; only the log learns what.
impl From<StoreError> for Refusal {
    fn from(error: StoreError) -> Self {
        Self::Failed(match error {
            StoreError::BadCursor => Error::invalid_field("cursor", "is not one that this list gave"),
            StoreError::Busy => Error::new(ErrorCode::RateLimited, "SettleMate is busy. Nothing was done; try again."),
            StoreError::Retired => Error::conflict("These books have just been replaced or removed. Nothing was done."),
            StoreError::NotCommitted(_) => {
                let message = "SettleMate cannot write to its records, and starts nothing that it cannot audit. Its disk \
                               may be full, or its database down. It does not know whether this was done, and it is \
                               safe to send exactly the same request again.";
                tracing::error!(%error, "the database failed");
                Error::new(ErrorCode::InternalError, message)
            }
            _ => {
                tracing::error!(%error, "the database failed");
                let message = "SettleMate could not reach its records, so it does not know whether this was done. \
                               It is safe to send exactly the same request again.";
                Error::new(ErrorCode::InternalError, message)
            }
        })
    }
}

/// Why a database, or a file that should be one, will not do.
#[derive(Debug, thiserror::Error)]
pub enum Unusable {
    #[error("a sqlite: URL must name a file, as in sqlite:books.db")]
    NotAFile,
    #[error("{}: {}", .0.display(), .1)]
    File(PathBuf, io::Error),
    #[error("it is not a file. Name one backup")]
    NotOneFile,
    #[error("it holds no SettleMate books")]
    NoBooks,
    #[error("it was written by a newer version of SettleMate (it has migration {0}). Use that version, or a later one")]
    Newer(i64),
    #[error("it was written by a build of SettleMate whose migration {0} differs from this one's. Use that build")]
    OtherBuild(i64),
    #[error("it is a backup, which does not know of later debits. Bring it back with `settlemate restore`")]
    Backup,
    #[error("these books were moved to PostgreSQL, and this file is retired. Set DATABASE_URL to the new database")]
    Moved,
    #[error("its file has been emptied. Move what is left aside, and bring a backup back with `settlemate restore`")]
    Emptied,
    #[error("it could not be backed up, so it was not migrated: {0}")]
    NotBackedUp(StoreError),
    #[error("it is damaged: {0}")]
    Damaged(String),
    #[error("its audit log is broken: entry {0} {1}")]
    BrokenChain(i64, String),
    #[error("{} is already there, and is never overwritten. Move it aside, or choose another place", .0.display())]
    Exists(PathBuf),
    #[error("the PostgreSQL database already holds books, or a server has run on it. Give an empty one")]
    Occupied,
    #[error("a server or another command has the SQLite file open. Stop it first")]
    InUse,
    #[error("only SQLite can be moved, and only to PostgreSQL. For any other way, back up and restore")]
    WrongWay,
    #[error("the table {0} does not have the same columns in both databases")]
    OtherColumns(String),
    #[error("the table {0} has {1} rows, but its copy has {2}")]
    RowsLost(String, i64, i64),
    #[error(
        "PostgreSQL did not confirm the copy ({0}), and the SQLite file is already retired. If `settlemate audit \
         verify` finds the new database empty, give that file to `settlemate restore`"
    )]
    Unconfirmed(StoreError),
}

impl From<Unusable> for StoreError {
    fn from(why: Unusable) -> Self {
        Self::Unusable(Box::new(why))
    }
}

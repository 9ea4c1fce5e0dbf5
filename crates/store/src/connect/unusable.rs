//! Why a database, or a file that should be one, will not do.

use std::io;
use std::path::PathBuf;

use crate::StoreError;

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
    RowsLost(String, String, String),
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

//! From a SQLite file into an empty PostgreSQL database, in one transaction.

use std::path::Path;
use std::time::Duration;

use sqlx::sqlite::SqliteLockingMode;

use super::contents::Contents;
use super::copy::copy_tables;
use super::raw::file_options;
use super::restore::error_code;
use super::schema::is_latest;
use super::stamp::Stamp;
use super::{Location, Unusable};
use crate::db::Connection;
use crate::sql::sql;
use crate::{Db, Result};

/// Long enough for a server that has just exited to let go.
const RELEASE_WAIT: Duration = Duration::from_millis(500);
const SQLITE_BUSY: &str = "5";

impl Location {
    /// Copies these books to `target`, and retires their file so that the two can never both be served.
    pub async fn move_to(&self, target: &Self) -> Result<Contents> {
        let (Some(file), None) = (self.file()?, target.file()?) else { return Err(Unusable::WrongWay.into()) };
        let mut books = open_alone(&file).await.map_err(|error| match error_code(&error).as_deref() {
            Some(SQLITE_BUSY) => Unusable::InUse.into(),
            _ => error,
        })?;
        books.version_in_service().await?;
        let (mut copy, contents) = target.load(&mut books).await?;
        // In this order, a crash in between leaves no books in service rather than two.
        books.set_stamp(Stamp::Moved).await?;
        copy.run(sql!("COMMIT")).await.map_err(Unusable::Unconfirmed)?;
        copy.discard().await;
        books.close().await?;
        Ok(contents)
    }

    pub(super) async fn connect_if_empty(&self) -> Result<Connection> {
        let mut connection = self.connect().await?;
        if connection.version().await?.is_some() {
            connection.check_unused().await?;
        }
        Ok(connection)
    }

    /// Copies a file's books into this PostgreSQL database and checks them there. The caller commits.
    pub(super) async fn load(&self, books: &mut Connection) -> Result<(Db, Contents)> {
        let version = books.version().await?.ok_or(Unusable::NoBooks)?;
        let mut copy = self.connect_if_empty().await?;
        copy.migrate_to(version).await?;
        copy.execute("BEGIN; LOCK TABLE business").await?;
        // A server may have started on it since the first look.
        copy.check_unused().await?;
        copy_tables(books, &mut copy).await?;
        let mut copy = Db::new(copy);
        let contents = copy.contents(is_latest(version)).await?;
        Ok((copy, contents))
    }
}

impl Connection {
    async fn check_unused(&mut self) -> Result<()> {
        self.head_if_used().await?.map_or(Ok(()), |_| Err(Unusable::Occupied.into()))
    }
}

/// Fails while any other connection has the file open, even an idle one, and keeps all others out until it is closed.
async fn open_alone(file: &Path) -> Result<Connection> {
    let options = file_options(file).locking_mode(SqliteLockingMode::Exclusive).busy_timeout(RELEASE_WAIT);
    let mut connection = Connection::to_file(options.pragma("fullfsync", "ON")).await?;
    connection.execute("BEGIN EXCLUSIVE; COMMIT").await?;
    Ok(connection)
}

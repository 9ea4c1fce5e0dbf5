//! Moving the books from a SQLite file into an empty PostgreSQL database, in one transaction.

use super::contents::Contents;
use super::copy::copy_tables;
use crate::db::{Db, sql};
use crate::schema::Stamp;
use crate::{Location, Result, Unusable};

/// Fails while any other connection has the file open, even an idle one, and keeps all others out until it is closed.
/// The wait is long enough for a server that has just exited to let go.
const OPEN_ALONE: &str =
    "PRAGMA busy_timeout = 500; PRAGMA locking_mode = EXCLUSIVE; PRAGMA fullfsync = ON; BEGIN EXCLUSIVE; COMMIT";

impl Location {
    /// Copies these books to `target`, and retires their file so that the two can never both be served.
    pub async fn move_to(&self, target: &Self) -> Result<Contents> {
        let (Some(file), None) = (self.file()?, target.file()?) else { return Err(Unusable::WrongWay.into()) };
        let books = Db::open_file(&file, OPEN_ALONE).await;
        let mut books = books.map_err(|error| if error.is_locked() { Unusable::InUse.into() } else { error })?;
        books.version_in_service().await?;
        let (mut copy, contents) = target.load(&mut books).await?;
        // In this order, a crash in between leaves no books in service rather than two.
        books.set_stamp(Stamp::Moved).await?;
        copy.run(sql!("COMMIT")).await.map_err(Unusable::Unconfirmed)?;
        copy.close().await;
        books.close().await;
        Ok(contents)
    }

    pub(super) async fn connect_if_empty(&self) -> Result<Db> {
        let mut db = Db::open(self).await?;
        if db.version().await?.is_some() {
            db.check_unused().await?;
        }
        Ok(db)
    }

    /// Copies a file's books into this PostgreSQL database and checks them there. The caller commits.
    pub(super) async fn load(&self, books: &mut Db) -> Result<(Db, Contents)> {
        let version = books.version().await?.ok_or(Unusable::NoBooks)?;
        let mut copy = self.connect_if_empty().await?;
        copy.migrate_to(version).await?;
        copy.script("BEGIN; LOCK TABLE business").await?;
        // A server may have started on it since the first look.
        copy.check_unused().await?;
        copy_tables(books, &mut copy).await?;
        let contents = copy.contents().await?;
        Ok((copy, contents))
    }
}

impl Db {
    async fn check_unused(&mut self) -> Result<()> {
        self.audit_hash_if_used().await?.map_or(Ok(()), |_| Err(Unusable::Occupied.into()))
    }
}

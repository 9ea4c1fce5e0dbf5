//! Moving every business and the directory from SQLite files into an empty PostgreSQL database.

use super::contents::Contents;
use super::copy::copy_tables;
use crate::db::{Db, sql};
use crate::directory::{DirectoryDb, Listing};
use crate::schema::{BOOKS, DIRECTORY, Stamp};
use crate::{Location, Result, Unusable};

/// Fails while any other connection has the file open, even an idle one, and keeps all others out until it is closed.
/// The wait is long enough for a server that has just exited to let go.
const OPEN_ALONE: &str =
    "PRAGMA busy_timeout = 500; PRAGMA locking_mode = EXCLUSIVE; PRAGMA fullfsync = ON; BEGIN EXCLUSIVE; COMMIT";

impl Location {
    /// Copies these books, and those of each business beside them, to `target`. Then it retires the files, so that the
    /// two can never both be served. Until its one commit, the target holds nothing that a server would open.
    pub async fn move_to(&self, target: &Self) -> Result<Vec<Contents>> {
        if target.file()?.is_some() {
            return Err(Unusable::WrongWay.into());
        }
        let mut root = self.open_alone().await?;
        root.version_in_service(&BOOKS).await?;
        target.connect_if_empty().await?.close().await;
        self.directory()?.migrate(&DIRECTORY).await?;
        // A running server keeps the directory open, even when each business's file is closed.
        let mut directory = DirectoryDb(self.directory()?.open_alone().await?);
        let (listings, mut all) = (directory.listings().await?, Vec::<Contents>::new());
        let others: Vec<&str> = listings.iter().filter_map(|listing| listing.books.as_deref()).collect();
        for name in &others {
            let (mut books, schema) = (self.books(Some(name))?.open_alone().await?, target.books(Some(name))?);
            // What an earlier try left.
            schema.erase().await?;
            schema.make_room().await?;
            let (mut copy, contents) = schema.load(&mut books).await?;
            copy.commit().await?;
            copy.close().await;
            books.close().await;
            all.push(contents);
        }

        target.migrate(&DIRECTORY).await?;
        let (mut copy, contents) = target.load(&mut root).await?;
        if listings.iter().any(|Listing { books, .. }| books.is_none()) {
            all.insert(0, contents);
        }
        copy_tables(&mut directory.0, &mut copy, &DIRECTORY).await?;
        // In this order, a crash in between leaves no books in service rather than two.
        root.set_stamp(Stamp::Moved).await?;
        directory.0.set_stamp(Stamp::Moved).await?;
        copy.run(sql!("COMMIT")).await.map_err(Unusable::Unconfirmed)?;
        for db in [copy, root, directory.0] {
            db.close().await;
        }
        for name in others {
            let mut books = self.books(Some(name))?.open_alone().await?;
            books.set_stamp(Stamp::Moved).await?;
            books.close().await;
        }
        Ok(all)
    }

    async fn open_alone(&self) -> Result<Db> {
        let books = Db::open_file(&self.file()?.ok_or(Unusable::WrongWay)?, OPEN_ALONE).await;
        books.map_err(|error| if error.is_locked() { Unusable::InUse.into() } else { error })
    }

    pub(super) async fn connect_if_empty(&self) -> Result<Db> {
        let mut db = Db::open(self).await?;
        if db.version(&BOOKS).await?.is_some() {
            db.check_unused().await?;
        }
        Ok(db)
    }

    /// Copies a file's books into this PostgreSQL database and checks them there. The caller commits.
    pub(super) async fn load(&self, books: &mut Db) -> Result<(Db, Contents)> {
        let version = books.version(&BOOKS).await?.ok_or(Unusable::NoBooks)?;
        let mut copy = self.connect_if_empty().await?;
        copy.migrate_to(&BOOKS, version).await?;
        copy.script("LOCK TABLE business").await?;
        // A server may have started on it since the first look.
        copy.check_unused().await?;
        copy_tables(books, &mut copy, &BOOKS).await?;
        let contents = copy.contents().await?;
        Ok((copy, contents))
    }
}

impl Db {
    async fn check_unused(&mut self) -> Result<()> {
        self.audit_hash_if_used().await?.map_or(Ok(()), |_| Err(Unusable::Occupied.into()))
    }
}

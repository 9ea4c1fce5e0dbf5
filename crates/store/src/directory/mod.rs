//! The directory: which businesses a server has, who can sign in, and where to look for each of them.
//!
//! It is a file beside the first business's on SQLite, and tables beside its tables on PostgreSQL. No backup has it.

mod businesses;
mod people;
mod tokens;

use std::ops::{Deref, DerefMut};

pub use businesses::Listing;
pub use people::Person;
pub use tokens::{Token, TokenKind};

use crate::db::{Pool, Purpose, Sql, sql};
use crate::schema::DIRECTORY;
use crate::{Database, Db, Result};

#[derive(Clone)]
pub struct Directory {
    readers: Pool,
    writers: Pool,
}

/// A connection to the directory. Its methods are every read of it.
pub struct DirectoryDb(pub(crate) Db);

/// A transaction that holds the directory's only write lock. Dropping it undoes it.
pub struct DirectoryTx(DirectoryDb);

impl Directory {
    /// Opens a database's directory, creating and migrating it as needed.
    pub async fn open(database: &Database) -> Result<Self> {
        let location = database.root.directory()?;
        location.migrate(&DIRECTORY).await?;
        // A file's writer needs a thread of its own, to wait for the lock on.
        let writing = if location.file()?.is_some() { Purpose::LongReads } else { Purpose::Writing };
        Ok(Self {
            readers: database.brief_readers.beside(&location, Purpose::BriefReads)?,
            writers: database.readers.beside(&location, writing)?,
        })
    }

    pub async fn read(&self) -> Result<DirectoryDb> {
        self.readers.acquire().await.map(DirectoryDb)
    }

    pub async fn write(&self) -> Result<DirectoryTx> {
        let mut db = self.writers.acquire().await?;
        db.run(sql!(db.dialect("BEGIN IMMEDIATE", "LOCK TABLE directory_migrations IN EXCLUSIVE MODE"))).await?;
        Ok(DirectoryTx(DirectoryDb(db)))
    }

    pub async fn close(&self) {
        self.readers.close().await;
        self.writers.close().await;
    }
}

impl DirectoryTx {
    pub async fn commit(mut self) -> Result<()> {
        self.0.0.commit().await
    }

    async fn change(&mut self, sql: Sql) -> Result<()> {
        self.0.0.run(sql).await.map(drop)
    }
}

impl Deref for DirectoryTx {
    type Target = DirectoryDb;
    fn deref(&self) -> &DirectoryDb {
        &self.0
    }
}

impl DerefMut for DirectoryTx {
    fn deref_mut(&mut self) -> &mut DirectoryDb {
        &mut self.0
    }
}

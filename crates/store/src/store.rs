//! The handle that the rest of the program holds.

use std::time::Duration;

use tokio::sync::watch;

use crate::db::{Pool, Purpose, sql};
use crate::schema::BOOKS;
use crate::writer::Writer;
use crate::{BusinessSnapshot, Clock, CrashHook, Database, Db, Location, Result, StoreError, Tx};

const CHECKPOINT_EVERY: Duration = Duration::from_millis(50);

/// One business's open books. Clones share their connections and their writer.
#[derive(Clone)]
pub struct Store {
    readers: Pool,
    brief_readers: Pool,
    writer: Writer,
    clock: Clock,
}

impl Store {
    /// Opens books by themselves, creating and migrating them as needed.
    pub async fn open(location: &Location, clock: Clock) -> Result<Self> {
        location.migrate(&BOOKS).await?;
        Self::open_in(&Database::at(location)?, location, clock, None)
    }

    /// Opens books that are up to date, on the connections of the database that they are in.
    pub fn open_in(database: &Database, at: &Location, clock: Clock, crash_hook: Option<CrashHook>) -> Result<Self> {
        let store = Self {
            readers: database.readers.beside(at, Purpose::LongReads)?,
            brief_readers: database.brief_readers.beside(at, Purpose::BriefReads)?,
            writer: Writer::start(database.lanes.clone(), at, clock.clone(), crash_hook)?,
            clock,
        };
        if at.file()?.is_some() {
            tokio::spawn(checkpoint_behind(store.audit_updates(), store.readers.clone()));
        }
        Ok(store)
    }

    pub fn clock(&self) -> &Clock {
        &self.clock
    }

    /// A connection for reads that could take long. They never block the runtime.
    pub async fn read(&self) -> Result<Db> {
        self.readers.acquire().await
    }

    /// For reads that take a millisecond or so however large the books are. They never wait behind long ones, and on
    /// SQLite they run on the caller's own thread.
    pub async fn read_briefly(&self) -> Result<Db> {
        self.brief_readers.acquire().await
    }

    /// A connection to read from, with the business's settings and its day.
    pub async fn read_with_snapshot(&self) -> Result<(Db, BusinessSnapshot)> {
        self.with_head(self.read().await?).await
    }

    pub async fn read_briefly_with_snapshot(&self) -> Result<(Db, BusinessSnapshot)> {
        self.with_head(self.read_briefly().await?).await
    }

    async fn with_head(&self, mut db: Db) -> Result<(Db, BusinessSnapshot)> {
        let snapshot = db.snapshot(&self.clock, false).await?;
        Ok((db, snapshot))
    }

    /// Runs `change` alone against the latest state of the database, and returns once its work is on disk. If it
    /// returns an error, nothing that it did is kept. It is queued at once and runs even if the caller goes away.
    ///
    /// Changes that are waiting are committed together, and a failure makes the others start again, so `change` may
    /// run more than once and must do nothing outside its [`Tx`].
    pub fn write<T, E, F>(&self, change: F) -> impl Future<Output = std::result::Result<T, E>> + Send + use<T, E, F>
    where
        F: AsyncFn(&mut Tx) -> std::result::Result<T, E> + Send + 'static,
        T: Send + 'static,
        E: From<StoreError> + Send + 'static,
    {
        self.writer.submit(change)
    }

    /// The number of the latest audit entry that this process has committed.
    pub fn audit_updates(&self) -> watch::Receiver<i64> {
        self.writer.audit_seq.clone()
    }

    /// Returns once this process has committed a change, since this last returned. It is for one listener.
    pub async fn changed(&self) {
        self.writer.committed.notified().await;
    }

    /// Closes a file's connections if none has been used since this was last called. It blocks.
    pub fn close_if_idle(&self) {
        [&self.readers, &self.brief_readers].into_iter().chain(&self.writer.pool).for_each(Pool::close_if_idle);
    }

    /// Finishes the changes that are waiting, and takes no more reads or changes.
    pub async fn close(&self) {
        self.readers.close().await;
        self.brief_readers.close().await;
        self.writer.stop().await;
    }
}

/// Copies SQLite's log into its file from another thread, so that little is left when the writer's own checkpoint
/// comes round and makes every caller wait. It ends with the writer.
async fn checkpoint_behind(mut commits: watch::Receiver<i64>, readers: Pool) {
    while commits.changed().await.is_ok() {
        tokio::time::sleep(CHECKPOINT_EVERY).await;
        let copied = async { readers.acquire().await?.run(sql!("PRAGMA wal_checkpoint(PASSIVE)")).await };
        if let Err(error) = copied.await {
            tracing::debug!(%error, "a checkpoint was left to the writer");
        }
    }
}

//! A write transaction. It holds the only write lock, so what it has read stays true until it ends.

use std::collections::HashMap;
use std::ops::{Deref, DerefMut};
use std::time::{Duration, Instant};

use jiff::Timestamp;
use jiff::civil::Date;

use crate::audit_chain::ChainEntry;
use crate::db::{Columns, LOCK_WAIT, Record, Scope, Sql, ToValue, Value, sql};
use crate::{BusinessSnapshot, Clock, Db, Result, StoreError, StoredGrant};

/// Rows are inserted this many at a time, or a smaller power of two, so that few statements need preparing.
const INSERT_CHUNK: usize = 64;

/// SQLite's own wait backs off to 100 ms, and would miss the gaps between another process's transactions.
const LOCK_POLL: Duration = Duration::from_micros(250);

/// A write transaction. Its methods are every change that the program makes, and it reads as a [`Db`] does.
pub struct Tx {
    db: Db,
    pub(crate) clock: Clock,
    pub(crate) snapshot: BusinessSnapshot,
    /// The grants that this transaction has read, by agent.
    pub(crate) grants: HashMap<String, StoredGrant>,
    /// Audit entries that are yet to be inserted.
    pub(crate) unwritten_audit: Vec<ChainEntry>,
    pub(crate) changes: u64,
    /// Side effects of the current change, as sentences for its confirmation. They are never stored.
    pub warnings: Vec<String>,
}

impl Deref for Tx {
    type Target = Db;
    fn deref(&self) -> &Db {
        &self.db
    }
}

impl DerefMut for Tx {
    fn deref_mut(&mut self) -> &mut Db {
        &mut self.db
    }
}

impl Tx {
    pub(crate) async fn begin(mut db: Db, scope: &Scope, clock: &Clock) -> Result<Self> {
        let started = Instant::now();
        let locked = async {
            loop {
                let snapshot = match db.begin_writing(scope).await {
                    Ok(()) => db.snapshot(clock, true).await,
                    Err(error) => Err(error),
                };
                match snapshot {
                    Err(error) if error.is_locked() && started.elapsed() < LOCK_WAIT => {}
                    Ok(snapshot) if snapshot.business.is_retired => return Err(StoreError::Retired),
                    snapshot => return snapshot,
                }
                if db.is_sqlite() {
                    // This is the writer's own thread, which has nothing else to do.
                    std::thread::sleep(LOCK_POLL);
                } else {
                    db.run(sql!("ROLLBACK")).await?;
                }
            }
        };
        match locked.await {
            Ok(snapshot) => Ok(Self {
                db,
                clock: clock.clone(),
                snapshot,
                grants: HashMap::new(),
                unwritten_audit: Vec::new(),
                changes: 0,
                warnings: Vec::new(),
            }),
            Err(error) => {
                db.close().await;
                Err(error)
            }
        }
    }

    pub(crate) async fn commit(mut self) -> Result<(Db, BusinessSnapshot)> {
        match self.db.run(sql!("COMMIT")).await {
            Ok(_) => Ok((self.db, self.snapshot)),
            Err(error) => {
                self.db.close().await;
                Err(error)
            }
        }
    }

    /// Returns the connection if it can still be used.
    pub(crate) async fn roll_back(mut self) -> Option<Db> {
        if self.db.run(sql!("ROLLBACK")).await.is_ok() {
            return Some(self.db);
        }
        self.db.close().await;
        None
    }

    pub fn snapshot(&self) -> &BusinessSnapshot {
        &self.snapshot
    }

    pub fn now(&self) -> Timestamp {
        self.snapshot.moment.now
    }

    /// Real time, for what a simulated clock must not move, such as a session's end.
    pub fn real_now(&self) -> Timestamp {
        self.clock.real()
    }

    pub fn today(&self) -> Date {
        self.snapshot.moment.today
    }

    /// Rises with every change, so a caller can tell whether some step made any.
    pub fn changes(&self) -> u64 {
        self.changes
    }

    /// Makes a change, and returns how many rows it touched.
    pub(crate) async fn count_changed(&mut self, sql: Sql) -> Result<u64> {
        self.changes += 1;
        self.db.run(sql).await
    }

    pub(crate) async fn change(&mut self, sql: Sql) -> Result<()> {
        self.count_changed(sql).await.map(drop)
    }

    pub(crate) async fn update(&mut self, table: &'static str, id: impl ToValue, columns: Columns) -> Result<()> {
        self.change(Sql::update(table, id, columns)).await
    }

    pub(crate) async fn insert<T: Record>(&mut self, records: &[T]) -> Result<()> {
        self.insert_or(records, "").await
    }

    /// Inserts records with an `ON CONFLICT` clause.
    pub(crate) async fn insert_or<T: Record>(&mut self, records: &[T], on_conflict: &'static str) -> Result<()> {
        if records.is_empty() {
            return Ok(());
        }
        self.change_many(Sql::insert_into(T::TABLE, T::COLUMNS), on_conflict, records, T::values).await
    }

    /// Runs `start`, ` VALUES` with a tuple for each row, and `end`, as many times as it takes.
    pub(crate) async fn change_many<T>(
        &mut self,
        start: Sql,
        end: &'static str,
        mut rows: &[T],
        values: impl Fn(&T) -> Vec<Value>,
    ) -> Result<()> {
        while let Some(power) = rows.len().checked_ilog2() {
            let (chunk, rest) = rows.split_at(INSERT_CHUNK.min(1 << power));
            let mut sql = start.clone();
            for (index, row) in chunk.iter().enumerate() {
                sql = sql.push(if index == 0 { " VALUES " } else { ", " }).tuple(values(row));
            }
            self.change(sql.push(end)).await?;
            rows = rest;
        }
        Ok(())
    }
}

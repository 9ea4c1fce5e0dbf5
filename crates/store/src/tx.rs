//! A write transaction. It holds the only write lock, so what it has read stays true until it ends.

use std::collections::HashMap;
use std::fmt::Write;
use std::ops::{Deref, DerefMut};
use std::time::{Duration, Instant};

use jiff::Timestamp;
use jiff::civil::Date;

use crate::chain::Link;
use crate::connect::{LOCK_WAIT, PING_WAIT, unless_silent};
use crate::record::Record;
use crate::sql::{Sql, ToValue, sql};
use crate::{Clock, Db, Head, Result, StoreError, StoredGrant};

/// Rows are inserted this many at a time, or a smaller power of two, so that few statements need preparing.
const INSERT_CHUNK: usize = 64;

/// SQLite's own wait backs off to 100 ms, and would miss the gaps between another process's transactions.
const LOCK_POLL: Duration = Duration::from_micros(250);

pub struct Tx {
    db: Db,
    pub(crate) clock: Clock,
    pub(crate) head: Head,
    pub(crate) grants: HashMap<String, StoredGrant>,
    pub(crate) new_links: Vec<Link>,
    pub(crate) changes: u64,
    /// What the change in hand does that its maker should hear of first, in sentences. It is never stored.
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
    pub(crate) async fn begin(mut db: Db, clock: &Clock) -> Result<Self> {
        let (begin, started) =
            (if db.is_sqlite() { "BEGIN IMMEDIATE" } else { "BEGIN ISOLATION LEVEL READ COMMITTED" }, Instant::now());
        let locked = async {
            loop {
                let head = match unless_silent(PING_WAIT, db.run(sql!(begin))).await? {
                    Ok(_) => db.head(clock, true).await,
                    Err(error) => Err(error),
                };
                match head {
                    Err(error) if is_busy(&error) && started.elapsed() < LOCK_WAIT => {}
                    head => return head,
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
            Ok(head) => Ok(Self {
                db,
                clock: clock.clone(),
                head,
                grants: HashMap::new(),
                new_links: Vec::new(),
                changes: 0,
                warnings: Vec::new(),
            }),
            Err(error) => {
                db.discard().await;
                Err(error)
            }
        }
    }

    pub(crate) async fn commit(mut self) -> Result<(Db, Head)> {
        let committed = async {
            self.write_audit().await?;
            self.db.run(sql!("COMMIT")).await
        };
        match committed.await {
            Ok(_) => Ok((self.db, self.head)),
            Err(error) => {
                self.db.discard().await;
                Err(error)
            }
        }
    }

    /// Returns the connection if it can still be used.
    pub(crate) async fn roll_back(mut self) -> Option<Db> {
        if self.db.run(sql!("ROLLBACK")).await.is_ok() {
            return Some(self.db);
        }
        self.db.discard().await;
        None
    }

    pub fn head(&self) -> &Head {
        &self.head
    }

    pub fn now(&self) -> Timestamp {
        self.head.moment.now
    }

    /// For what a simulated clock must not move, such as a session's end.
    pub fn real_now(&self) -> Timestamp {
        self.clock.real()
    }

    pub fn today(&self) -> Date {
        self.head.moment.today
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

    pub(crate) async fn insert<T: Record>(&mut self, records: &[T]) -> Result<()> {
        self.insert_in_batch(records, None).await
    }

    /// With a batch, they are an import's rows, which no query shows until that batch is.
    pub(crate) async fn insert_in_batch<T: Record>(&mut self, mut records: &[T], batch: Option<i64>) -> Result<()> {
        let columns: Vec<&str> = T::COLUMNS.iter().copied().chain(batch.map(|_| "batch")).collect();
        while let Some(power) = records.len().checked_ilog2() {
            let (chunk, rest) = records.split_at(INSERT_CHUNK.min(1 << power));
            let values =
                chunk.iter().flat_map(|record| record.values().into_iter().chain(batch.map(|it| it.to_value())));
            let text = insert_statement(T::TABLE, &columns, chunk.len());
            self.change(Sql { text: text.into(), values: values.collect() }).await?;
            records = rest;
        }
        Ok(())
    }

    /// Runs `start`, a list of values that `bind` makes of `rows`, and `end`, as many times as it takes.
    pub(crate) async fn change_many<T>(
        &mut self,
        (start, end): (&'static str, &'static str),
        mut rows: &[T],
        bind: impl Fn(Sql, &T) -> Sql,
    ) -> Result<()> {
        while let Some(power) = rows.len().checked_ilog2() {
            let (chunk, rest) = rows.split_at(INSERT_CHUNK.min(1 << power));
            let mut sql = Sql { text: start.into(), values: Vec::new() };
            for (index, row) in chunk.iter().enumerate() {
                sql = bind(sql.push(if index == 0 { " VALUES (" } else { ", (" }), row).push(")");
            }
            self.change(sql.push(end)).await?;
            rows = rest;
        }
        Ok(())
    }
}

/// Another process has the write lock.
fn is_busy(error: &StoreError) -> bool {
    match error {
        StoreError::Sqlite(error) => error.sqlite_error_code() == Some(rusqlite::ErrorCode::DatabaseBusy),
        StoreError::Database(sqlx::Error::Database(error)) => error.code().as_deref() == Some("55P03"),
        _ => false,
    }
}

fn insert_statement(table: &str, columns: &[&str], rows: usize) -> String {
    let mut text = format!("INSERT INTO {table} ({}) VALUES (", columns.join(", "));
    for index in 0..rows * columns.len() {
        if index > 0 {
            text.push_str(if index % columns.len() == 0 { "), (" } else { ", " });
        }
        let _ = write!(text, "${}", index + 1);
    }
    text + ")"
}

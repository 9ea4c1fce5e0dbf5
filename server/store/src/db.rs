//! One connection, to either database.
//!
//! sqlx runs SQLite on a thread of its own, and each trip there costs more than a small statement does. So on SQLite a
//! change waits to go with whatever is sent next, and independent reads can be sent together.

use futures::TryStreamExt;
use sqlx::pool::PoolConnection;
use sqlx::{AssertSqlSafe, Either, Executor, Postgres, Sqlite};

use crate::record::{Column, FromRow, Row};
use crate::sql::{Sql, Value};
use crate::{Result, StoreError};

/// Each different run of statements is prepared and cached as a whole, so runs are kept short.
const MAX_WAITING_STATEMENTS: usize = 12;
const MAX_WAITING_VALUES: usize = 100;

pub(crate) enum Connection {
    Sqlite(PoolConnection<Sqlite>),
    Postgres(PoolConnection<Postgres>),
}

pub struct Db {
    connection: Connection,
    waiting: Vec<Sql>,
}

/// What one statement gave.
#[derive(Default)]
struct Answer {
    rows: Vec<Row>,
    changed: u64,
}

/// Runs `$sql`, and adds an answer for each of its statements.
macro_rules! answer {
    ($connection:expr, $row:path, $sql:expr, $answers:expr) => {{
        let query = $sql.values.into_iter().fold(sqlx::query(AssertSqlSafe($sql.text)), |query, value| match value {
            Value::Int(number) => query.bind(number),
            Value::Text(text) => query.bind(text),
            Value::Bool(flag) => query.bind(flag),
        });
        let (mut results, mut rows) = ($connection.fetch_many(query), Vec::<Row>::new());
        while let Some(result) = results.try_next().await? {
            match result {
                Either::Left(done) => {
                    $answers.push(Answer { rows: std::mem::take(&mut rows), changed: done.rows_affected() })
                }
                Either::Right(row) => rows.push($row(row)),
            }
        }
    }};
}

impl Db {
    pub(crate) fn new(connection: Connection) -> Self {
        Self { connection, waiting: Vec::new() }
    }

    pub(crate) fn is_sqlite(&self) -> bool {
        matches!(self.connection, Connection::Sqlite(_))
    }

    /// Runs the changes that are waiting and then `statements`, in order, stopping at the first that fails.
    async fn send<const N: usize>(&mut self, statements: [Sql; N]) -> Result<[Answer; N]> {
        let mut all = std::mem::take(&mut self.waiting);
        let waited = all.len();
        all.extend(statements);
        let mut answers: Vec<Answer> = Vec::with_capacity(all.len());
        match &mut self.connection {
            Connection::Sqlite(_) if all.is_empty() => {}
            Connection::Sqlite(sqlite) => {
                let script = Sql::script(&all);
                answer!(sqlite, Row::Sqlite, script, answers);
            }
            Connection::Postgres(postgres) => {
                for sql in all {
                    answer!(postgres, Row::Postgres, sql, answers);
                }
            }
        }
        answers.into_iter().skip(waited).collect::<Vec<Answer>>().try_into().map_err(|_| StoreError::Missing)
    }

    /// Makes a change whose result nothing needs. If it fails, so does a later call, and at the latest [`Db::flush`].
    pub(crate) async fn queue(&mut self, sql: Sql) -> Result<()> {
        let is_large = sql.values.len() > MAX_WAITING_VALUES;
        if is_large || self.waiting.len() == MAX_WAITING_STATEMENTS {
            self.flush().await?;
        }
        self.waiting.push(sql);
        if is_large { self.flush().await } else { Ok(()) }
    }

    /// Sends the changes that are waiting, to learn whether the database accepts them.
    pub async fn flush(&mut self) -> Result<()> {
        self.send([]).await.map(drop)
    }

    pub(crate) fn forget_waiting(&mut self) {
        self.waiting.clear();
    }

    /// The rows of each of several reads.
    pub(crate) async fn together<const N: usize>(&mut self, reads: [Sql; N]) -> Result<[Rows; N]> {
        Ok(self.send(reads).await?.map(|answer| Rows(answer.rows)))
    }

    pub(crate) async fn rows(&mut self, sql: Sql) -> Result<Vec<Row>> {
        let [Rows(rows)] = self.together([sql]).await?;
        Ok(rows)
    }

    pub(crate) async fn all<T: FromRow>(&mut self, sql: Sql) -> Result<Vec<T>> {
        Rows(self.rows(sql).await?).all()
    }

    pub(crate) async fn optional<T: FromRow>(&mut self, sql: Sql) -> Result<Option<T>> {
        Rows(self.rows(sql).await?).optional()
    }

    pub(crate) async fn one<T: FromRow>(&mut self, sql: Sql) -> Result<T> {
        self.optional(sql).await?.ok_or(StoreError::Missing)
    }

    /// The column named `value`, from every row.
    pub(crate) async fn values<T: Column>(&mut self, sql: Sql) -> Result<Vec<T>> {
        self.rows(sql).await?.iter().map(|row| row.get("value")).collect()
    }

    pub(crate) async fn value<T: Column>(&mut self, sql: Sql) -> Result<T> {
        self.values(sql).await?.pop().ok_or(StoreError::Missing)
    }

    /// Returns how many rows changed.
    pub(crate) async fn run(&mut self, sql: Sql) -> Result<u64> {
        let [answer] = self.send([sql]).await?;
        Ok(answer.changed)
    }

    /// Closes the connection instead of returning it to its pool, which also ends any transaction on it.
    pub(crate) async fn discard(self) {
        let closed = match self.connection {
            Connection::Sqlite(sqlite) => sqlite.close().await,
            Connection::Postgres(postgres) => postgres.close().await,
        };
        if let Err(error) = closed {
            tracing::debug!(%error, "a database connection did not close cleanly");
        }
    }
}

pub(crate) struct Rows(pub Vec<Row>);

impl Rows {
    pub fn all<T: FromRow>(&self) -> Result<Vec<T>> {
        self.0.iter().map(T::from_row).collect()
    }

    pub fn optional<T: FromRow>(&self) -> Result<Option<T>> {
        self.0.first().map(T::from_row).transpose()
    }
}

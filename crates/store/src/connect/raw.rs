//! A connection of its own, for statements that are made from the catalogue and for reads too long to hold.

use std::path::Path;

use futures::TryStreamExt;
use futures::stream::BoxStream;
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{AssertSqlSafe, ConnectOptions};

use super::files::check_not_emptied;
use super::{LOCK_WAIT, Location, Options, Pool, pool_options};
use crate::Result;
use crate::db::Connection;

/// The same expression, on whichever database it is.
macro_rules! either {
    ($connection:expr, $name:ident => $work:expr) => {
        match $connection {
            Connection::Sqlite($name) => $work,
            Connection::Postgres($name) => $work,
        }
    };
}
pub(super) use either;

pub(super) fn file_options(file: &Path) -> SqliteConnectOptions {
    SqliteConnectOptions::new().filename(file).busy_timeout(LOCK_WAIT).row_buffer_size(256).disable_statement_logging()
}

impl Location {
    /// Creates nothing, and migrates nothing.
    pub(super) async fn connect(&self) -> Result<Connection> {
        match self.options()? {
            Options::Sqlite(options) => {
                check_not_emptied(options.get_filename())?;
                Connection::to_file(file_options(options.get_filename())).await
            }
            Options::Postgres(_) => Pool::open(self, 1, &[])?.connection().await,
        }
    }
}

impl Connection {
    pub(super) async fn to_file(options: SqliteConnectOptions) -> Result<Self> {
        Pool::Sqlite(pool_options(1).connect_lazy_with(options)).connection().await
    }

    /// Whichever of the two is in this database's dialect.
    pub(super) fn dialect<T>(&self, sqlite: T, postgres: T) -> T {
        if matches!(self, Self::Sqlite(_)) { sqlite } else { postgres }
    }

    pub(super) async fn execute(&mut self, script: &str) -> Result<()> {
        Ok(either!(self, it => sqlx::raw_sql(AssertSqlSafe(script)).execute(&mut **it).await.map(drop))?)
    }

    pub(super) async fn execute_with(&mut self, statement: &str, argument: &str) -> Result<()> {
        let text = AssertSqlSafe(statement);
        Ok(either!(self, it => sqlx::query(text).bind(argument).execute(&mut **it).await.map(drop))?)
    }

    pub(super) fn stream(&mut self, query: &str) -> BoxStream<'_, sqlx::Result<String>> {
        either!(self, it => sqlx::query_scalar(AssertSqlSafe(query.to_owned())).fetch(&mut **it))
    }

    pub(super) async fn texts(&mut self, query: &str) -> Result<Vec<String>> {
        Ok(self.stream(query).try_collect().await?)
    }

    pub(super) async fn pairs(&mut self, query: &'static str, argument: &str) -> Result<Vec<(String, String)>> {
        Ok(either!(self, it => sqlx::query_as(query).bind(argument).fetch_all(&mut **it).await)?)
    }

    pub(crate) async fn close(self) -> Result<()> {
        match self {
            Self::Sqlite(sqlite) => sqlite.close().await?,
            Self::Postgres(mut postgres) => postgres.end(),
        }
        Ok(())
    }
}

//! A backup of either database is one SQLite file, taken at one instant without stopping any writer.

use std::path::Path;

use sqlx::sqlite::{SqliteJournalMode, SqliteSynchronous};

use super::contents::Contents;
use super::copy::copy_tables;
use super::files::{Draft, check_vacant, folder_of};
use super::raw::file_options;
use super::schema::is_latest;
use super::stamp::{Stamp, checksum};
use super::{Location, Unusable};
use crate::db::Connection;
use crate::{Db, Result};

impl Location {
    /// Writes `file`, which must not exist, once the copy has passed its checks. The books are not migrated.
    pub async fn back_up(&self, file: &Path) -> Result<Contents> {
        check_vacant(file)?;
        let draft = Draft::new_in(folder_of(file))?;
        let mut books = self.connect().await?;
        books.version_in_service().await?.ok_or(Unusable::NoBooks)?;
        draft.fill_from(books).await?;

        let mut copy = draft.connect().await?;
        copy.check_file().await?;
        let version = copy.version().await?.ok_or(Unusable::NoBooks)?;
        let mut copy = Db::new(copy);
        let contents = copy.contents(is_latest(version)).await?;
        copy.discard().await;
        draft.stamp(Stamp::Backup { checksum: checksum(&draft.file)? }).await?;
        draft.publish(file)?;
        Ok(contents)
    }
}

impl Draft {
    /// With no journal and no syncing, since a draft that fails is thrown away. Any log is folded into the file.
    pub(super) async fn connect(&self) -> Result<Connection> {
        let options = file_options(&self.file).journal_mode(SqliteJournalMode::Off).synchronous(SqliteSynchronous::Off);
        Connection::to_file(options.foreign_keys(false).page_size(super::PAGE_BYTES).pragma("cache_size", "-32000"))
            .await
    }

    pub(super) async fn stamp(&self, stamp: Stamp) -> Result<()> {
        let mut connection = self.connect().await?;
        connection.set_stamp(stamp).await?;
        connection.close().await
    }

    pub(super) async fn fill_from(&self, mut books: Connection) -> Result<()> {
        if let Connection::Sqlite(_) = books {
            books.execute_with("VACUUM INTO $1", &self.file.to_string_lossy()).await?;
            return books.close().await;
        }
        // It only reads, so it may wait for a slow disk as long as it likes.
        let begin = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; SET idle_in_transaction_session_timeout = 0";
        books.execute(begin).await?;
        let mut copy = self.connect().await?;
        copy.migrate_to(books.version().await?.ok_or(Unusable::NoBooks)?).await?;
        copy.execute("BEGIN").await?;
        copy_tables(&mut books, &mut copy).await?;
        copy.execute("COMMIT").await?;
        copy.close().await?;
        books.close().await
    }
}

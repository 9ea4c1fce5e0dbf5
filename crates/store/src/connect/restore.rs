//! Bringing a backup back, into either database.

use std::path::Path;

use super::contents::Contents;
use super::files::{Draft, check_vacant, folder_of, naming};
use super::raw::file_options;
use super::stamp::{Stamp, checksum};
use super::{Location, Unusable};
use crate::db::Connection;
use crate::sql::sql;
use crate::{Clock, Result, Store, StoreError};

impl Location {
    /// Fills this place, which must hold no books. The backup is first copied aside (into `scratch`, for PostgreSQL),
    /// migrated, checked and given to `amend`, so no server can ever see it as it was.
    pub async fn restore<E: From<StoreError>>(
        &self,
        backup: &Path,
        scratch: &Path,
        amend: impl AsyncFnOnce(Store) -> std::result::Result<(), E>,
    ) -> std::result::Result<Contents, E> {
        let file = self.file()?;
        match &file {
            Some(file) => check_vacant(file)?,
            None => self.connect_if_empty().await?.close().await?,
        }
        let draft = Draft::new_in(file.as_deref().map_or(scratch, folder_of))?;
        draft.fill_from(open_sound(backup).await.map_err(as_damage)?).await?;
        draft.stamp(Stamp::None).await?;

        let store = Store::open(&Location::File(draft.file.to_path_buf()), Clock::system()).await?;
        let amended = async {
            let contents = store.read().await?.contents(true).await?;
            amend(store.clone()).await.map(|()| contents)
        };
        let amended = amended.await;
        store.close().await;
        let contents = amended?;

        let mut copy = draft.connect().await?;
        if let Some(file) = file {
            copy.close().await?;
            draft.publish(&file)?;
        } else {
            self.load(&mut copy).await?.0.run(sql!("COMMIT")).await?;
            copy.close().await?;
        }
        Ok(contents)
    }
}

/// A backup, or any other file of books, that is whole and that this version can read.
async fn open_sound(file: &Path) -> Result<Connection> {
    if !file.metadata().map_err(naming(file))?.is_file() {
        return Err(Unusable::NotOneFile.into());
    }
    let mut connection = Connection::to_file(file_options(file).read_only(true)).await?;
    match connection.stamp().await? {
        Stamp::Backup { checksum: expected } if expected == checksum(file)? => {}
        Stamp::Backup { .. } => return Err(Unusable::Damaged("it has changed since it was written".to_owned()).into()),
        Stamp::None | Stamp::Moved => connection.check_file().await?,
    }
    connection.version().await?.ok_or(Unusable::NoBooks)?;
    Ok(connection)
}

/// Puts `SQLITE_CORRUPT` and `SQLITE_NOTADB` in plain words.
pub(super) fn as_damage(error: StoreError) -> StoreError {
    match error_code(&error).as_deref() {
        Some("11") => Unusable::Damaged("part of it is missing or unreadable".to_owned()).into(),
        Some("26") => Unusable::NoBooks.into(),
        _ => error,
    }
}

pub(super) fn error_code(error: &StoreError) -> Option<String> {
    let StoreError::Database(sqlx::Error::Database(error)) = error else { return None };
    error.code().map(Into::into)
}

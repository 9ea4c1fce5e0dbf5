//! Bringing a backup back, into either database.

use std::path::Path;

use super::contents::{Contents, as_damage};
use super::draft::Draft;
use crate::db::sql;
use crate::files::{check_vacant, folder_of, naming};
use crate::schema::{BOOKS, Stamp, checksum};
use crate::{Clock, Db, Location, Result, Store, StoreError, Unusable};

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
            None => self.connect_if_empty().await?.close().await,
        }
        let books = open_sound(backup).await.map_err(as_damage)?;
        let draft = Draft::copy_of(books, file.as_deref().map_or(scratch, folder_of)).await?;
        draft.stamp(Stamp::None).await?;

        let aside = Location::File(draft.file.to_path_buf());
        aside.migrate(&BOOKS).await?;
        let mut db = Db::open(&aside).await?;
        db.run(sql!("UPDATE business SET is_retired = FALSE")).await?;
        db.close().await;
        let store = Store::open(&aside, Clock::system()).await?;
        let amended = async {
            let contents = store.read().await?.contents().await?;
            amend(store.clone()).await.map(|()| contents)
        };
        let amended = amended.await;
        store.close().await;
        let contents = amended?;

        let mut copy = draft.connect().await?;
        if let Some(file) = file {
            copy.close().await;
            draft.publish(&file)?;
        } else {
            self.load(&mut copy).await?.0.run(sql!("COMMIT")).await?;
            copy.close().await;
        }
        Ok(contents)
    }
}

/// Opens a backup, or any other file of books, if it is whole and this version can read it.
async fn open_sound(file: &Path) -> Result<Db> {
    if !file.metadata().map_err(naming(file))?.is_file() {
        return Err(Unusable::NotOneFile.into());
    }
    let mut db = Db::open_file_to_read(file).await?;
    match db.stamp().await? {
        Stamp::Backup { checksum: expected } if expected == checksum(file)? => {}
        Stamp::Backup { .. } => return Err(Unusable::Damaged("it has changed since it was written".to_owned()).into()),
        Stamp::None | Stamp::Moved => db.check_file().await?,
    }
    db.version(&BOOKS).await?.ok_or(Unusable::NoBooks)?;
    Ok(db)
}

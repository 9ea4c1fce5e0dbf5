//! Taking a backup. From either database it is one SQLite file, taken at one instant without stopping any writer.

use std::fs::File;
use std::path::{Path, PathBuf};

use super::contents::Contents;
use super::draft::Draft;
use crate::files::{check_vacant, folder_of, make_folder};
use crate::schema::{BOOKS, Stamp, checksum};
use crate::{Db, Location, Result, Unusable};

impl Location {
    /// Writes `file`, which must not exist, once the copy has passed its checks. The books are not migrated.
    pub async fn back_up(&self, file: &Path) -> Result<Contents> {
        check_vacant(file)?;
        let mut books = Db::open(self).await?;
        books.version_in_service(&BOOKS).await?.ok_or(Unusable::NoBooks)?;
        let draft = Draft::copy_of(books, folder_of(file)).await?;

        let mut copy = draft.connect().await?;
        copy.check_file().await?;
        let contents = copy.contents().await?;
        copy.close().await;
        draft.stamp(Stamp::Backup { checksum: checksum(&draft.file)? }).await?;
        draft.publish(file)?;
        Ok(contents)
    }

    /// A backup that is made in `folder`, and is left open with no name.
    pub async fn back_up_unnamed(&self, folder: &Path) -> Result<File> {
        make_folder(folder)?;
        let scratch = tempfile::Builder::new().prefix(".settlemate-").tempdir_in(folder)?;
        let file = scratch.path().join("export.db");
        self.back_up(&file).await?;
        Ok(File::open(file)?)
    }

    /// If opening these books would migrate them, backs them up in `folder` and returns the file. The name follows from
    /// their state, so neither a migration that keeps failing nor servers that start together make more than one.
    pub async fn back_up_before_migration(&self, folder: &Path) -> Result<Option<PathBuf>> {
        let Some(state) = self.state_before_migration().await? else { return Ok(None) };
        let file = folder.join(format!("before-migration-{state}.db"));
        let backed_up = async { make_folder(folder).and(self.back_up(&file).await) };
        match backed_up.await {
            Err(error) if !file.exists() => Err(Unusable::NotBackedUp(error).into()),
            _ => Ok(Some(file)),
        }
    }
}

//! A SQLite file that is being filled with a copy of the books. It appears under its name whole or not at all.

use std::fs::{File, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use tempfile::{NamedTempFile, TempDir, TempPath};

use super::copy::copy_tables;
use crate::db::{Db, PAGE_BYTES, sql};
use crate::files::{folder_of, naming};
use crate::schema::{BOOKS, Stamp};
use crate::{Result, Unusable};

/// It has a folder of its own, so that dropping it takes the files that SQLite keeps beside it too.
pub(super) struct Draft {
    pub file: TempPath,
    _folder: TempDir,
}

impl Draft {
    /// Copies `books` as they are at one instant to a new file under `parent`, and closes them.
    pub async fn copy_of(mut books: Db, parent: &Path) -> Result<Self> {
        let private = Permissions::from_mode(0o700);
        let folder = tempfile::Builder::new().prefix(".settlemate-").permissions(private).tempdir_in(parent);
        let folder = folder.map_err(naming(parent))?;
        let draft = Self { file: NamedTempFile::new_in(&folder)?.into_temp_path(), _folder: folder };
        if books.is_sqlite() {
            books.run(sql!("VACUUM INTO $1", *draft.file.to_string_lossy())).await?;
        } else {
            books.hold_still().await?;
            let mut copy = draft.connect().await?;
            copy.migrate_to(&BOOKS, books.version(&BOOKS).await?.ok_or(Unusable::NoBooks)?).await?;
            copy.script("BEGIN").await?;
            copy_tables(&mut books, &mut copy, &BOOKS).await?;
            copy.script("COMMIT").await?;
            copy.close().await;
        }
        books.close().await;
        Ok(draft)
    }

    /// With no journal and no syncing, since a draft that fails is thrown away. Any log is folded into the file.
    pub async fn connect(&self) -> Result<Db> {
        let pragmas = format!(
            "PRAGMA page_size = {PAGE_BYTES}; PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;
             PRAGMA foreign_keys = OFF; PRAGMA cache_size = -32000"
        );
        Db::open_file(&self.file, &pragmas).await
    }

    pub async fn stamp(&self, stamp: Stamp) -> Result<()> {
        let mut db = self.connect().await?;
        db.set_stamp(stamp).await?;
        db.close().await;
        Ok(())
    }

    /// Gives it its name, on disk. No connection may have it open.
    pub fn publish(self, path: &Path) -> Result<()> {
        File::open(&self.file)?.sync_all()?;
        self.file.persist_noclobber(path).map_err(|refused| naming(path)(refused.error))?;
        Ok(File::open(folder_of(path))?.sync_all()?)
    }
}

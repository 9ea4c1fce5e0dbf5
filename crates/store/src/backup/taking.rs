//! Taking a backup. From either database it is one SQLite file, taken at one instant without stopping any writer.

use std::path::Path;

use super::contents::Contents;
use super::draft::Draft;
use crate::files::{check_vacant, folder_of};
use crate::schema::{Stamp, checksum};
use crate::{Db, Location, Result, Unusable};

impl Location {
    /// Writes `file`, which must not exist, once the copy has passed its checks. The books are not migrated.
    pub async fn back_up(&self, file: &Path) -> Result<Contents> {
        check_vacant(file)?;
        let mut books = Db::open(self).await?;
        books.version_in_service().await?.ok_or(Unusable::NoBooks)?;
        let draft = Draft::copy_of(books, folder_of(file)).await?;

        let mut copy = draft.connect().await?;
        copy.check_file().await?;
        let contents = copy.contents().await?;
        copy.close().await;
        draft.stamp(Stamp::Backup { checksum: checksum(&draft.file)? }).await?;
        draft.publish(file)?;
        Ok(contents)
    }
}

//! One database, with the connections and lanes that all the businesses in it share.

use std::sync::Arc;

use crate::db::{Pool, Purpose};
use crate::lanes::Lanes;
use crate::schema::BOOKS;
use crate::{Location, Result};

/// Clones share everything. Nothing is connected to until it is used.
#[derive(Clone)]
pub struct Database {
    pub(crate) root: Location,
    pub(crate) readers: Pool,
    pub(crate) brief_readers: Pool,
    pub(crate) lanes: Arc<Lanes>,
}

impl Database {
    /// `root` is the place that the settings name.
    pub fn at(root: &Location) -> Result<Self> {
        Ok(Self {
            root: root.clone(),
            readers: Pool::new(root, Purpose::LongReads)?,
            brief_readers: Pool::new(root, Purpose::BriefReads)?,
            lanes: Lanes::new(root),
        })
    }

    pub fn root(&self) -> &Location {
        &self.root
    }

    /// Whether there are books at `location`, and they have had every migration. `None` if there are none.
    pub async fn is_up_to_date(&self, location: &Location) -> Result<Option<bool>> {
        if location.file()?.is_some_and(|file| file.metadata().map_or(0, |found| found.len()) == 0) {
            return Ok(None);
        }
        let mut db = self.readers.beside(location, Purpose::LongReads)?.acquire().await?;
        Ok(db.version_in_service(&BOOKS).await?.map(|version| BOOKS.is_latest(version)))
    }

    /// Creates the books at `location` if need be, and brings them up to date.
    pub async fn migrate(&self, location: &Location) -> Result<()> {
        location.migrate(&BOOKS).await
    }

    /// Closes the shared connections. Close each [`crate::Store`] first.
    pub async fn close(&self) {
        self.readers.close().await;
        self.brief_readers.close().await;
        let lanes = self.lanes.clone();
        drop(tokio::task::spawn_blocking(move || lanes.close()).await);
    }
}

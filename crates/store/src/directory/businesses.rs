//! The list of businesses, and where each one's books are.

use std::path::{Path, PathBuf};

use jiff::Timestamp;
use settlemate_domain::id::{BusinessId, UserId};

use super::{DirectoryDb, DirectoryTx};
use crate::db::{Sql, columns, row_struct, sql};
use crate::schema::DIRECTORY;
use crate::{Db, Location, Result};

row_struct! {
    /// A business as the directory lists it.
    pub struct Listing {
        pub id: BusinessId,
        /// The name of its file or schema. See [`Location::books`].
        pub books: Option<String>,
        /// That of the books whose members the directory last listed.
        pub identity: Option<String>,
        pub created_at: Timestamp,
    }
}

impl Listing {
    /// Where these books' backups go, in the server's folder for backups.
    pub fn backups_folder(&self, backups: &Path) -> PathBuf {
        self.books.as_ref().map_or_else(|| backups.to_owned(), |books| backups.join(format!("{}-{books}", self.id)))
    }
}

impl Location {
    /// The businesses in this database, read without creating or migrating anything.
    pub async fn listings(&self) -> Result<Vec<Listing>> {
        let location = self.directory()?;
        if location.file()?.is_none_or(|file| file.exists()) {
            let mut db = DirectoryDb(Db::open(&location).await?);
            let listed = match db.0.version_in_service(&DIRECTORY).await? {
                Some(_) => Some(db.listings().await?),
                None => None,
            };
            db.0.close().await;
            if let Some(listed) = listed {
                return Ok(listed);
            }
        }
        Ok(vec![Listing { id: BusinessId::first(), books: None, identity: None, created_at: Timestamp::UNIX_EPOCH }])
    }
}

impl DirectoryDb {
    /// Oldest first.
    pub async fn listings(&mut self) -> Result<Vec<Listing>> {
        self.0.all(sql!("SELECT * FROM directory_businesses ORDER BY created_at, id")).await
    }

    pub async fn listing(&mut self, id: &BusinessId) -> Result<Option<Listing>> {
        self.0.optional(sql!("SELECT * FROM directory_businesses WHERE id = $1", id)).await
    }

    /// Where to look for a person, oldest business first.
    pub async fn businesses_of(&mut self, person_id: &UserId) -> Result<Vec<BusinessId>> {
        let select = "SELECT id FROM directory_memberships JOIN directory_businesses ON id = business_id
            WHERE person_id = $1 ORDER BY created_at, id";
        self.0.all(sql!(select, person_id)).await
    }
}

impl DirectoryTx {
    pub async fn save_listing(&mut self, listing: &Listing) -> Result<()> {
        let columns = columns!(listing => books, identity, created_at);
        self.change(Sql::upsert("directory_businesses", columns!(listing => id), columns)).await
    }

    pub async fn remove_listing(&mut self, id: &BusinessId) -> Result<()> {
        self.change(sql!("DELETE FROM directory_businesses WHERE id = $1", id)).await?;
        self.forget_people_with_no_business().await
    }

    pub async fn add_membership(&mut self, person_id: &UserId, business_id: &BusinessId) -> Result<()> {
        let insert = "INSERT INTO directory_memberships VALUES ($1, $2) ON CONFLICT DO NOTHING";
        self.change(sql!(insert, person_id, business_id)).await
    }

    pub async fn remove_membership(&mut self, person_id: &UserId, business_id: &BusinessId) -> Result<()> {
        let delete = "DELETE FROM directory_memberships WHERE person_id = $1 AND business_id = $2";
        self.change(sql!(delete, person_id, business_id)).await?;
        self.forget_people_with_no_business().await
    }

    async fn forget_people_with_no_business(&mut self) -> Result<()> {
        let delete = "DELETE FROM directory_people
            WHERE NOT EXISTS (SELECT 1 FROM directory_memberships WHERE person_id = directory_people.id)";
        self.change(sql!(delete)).await
    }
}

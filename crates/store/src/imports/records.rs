//! Each import, its preview, and the columns that the owner chose.

use jiff::Timestamp;
use settlemate_domain::page::{Page, PageRequest};

use crate::db::{FromRow, Order, columns, row_struct, sql, word_columns};
use crate::totals::count_of;
use crate::{Db, Result, Tx};

/// Far more layouts than one business has.
const CHOICES_OFFERED: i64 = 100;

settlemate_domain::words! {
    /// How far an import has got.
    pub enum ImportState {
        /// The file could not be read as it is, and its columns are to be chosen.
        Unread,
        Previewed,
        Running,
        Done,
        /// Nothing was imported, and nothing will be.
        Ended,
    }
}
word_columns!(ImportState);

row_struct! {
    /// One file that was chosen for import, and how far it has got.
    pub struct Import in "imports" {
        pub id: String,
        pub file_name: String,
        pub actor_name: Option<String>,
        pub state: ImportState,
        /// The file's layout, as JSON.
        pub outline: Option<String>,
        /// Its preview's counts and sums, as JSON.
        pub summary: Option<String>,
        pub problem: Option<String>,
        pub percent: i64,
        pub created_at: Timestamp,
        /// While it runs, its latest sign of life.
        pub touched_at: Timestamp,
    }
}

impl Db {
    pub async fn import(&mut self, id: &str) -> Result<Option<Import>> {
        self.optional(sql!("SELECT * FROM imports WHERE id = $1", id)).await
    }

    pub async fn running_import(&mut self) -> Result<Option<Import>> {
        self.optional(sql!("SELECT * FROM imports WHERE state = 'running'")).await
    }

    /// Latest first.
    pub async fn import_page(&mut self, request: &PageRequest) -> Result<Page<Import>> {
        let count = self.one(count_of("imports", None)).await?;
        let order = Order::<i64>::descending("created_at", "id");
        self.page(sql!("SELECT * FROM imports WHERE TRUE"), order, count, request, Import::from_row).await
    }

    pub async fn import_part(&mut self, id: &str, name: &str, seq: i64) -> Result<Option<String>> {
        let select = "SELECT body FROM import_parts WHERE import_id = $1 AND name = $2 AND seq = $3";
        self.optional(sql!(select, id, name, seq)).await
    }

    /// Each header's signature, and the JSON of what was chosen for it.
    pub async fn import_choices(&mut self) -> Result<Vec<(String, String)>> {
        self.all(sql!(
            "SELECT signature, choices FROM import_choices ORDER BY chosen_at DESC LIMIT $1",
            CHOICES_OFFERED
        ))
        .await
    }
}

impl Tx {
    pub async fn add_import(&mut self, import: &Import) -> Result<()> {
        self.insert(&[import]).await
    }

    pub async fn save_import(&mut self, import: &Import) -> Result<()> {
        let columns = columns!(import => state, summary, problem, percent, actor_name; touched_at = self.now());
        self.update("imports", &import.id, columns).await
    }

    /// Records a sign of life, and returns whether the import is still the one that is running.
    pub async fn touch_import(&mut self, id: &str, percent: i64) -> Result<bool> {
        let update = "UPDATE imports SET percent = $2, touched_at = $3 WHERE id = $1 AND state = 'running'";
        let now = self.now();
        Ok(self.count_changed(sql!(update, id, percent, now)).await? == 1)
    }

    pub async fn save_import_part(&mut self, id: &str, name: &str, seq: i64, body: &str) -> Result<()> {
        let upsert = "INSERT INTO import_parts VALUES ($1, $2, $3, $4)
            ON CONFLICT (import_id, name, seq) DO UPDATE SET body = excluded.body";
        self.change(sql!(upsert, id, name, seq, body)).await
    }

    /// Deletes a few parts, of one name or of any. Returns whether there were any.
    pub async fn drop_import_parts(&mut self, id: &str, name: Option<&str>) -> Result<bool> {
        let delete = sql!(
            "DELETE FROM import_parts WHERE (import_id, name, seq) IN
                (SELECT import_id, name, seq FROM import_parts WHERE import_id = $1",
            id
        );
        Ok(self.count_changed(delete.when(" AND name = ", name).push(" LIMIT 4)")).await? > 0)
    }

    pub async fn save_import_choices(&mut self, signature_hash: &str, signature: &str, choices: &str) -> Result<()> {
        let upsert = "INSERT INTO import_choices VALUES ($1, $2, $3, $4)
            ON CONFLICT (signature_hash) DO UPDATE SET choices = $3, chosen_at = $4";
        self.change(sql!(upsert, signature_hash, signature, choices, self.now())).await
    }
}

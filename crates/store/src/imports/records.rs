//! Each import, its preview, and the columns that the owner chose.

use jiff::Timestamp;
use settlemate_domain::page::{Page, PageRequest};

use crate::paging::into_page;
use crate::record::record;
use crate::sql::sql;
use crate::totals::count_of;
use crate::{Db, Result, Tx};

/// Far more layouts than one business has.
const CHOICES_OFFERED: i64 = 100;

settlemate_domain::words! {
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

#[derive(Clone, Debug)]
pub struct Import {
    pub id: String,
    pub file_name: String,
    pub actor_name: Option<String>,
    pub state: ImportState,
    /// JSON, as the next is.
    pub outline: Option<String>,
    pub summary: Option<String>,
    pub problem: Option<String>,
    pub percent: i64,
    pub created_at: Timestamp,
    /// While it runs, its latest sign of life.
    pub touched_at: Timestamp,
}

record!(Import => "imports" {
    id, file_name, actor_name, state, outline, summary, problem, percent, created_at, touched_at
});

impl Db {
    pub async fn import(&mut self, id: &str) -> Result<Option<Import>> {
        self.optional(sql!("SELECT * FROM imports WHERE id = $1", id)).await
    }

    pub async fn running_import(&mut self) -> Result<Option<Import>> {
        self.optional(sql!("SELECT * FROM imports WHERE state = 'running'")).await
    }

    /// Latest first.
    pub async fn import_page(&mut self, request: &PageRequest) -> Result<Page<Import>> {
        let count = self.value(count_of("imports", None)).await?;
        let (select, order) = (sql!("SELECT * FROM imports WHERE TRUE"), " ORDER BY created_at DESC, id DESC");
        let found = self.all(select.page::<i64, String>(request, " AND (created_at, id) <", order)?).await?;
        Ok(into_page(found, count, request, |import: &Import| (import.created_at.as_millisecond(), import.id.clone())))
    }

    pub async fn import_part(&mut self, id: &str, name: &str, seq: i64) -> Result<Option<String>> {
        let select = "SELECT body AS value FROM import_parts WHERE import_id = $1 AND name = $2 AND seq = $3";
        Ok(self.values(sql!(select, id, name, seq)).await?.pop())
    }

    /// Each header's signature, and the JSON of what was chosen for it.
    pub async fn import_choices(&mut self) -> Result<Vec<(String, String)>> {
        let rows =
            self.rows(sql!("SELECT * FROM import_choices ORDER BY chosen_at DESC LIMIT $1", CHOICES_OFFERED)).await?;
        rows.iter().map(|row| Ok((row.get("signature")?, row.get("choices")?))).collect()
    }
}

impl Tx {
    pub async fn add_import(&mut self, import: &Import) -> Result<()> {
        self.insert(std::slice::from_ref(import)).await
    }

    pub async fn save_import(&mut self, import: &Import) -> Result<()> {
        let now = self.now();
        self.change(sql!(
            "UPDATE imports SET state = $2, summary = $3, problem = $4, percent = $5, touched_at = $6, actor_name = $7
             WHERE id = $1",
            import.id,
            import.state,
            import.summary,
            import.problem,
            import.percent,
            now,
            import.actor_name,
        ))
        .await
    }

    /// Records a sign of life, and returns whether the import is still the one that is running.
    pub async fn touch_import(&mut self, id: &str, percent: i64) -> Result<bool> {
        let update = "UPDATE imports SET percent = $2, touched_at = $3 WHERE id = $1 AND state = 'running'";
        let now = self.now();
        Ok(self.count_changed(sql!(update, id, percent, now)).await? == 1)
    }

    pub async fn save_import_part(&mut self, id: &str, name: &str, seq: i64, body: &str) -> Result<()> {
        self.change(sql!(
            "INSERT INTO import_parts VALUES ($1, $2, $3, $4)
             ON CONFLICT (import_id, name, seq) DO UPDATE SET body = excluded.body",
            id,
            name,
            seq,
            body
        ))
        .await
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
        let now = self.now();
        self.change(sql!(
            "INSERT INTO import_choices VALUES ($1, $2, $3, $4)
             ON CONFLICT (signature_hash) DO UPDATE SET choices = $3, chosen_at = $4",
            signature_hash,
            signature,
            choices,
            now
        ))
        .await
    }
}

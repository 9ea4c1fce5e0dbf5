//! The history of imports, and the date that they have brought the books to.

use jiff::Timestamp;
use jiff::civil::Date;
use settlemate_domain::page::{Page, PageRequest};
use settlemate_importer::Outline;
use settlemate_store::imports::{Import, ImportState};
use settlemate_store::{StoreError, from_json};

use super::parts;
use super::summary::{Line, List, MAX_LINES, Summary};
use crate::books::Books;
use crate::{Actor, Result};

/// One import, from its upload to its outcome.
pub struct ImportRecord {
    pub id: String,
    pub file_name: String,
    pub actor_name: Option<String>,
    pub state: ImportState,
    pub outline: Outline,
    pub summary: Option<Summary>,
    /// Why the file was not read, or the import did not go ahead.
    pub problem: Option<String>,
    pub percent: i64,
    pub created_at: Timestamp,
}

fn record(import: Import) -> Result<ImportRecord> {
    let Import { id, file_name, actor_name, state, outline, summary, problem, percent, created_at, .. } = import;
    let outline = outline.as_deref().map(from_json).transpose()?.unwrap_or_default();
    let summary = summary.as_deref().map(from_json).transpose()?;
    Ok(ImportRecord { id, file_name, actor_name, state, outline, summary, problem, percent, created_at })
}

impl Books {
    /// The day that imports have brought the books to.
    pub async fn books_as_at(&self, actor: &Actor) -> Result<Option<Date>> {
        Ok(actor.read(&self.store).await?.0.imported().await?.as_at)
    }

    pub async fn has_imported(&self, actor: &Actor) -> Result<bool> {
        Ok(actor.read(&self.store).await?.0.imported().await?.shown_batch > 0)
    }

    pub async fn import_record(&self, actor: &Actor, id: &str) -> Result<Option<ImportRecord>> {
        actor.read(&self.store).await?.0.import(id).await?.map(record).transpose()
    }

    /// A page of past and pending imports, latest first.
    pub async fn import_records(&self, actor: &Actor, page: PageRequest) -> Result<Page<ImportRecord>> {
        let Page { items, count, next_cursor } = actor.read(&self.store).await?.0.import_page(&page).await?;
        Ok(Page { items: items.into_iter().map(record).collect::<Result<_>>()?, count, next_cursor })
    }

    /// A page of one of an import's lists. Its count is of the lines that were kept.
    pub async fn import_lines(
        &self,
        actor: &Actor,
        import: &ImportRecord,
        list: List,
        page: PageRequest,
    ) -> Result<Page<Line>> {
        let whole = |count: i64| usize::try_from(count).unwrap_or_default();
        let count = whole(import.summary.as_ref().map_or(0, |summary| summary.tally(list).count)).min(MAX_LINES);
        let first: usize = page.cursor.as_deref().map_or(Ok(0), str::parse).map_err(|_| StoreError::BadCursor)?;
        let mut items = parts::lines_from(&mut actor.read(&self.store).await?.0, &import.id, list, first).await?;
        items.truncate(whole(page.limit()).min(count.saturating_sub(first)));
        let next = Some(first.saturating_add(items.len())).filter(|&next| next < count && !items.is_empty());
        Ok(Page {
            items,
            count: i64::try_from(count).unwrap_or_default(),
            next_cursor: next.map(|next| next.to_string()),
        })
    }
}

//! Keeps what was read from a file, and the lines of its preview, in parts small enough to write between other changes.

use std::sync::Arc;

use settlemate_importer::Export;
use settlemate_store::{Db, Tx, from_json, text_parts, to_json};

use super::summary::{Line, List, Preview};
use crate::Result;
use crate::background::off_thread;
use crate::books::Books;

pub(super) const EXPORT: &str = "export";
const LINES_A_PART: usize = 1_000;

impl Books {
    async fn save_part(&self, id: &str, name: &'static str, seq: i64, body: String) -> Result<()> {
        let id = id.to_owned();
        Ok(self.store.write(async move |tx: &mut Tx| tx.save_import_part(&id, name, seq, &body).await).await?)
    }

    pub(super) async fn save_export(&self, id: &str, export: Arc<Export>) -> Result<()> {
        let json = off_thread(move || to_json(&*export)).await??;
        for (seq, part) in (0..).zip(text_parts(&json)) {
            self.save_part(id, EXPORT, seq, part.to_owned()).await?;
        }
        Ok(())
    }

    pub(super) async fn load_export(&self, id: &str) -> Result<Export> {
        let (mut db, mut json, mut seq) = (self.store.read().await?, String::new(), 0);
        while let Some(part) = db.import_part(id, EXPORT, seq).await? {
            json.push_str(&part);
            seq += 1;
        }
        Ok(off_thread(move || from_json(&json)).await??)
    }

    pub(super) async fn save_lines(&self, id: &str, preview: &Preview) -> Result<()> {
        for (list, lines) in &preview.lines {
            for (seq, lines) in (0..).zip(lines.chunks(LINES_A_PART)) {
                self.save_part(id, list.as_str(), seq, to_json(&lines)?).await?;
            }
        }
        Ok(())
    }

    /// Deletes an import's stored parts: those of one name, or all.
    pub(super) async fn drop_parts(&self, id: &str, name: Option<&'static str>) -> Result<()> {
        loop {
            let id = id.to_owned();
            if !self.store.write(async move |tx: &mut Tx| tx.drop_import_parts(&id, name).await).await? {
                return Ok(());
            }
        }
    }
}

/// The lines from `first` to the end of their part.
pub(super) async fn lines_from(db: &mut Db, id: &str, list: List, first: usize) -> Result<Vec<Line>> {
    let part = db.import_part(id, list.as_str(), i64::try_from(first / LINES_A_PART).unwrap_or(i64::MAX)).await?;
    let lines: Vec<Line> = part.as_deref().map(from_json).transpose()?.unwrap_or_default();
    Ok(lines.into_iter().skip(first % LINES_A_PART).collect())
}

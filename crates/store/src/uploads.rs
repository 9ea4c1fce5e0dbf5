//! What is kept of an uploaded file, so that any server can answer for it: reports, and the sheet that was chosen.

use settlemate_domain::books::ListedReport;

use crate::db::{record, sql};
use crate::{Db, Result, Tx};

const PART_BYTES: usize = 256 << 10;

/// Cuts a long text into parts that are small enough to write between other changes.
pub fn text_parts(mut text: &str) -> Vec<&str> {
    let mut parts: Vec<&str> = Vec::new();
    while !text.is_empty() {
        let (part, rest) = text.split_at(text.floor_char_boundary(PART_BYTES));
        parts.push(part);
        text = rest;
    }
    parts
}

record!(ListedReport => "reports" { id, file_names, made_by, made_on, invoices, escalations });

impl Db {
    /// Latest first.
    pub async fn reports(&mut self) -> Result<Vec<ListedReport>> {
        self.all(sql!("SELECT * FROM reports ORDER BY id DESC")).await
    }

    /// A report's text, or `None` until its last part has been added.
    pub async fn report(&mut self, id: &str) -> Result<Option<String>> {
        let parts: Vec<String> = self
            .all(sql!(
                "SELECT body FROM report_parts WHERE report_id = $1
                    AND EXISTS (SELECT 1 FROM report_parts WHERE report_id = $1 AND parts_left = 0)
                 ORDER BY parts_left DESC",
                id
            ))
            .await?;
        Ok((!parts.is_empty()).then(|| parts.concat()))
    }

    /// The sheet that was chosen for the latest file of this name, if that file has not been read again since.
    pub async fn chosen_sheet(&mut self, file_name: &str) -> Result<Option<String>> {
        let select = "SELECT chosen_sheet FROM imports WHERE file_name = $1
                      ORDER BY created_at DESC, id DESC LIMIT 1";
        Ok(self.optional::<Option<String>>(sql!(select, file_name)).await?.flatten())
    }
}

impl Tx {
    pub async fn add_report_part(&mut self, id: &str, parts_left: usize, body: &str) -> Result<()> {
        let parts_left = i64::try_from(parts_left).unwrap_or(i64::MAX);
        self.change(sql!("INSERT INTO report_parts VALUES ($1, $2, $3)", id, parts_left, body)).await
    }

    pub async fn add_report(&mut self, report: &ListedReport) -> Result<()> {
        self.insert(&[report]).await
    }

    /// Deletes a report, with the texts that are kept under these ids. Returns whether it was there.
    pub async fn remove_report(&mut self, id: &str, texts: &[&str]) -> Result<bool> {
        self.change(sql!("DELETE FROM report_parts WHERE report_id IN ").list(texts)).await?;
        Ok(self.count_changed(sql!("DELETE FROM reports WHERE id = $1", id)).await? > 0)
    }

    pub async fn choose_sheet(&mut self, import_id: &str, sheet: Option<&str>) -> Result<()> {
        self.change(sql!("UPDATE imports SET chosen_sheet = $2 WHERE id = $1", import_id, sheet)).await
    }
}

//! The settings for chasing, and the owner's templates.

use serde_json::json;
use settlemate_domain::audit::{AuditEntry, Outcome, PINCH};
use settlemate_domain::chase::{ChasingSettings, MessageKind, Template};

use crate::audit::SELECT_ENTRIES;
use crate::db::{FromRow, from_json, from_row, sql};
use crate::{Db, Result, Tx};

from_row!(Template { subject, email, sms });

impl Db {
    pub async fn chasing(&mut self) -> Result<ChasingSettings> {
        let settings: Option<String> = self.one(sql!("SELECT settings FROM chasing")).await?;
        settings.map_or_else(|| Ok(ChasingSettings::default()), |settings| from_json(&settings))
    }

    /// The owner's template, or else the standard one.
    pub async fn template(&mut self, kind: MessageKind) -> Result<Template> {
        let edited = self.optional(sql!("SELECT * FROM templates WHERE kind = $1", kind)).await?;
        Ok(edited.unwrap_or_else(|| Template::standard(kind)))
    }

    pub async fn edited_templates(&mut self) -> Result<Vec<(MessageKind, Template)>> {
        let rows = self.rows(sql!("SELECT * FROM templates")).await?;
        rows.iter().map(|row| Ok((row.get("kind")?, Template::from_row(row)?))).collect()
    }

    /// What Pinch has reported since the last morning e-mail, oldest first.
    pub async fn unreported_news(&mut self) -> Result<Vec<AuditEntry>> {
        let unreported = " WHERE agent_id = $1 AND seq > (SELECT reported_seq FROM chasing) AND outcome IN ";
        self.all(sql!(SELECT_ENTRIES, PINCH).push(unreported).list(Outcome::WORDS).push(" ORDER BY seq")).await
    }
}

impl Tx {
    pub async fn save_chasing(&mut self, chasing: &ChasingSettings) -> Result<()> {
        self.change(sql!("UPDATE chasing SET settings = $1", json!(chasing).to_string())).await
    }

    /// Saves the owner's template. With `None`, it goes back to the standard one.
    pub async fn save_template(&mut self, kind: MessageKind, template: Option<&Template>) -> Result<()> {
        self.change(sql!("DELETE FROM templates WHERE kind = $1", kind)).await?;
        let Some(Template { subject, email, sms }) = template else { return Ok(()) };
        self.change(sql!("INSERT INTO templates VALUES ($1, $2, $3, $4)", kind, subject, email, sms)).await
    }

    /// Leaves the audit entries up to `seq` out of later morning e-mails.
    pub async fn mark_reported(&mut self, seq: i64) -> Result<()> {
        self.change(sql!("UPDATE chasing SET reported_seq = $1", seq)).await
    }
}

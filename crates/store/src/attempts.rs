//! Counts of what is throttled, such as tries at a password. They are here so that every server shares them.

use jiff::{SignedDuration, Timestamp};

use crate::db::sql;
use crate::{Db, Result, Tx};

impl Db {
    pub async fn attempts(&mut self, subject: &str, now: Timestamp) -> Result<i64> {
        let select = "SELECT count FROM sign_in_attempts WHERE subject = $1 AND expires_at > $2";
        Ok(self.optional(sql!(select, subject, now)).await?.unwrap_or_default())
    }
}

impl Tx {
    /// Counts an attempt, and returns how many there have been. The count ends a `window` after the first.
    pub async fn count_attempt(&mut self, subject: &str, window: SignedDuration) -> Result<i64> {
        let now = self.real_now();
        self.change(sql!("DELETE FROM sign_in_attempts WHERE expires_at <= $1", now)).await?;
        self.one(sql!(
            "INSERT INTO sign_in_attempts VALUES ($1, 1, $2)
             ON CONFLICT (subject) DO UPDATE SET count = sign_in_attempts.count + 1 RETURNING count",
            subject,
            now + window
        ))
        .await
    }

    pub async fn forget_attempts(&mut self, subject: &str) -> Result<()> {
        self.change(sql!("DELETE FROM sign_in_attempts WHERE subject = $1", subject)).await
    }
}

//! Counts of what is throttled, such as forms from a customer's page. They are here so that every server shares them.

use jiff::{SignedDuration, Timestamp};

use crate::db::sql;
use crate::{Db, Result, Tx};

const ATTEMPTS: &str = "sign_in_attempts";

impl Db {
    pub async fn attempts(&mut self, subject: &str, now: Timestamp) -> Result<i64> {
        self.attempts_in(ATTEMPTS, subject, now).await
    }

    pub(crate) async fn attempts_in(&mut self, table: &'static str, subject: &str, now: Timestamp) -> Result<i64> {
        let select = sql!("SELECT count FROM ", subject, now).push(table);
        Ok(self.optional(select.push(" WHERE subject = $1 AND expires_at > $2")).await?.unwrap_or_default())
    }

    pub(crate) async fn count_attempt_in(
        &mut self,
        table: &'static str,
        subject: &str,
        now: Timestamp,
        window: SignedDuration,
    ) -> Result<i64> {
        self.run(sql!("DELETE FROM ", now).push(table).push(" WHERE expires_at <= $1")).await?;
        let insert = sql!("INSERT INTO ", subject, now + window).push(table).push(" AS old VALUES ($1, 1, $2)");
        self.one(insert.push(" ON CONFLICT (subject) DO UPDATE SET count = old.count + 1 RETURNING count")).await
    }
}

impl Tx {
    /// Counts an attempt, and returns how many there have been. The count ends a `window` after the first.
    pub async fn count_attempt(&mut self, subject: &str, window: SignedDuration) -> Result<i64> {
        let now = self.real_now();
        self.changes += 1;
        self.count_attempt_in(ATTEMPTS, subject, now, window).await
    }
}

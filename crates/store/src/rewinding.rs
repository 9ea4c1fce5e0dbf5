//! Repairs for when the books go back in time: after a clock that ran fast, or after a restore.

use std::ops::RangeInclusive;

use jiff::civil::Date;
use settlemate_domain::id::RequestId;

use crate::db::sql;
use crate::{Result, Tx};

impl Tx {
    /// Dates now whatever a fast clock dated in the future. A job that then runs early only puts itself off again.
    pub async fn clamp_future_dates(&mut self) -> Result<()> {
        let (now, today) = (self.now(), self.today());
        for update in [
            "UPDATE jobs SET run_at = $1 WHERE run_at > $1",
            "UPDATE messages SET created_at = $1 WHERE created_at > $1",
            "UPDATE messages SET sent_at = $1 WHERE sent_at > $1",
            "UPDATE calls SET started_at = $1, open_until = $1 WHERE started_at > $1",
            "UPDATE requests SET step_at = $1 WHERE step_at > $1",
        ] {
            self.change(sql!(update, now)).await?;
        }
        for update in [
            "UPDATE chases SET began_on = NULL, step_days = NULL, stepped_on = NULL, is_handed_over = FALSE WHERE stepped_on > $1",
            "UPDATE bounces SET released_on = $1 WHERE released_on > $1",
        ] {
            self.change(sql!(update, today)).await?;
        }
        self.count_towards_today(today..=Date::MAX).await
    }

    /// Moves what agents spent on these days to today, so that it counts against today's limits.
    pub async fn count_towards_today(&mut self, days: RangeInclusive<Date>) -> Result<()> {
        let today = self.today();
        self.grants.clear();
        for change in [
            "INSERT INTO allowances SELECT agent_id, $3, sum(spent_cents), sum(spent_cents) FROM allowances
             WHERE day BETWEEN $1 AND $2 AND day <> $3 GROUP BY agent_id
             ON CONFLICT (agent_id, day) DO UPDATE SET spent_cents = allowances.spent_cents + excluded.spent_cents,
                ceiling_cents = allowances.ceiling_cents + excluded.spent_cents",
            "DELETE FROM allowances WHERE day BETWEEN $1 AND $2 AND day <> $3",
            "UPDATE all_payments SET counted_on = $3 WHERE counted_on BETWEEN $1 AND $2",
        ] {
            self.change(sql!(change, days.start(), days.end(), today)).await?;
        }
        Ok(())
    }

    /// Ends every password, key, session and link. Any of them may have been revoked since the backup was taken.
    pub async fn end_every_credential(&mut self) -> Result<()> {
        for change in [
            "DELETE FROM sessions",
            "DELETE FROM known_browsers",
            "DELETE FROM setup_links",
            "DELETE FROM invitations",
            "DELETE FROM customer_links",
            "UPDATE users SET password_hash = ''",
            "UPDATE grants SET key_hash = 'none ' || agent_id",
            "UPDATE calls SET token_hash = ''",
        ] {
            self.change(sql!(change)).await?;
        }
        Ok(())
    }

    /// Stops what a backup had yet to send, since it may have gone. Returns the requests that were still for Pinch.
    pub async fn cancel_unsent_after_restore(&mut self, reason: &str) -> Result<Vec<RequestId>> {
        let now = self.now();
        let messages = "UPDATE messages SET state = 'unknown', reason = $1, sent_at = coalesce(sent_at, created_at)
            WHERE state = 'queued' OR state = 'sending'";
        self.change(sql!(messages, reason)).await?;
        self.change(sql!("UPDATE approvals SET expires_at = $1 WHERE state = 'pending' AND expires_at > $1", now))
            .await?;
        self.change(sql!("UPDATE bounces SET may_retry = FALSE, retry_on = NULL WHERE may_retry")).await?;
        self.change(sql!("DELETE FROM jobs WHERE kind = 'morning_email'")).await?;
        self.all(sql!("SELECT id FROM requests WHERE step = 'replacing' OR step = 'sending'")).await
    }
}

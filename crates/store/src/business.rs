//! The one row that holds the business's settings, its clock and the head of its audit chain.

use jiff::Timestamp;
use jiff::tz::TimeZone;
use settlemate_domain::business::Business;
use settlemate_domain::calendar::Moment;

use crate::record::{FromRow, Row, from_row};
use crate::sql::sql;
use crate::{Clock, Db, Result, StoreError, Tx};

from_row!(Business {
    mode,
    name,
    abn,
    email,
    phone,
    time_zone,
    pinch_retry_days,
    agents_stopped,
    call_agent_id,
    target_payer_id,
    imported_at,
    import_hides_paid,
    pinch_checked_at,
    live_confirmed_at,
    awaits_review,
    restored_at,
    texts_checked_at,
    clock_seen_at,
    identity,
    backed_up_at,
    debit_user_id
});

#[derive(Clone, Debug)]
pub struct Head {
    pub business: Business,
    pub zone: TimeZone,
    pub moment: Moment,
    pub(crate) clock_offset_ms: i64,
    pub audit_seq: i64,
    pub(crate) audit_hash: String,
}

impl Head {
    pub(crate) fn read(row: &Row, clock: &Clock) -> Result<Self> {
        let business = Business::from_row(row)?;
        let zone = TimeZone::get(&business.time_zone).map_err(|error| StoreError::Corrupt(error.to_string()))?;
        let clock_offset_ms = row.get("clock_offset_ms")?;
        let now = clock.with_offset(clock_offset_ms);
        Ok(Self {
            moment: Moment { now, today: zone.to_datetime(now).date() },
            business,
            zone,
            clock_offset_ms,
            audit_seq: row.get("audit_seq")?,
            audit_hash: row.get("audit_hash")?,
        })
    }
}

impl Db {
    /// Every backup of these books has the same, once anything has been audited.
    pub async fn first_audit_hash(&mut self) -> Result<Option<String>> {
        Ok(self.values(sql!("SELECT hash AS value FROM audit WHERE seq = 1")).await?.pop())
    }

    pub(crate) async fn head(&mut self, clock: &Clock, locks: bool) -> Result<Head> {
        // SQLite has no row locks; its transaction already holds the whole file.
        let locks = locks && !self.is_sqlite();
        let rows =
            self.rows(sql!(if locks { "SELECT * FROM business FOR UPDATE" } else { "SELECT * FROM business" })).await?;
        let head = Head::read(rows.first().ok_or(StoreError::Missing)?, clock)?;
        clock.remember(&head);
        Ok(head)
    }
}

impl Tx {
    pub async fn save_business(&mut self, business: &Business) -> Result<()> {
        self.change(sql!(
            "UPDATE business SET mode = $1, name = $2, abn = $3, email = $4, phone = $5, time_zone = $6,
                pinch_retry_days = $7, agents_stopped = $8, imported_at = $9, pinch_checked_at = $10,
                call_agent_id = $11, target_payer_id = $12, live_confirmed_at = $13, import_hides_paid = $14,
                awaits_review = $15, restored_at = $16, texts_checked_at = $17, clock_seen_at = $18, identity = $19,
                 backed_up_at = $20, debit_user_id = $21",
            business.mode,
            business.name,
            business.abn,
            business.email,
            business.phone,
            business.time_zone,
            business.pinch_retry_days,
            business.agents_stopped,
            business.imported_at,
            business.pinch_checked_at,
            business.call_agent_id,
            business.target_payer_id,
            business.live_confirmed_at,
            business.import_hides_paid,
            business.awaits_review,
            business.restored_at,
            business.texts_checked_at,
            business.clock_seen_at,
            business.identity,
            business.backed_up_at,
            business.debit_user_id,
        ))
        .await?;
        self.reread_head().await
    }

    /// A change that has to reach the disk, and that nothing reads.
    pub async fn probe(&mut self) -> Result<()> {
        self.change(sql!("UPDATE business SET probes = probes + 1")).await
    }

    /// Sets a simulated business's clock. The database refuses this for any other.
    pub async fn set_clock(&mut self, now: Timestamp) -> Result<()> {
        let offset_ms = now.as_millisecond() - self.clock.real().as_millisecond();
        self.change(sql!("UPDATE business SET clock_offset_ms = $1", offset_ms)).await?;
        self.reread_head().await
    }

    async fn reread_head(&mut self) -> Result<()> {
        self.write_audit().await?;
        self.grants.clear();
        let clock = self.clock.clone();
        self.head = Db::head(self, &clock, false).await?;
        Ok(())
    }
}

//! Reading the one row that holds the business's settings, its clock and the end of its audit chain.

use jiff::tz::TimeZone;
use settlemate_domain::business::Business;
use settlemate_domain::calendar::Moment;

use crate::db::{Db, FromRow, record, sql};
use crate::{Clock, Result, StoreError};

record!(Business => "business" {
    mode, name, abn, email, phone, time_zone, pinch_retry_days, agents_stopped, call_agent_id, target_payer_id,
    imported_at, import_hides_paid, pinch_checked_at, live_confirmed_at, awaits_review, restored_at, texts_checked_at,
    clock_seen_at, identity, backed_up_at, debit_user_id, is_linked, synced_at, withholds_from_agents, hosted_as,
    is_retired, connections_version
});

/// The business as a read or a transaction finds it: its settings, its time, and how long its audit log is.
#[derive(Clone, Debug)]
pub struct BusinessSnapshot {
    pub business: Business,
    pub zone: TimeZone,
    pub moment: Moment,
    pub(crate) clock_offset_ms: i64,
    /// The number of the latest audit entry.
    pub audit_seq: i64,
    pub(crate) audit_hash: String,
}

impl Db {
    /// With `locks`, it takes the write lock on PostgreSQL. A transaction on SQLite already holds the whole file.
    pub(crate) async fn snapshot(&mut self, clock: &Clock, locks: bool) -> Result<BusinessSnapshot> {
        let locks = locks && !self.is_sqlite();
        let select = sql!(if locks { "SELECT * FROM business FOR UPDATE" } else { "SELECT * FROM business" });
        let row = self.rows(select).await?.pop().ok_or(StoreError::Missing)?;
        let (business, clock_offset_ms) = (Business::from_row(&row)?, row.get("clock_offset_ms")?);
        let zone = TimeZone::get(&business.time_zone).map_err(|error| StoreError::Corrupt(error.to_string()))?;
        clock.remember(clock_offset_ms, &zone);
        let now = clock.with_offset(clock_offset_ms);
        Ok(BusinessSnapshot {
            moment: Moment { now, today: zone.to_datetime(now).date() },
            business,
            zone,
            clock_offset_ms,
            audit_seq: row.get("audit_seq")?,
            audit_hash: row.get("audit_hash")?,
        })
    }
}

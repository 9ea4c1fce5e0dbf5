//! Changing the business's settings and its clock.

use jiff::Timestamp;
use settlemate_domain::business::Business;

use crate::db::{Db, Record, sql};
use crate::{Result, Tx};

impl Tx {
    pub async fn save_business(&mut self, business: &Business) -> Result<()> {
        self.update("business", 1, business.columns()).await?;
        self.reread_head().await
    }

    /// Makes a change that nothing reads, to test that the disk can be written.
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
        self.snapshot = Db::snapshot(self, &clock, false).await?;
        Ok(())
    }
}

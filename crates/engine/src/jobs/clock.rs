//! Keeping time: recovering from a clock that was fast and has been put right, and following a simulator's.

use jiff::SignedDuration;
use settlemate_domain::books::AlertKind;
use settlemate_domain::business::Business;
use settlemate_domain::calendar::long_date;
use settlemate_store::{BusinessSnapshot, Tx};

use crate::collecting::upstream::upstream;
use crate::{Engine, Result, ledger};

const NOTED_EVERY: SignedDuration = SignedDuration::from_mins(10);
/// A smaller step back is ignored: servers' clocks differ by less, and an hour's delay harms nothing.
const SLACK: SignedDuration = SignedDuration::from_hours(1);

/// How far the simulator's clock may lead ours before we follow it. Two that were started together differ by less.
const CLOCK_SLACK: SignedDuration = SignedDuration::from_secs(60);

/// Records how far the clock has got. If it has gone back, whatever is dated in the future is redated to now.
pub(crate) async fn note_time(tx: &mut Tx) -> Result<()> {
    let (now, business) = (tx.now(), tx.snapshot().business.clone());
    let mut noted = Business { clock_seen_at: Some(now), ..business };
    if let Some(seen) = business.clock_seen_at.filter(|seen| *seen > now + SLACK) {
        tx.clamp_future_dates().await?;
        // While the clock was fast, the polls asked only for future events, so they go back over that time.
        let unread_since = now - seen.duration_since(now);
        noted.pinch_checked_at = noted.pinch_checked_at.min(Some(unread_since));
        noted.texts_checked_at = noted.texts_checked_at.min(Some(unread_since));
        noted.imported_at = noted.imported_at.map(|at| if at > now { unread_since } else { at });
        let message = format!(
            "The server's clock had reached {}, and has gone back. SettleMate has put its own timetable right. Check \
             any debit or message that was dated by the wrong clock.",
            long_date(tx.snapshot().zone.to_datetime(seen).date())
        );
        tx.clear_alert(AlertKind::ClockWentBack, "").await?;
        ledger::alert(tx, AlertKind::ClockWentBack, "", None, message).await?;
    }
    Ok(tx.save_business(&noted).await?)
}

impl Engine {
    /// Catches up with a simulator whose clock was moved by someone else.
    pub(crate) async fn follow_simulator_clock(&self) -> Result<()> {
        let pinch = self.collecting.pinch()?;
        if !pinch.is_simulator() {
            return Ok(());
        }
        let theirs = pinch.simulator_now().await.map_err(upstream)?;
        if theirs > self.now() + CLOCK_SLACK {
            self.store.write(async move |tx: &mut Tx| tx.set_clock(theirs.max(tx.now())).await).await?;
        }
        Ok(())
    }

    pub(super) async fn watch_clock(&self, snapshot: &BusinessSnapshot) -> Result<()> {
        let now = snapshot.moment.now;
        if snapshot.business.clock_seen_at.is_none_or(|seen| seen + NOTED_EVERY < now || seen > now + SLACK) {
            self.store.write(note_time).await?;
        }
        Ok(())
    }
}

//! What has to be done before anything is served.

use std::sync::atomic::Ordering;

use jiff::Timestamp;
use settlemate_domain::Error;
use settlemate_domain::business::{Business, Mode};
use settlemate_store::{JobKind, Tx};

use crate::ids::new_id;
use crate::jobs::note_time;
use crate::{Engine, Result};

impl Engine {
    /// Stamps the database with `mode`, or refuses one that belongs to another, so that demo, sandbox and live data
    /// never mix. `clock` sets a simulated business's time.
    pub async fn start_in(&self, mode: Mode, clock: Option<Timestamp>) -> Result<()> {
        let has_pinch = self.collecting.has_pinch();
        let start = async move |tx: &mut Tx| -> Result<bool> {
            let conflict = |holds: String| {
                let message = format!("This database holds {holds}, so it cannot be used in {mode} mode.");
                Err(Error::conflict(message).into())
            };
            let stamp = tx.snapshot().business.mode;
            match stamp {
                Some(stamped) if stamped != mode => return conflict(format!("{stamped} data")),
                None if mode == Mode::Demo && tx.has_customers().await? => {
                    return conflict("a business's books".to_owned());
                }
                _ => {}
            }
            let mut business = Business { mode: Some(mode), ..tx.snapshot().business.clone() };
            if business.identity.is_none() {
                business.identity = Some(tx.first_audit_hash().await?.unwrap_or_else(|| new_id("biz")));
            }
            tx.save_business(&business).await?;
            if let Some(now) = clock {
                tx.set_clock(now).await?;
            }
            note_time(tx).await?;
            for kind in [JobKind::PollEvents, JobKind::SweepPayments] {
                if has_pinch { tx.enqueue_now(kind, "").await } else { tx.drop_job(kind, "").await }?;
            }
            Ok(business.restored_at.is_some())
        };
        self.collecting.was_restored.store(self.store.write(start).await?, Ordering::Relaxed);
        self.books.review_upgraded_accounts().await
    }
}

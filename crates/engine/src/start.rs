//! What has to be done before a business is served.

use std::sync::atomic::Ordering;

use jiff::Timestamp;
use settlemate_domain::Error;
use settlemate_domain::business::{Business, Mode};
use settlemate_domain::id::BusinessId;
use settlemate_store::Tx;

use crate::ids::new_id;
use crate::jobs::note_time;
use crate::{Engine, Result};

impl Engine {
    /// Stamps the database with `mode`, or refuses one that belongs to another, so that demo, sandbox and live data
    /// never mix. Then it takes up the connections. `clock` sets a simulated business's time.
    pub(crate) async fn start_in(&self, id: &BusinessId, mode: Mode, clock: Option<Timestamp>) -> Result<()> {
        let hosted_as = Some(id.clone()).filter(|id| *id != BusinessId::first());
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
            let mut business =
                Business { mode: Some(mode), hosted_as: hosted_as.clone(), ..tx.snapshot().business.clone() };
            if business.identity.is_none() {
                business.identity = Some(tx.first_audit_hash().await?.unwrap_or_else(|| new_id("biz")));
            }
            tx.save_business(&business).await?;
            if let Some(now) = clock {
                tx.set_clock(now).await?;
            }
            note_time(tx).await?;
            Ok(business.restored_at.is_some())
        };
        self.collecting.was_restored.store(self.store.write(start).await?, Ordering::Relaxed);
        self.load_connections().await?;
        self.accounting.take_up_link().await?;
        self.books.review_upgraded_accounts().await
    }
}

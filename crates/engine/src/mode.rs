//! The mode that the books are in. In live mode nothing is debited until an owner has said, on the dashboard, that it
//! may be.

use std::sync::atomic::Ordering;

use jiff::Timestamp;
use settlemate_domain::business::{Business, Mode};
use settlemate_domain::fields::Arguments;
use settlemate_domain::{Error, ErrorCode};
use settlemate_store::{JobKind, Tx};

use crate::attempt::{Action, Attempt, NoArguments};
use crate::ids::new_id;
use crate::{Actor, Engine, Result};

pub(crate) fn check_debits_allowed(business: &Business) -> Result<()> {
    if !business.awaits_live_confirmation() {
        return Ok(());
    }
    let message = "The owner has not yet turned on real debits on the dashboard, so nothing was taken.";
    Err(Error::new(ErrorCode::SurfaceClosed, message).into())
}

impl Engine {
    /// Stamps the database with `mode`, or refuses one that belongs to another, so that demo, sandbox and live data
    /// never mix. `clock` sets a simulated business's time.
    pub async fn start_in(&self, mode: Mode, clock: Option<Timestamp>) -> Result<()> {
        let has_pinch = self.has_pinch();
        let start = async move |tx: &mut Tx| -> Result<bool> {
            let conflict = |holds: String| {
                let message = format!("This database holds {holds}, so it cannot be used in {mode} mode.");
                Err(Error::conflict(message).into())
            };
            let stamp = tx.head().business.mode;
            match stamp {
                Some(stamped) if stamped != mode => return conflict(format!("{stamped} data")),
                None if mode == Mode::Demo && tx.has_customers().await? => {
                    return conflict("a business's books".to_owned());
                }
                _ => {}
            }
            let mut business = Business { mode: Some(mode), ..tx.head().business.clone() };
            if business.identity.is_none() {
                business.identity = Some(tx.first_audit_hash().await?.unwrap_or_else(|| new_id("biz")));
            }
            tx.save_business(&business).await?;
            if let Some(now) = clock {
                tx.set_clock(now).await?;
            }
            crate::jobs::note_time(tx).await?;
            for kind in [JobKind::PollEvents, JobKind::SweepPayments] {
                if has_pinch { tx.enqueue_now(kind, "").await } else { tx.drop_job(kind, "").await }?;
            }
            Ok(business.restored_at.is_some())
        };
        self.inner.was_restored.store(self.store().write(start).await?, Ordering::Relaxed);
        self.review_upgraded_accounts().await
    }

    /// Which Pinch this is. Anyone may know, since the sign-in page shows it.
    pub async fn mode(&self) -> Result<Option<Mode>> {
        Ok(self.store().read_briefly_with_head().await?.1.business.mode)
    }

    pub async fn confirm_live(&self, actor: &Actor) -> Result<()> {
        let confirm = async |tx: &mut Tx, attempt: &mut Attempt, _: &NoArguments| {
            // A key or a command could have been left in a script from the sandbox.
            if !matches!(attempt.actor, Actor::User(_)) {
                return Err(Error::new(ErrorCode::Forbidden, "Only an owner who is signed in can do that.").into());
            }
            let business = tx.head().business.clone();
            if business.mode != Some(Mode::Live) {
                return Err(Error::conflict("SettleMate is not in live mode.").into());
            }
            let live_confirmed_at = business.live_confirmed_at.or(Some(tx.now()));
            Ok(tx.save_business(&Business { live_confirmed_at, ..business }).await?)
        };
        self.attempt(actor, Action::Owner("admin_confirm_live", &[]), &Arguments::new(), confirm).await
    }
}

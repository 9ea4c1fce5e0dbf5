//! Starting up in a mode, and the clock of a business that runs on the simulator.

use jiff::{SignedDuration, Timestamp};
use serde::Deserialize;
use settlemate_domain::business::{Business, Mode};
use settlemate_domain::calendar::Moment;
use settlemate_domain::fields::{Arguments, Field, Kind, required};
use settlemate_domain::{Error, ErrorCode};
use settlemate_store::{JobKind, Tx};

use crate::attempt::{Action, Attempt};
use crate::upstream::upstream;
use crate::{Actor, Engine, Result};

/// Two clocks that were started together differ by less than this.
const CLOCK_SLACK: SignedDuration = SignedDuration::from_secs(60);
const ADVANCE: &[Field] = &[required("days", Kind::Whole(1, 366))];

#[derive(Deserialize)]
struct Advance {
    days: i64,
}

impl Engine {
    /// Stamps the database with `mode`, or refuses one that belongs to another, so that demo, sandbox and live data
    /// never mix. `clock` sets a simulated business's time.
    pub async fn start_in(&self, mode: Mode, clock: Option<Timestamp>) -> Result<()> {
        let start = async move |tx: &mut Tx| -> Result<()> {
            let conflict = |holds: String| {
                let message = format!("This database holds {holds}, so it cannot be used in {mode} mode.");
                Err(Error::new(ErrorCode::Conflict, message).into())
            };
            let stamp = tx.head().business.mode;
            match stamp {
                Some(stamped) if stamped != mode => return conflict(format!("{stamped} data")),
                None if mode == Mode::Demo && tx.has_customers().await? => {
                    return conflict("a business's books".to_owned());
                }
                _ => {}
            }
            let business = Business { mode: Some(mode), ..tx.head().business.clone() };
            tx.save_business(&business).await?;
            if let Some(now) = clock {
                tx.set_clock(now).await?;
            }
            let now = tx.now();
            tx.enqueue(JobKind::PollEvents, "", now, None).await?;
            Ok(tx.enqueue(JobKind::SweepPayments, "", now, None).await?)
        };
        self.store().write(start).await
    }

    /// Moves this business and its simulator on, a day at a time, and returns once the books have caught up.
    pub async fn advance_days(&self, actor: &Actor, arguments: &Arguments) -> Result<Moment> {
        let check = async |tx: &mut Tx, _: &mut Attempt, advance: &Advance| {
            if !tx.head().business.mode.is_some_and(Mode::is_simulated) {
                return Err(
                    Error::new(ErrorCode::Forbidden, "Only a business on the simulator can move its clock.").into()
                );
            }
            Ok(advance.days)
        };
        let days = self.attempt(actor, Action::Owner("admin_advance_clock", ADVANCE), arguments, check).await?;
        let engine = self.clone();
        self.detached(async move {
            engine.pass_days(days).await?;
            Ok(engine.store().read_with_head().await?.1.moment)
        })
        .await
    }

    pub(crate) async fn pass_days(&self, days: i64) -> Result<()> {
        for _ in 0..days {
            self.run_due_jobs().await?;
            let batch = self.inner.job_batch.lock().await;
            // Ours first: the simulator signs its webhooks with the new time.
            let tomorrow = self.store().write(async |tx: &mut Tx| -> Result<Timestamp> {
                let today = tx.now().to_zoned_datetime(tx.head().zone.clone());
                let tomorrow = today.tomorrow().unwrap_or(today).timestamp();
                tx.set_clock(tomorrow).await?;
                Ok(tomorrow)
            });
            self.pinch()?.advance_simulator(tomorrow.await?).await.map_err(upstream)?;
            drop(batch);
        }
        self.run_due_jobs().await
    }

    /// Catches up with a simulator whose clock was moved by someone else.
    pub(crate) async fn follow_simulator_clock(&self) -> Result<()> {
        let pinch = self.pinch()?;
        if !pinch.is_simulator() {
            return Ok(());
        }
        let theirs = pinch.simulator_now().await.map_err(upstream)?;
        if theirs > self.now() + CLOCK_SLACK {
            self.store().write(async move |tx: &mut Tx| tx.set_clock(theirs.max(tx.now())).await).await?;
        }
        Ok(())
    }
}

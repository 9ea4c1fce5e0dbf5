//! The clock of a business that runs on the simulator.

use jiff::{SignedDuration, Span, Timestamp};
use serde::Deserialize;
use settlemate_domain::business::Mode;
use settlemate_domain::calendar::Moment;
use settlemate_domain::fields::{Arguments, Field, Kind, optional};
use settlemate_domain::{Error, ErrorCode};
use settlemate_store::{Head, Tx};

use crate::attempt::{Action, Attempt};
use crate::chase::next_hour;
use crate::upstream::upstream;
use crate::{Actor, Engine, Result};

/// Two clocks that were started together differ by less than this.
const CLOCK_SLACK: SignedDuration = SignedDuration::from_secs(60);
/// An hour at which every state may be contacted. Time stops there each day, or the autopilot could miss them all.
const OPEN_EVERYWHERE: i8 = 13;
const MOST_DAYS: i64 = 366;
pub const ADVANCE: &[Field] = &[optional("days", Kind::Whole(1, MOST_DAYS)), optional("to", Kind::Instant)];

#[derive(Deserialize)]
struct Advance {
    days: Option<i64>,
    to: Option<Timestamp>,
}

/// The same time of day, this many days on.
fn days_on(head: &Head, days: i64) -> Timestamp {
    head.moment.now.to_zoned_datetime(head.zone.clone()).saturating_add(Span::new().days(days)).timestamp()
}

impl Engine {
    /// Moves this business and its simulator on by `days` or up `to` an instant, a day at a time, and returns once the
    /// books have caught up.
    pub async fn advance_days(&self, actor: &Actor, arguments: &Arguments) -> Result<Moment> {
        let check = async |tx: &mut Tx, _: &mut Attempt, advance: &Advance| {
            if !tx.head().business.mode.is_some_and(Mode::is_simulated) {
                return Err(
                    Error::new(ErrorCode::Forbidden, "Only a business on the simulator can move its clock.").into()
                );
            }
            let latest = tx.now() + SignedDuration::from_hours(24 * MOST_DAYS);
            match (advance.days, advance.to) {
                (Some(days), None) => Ok(days_on(tx.head(), days)),
                (None, Some(to)) if to <= latest => Ok(to),
                (None, Some(_)) => Err(Error::invalid_field("to", "must be within a year").into()),
                _ => Err(Error::invalid_field("days", "or to is required, and not both").into()),
            }
        };
        let to = self.attempt(actor, Action::Owner("admin_advance_clock", ADVANCE), arguments, check).await?;
        let engine = self.clone();
        self.detached(async move {
            engine.pass_time(to).await?;
            Ok(engine.store().read_with_head().await?.1.moment)
        })
        .await
    }

    pub(crate) async fn pass_days(&self, days: i64) -> Result<()> {
        let (_, head) = self.store().read_with_head().await?;
        self.pass_time(days_on(&head, days)).await
    }

    async fn pass_time(&self, to: Timestamp) -> Result<()> {
        while self.now() < to {
            self.run_due_jobs().await?;
            let _no_jobs = self.pause_jobs().await;
            // Ours first: the simulator signs its webhooks with the new time.
            let step = self.store().write(async move |tx: &mut Tx| -> Result<Timestamp> {
                let mut next = days_on(tx.head(), 1);
                if tx.chasing().await?.is_on {
                    next = next_hour(tx.head(), OPEN_EVERYWHERE);
                }
                let next = next.min(to).max(tx.now());
                tx.set_clock(next).await?;
                Ok(next)
            });
            self.pinch()?.advance_simulator(step.await?).await.map_err(upstream)?;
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

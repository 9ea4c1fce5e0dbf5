//! The clock of a business that runs on the simulator.

use jiff::{SignedDuration, Span, Timestamp};
use settlemate_domain::business::Mode;
use settlemate_domain::calendar::{Moment, days_between, long_date};
use settlemate_domain::json::Instant;
use settlemate_domain::user::Role;
use settlemate_domain::words::counted;
use settlemate_domain::{Error, ErrorCode, Refusal, input};
use settlemate_store::{BusinessSnapshot, JobKind, Tx};

use crate::attempt::{Access, Attempt};
use crate::collecting::upstream::upstream;
use crate::contact::next_hour;
use crate::operation::{Operation, Route};
use crate::{Engine, Result};

/// An hour at which every state may be contacted. Time stops there each day, or the autopilot could miss them all.
const OPEN_EVERYWHERE: i8 = 13;
const MOST_DAYS: i64 = 366;

/// The same time of day, this many days on.
fn days_on(snapshot: &BusinessSnapshot, days: i64) -> Timestamp {
    snapshot.moment.now.to_zoned_datetime(snapshot.zone.clone()).saturating_add(Span::new().days(days)).timestamp()
}

input! {
    /// Move the business and its simulator on in time.
    ///
    /// It goes on by days or up to an instant, a day at a time, and answers once the books have caught up.
    pub struct AdvanceClock {
        #[schemars(range(min = 1, max = MOST_DAYS))]
        pub days: Option<i64>,
        #[schemars(with = "Option<Instant>")]
        pub to: Option<Timestamp>,
    }
}

impl Operation for AdvanceClock {
    type Area = Engine;
    type Output = Moment;
    const ACCESS: Access = Access::Owner("admin_advance_clock");
    const ROUTE: Route = Route::Post("/clock");

    async fn run(self, engine: &Engine, attempt: &Attempt) -> Result<Moment> {
        let (_, start) = engine.store.read_with_snapshot().await?;
        let to = match attempt.actor.may_act_as(Role::Owner).and_then(|()| self.destination(&start)) {
            Ok(to) => to,
            Err(error) => return Err(attempt.refuse(&engine.store, error).await),
        };
        let passed = if attempt.dry_run.is_some() { Ok(()) } else { engine.pass_time(to).await };
        // The entry is written last, because the clock can stop part of the way.
        let record = async move |tx: &mut Tx, attempt: &mut Attempt, passed: &Result<()>| {
            let moment = tx.snapshot().moment;
            let days = days_between(start.moment.today, moment.today);
            attempt.entry.params.insert("daysMoved".to_owned(), days.into());
            passed.clone().map(|()| moment).map_err(|refusal| cut_short(refusal, days, moment))
        };
        attempt.commit(&engine.store, passed, record).await
    }
}

impl AdvanceClock {
    fn destination(&self, start: &BusinessSnapshot) -> std::result::Result<Timestamp, Error> {
        if !start.business.mode.is_some_and(Mode::is_simulated) {
            return Err(Error::new(ErrorCode::Forbidden, "Only a business on the simulator can move its clock."));
        }
        let latest = start.moment.now + SignedDuration::from_hours(24 * MOST_DAYS);
        match (self.days, self.to) {
            (Some(days), None) => Ok(days_on(start, days)),
            (None, Some(to)) if to <= latest => Ok(to),
            (None, Some(_)) => Err(Error::invalid_field("to", "must be within a year")),
            _ => Err(Error::invalid_field("days", "or to is required, and not both")),
        }
    }
}

/// Adds how far the clock got to the reason why it stopped.
fn cut_short(mut refusal: Refusal, days: i64, moment: Moment) -> Refusal {
    if let Refusal::Failed(Error { message, .. }) = &mut refusal {
        let today = long_date(moment.today);
        *message = match days {
            0 => format!("It is still {today}. {message}"),
            _ => format!("The clock stopped after {}, on {today}. {message}", counted(days, "day")),
        };
    }
    refusal
}

impl Engine {
    pub(crate) async fn pass_days(&self, days: i64) -> Result<()> {
        let (_, snapshot) = self.store.read_with_snapshot().await?;
        self.pass_time(days_on(&snapshot, days)).await
    }

    async fn pass_time(&self, to: Timestamp) -> Result<()> {
        while self.now() < to {
            self.run_due_jobs().await?;
            let _no_jobs = self.pause_jobs().await;
            // Our clock cannot go back, so it waits for a simulator that is there to follow it.
            let pinch = self.collecting.pinch()?;
            pinch.simulator_now().await.map_err(upstream)?;
            // Move our clock before the simulator's, because it signs its webhooks with the new time.
            let step = self.store.write(async move |tx: &mut Tx| -> Result<Timestamp> {
                let mut next = days_on(tx.snapshot(), 1);
                if tx.chasing().await?.is_on {
                    next = next_hour(tx.snapshot(), OPEN_EVERYWHERE);
                }
                // A jump must not carry a debit to the bank past its last check.
                let check = tx
                    .job_due_at(JobKind::CheckDebits)
                    .await?
                    .filter(|at| *at > tx.now() + SignedDuration::from_mins(10));
                let next = check.unwrap_or(next).min(next).min(to).max(tx.now());
                tx.set_clock(next).await?;
                Ok(next)
            });
            pinch.advance_simulator(step.await?).await.map_err(upstream)?;
        }
        self.run_due_jobs().await
    }
}

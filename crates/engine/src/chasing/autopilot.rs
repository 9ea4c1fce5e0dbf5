//! The autopilot's run. It plans from one read of the books, and plans each step again in the transaction that takes
//! it, so two servers cannot both take one.

use std::cmp::Reverse;

use futures::future::join_all;
use jiff::civil::Date;
use jiff::{SignedDuration, Timestamp};
use serde_json::json;
use settlemate_domain::books::AlertKind;
use settlemate_domain::calendar::{Moment, add_days};
use settlemate_domain::chase::{
    AUTOPILOT, ChaseAction, ChaseContext, ChasingSettings, Debtor, Forecast, Message, Outlook, Progress, Skip, Verdict,
    plan,
};
use settlemate_domain::id::CustomerId;
use settlemate_domain::input::Slug;
use settlemate_domain::json::Day;
use settlemate_domain::page::PageRequest;
use settlemate_domain::{Cents, Error, Grant, Tool, input, page, replies};
use settlemate_store::{BusinessSnapshot, Db, NewAuditEntry, StoreError, Tx};

use super::Chasing;
use crate::attempt::{Access, Attempt, system_entry};
use crate::background::Next;
use crate::calls::dial::PlaceCall;
use crate::contact::zones;
use crate::ledger::{new_message, present, queue};
use crate::operation::{Operation, Route};
use crate::people::grants::blank_grant;
use crate::{Actor, Result, ledger};

const RUN_EVERY: SignedDuration = SignedDuration::from_mins(15);
/// How soon the next run starts, when this one has left steps undone.
const RUN_AGAIN_AFTER: SignedDuration = SignedDuration::from_mins(1);
/// The most steps in one run, which keeps the pace slow enough for a small business's mail server.
const MOST_STEPS_A_RUN: usize = 100;
const MOST_CALLS_AT_ONCE: i64 = 3;
const LONGEST_CALL: SignedDuration = SignedDuration::from_mins(20);
/// How many steps are committed together. Other writers wait for no more than this many.
const STEPS_A_COMMIT: usize = 10;

/// The grant that the autopilot gets when it is first turned on.
pub(super) fn first_grant(now: Timestamp) -> Grant {
    Grant {
        name: "Autopilot".to_owned(),
        max_per_transaction_cents: Cents(200_000),
        max_daily_cents: Cents(1_000_000),
        allowed_tools: Tool::FOR_VOICE.to_vec(),
        ..blank_grant(AUTOPILOT, now)
    }
}

/// What the planner needs to know of the business.
pub(super) struct Autopilot {
    pub chasing: ChasingSettings,
    grant: Grant,
    snapshot: BusinessSnapshot,
    has_phone: bool,
}

impl Autopilot {
    pub async fn load(db: &mut Db, snapshot: &BusinessSnapshot, has_phone: bool) -> Result<Self> {
        let stored = db.grant_on(AUTOPILOT, snapshot.moment.today).await?;
        let grant = stored.map_or_else(|| first_grant(snapshot.moment.now), |stored| stored.grant);
        let has_phone = has_phone && !snapshot.business.withholds_from_agents;
        Ok(Self { chasing: db.chasing().await?, grant, snapshot: snapshot.clone(), has_phone })
    }

    /// What the autopilot would do for this customer from `moment` to `until`, if it were on.
    pub fn plan_for(&self, debtor: &Debtor, moment: Moment, until: Timestamp) -> Result<Verdict> {
        let circumstances = ChaseContext {
            chasing: &self.chasing,
            grant: &self.grant,
            agents_stopped: self.snapshot.business.agents_stopped,
            has_phone: self.has_phone,
            stale_books: self.snapshot.business.too_old_to_chase(self.snapshot.moment.now),
            moment,
            until,
        };
        Ok(plan(&circumstances, debtor, &zones(&debtor.customer)?))
    }

    /// What the autopilot is to do for this customer now, which is nothing if it is off.
    pub fn verdict_now(&self, debtor: &Debtor) -> Result<Verdict> {
        if !self.chasing.is_on {
            return Ok(Verdict::Wait { skipped: Skip::Paused, because: "The autopilot is off.".to_owned() });
        }
        self.plan_for(debtor, self.snapshot.moment, self.snapshot.moment.now)
    }

    fn entry(&self, tool: &'static str, debtor: &Debtor, params: serde_json::Value) -> NewAuditEntry {
        NewAuditEntry {
            agent_id: AUTOPILOT.to_owned(),
            actor_name: Some(self.grant.name.clone()),
            amount_cents: debtor.arrears,
            ..system_entry(tool, Some(&debtor.customer.id), params)
        }
    }

    /// The plan for everyone who has something overdue, for the rest of today or for the whole of tomorrow.
    pub async fn forecast(&self, db: &mut Db, is_today: bool) -> Result<Forecast> {
        let (moment, until) = day_ahead(&self.snapshot, i16::from(!is_today))?;
        let mut debtors = db.debtors(moment).await?;
        debtors.sort_by_cached_key(|debtor| (Reverse(debtor.arrears), debtor.customer.id.clone()));
        let mut forecast = Forecast { day: moment.today, acts: Vec::new(), skips: Vec::new() };
        for debtor in debtors {
            let verdict = self.plan_for(&debtor, moment, until)?;
            let list = if matches!(verdict, Verdict::Act { .. }) { &mut forecast.acts } else { &mut forecast.skips };
            let (payer_id, payer_name) = (debtor.customer.id, debtor.customer.name);
            list.push(Outlook { payer_id, payer_name, overdue_cents: debtor.arrears, verdict });
        }
        Ok(forecast)
    }
}

/// The first and last instants of what is left of the business's day, this many days on.
pub(super) fn day_ahead(snapshot: &BusinessSnapshot, days: i16) -> Result<(Moment, Timestamp)> {
    let start = |days: i16| -> Result<Timestamp> {
        let start = add_days(snapshot.moment.today, days).to_zoned_datetime(snapshot.zone.clone());
        Ok(start.map_err(|error| StoreError::Corrupt(error.to_string()))?.timestamp())
    };
    let moment = Moment { now: start(days)?.max(snapshot.moment.now), today: add_days(snapshot.moment.today, days) };
    Ok((moment, (start(days + 1)? - SignedDuration::from_secs(1)).max(moment.now)))
}

/// The chase action that is due for this customer, as this transaction finds them.
pub(super) async fn due_now(
    tx: &mut Tx,
    customer_id: &CustomerId,
    has_phone: bool,
) -> Result<Option<(ChaseAction, Debtor, Autopilot)>> {
    let snapshot = tx.snapshot().clone();
    let (autopilot, debtor) =
        (Autopilot::load(tx, &snapshot, has_phone).await?, tx.debtor(customer_id, snapshot.moment).await?);
    Ok(match autopilot.verdict_now(&debtor)? {
        Verdict::Act { action, .. } => Some((action, debtor, autopilot)),
        Verdict::Wait { .. } => None,
    })
}

pub(super) async fn record_step(
    tx: &mut Tx,
    customer_id: &CustomerId,
    step_days: i64,
    is_handed_over: bool,
) -> Result<()> {
    let moment = tx.snapshot().moment;
    let debtor = tx.debtor(customer_id, moment).await?;
    let going_on = debtor.progress.filter(|progress| debtor.arrears_since.is_some_and(|since| progress.covers(since)));
    let began_on = going_on.map_or(moment.today, |progress| progress.began_on);
    let progress = Progress { began_on, step_days, stepped_on: moment.today, is_handed_over };
    Ok(tx.save_progress(customer_id, Some(progress)).await?)
}

/// Records the autopilot's call step, if it is still due, in the transaction that records the call.
async fn claim_call(tx: &mut Tx, customer_id: &CustomerId) -> Result<()> {
    match due_now(tx, customer_id, true).await? {
        Some((ChaseAction::Call { step_days }, ..)) => record_step(tx, customer_id, step_days, false).await,
        _ => Err(Error::conflict("That call is no longer due.").into()),
    }
}

/// Queues a message or hands over, if one of those is still due.
async fn take_step(tx: &mut Tx, customer_id: &CustomerId, has_phone: bool) -> Result<()> {
    match due_now(tx, customer_id, has_phone).await? {
        Some((ChaseAction::Send { kind, channel, about, step_days }, debtor, autopilot)) => {
            let blank = new_message(tx, kind, Some(customer_id));
            let message = Message { agent_id: AUTOPILOT.to_owned(), channel, about, step_days, ..blank };
            queue(tx, &message).await?;
            let entry = autopilot.entry("autopilot_message", &debtor, json!({ "kind": kind, "channel": channel }));
            tx.audit(NewAuditEntry { result_id: Some(message.id.into()), ..entry });
        }
        Some((ChaseAction::HandOver, debtor, autopilot)) => {
            record_step(tx, customer_id, autopilot.chasing.hand_over_days, true).await?;
            let since = present(debtor.arrears_since)?;
            let was_chased = debtor.progress.is_some_and(|progress| progress.covers(since));
            let why = if was_chased { "has taken all of its steps" } else { "has no way to reach them" };
            let news = format!("{} is still overdue, and the autopilot {why}. It is over to you.", debtor.arrears);
            tx.clear_alert(AlertKind::HandedOver, customer_id).await?;
            ledger::alert(tx, AlertKind::HandedOver, customer_id, Some(customer_id), news).await?;
            tx.audit(autopilot.entry("autopilot_handed_over", &debtor, json!({})));
        }
        _ => {}
    }
    Ok(())
}

input! {
    /// List what the autopilot would do, then whom it would skip.
    pub struct PreviewChasing {
        /// Tomorrow, unless given.
        #[schemars(extend("enum" = ["today", "tomorrow"]))]
        pub day: Option<String>,
        #[serde(flatten)]
        pub page: PageRequest,
    }
}

page! {
    pub struct Outlooks { customers: Vec<Outlook> }
}

replies! {
    pub struct Preview {
        #[schemars(with = "Day")]
        day: Date,
        /// How many of `customers`, over all pages, have something due.
        due_count: usize,
        #[serde(flatten)]
        page: Outlooks,
    }
}

impl Operation for PreviewChasing {
    type Area = Chasing;
    type Output = Preview;
    const ACCESS: Access = Access::Read;
    const ROUTE: Route = Route::Get("/chasing/preview");

    async fn run(self, chasing: &Chasing, attempt: &Attempt) -> Result<Preview> {
        // A cursor is a place in the list.
        let start = self.page.cursor.as_deref().map_or(Ok(0), |cursor| usize::from_str_radix(cursor, 16));
        let (start, limit) =
            (start.map_err(|_| StoreError::BadCursor)?, self.page.limit().try_into().unwrap_or_default());
        let Forecast { day, acts, skips } =
            chasing.forecast(&attempt.actor, self.day.as_deref() == Some("today")).await?;
        let (due, count, end) = (acts.len(), acts.len() + skips.len(), start.saturating_add(limit));
        let items = acts.into_iter().chain(skips).skip(start).take(limit).collect();
        let next_cursor = (end < count).then(|| format!("{end:x}"));
        Ok(Preview {
            day,
            due_count: due,
            page: Outlooks { customers: items, count: count.try_into().unwrap_or_default(), next_cursor },
        })
    }
}

impl Chasing {
    /// What the autopilot would do if it were on, and whom it would skip. It changes nothing.
    pub async fn forecast(&self, actor: &Actor, is_today: bool) -> Result<Forecast> {
        let (mut db, snapshot) = actor.read(&self.store).await?;
        let autopilot = Autopilot::load(&mut db, &snapshot, self.calls.has_phone()).await?;
        autopilot.forecast(&mut db, is_today).await
    }

    pub(crate) async fn run_autopilot(&self) -> Result<Next> {
        let has_phone = self.calls.has_phone();
        let (mut db, snapshot) = self.store.read_with_snapshot().await?;
        let autopilot = Autopilot::load(&mut db, &snapshot, has_phone).await?;
        if !autopilot.chasing.is_on {
            return Ok(Next::Done);
        }
        if !self.is_caught_up().await? {
            return Ok(Next::Later);
        }
        let mut free_lines = MOST_CALLS_AT_ONCE - db.calls_under_way(snapshot.moment.now - LONGEST_CALL).await?;
        let mut debtors = db.debtors(snapshot.moment).await?;
        drop(db);
        debtors.sort_by_key(|debtor| Reverse(debtor.arrears));

        let (mut steps, mut has_more) = (Vec::<(CustomerId, ChaseAction)>::new(), false);
        for debtor in debtors {
            let Verdict::Act { action, .. } = autopilot.verdict_now(&debtor)? else { continue };
            let is_call = matches!(action, ChaseAction::Call { .. });
            if steps.len() == MOST_STEPS_A_RUN || (is_call && free_lines <= 0) {
                has_more = true;
                continue;
            }
            free_lines -= i64::from(is_call);
            steps.push((debtor.customer.id, action));
        }
        for steps in steps.chunks(STEPS_A_COMMIT) {
            // A refusal is in the audit log, and must not keep the other customers' steps from being taken.
            for refusal in join_all(steps.iter().map(|(id, action)| self.perform_action(id, action)))
                .await
                .into_iter()
                .filter_map(Result::err)
            {
                tracing::info!(%refusal, "a step of the autopilot was not taken");
            }
        }
        Ok(Next::At(snapshot.moment.now + if has_more { RUN_AGAIN_AFTER } else { RUN_EVERY }))
    }

    async fn perform_action(&self, customer_id: &CustomerId, action: &ChaseAction) -> Result<()> {
        let (id, has_phone) = (customer_id.to_owned(), self.calls.has_phone());
        match action {
            ChaseAction::Call { .. } => {
                let call = PlaceCall {
                    payer_id: Some(id.clone()),
                    agent_id: Some(Slug(AUTOPILOT.to_owned())),
                    to_number: None,
                };
                let mut attempt = Attempt::of(&Actor::System, &call);
                attempt.entry.agent_id = AUTOPILOT.to_owned();
                Box::pin(self.calls.dial(&attempt, call, async move |tx: &mut Tx| claim_call(tx, &id).await))
                    .await
                    .map(drop)
            }
            ChaseAction::Retry { .. } => Box::pin(self.retry_debit(customer_id)).await,
            ChaseAction::Send { .. } | ChaseAction::HandOver => {
                self.store.write(async move |tx: &mut Tx| take_step(tx, &id, has_phone).await).await
            }
        }
    }
}

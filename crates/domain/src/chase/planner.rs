//! Decides what the autopilot should do about one customer. The preview, the run and the last check before a message
//! goes all call [`plan`].

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Bounce, Channel, ChasingSettings, Debtor, MessageKind};
use crate::calendar::{Moment, add_days, days_between, long_date};
use crate::contact_rules::{check_chaseable, first_opening};
use crate::id::{CustomerId, PaymentId};
use crate::json::Instant;
use crate::{Cents, Grant, Tool};

/// Time for a promised transfer to arrive and reach the books.
const PROMISE_GRACE_DAYS: i64 = 3;
/// A bounce or a broken promise older than this is left to the ordinary steps.
const FOLLOW_UP_WITHIN_DAYS: i64 = 14;
/// The notice that a customer gets before a bounced debit is tried again.
const NOTICE_DAYS: i16 = 3;
/// A retry that is later than this is no longer the one that the customer was told of.
const RETRY_WITHIN_DAYS: i64 = 2;
/// A step waits this long after any other contact, unless the owner's steps are closer together.
const QUIET_DAYS: i64 = 3;

/// The inputs to [`plan`] that are the same for every customer.
#[derive(Clone, Copy, Debug)]
pub struct ChaseContext<'a> {
    pub chasing: &'a ChasingSettings,
    pub grant: &'a Grant,
    pub agents_stopped: bool,
    pub has_phone: bool,
    /// Why the books are too old to chase anyone on, if they are.
    pub stale_books: Option<&'static str>,
    /// A contact is planned for the first time from `moment` to `until` that the rules allow.
    pub moment: Moment,
    pub until: Timestamp,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "action", rename_all = "snake_case", rename_all_fields = "camelCase")]
pub enum ChaseAction {
    Send { kind: MessageKind, channel: Channel, about: Option<String>, step_days: Option<i64> },
    Call { step_days: i64 },
    Retry { payment_id: PaymentId, amount_cents: Cents },
    HandOver,
}

crate::words! {
    /// Why the autopilot is leaving a customer alone for now.
    pub enum Skip {
        Paused,
        StaleBooks,
        Exempt,
        OnHold,
        Replied,
        BelowMinimum,
        Promised,
        Paying,
        DebitInFlight,
        HandedOver,
        NotDue,
        ContactRules,
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Verdict {
    Act {
        #[serde(flatten)]
        action: ChaseAction,
        #[schemars(with = "Instant")]
        at: Timestamp,
    },
    Wait {
        skipped: Skip,
        because: String,
    },
}

/// The verdict on one customer, for the owner to read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Outlook {
    pub payer_id: CustomerId,
    pub payer_name: String,
    pub overdue_cents: Cents,
    #[serde(flatten)]
    pub verdict: Verdict,
}

/// A day's run: everyone with something overdue, largest debt first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Forecast {
    pub day: Date,
    pub acts: Vec<Outlook>,
    pub skips: Vec<Outlook>,
}

impl ChaseAction {
    pub fn describe(&self) -> String {
        match self {
            Self::Send { kind, channel, .. } => format!("{} by {}", kind.title(), channel.noun()),
            Self::Call { .. } => "Phone call".to_owned(),
            Self::Retry { amount_cents, .. } => format!("Try the debit of {amount_cents} again"),
            Self::HandOver => "Hand over to you".to_owned(),
        }
    }
}

/// The day that a notice sent today names for its retry.
pub fn retry_date(today: Date) -> Date {
    add_days(today, NOTICE_DAYS)
}

type Planned<T> = Result<T, (Skip, String)>;

fn wait_if(is_so: bool, skip: Skip, because: &str) -> Planned<()> {
    if is_so { Err((skip, because.to_owned())) } else { Ok(()) }
}

/// Decides the autopilot's next action for one customer and its time, or why to wait.
pub fn plan(circumstances: &ChaseContext<'_>, debtor: &Debtor, zones: &[TimeZone]) -> Verdict {
    let planner = Planner { all: circumstances, debtor, zones, today: circumstances.moment.today };
    match planner.decide() {
        Ok((action, at)) => Verdict::Act { action, at },
        Err((skipped, because)) => Verdict::Wait { skipped, because },
    }
}

struct Planner<'a> {
    all: &'a ChaseContext<'a>,
    debtor: &'a Debtor,
    zones: &'a [TimeZone],
    today: Date,
}

impl Planner<'_> {
    fn decide(&self) -> Planned<(ChaseAction, Timestamp)> {
        let ChaseContext { moment, until, .. } = *self.all;
        self.check_business()?;
        let since = self.check_customer()?;
        let situation = self.debtor.situation(self.zones);
        check_chaseable(&situation, self.today).map_err(|restriction| (Skip::OnHold, restriction.why))?;
        let action = match self.after_a_bounce()?.or_else(|| self.after_a_promise()) {
            Some(action) => action,
            None => self.next_step(since)?,
        };
        if matches!(action, ChaseAction::HandOver | ChaseAction::Retry { .. }) {
            return Ok((action, moment.now));
        }
        let at = first_opening(&situation, moment.now, until).map_err(|why| (Skip::ContactRules, why.to_owned()))?;
        Ok((action, at))
    }

    fn check_business(&self) -> Planned<()> {
        let ChaseContext { grant, agents_stopped, stale_books, moment, .. } = *self.all;
        let has_lapsed = grant.lapse(agents_stopped, moment.now).is_some();
        wait_if(has_lapsed, Skip::Paused, "The autopilot is paused on the Agents page, or its grant has ended.")?;
        wait_if(stale_books.is_some(), Skip::StaleBooks, stale_books.unwrap_or_default())
    }

    /// Checks that the customer may be chased, and returns the due date of the oldest invoice to chase.
    fn check_customer(&self) -> Planned<Date> {
        let Debtor { customer, promise, arrears, .. } = self.debtor;
        wait_if(self.debtor.is_exempt, Skip::Exempt, "You have exempted them.")?;
        let is_out_of_scope = !self.all.grant.reaches(&customer.id);
        wait_if(is_out_of_scope, Skip::Exempt, "They are not among the customers that the autopilot may reach.")?;
        wait_if(self.debtor.overdue_since.is_none(), Skip::NotDue, "They have nothing overdue.")?;
        let exempt = || (Skip::Exempt, "You have exempted their overdue invoices.".to_owned());
        let since = self.debtor.arrears_since.ok_or_else(exempt)?;
        wait_if(self.debtor.has_unread_reply, Skip::Replied, "They have replied, and it is on your list to read.")?;
        wait_if(self.debtor.is_paying, Skip::Paying, "They have opened the payment page, and may have paid.")?;
        let minimum = self.all.chasing.minimum_cents;
        if *arrears < minimum {
            return Err((Skip::BelowMinimum, format!("They have less than your minimum of {minimum} overdue.")));
        }
        let current = promise.as_ref().filter(|it| days_between(it.due_date, self.today) <= PROMISE_GRACE_DAYS);
        match current {
            Some(it) => Err((Skip::Promised, format!("They promised {} by {}.", it.amount, long_date(it.due_date)))),
            None => Ok(since),
        }
    }

    fn can_use(&self, channel: Channel) -> bool {
        let Debtor { customer, has_exempt_arrears, .. } = self.debtor;
        let is_open = match channel {
            // The phone agent speaks of everything that is overdue.
            Channel::Call => self.all.has_phone && !has_exempt_arrears && !customer.is_identity_locked(),
            _ => self.all.chasing.can_send(channel) && self.all.grant.allows(Tool::SendPaymentLink),
        };
        is_open && self.debtor.address(channel).is_some()
    }

    /// The wanted channel if it can be used, or else e-mail, or else a text message. A call is never a fallback.
    fn channel_for(&self, wanted: Channel) -> Option<Channel> {
        [wanted, Channel::Email, Channel::Sms].into_iter().find(|channel| self.can_use(*channel))
    }

    fn follow_up(&self, kind: MessageKind, about: &str) -> Option<ChaseAction> {
        let channel = self.channel_for(Channel::Email)?;
        Some(ChaseAction::Send { kind, channel, about: Some(about.to_owned()), step_days: None })
    }

    fn may_retry(&self, bounce: &Bounce, on: Date) -> bool {
        let ChaseContext { chasing, grant, .. } = self.all;
        let is_granted = grant.allows(Tool::ChargeNow) && bounce.amount <= grant.max_per_transaction_cents;
        let is_authorised = bounce.may_retry && bounce.authority_ends_on.is_none_or(|end| on <= end);
        chasing.retries_debits && is_granted && is_authorised && bounce.amount <= bounce.unpaid
    }

    fn after_a_bounce(&self) -> Planned<Option<ChaseAction>> {
        let bounces = &self.debtor.bounces;
        let mut noticed = bounces.iter().filter_map(|bounce| Some((bounce, bounce.retry_on?)));
        let is_coming = |(bounce, on): &(&Bounce, Date)| {
            days_between(*on, self.today) <= RETRY_WITHIN_DAYS && self.may_retry(bounce, self.today.max(*on))
        };
        if let Some((bounce, on)) = noticed.find(is_coming) {
            if on > self.today {
                return Err((
                    Skip::DebitInFlight,
                    format!("A bounced debit will be tried again on {}.", long_date(on)),
                ));
            }
            return Ok(Some(ChaseAction::Retry { payment_id: bounce.payment_id.clone(), amount_cents: bounce.amount }));
        }
        let is_news = |bounce: &&Bounce| {
            !bounce.is_followed_up && days_between(bounce.released_on, self.today) <= FOLLOW_UP_WITHIN_DAYS
        };
        Ok(bounces.iter().find(is_news).and_then(|bounce| {
            let kind = match bounce.is_instalment {
                _ if self.may_retry(bounce, retry_date(self.today)) => MessageKind::RetryNotice,
                true => MessageKind::BrokenPlan,
                false => MessageKind::Bounced,
            };
            self.follow_up(kind, &bounce.payment_id)
        }))
    }

    fn is_being_debited(&self) -> bool {
        self.debtor.customer.collectable_cents < self.debtor.customer.balance_cents
    }

    fn after_a_promise(&self) -> Option<ChaseAction> {
        let promise = self.debtor.promise.as_ref().filter(|promise| !promise.is_closed && !self.is_being_debited())?;
        let is_recent = days_between(promise.due_date, self.today) <= FOLLOW_UP_WITHIN_DAYS;
        self.follow_up(MessageKind::BrokenPromise, &promise.id).filter(|_| is_recent)
    }

    /// The next step or the hand-over, if it is due. Steps keep their spacing, so neither downtime nor an old debt
    /// brings several at once.
    fn next_step(&self, since: Date) -> Planned<ChaseAction> {
        wait_if(self.is_being_debited(), Skip::DebitInFlight, "A debit is waiting, or with the bank.")?;
        let progress = self.debtor.progress.filter(|progress| progress.covers(since));
        wait_if(progress.is_some_and(|it| it.is_handed_over), Skip::HandedOver, "They have been handed over to you.")?;
        let done = progress.map_or(0, |progress| progress.step_days);
        let chasing = self.all.chasing;
        let mut left = chasing.steps.iter().filter(|step| step.days > done);
        let (days, action) = match left.find_map(|step| Some((step.days, self.channel_for(step.channel)?))) {
            Some((days, Channel::Call)) => (days, ChaseAction::Call { step_days: days }),
            Some((days, channel)) => {
                (days, ChaseAction::Send { kind: MessageKind::Reminder, channel, about: None, step_days: Some(days) })
            }
            None => (chasing.hand_over_days, ChaseAction::HandOver),
        };
        let after = |day: Date, days: i64| add_days(day, days.try_into().unwrap_or(i16::MAX));
        let gap = (days - done).max(1);
        let last_contact = self.debtor.tries.iter().filter(|tried| tried.is_contact).map(|tried| tried.at).max();
        let last_contact = last_contact.zip(self.zones.first()).map(|(at, zone)| zone.to_datetime(at).date());
        let earliest = [
            progress.map(|progress| after(progress.stepped_on, gap)),
            last_contact.map(|day| after(day, gap.min(QUIET_DAYS))),
        ];
        let due = earliest.into_iter().flatten().fold(after(since, days), Date::max);
        if due > self.today {
            return Err((Skip::NotDue, format!("Next, on {}: {}.", long_date(due), action.describe().to_lowercase())));
        }
        Ok(action)
    }
}

//! May this customer be chased now? One pure answer for every channel, from the ACCC and ASIC's debt collection
//! guideline.

mod holidays;
mod hours;

pub use holidays::{is_holiday, is_national_holiday};
pub use hours::zone_names;
use hours::{is_as_asked, is_holiday_in, is_open_in};
use jiff::civil::Date;
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Span, Timestamp};
use serde::{Deserialize, Serialize};

use crate::DeclineReason;
use crate::books::Customer;
use crate::calendar::{Moment, long_date};
use crate::contact::State;

/// At most this many contacts in any run of this many days.
const LIMITS: [(usize, i64); 2] = [(3, 7), (10, 30)];
/// How far back attempts at contact can affect the limits.
pub const LOOK_BACK: SignedDuration = SignedDuration::from_hours(24 * 30);
/// The step of the search for an allowed time. Every Australian zone's hours begin on a quarter hour.
const STEP_SECONDS: i64 = 15 * 60;
const STEPS_AHEAD: i64 = 40 * 24 * 4;

/// One try at reaching the customer, by any agent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ContactAttempt {
    pub at: Timestamp,
    /// False only if it is known to have gone unanswered, with no message left.
    pub is_contact: bool,
}

/// The facts about one customer that the contact rules need.
#[derive(Clone, Copy, Debug)]
pub struct Situation<'a> {
    pub customer: &'a Customer,
    /// The zones that [`zone_names`] gives for them.
    pub zones: &'a [TimeZone],
    pub tries: &'a [ContactAttempt],
    pub is_keeping_a_plan: bool,
    /// The day that they last promised to pay by.
    pub promised_by: Option<Date>,
    /// The due date of their oldest overdue invoice.
    pub overdue_since: Option<Date>,
}

/// Why a customer may not be contacted now. `until` is when they next may be, unless time alone will not change it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Restriction {
    pub reason: DeclineReason,
    pub why: String,
    pub until: Option<Timestamp>,
}

/// Checks every rule for contacting a customer now: whether they may be chased, the hours and the limits.
pub fn check_contact(situation: &Situation<'_>, moment: Moment) -> Result<(), Restriction> {
    check_chaseable(situation, moment.today)?;
    let Some((reason, why)) = restriction_at(situation, moment.now) else { return Ok(()) };
    let until = times_from(moment.now).find(|at| restriction_at(situation, *at).is_none());
    Err(Restriction { reason, why: why.to_owned(), until })
}

/// `from`, and each quarter hour after it.
fn times_from(from: Timestamp) -> impl Iterator<Item = Timestamp> {
    let step = from.as_second().div_euclid(STEP_SECONDS);
    let later = (1..=STEPS_AHEAD).filter_map(move |ahead| Timestamp::from_second((step + ahead) * STEP_SECONDS).ok());
    std::iter::once(from).chain(later)
}

/// The first time from `from` to `until` that the hours and the limits allow, or why there is none.
pub fn first_opening(situation: &Situation<'_>, from: Timestamp, until: Timestamp) -> Result<Timestamp, &'static str> {
    let opening = times_from(from).take_while(|at| *at <= until).find(|at| restriction_at(situation, *at).is_none());
    opening.ok_or_else(|| restriction_at(situation, from + until.duration_since(from) / 2).map_or("", |(_, why)| why))
}

/// The first time within contact hours, for a message that asks for nothing and so meets no other rule.
pub fn next_open_hour(customer: &Customer, zones: &[TimeZone], from: Timestamp) -> Timestamp {
    times_from(from).find(|at| is_open_in(customer, zones, *at)).unwrap_or(from)
}

/// Checks the rules that do not depend on the time of day: holds, plans, promises, arrears and the limitation period.
pub fn check_chaseable(situation: &Situation<'_>, today: Date) -> Result<(), Restriction> {
    let restriction = |reason: DeclineReason, why: String| Err(Restriction { reason, why, until: None });
    if let Some(hold) = situation.customer.pause_reason() {
        return restriction(
            DeclineReason::AccountOnHold,
            format!("This account is on hold: {}.", hold.trim_end_matches('.')),
        );
    }
    if situation.is_keeping_a_plan {
        return restriction(DeclineReason::AccountOnHold, "They are keeping to a payment plan.".to_owned());
    }
    if let Some(day) = situation.promised_by.filter(|day| *day >= today) {
        return restriction(DeclineReason::AccountOnHold, format!("They have promised to pay by {}.", long_date(day)));
    }
    let Some(due) = situation.overdue_since else {
        return restriction(DeclineReason::NothingOverdue, "They have nothing overdue to chase.".to_owned());
    };
    let (years, advice): (i16, &str) = match situation.customer.state {
        Some(State::Nt) => (3, "Get advice before chasing it."),
        Some(_) => (6, "Get advice before chasing it."),
        None => (3, "That is the limit in the Northern Territory, so add their state."),
    };
    if due.saturating_add(Span::new().years(years)) <= today {
        let why =
            format!("One of their invoices fell due over {years} years ago, past its limitation period. {advice}");
        return restriction(DeclineReason::AccountOnHold, why);
    }
    Ok(())
}

/// Why the hours or the limits on contact forbid it at this time, if they do.
fn restriction_at(
    Situation { zones, tries, customer, .. }: &Situation<'_>,
    at: Timestamp,
) -> Option<(DeclineReason, &'static str)> {
    if !is_open_in(customer, zones, at) {
        let why = match (is_holiday_in(customer, zones, at), customer.state) {
            (true, _) => "It is a public holiday.",
            _ if !is_as_asked(customer, zones, at) => "It is outside the hours that they have asked for.",
            (false, Some(_)) => "It is outside calling hours where they are.",
            (false, None) => "Their state is not known, and it is outside calling hours somewhere in Australia.",
        };
        return Some((DeclineReason::OutsideContactHours, why));
    }
    let contacts_within = |days: i64| {
        let since = at - SignedDuration::from_hours(24 * days);
        tries.iter().filter(|tried| tried.is_contact && tried.at > since).count()
    };
    let is_today = |tried: &ContactAttempt| {
        zones.iter().any(|zone| zone.to_datetime(tried.at).date() == zone.to_datetime(at).date())
    };
    let why = match LIMITS.map(|(most, days)| contacts_within(days) >= most) {
        [_, true] => "They have been contacted 10 times in the last 30 days.",
        [true, _] => "They have been contacted 3 times in the last 7 days.",
        _ if tries.iter().any(is_today) => "They have already been tried today.",
        _ => return None,
    };
    Some((DeclineReason::ContactLimit, why))
}

//! The contact rules, against a reference that is written from the guideline's own words.

use jiff::civil::{Date, date};
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;
use settlemate_domain::DeclineReason;
use settlemate_domain::books::Customer;
use settlemate_domain::calendar::Moment;
use settlemate_domain::contact::State;
use settlemate_domain::contact_rules::{ContactAttempt, Restriction, Situation, check_contact, zone_names};

const HOLIDAYS_2027: &str = "01-01 01-26 03-26 03-28 03-29 04-25 12-25 12-26 12-27 12-28";
/// From each state's own list.
const STATE_HOLIDAYS_2027: [(State, &str); 4] = [
    (State::Nsw, "03-27 04-26 06-14 10-04"),
    (State::Sa, "03-08 03-27 04-26 06-14 10-04"),
    (State::Qld, "03-27 04-26 05-03 10-04"),
    (State::Wa, "03-01 04-26 06-07 09-27"),
];
const PLACES: [(Option<State>, &[&str]); 5] = [
    (Some(State::Nsw), &["Sydney"]),
    (Some(State::Sa), &["Adelaide"]),
    (Some(State::Qld), &["Brisbane"]),
    (Some(State::Wa), &["Perth"]),
    (None, &["Sydney", "Melbourne", "Hobart", "Brisbane", "Adelaide", "Darwin", "Perth", "Eucla", "Lord_Howe"]),
];

fn check(
    state: Option<State>,
    tries: &[ContactAttempt],
    overdue_since: Date,
    now: Timestamp,
) -> Result<(), Restriction> {
    let customer: Customer = serde_json::from_value(json!({
        "payerId": "c", "name": "C", "state": state, "isDemo": false, "isArchived": false,
        "hasBankMatch": false, "sharesPinch": false, "identityWaived": false, "identityFailures": 0,
        "balanceCents": 1, "collectableCents": 1, "createdAt": now,
    }))
    .unwrap();
    let zones: Vec<TimeZone> = zone_names(state, None).iter().map(|name| TimeZone::get(name).unwrap()).collect();
    let situation = Situation {
        customer: &customer,
        zones: &zones,
        tries,
        is_keeping_a_plan: false,
        promised_by: None,
        overdue_since: Some(overdue_since),
    };
    check_contact(&situation, Moment { now, today: zones[0].to_datetime(now).date() })
}

fn is_allowed(state: Option<State>, cities: &[&str], tries: &[ContactAttempt], at: Timestamp) -> bool {
    let local = |city: &str, at: Timestamp, format: &str| {
        at.in_tz(&format!("Australia/{city}")).unwrap().strftime(format).to_string()
    };
    let contacts = |days: i64| {
        tries.iter().filter(|tried| tried.is_contact && at.duration_since(tried.at).as_hours() < 24 * days).count()
    };
    let suits = |city: &&str| {
        let from = if local(city, at, "%a").starts_with('S') { "09:00" } else { "07:30" };
        (from.."21:00").contains(&local(city, at, "%H:%M").as_str())
            && !HOLIDAYS_2027.contains(&local(city, at, "%m-%d"))
            && !STATE_HOLIDAYS_2027
                .iter()
                .any(|(its, days)| Some(*its) == state && days.contains(&local(city, at, "%m-%d")))
            && tries.iter().all(|tried| local(city, tried.at, "%F") != local(city, at, "%F"))
    };
    cities.iter().all(suits) && contacts(7) < 3 && contacts(30) < 10
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(2027), failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_answer_and_the_next_time_agree_with_the_reference(
        place in 0..PLACES.len(),
        minute in 0..330 * 24 * 60_i64,
        ago in proptest::collection::vec((1..32 * 24 * 60_i64, proptest::bool::weighted(0.8)), 0..15),
    ) {
        let (state, cities) = PLACES[place];
        let now = "2027-01-01T00:00:00Z".parse::<Timestamp>().unwrap() + SignedDuration::from_mins(minute);
        let tries: Vec<ContactAttempt> = ago.iter().map(|(ago, is_contact)| ContactAttempt { at: now - SignedDuration::from_mins(*ago), is_contact: *is_contact }).collect();

        let answer = check(state, &tries, date(2026, 12, 1), now);

        prop_assert_eq!(answer.is_ok(), is_allowed(state, cities, &tries, now));
        if let Err(barred) = answer {
            let (next, just_before) = (barred.until.unwrap(), barred.until.unwrap() - SignedDuration::from_mins(15));
            prop_assert!(is_allowed(state, cities, &tries, next) && (just_before <= now || !is_allowed(state, cities, &tries, just_before)));
        }
    }
}

#[test]
fn every_holiday_of_a_year_is_barred() {
    let noon = |day: Date| day.at(13, 0, 0, 0).in_tz("Australia/Sydney").unwrap().timestamp();
    let days = date(2027, 1, 1).series(jiff::Span::new().days(1)).take(365);
    let barred = days.filter(|day| check(Some(State::Nsw), &[], date(2026, 12, 1), noon(*day)).is_err());
    let mut holidays = Vec::from_iter(HOLIDAYS_2027.split(' ').chain(STATE_HOLIDAYS_2027[0].1.split(' ')));
    holidays.sort();
    assert_eq!(barred.map(|day| day.strftime("%m-%d").to_string()).collect::<Vec<_>>(), holidays);
}

#[test]
fn the_limitation_period_is_the_states_or_else_the_shortest() {
    let now = "2027-03-01T02:00:00Z".parse().unwrap();
    for (state, years) in [(Some(State::Nsw), 6), (Some(State::Nt), 3), (None, 3)] {
        assert_eq!(check(state, &[], date(2027 - years, 3, 2), now), Ok(()));
        assert_eq!(check(state, &[], date(2027 - years, 3, 1), now).unwrap_err().reason, DeclineReason::AccountOnHold);
    }
}

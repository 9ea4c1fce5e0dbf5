//! The hours in which a customer may be contacted, by their own clock.

use jiff::Timestamp;
use jiff::civil::{Time, Weekday, time};
use jiff::tz::TimeZone;

use super::is_holiday;
use crate::books::Customer;
use crate::contact::State;

const WEEKDAYS_FROM: Time = time(7, 30, 0, 0);
const WEEKENDS_FROM: Time = time(9, 0, 0, 0);
const UNTIL: Time = time(21, 0, 0, 0);

/// The zones that a customer may be in. Without a state that is all of them, since a mobile number says nothing.
pub fn zone_names(state: Option<State>, postcode: Option<&str>) -> &'static [&'static str] {
    match (state, postcode) {
        (Some(State::Nsw), Some("2880")) => &["Australia/Broken_Hill", "Australia/Sydney"],
        (Some(State::Nsw), Some("2898")) => &["Australia/Lord_Howe"],
        (Some(State::Wa), Some("6443")) => &["Australia/Eucla", "Australia/Perth"],
        (Some(State::Nsw | State::Act), _) => &["Australia/Sydney"],
        (Some(State::Vic), _) => &["Australia/Melbourne"],
        (Some(State::Tas), _) => &["Australia/Hobart"],
        (Some(State::Qld), _) => &["Australia/Brisbane"],
        (Some(State::Sa), _) => &["Australia/Adelaide"],
        (Some(State::Nt), _) => &["Australia/Darwin"],
        (Some(State::Wa), _) => &["Australia/Perth"],
        // Every other zone lies between the westernmost and the easternmost.
        (None, _) => &["Australia/Perth", "Australia/Lord_Howe"],
    }
}

pub(super) fn is_holiday_in(customer: &Customer, zones: &[TimeZone], at: Timestamp) -> bool {
    zones.iter().any(|zone| is_holiday(zone.to_datetime(at).date(), customer.state))
}

/// Whether `at` is within the hours that the customer asked for. Any zone that they may be in will do, or some hours
/// could never be met.
pub(super) fn is_as_asked(customer: &Customer, zones: &[TimeZone], at: Timestamp) -> bool {
    let asked = customer.contact_from_hour.unwrap_or(0)..customer.contact_until_hour.unwrap_or(24);
    zones.iter().any(|zone| asked.contains(&zone.to_datetime(at).hour().into()))
}

pub(super) fn is_open_in(customer: &Customer, zones: &[TimeZone], at: Timestamp) -> bool {
    let is_open = |zone: &TimeZone| {
        let local = zone.to_datetime(at);
        let is_weekend = matches!(local.weekday(), Weekday::Saturday | Weekday::Sunday);
        (if is_weekend { WEEKENDS_FROM } else { WEEKDAYS_FROM }..UNTIL).contains(&local.time())
    };
    zones.iter().all(is_open) && !is_holiday_in(customer, zones, at) && is_as_asked(customer, zones, at)
}

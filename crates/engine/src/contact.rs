//! The contact rules, as they apply to one customer at the business's time.
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};
use settlemate_domain::books::Customer;
use settlemate_domain::calendar::add_days;
use settlemate_domain::chase::{Channel, Debtor};
use settlemate_domain::contact_rules::{Restriction, check_contact, zone_names};
use settlemate_domain::refusal::Figures;
use settlemate_domain::{Decline, DeclineReason};
use settlemate_store::{BusinessSnapshot, StoreError};

use crate::Result;

/// When the business's clock next strikes this hour.
pub(crate) fn next_hour(snapshot: &BusinessSnapshot, hour: i8) -> Timestamp {
    let on =
        |days: i16| add_days(snapshot.moment.today, days).at(hour, 0, 0, 0).to_zoned_datetime(snapshot.zone.clone());
    let mut times = [0, 1].into_iter().filter_map(|days| Some(on(days).ok()?.timestamp()));
    times.find(|at| *at > snapshot.moment.now).unwrap_or(snapshot.moment.now + SignedDuration::from_hours(24))
}

pub(crate) fn zones(customer: &Customer) -> Result<Vec<TimeZone>> {
    let names = zone_names(customer.state, customer.postcode.as_deref()).iter();
    let zones: std::result::Result<Vec<TimeZone>, jiff::Error> = names.map(|name| TimeZone::get(name)).collect();
    Ok(zones.map_err(|error| StoreError::Corrupt(error.to_string()))?)
}

/// Why the contact rules forbid reaching this customer now, if they do.
pub(crate) fn contact_restriction(
    debtor: &Debtor,
    snapshot: &BusinessSnapshot,
    action: &'static str,
) -> Result<Option<Decline>> {
    let checked = check_contact(&debtor.situation(&zones(&debtor.customer)?), snapshot.moment);
    Ok(checked.err().map(|Restriction { reason, why, until }| {
        Decline::new(reason, action, why).with(Figures { next_allowed_at: until, ..Figures::default() })
    }))
}

pub(crate) fn refused_channel(channel: Channel, action: &'static str) -> Decline {
    let why = format!("They have asked not to be contacted by {}.", channel.noun());
    Decline::new(DeclineReason::AccountOnHold, action, why)
}

//! Chasing: the outbox, the autopilot that fills it, and the owner's control of both.

pub(crate) mod account;
pub(crate) mod autopilot;
mod bounces;
mod compose;
mod link;
mod morning;
mod outbox;
mod post;
mod replies;
pub(crate) mod settings;

use jiff::tz::TimeZone;
use settlemate_domain::books::Customer;
use settlemate_domain::chase::{Channel, Debtor};
use settlemate_domain::contact_rules::{Barred, check_contact, zone_names};
use settlemate_domain::refusal::Figures;
use settlemate_domain::{Decline, DeclineReason};
use settlemate_store::{Head, StoreError};

pub use account::ChaseStanding;
pub(crate) use autopilot::claim_call;
pub(crate) use bounces::note_bounce;
pub(crate) use outbox::notify;
pub use post::{Mail, Post};

use crate::Result;

fn zones(customer: &Customer) -> Result<Vec<TimeZone>> {
    let names = zone_names(customer.state, customer.postcode.as_deref()).iter();
    let zones: std::result::Result<Vec<TimeZone>, jiff::Error> = names.map(|name| TimeZone::get(name)).collect();
    Ok(zones.map_err(|error| StoreError::Corrupt(error.to_string()))?)
}

/// Why the contact rules forbid reaching this customer now, if they do.
pub(crate) fn contact_bar(debtor: &Debtor, head: &Head, action: &'static str) -> Result<Option<Decline>> {
    let checked = check_contact(&debtor.situation(&zones(&debtor.customer)?), head.moment);
    Ok(checked.err().map(|Barred { reason, why, until }| {
        Decline::new(reason, action, why).with(Figures { next_allowed_at: until, ..Figures::default() })
    }))
}

pub(crate) fn refused_channel(channel: Channel, action: &'static str) -> Decline {
    let why = format!("They have asked not to be contacted by {}.", channel.noun());
    Decline::new(DeclineReason::AccountOnHold, action, why)
}

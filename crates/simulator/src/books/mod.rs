//! The simulator's state, and what happens to it as time passes: debits go to the bank, are approved or dishonoured,
//! and are paid out. Each service's own module handles its requests.

mod events;
mod index;
mod journal;
mod payments;
mod runs;
mod saving;
mod subscriptions;
mod table;
mod transfers;
pub mod xero;

use std::collections::HashMap;

use jiff::Timestamp;
use jiff::civil::Date;

use self::index::Index;
use self::journal::Journal;
use self::table::Table;
use crate::calendar::Calendar;
use crate::clock::Clock;
use crate::model::elevenlabs::{Call, Resource};
use crate::model::pinch::{Event, Link, Payer, Payment, Plan, Refund, Source, Subscription, Transfer, Webhook};
use crate::model::twilio::TextRecord;
use crate::settings::Settings;
use crate::xero::Gate;

/// Everything that the simulated merchant has at each service. A new table must be added to `saving` too.
#[derive(Default)]
pub struct Books {
    pub calendar: Calendar,
    pub clock: Clock,
    pub settings: Settings,
    pub payers: Table<Payer>,
    pub payments: Table<Payment>,
    pub plans: Table<Plan>,
    pub subscriptions: Table<Subscription>,
    pub transfers: Table<Transfer>,
    pub refunds: Table<Refund>,
    pub links: Table<Link>,
    pub texts: Table<TextRecord>,
    pub events: Table<Event>,
    pub webhooks: Table<Webhook>,
    pub voice_resources: Table<Resource>,
    pub calls: Table<Call>,
    pub xero: xero::Organisation,
    pub xero_gate: Gate,
    /// Where the simulator is being served, if it knows.
    pub own_url: Option<String>,
    pub index: Index,
    /// Bank accounts by the token that they were exchanged for, which works once. A restart loses them.
    pub account_tokens: HashMap<String, Source>,
    /// Rows of `events` whose webhooks have yet to be sent. A restart loses them, as an outage would.
    pub undelivered: Vec<usize>,
    /// The time of the work in hand: the clock's, or that of an overdue run.
    pub now: Timestamp,
    pub last_save_failed: bool,
    journal: Option<Journal>,
    has_unsaved_settings: bool,
    has_unsaved_clock: bool,
}

impl Books {
    pub fn configure(&mut self, change: impl FnOnce(&mut Settings)) {
        change(&mut self.settings);
        self.calendar = Calendar::in_zone(self.settings.time_zone.as_deref());
        self.has_unsaved_settings = true;
    }

    pub fn today(&self) -> Date {
        self.calendar.day(self.now)
    }
}

//! Everything the simulated merchant has at Pinch, ElevenLabs and Twilio, and the rules by which it changes.

mod events;
mod links;
mod payers;
mod payments;
mod plans;
mod refunds;
mod runs;
mod saving;
mod table;
mod texts;
mod transfers;
pub mod voice;

use std::collections::{BTreeSet, HashMap, HashSet};

use jiff::Timestamp;
use jiff::civil::Date;

pub use self::events::{Event, Webhook, WebhookRequest};
pub use self::links::{Card, Link, LinkPayment, LinkRequest};
pub use self::payers::{Details, Payer, PayerRequest, Source, SourceRequest};
pub use self::payments::{Attempt, Created, Payment, PaymentRequest, Status};
pub use self::plans::{Plan, PlanRequest, Subscription, SubscriptionRequest};
pub use self::refunds::{Refund, RefundRequest, RefundStatus};
pub use self::saving::Change;
use self::table::Table;
pub use self::table::new_id;
pub use self::texts::TextRecord;
pub use self::transfers::{Item, ItemKind, Transfer};
use self::voice::{Call, Resource};
use crate::Settings;
use crate::calendar::Calendar;
use crate::clock::Clock;
use crate::journal::Journal;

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
    /// Accounts that have been exchanged for a token, which works once. A restart loses them.
    account_tokens: HashMap<String, Source>,
    /// Rows of `events`. A restart loses them, as an outage would.
    pub undelivered: Vec<usize>,
    /// When the present work happens: the clock's time, or that of a run being caught up on.
    now: Timestamp,
    index: Index,
    journal: Option<Journal>,
    has_unsaved_settings: bool,
    has_unsaved_clock: bool,
    last_save_failed: bool,
}

/// Row numbers, rebuilt from the tables at start.
#[derive(Default)]
struct Index {
    /// Payments with a step to come, by the run that takes it. Finished payments are never looked at again.
    due: BTreeSet<(Timestamp, usize)>,
    /// Payments with a dishonour that no transfer has charged for.
    to_deduct: BTreeSet<usize>,
    payments_by_nonce: HashMap<String, usize>,
    payments_by_payer: HashMap<String, Vec<usize>>,
    subscriptions_by_payer: HashMap<String, Vec<usize>>,
    refunds_due: BTreeSet<(Timestamp, usize)>,
    /// Completed refunds that no transfer has been charged for.
    refunds_to_deduct: BTreeSet<usize>,
    refunds_by_nonce: HashMap<String, usize>,
    refunds_by_payment: HashMap<String, Vec<usize>>,
    stopped_numbers: HashSet<String>,
    events_by_kind: HashMap<String, Vec<usize>>,
}

impl Books {
    pub fn advance_to(&mut self, instant: Timestamp) {
        self.clock.advance_to(instant);
        self.has_unsaved_clock = true;
        self.catch_up();
    }

    pub fn configure(&mut self, change: impl FnOnce(&mut Settings)) {
        change(&mut self.settings);
        self.calendar.move_to(self.settings.time_zone.as_deref());
        self.has_unsaved_settings = true;
    }

    fn today(&self) -> Date {
        self.calendar.day(self.now)
    }
}

fn file_under(index: &mut HashMap<String, Vec<usize>>, key: &str, row: usize) {
    index.entry(key.to_owned()).or_default().push(row);
}

fn filed_under<'a>(index: &'a HashMap<String, Vec<usize>>, key: &str) -> &'a [usize] {
    index.get(key).map_or(&[], Vec::as_slice)
}

//! Everything about one customer that bears on whether, and how, they may be chased.

use jiff::civil::Date;
use jiff::tz::TimeZone;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Channel;
use crate::Cents;
use crate::books::Customer;
use crate::contact_rules::{ContactAttempt, Situation};
use crate::id::PaymentId;

/// The ways in which a customer has asked not to be contacted.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Preferences {
    pub refused_channels: Vec<Channel>,
    /// They replied STOP. Only a START from that number undoes it.
    pub has_stopped_sms: bool,
    /// Whoever has the e-mail address on file has said that this is not their account. Only another address undoes it.
    pub has_wrong_email: bool,
    /// Whoever has the phone number on file has said that this is not their account.
    pub has_wrong_number: bool,
}

impl Preferences {
    pub fn refuses(&self, channel: Channel) -> bool {
        let is_wrong = if channel == Channel::Email { self.has_wrong_email } else { self.has_wrong_number };
        is_wrong || self.refused_channels.contains(&channel) || (channel == Channel::Sms && self.has_stopped_sms)
    }
}

/// How far the autopilot has got with the invoices that were overdue on `began_on`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    pub began_on: Date,
    pub step_days: i64,
    pub stepped_on: Date,
    pub is_handed_over: bool,
}

impl Progress {
    /// Whether an invoice that fell due on `due` is one of those that this chase began with.
    pub fn covers(&self, due: Date) -> bool {
        due < self.began_on
    }
}

/// A customer's latest promise to pay.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PromiseStatus {
    pub id: String,
    pub due_date: Date,
    pub amount: Cents,
    /// The promise was kept, or the customer has been told that it was not.
    pub is_closed: bool,
}

/// A debit that bounced, that Pinch is not retrying, and whose invoices are still unpaid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bounce {
    pub payment_id: PaymentId,
    pub amount: Cents,
    /// What is collectable of the invoices that it was for, leaving out exempt ones.
    pub unpaid: Cents,
    pub is_instalment: bool,
    pub released_on: Date,
    /// Whether the dishonour code and earlier failures allow another try, and the authority still stands.
    pub may_retry: bool,
    pub authority_ends_on: Option<Date>,
    pub is_followed_up: bool,
    /// The retry date that the customer was given, if the notice is known to have been sent.
    pub retry_on: Option<Date>,
}

/// A customer, with all that the autopilot needs to decide whether and how to chase them.
#[derive(Clone, Debug)]
pub struct Debtor {
    pub customer: Customer,
    pub preferences: Preferences,
    pub is_exempt: bool,
    /// The due date of their oldest overdue invoice.
    pub overdue_since: Option<Date>,
    /// What is overdue, leaving out exempt invoices.
    pub arrears: Cents,
    /// The due date of their oldest overdue invoice that is not exempt.
    pub arrears_since: Option<Date>,
    pub has_exempt_arrears: bool,
    pub progress: Option<Progress>,
    /// Recent attempts at contact, by call or message. A message that is waiting to go counts as sent now.
    pub tries: Vec<ContactAttempt>,
    pub is_keeping_a_plan: bool,
    pub promise: Option<PromiseStatus>,
    /// Their bounced debits, oldest first.
    pub bounces: Vec<Bounce>,
    /// They have opened Pinch's payment page, and may have paid there.
    pub is_paying: bool,
    pub has_unread_reply: bool,
}

impl Debtor {
    /// The facts that the contact rules need.
    pub fn situation<'a>(&'a self, zones: &'a [TimeZone]) -> Situation<'a> {
        Situation {
            customer: &self.customer,
            zones,
            tries: &self.tries,
            is_keeping_a_plan: self.is_keeping_a_plan,
            promised_by: self.promise.as_ref().map(|promise| promise.due_date),
            overdue_since: self.overdue_since,
        }
    }

    /// Where to reach them this way, if it is on file and they allow it.
    pub fn address(&self, channel: Channel) -> Option<&str> {
        self.customer.address(channel).filter(|_| !self.preferences.refuses(channel))
    }
}

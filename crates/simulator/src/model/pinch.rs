//! Pinch's records, and the fees that it charges.

use jiff::Timestamp;
use jiff::civil::Date;
use serde::{Deserialize, Serialize, Serializer};
use settlemate_domain::Cents;

use super::new_id;
use crate::calendar::add_business_days;
use crate::settings::Settings;

/// The status of a payment that was wholly refunded before it was paid out.
pub const RETURNED: &str = "returned-without-settlement";
const DISHONOUR_FEE: Cents = Cents(500);
const BUSINESS_DAYS_TO_PAYOUT: usize = 4;
const BUSINESS_DAYS_TO_REALTIME_PAYOUT: usize = 2;
const SAVED_DIGITS: usize = 3;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Payer {
    pub id: String,
    pub first_name: String,
    pub last_name: Option<String>,
    pub email: String,
    pub mobile: Option<String>,
    #[serde(default)]
    pub details: PayerDetails,
    pub sources: Vec<Source>,
    #[serde(default)]
    pub agreements: Vec<Agreement>,
    #[serde(default)]
    pub is_deleted: bool,
}

/// A payer's fields that Pinch stores and returns without checking.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct PayerDetails {
    company_name: Option<String>,
    street_address: Option<String>,
    suburb: Option<String>,
    postcode: Option<String>,
    state: Option<String>,
    metadata: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Agreement {
    pub id: String,
    pub confirmed_at: Timestamp,
    /// Also true of one that has not been authorised yet.
    pub is_cancelled: bool,
}

impl Payer {
    pub fn is_authorised(&self) -> bool {
        self.agreements.iter().any(|agreement| !agreement.is_cancelled)
    }

    pub fn cancel_agreements(&mut self) {
        self.agreements.iter_mut().for_each(|agreement| agreement.is_cancelled = true);
    }

    /// Pinch gives a new account an active agreement, though the payer has confirmed nothing.
    pub fn add_source(&mut self, source: Source, now: Timestamp) {
        self.sources.push(source);
        if !self.is_authorised() {
            self.agreements.push(Agreement { id: new_id("agr"), confirmed_at: now, is_cancelled: false });
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Source {
    pub id: String,
    pub account_name: String,
    #[serde(serialize_with = "last_digits")]
    pub bsb: String,
    #[serde(serialize_with = "last_digits")]
    pub account_number: String,
}

/// Someone may type a real account into the demo, so the state file gets zeros for all but the last digits.
fn last_digits<S: Serializer>(number: &str, serializer: S) -> Result<S::Ok, S::Error> {
    let kept = number.get(number.len().saturating_sub(SAVED_DIGITS)..).unwrap_or_default();
    serializer.collect_str(&format_args!("{kept:0>width$}", width = number.len()))
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Payment {
    pub id: String,
    pub payer_id: String,
    pub source_id: String,
    pub subscription_id: Option<String>,
    pub amount: Cents,
    pub description: String,
    pub metadata: Option<String>,
    /// Paid through a link, by a card that is not kept.
    #[serde(default)]
    pub is_card: bool,
    pub nonces: Vec<String>,
    pub date: Date,
    /// When a realtime payment was taken.
    pub taken_at: Option<Timestamp>,
    /// The latest attempt, whose status is the payment's.
    pub attempt: Attempt,
    pub earlier_attempts: Vec<Attempt>,
    /// The run that takes its next step.
    pub due: Option<Timestamp>,
    pub is_deleted: bool,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Attempt {
    pub id: String,
    pub status: Status,
    /// The day it goes, or went, to the bank.
    pub date: Date,
    pub ignores_forced_code: bool,
    pub dishonour: Option<Dishonour>,
    pub settlement: Option<Settlement>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Dishonour {
    pub code: String,
    pub at: Timestamp,
    /// The transfer that charged for it.
    pub transfer_id: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Settlement {
    pub date: Date,
    pub transfer_id: String,
}

#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Status {
    #[default]
    Scheduled,
    Processing,
    Approved,
    Settled,
    Dishonoured,
    /// Any status that no run moves on from, such as `cancelled`.
    #[serde(rename = "Resting")]
    Other(String),
}

impl Status {
    pub fn from_name(name: &str) -> Self {
        match name {
            "scheduled" => Self::Scheduled,
            "processing" => Self::Processing,
            "approved" => Self::Approved,
            "settled" | "transferred" => Self::Settled,
            "dishonoured" => Self::Dishonoured,
            other => Self::Other(other.to_owned()),
        }
    }

    pub fn name(&self, settings: &Settings) -> &str {
        match self {
            Self::Scheduled => "scheduled",
            Self::Processing => "processing",
            Self::Approved => "approved",
            Self::Settled if settings.paid_out_reads_transferred => "transferred",
            Self::Settled => "settled",
            Self::Dishonoured => "dishonoured",
            Self::Other(name) => name,
        }
    }
}

impl Attempt {
    pub fn scheduled(date: Date) -> Self {
        Self { id: new_id("att"), date, ..Self::default() }
    }
}

impl Payment {
    pub fn new(payer_id: String, source_id: String, amount: Cents, description: String, date: Date) -> Self {
        let attempt = Attempt::scheduled(date);
        Self { id: new_id("pmt"), payer_id, source_id, amount, description, date, attempt, ..Self::default() }
    }

    pub fn attempts(&self) -> impl Iterator<Item = &Attempt> {
        self.earlier_attempts.iter().chain([&self.attempt])
    }

    pub fn payout_day(&self, attempt: &Attempt) -> Option<Date> {
        let wait = if self.taken_at.is_some() { BUSINESS_DAYS_TO_REALTIME_PAYOUT } else { BUSINESS_DAYS_TO_PAYOUT };
        add_business_days(attempt.date, wait)
    }

    /// 1% and 30 cents, at most $5; for a card, 2.5% and 30 cents.
    pub fn fee(&self) -> Cents {
        Cents(if self.is_card { self.amount.0 / 40 + 30 } else { (self.amount.0 / 100 + 30).min(500) })
    }

    pub fn dishonour_fee(&self) -> Cents {
        if self.is_card { Cents::ZERO } else { DISHONOUR_FEE }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Plan {
    pub id: String,
    pub name: String,
    pub fixed_payments: Vec<FixedPayment>,
}

/// Written the same way in requests, replies and the state file.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct FixedPayment {
    pub amount_in_cents: Option<i32>,
    pub description: Option<String>,
    pub scheduled_date_offset: i32,
    pub scheduled_date_interval: Interval,
    #[serde(default)]
    pub cancel_plan_on_failure: bool,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Interval {
    Days,
    Months,
    Years,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Subscription {
    pub id: String,
    pub plan_id: String,
    pub payer_id: String,
    pub start_date: Date,
    /// In the order of the plan's fixed payments.
    pub payment_ids: Vec<String>,
    pub is_cancelled: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Refund {
    pub id: String,
    pub payment_id: String,
    pub amount: Cents,
    pub reason: String,
    pub nonce: Option<String>,
    pub status: RefundStatus,
    pub requested_at: Timestamp,
    /// The transfer that it was taken out of.
    pub transfer_id: Option<String>,
    /// The run that takes its next step.
    pub due: Option<Timestamp>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum RefundStatus {
    Requested,
    Processing,
    Completed,
    Failed,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Link {
    pub id: String,
    pub payer_id: String,
    pub amount: Cents,
    pub description: String,
    pub methods: Vec<String>,
    pub return_url: String,
    pub expires_at: Option<Timestamp>,
    pub metadata: Option<String>,
    /// The payment that succeeded. A declined card leaves the link open.
    pub payment_id: Option<String>,
    pub is_deleted: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Transfer {
    pub id: String,
    pub date: Date,
    pub items: Vec<Item>,
    #[serde(default)]
    pub fee: Cents,
    /// How far the amount is from what the items and the fee come to.
    #[serde(default)]
    pub error: Cents,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Item {
    /// The payment's or the refund's.
    #[serde(alias = "payment_id")]
    pub id: String,
    pub kind: ItemKind,
    pub gross: Cents,
    pub fees: Cents,
}

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum ItemKind {
    Settlement,
    Dishonour,
    Refund,
    #[serde(untagged)]
    Other(String),
}

/// Holds ids alone. Its data is built from the records when it is read.
#[derive(Clone, Serialize, Deserialize)]
pub struct Event {
    pub id: String,
    pub kind: String,
    pub at: Timestamp,
    pub subject_ids: Vec<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Webhook {
    pub id: String,
    pub uri: String,
    pub secret: String,
    pub is_camel_case: bool,
    /// Empty means all.
    pub event_types: Vec<String>,
    pub is_deleted: bool,
}

impl Webhook {
    pub fn wants(&self, kind: &str) -> bool {
        !self.is_deleted && (self.event_types.is_empty() || self.event_types.iter().any(|wanted| wanted == kind))
    }
}

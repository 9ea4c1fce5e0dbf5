//! Payments: making, finding, changing and deleting them.

use jiff::Timestamp;
use jiff::civil::Date;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use settlemate_domain::Cents;

use super::table::new_id;
use super::{Books, Index, file_under, filed_under};
use crate::Settings;
use crate::calendar::add_days;
use crate::refusal::{Refusal, Shape, ensure, given, required};

const BANK_LIMIT: Cents = Cents(1_000_000);
const DISHONOUR_FEE: Cents = Cents(500);
const OLDEST_DAYS: u16 = 21;
const LONGEST_DESCRIPTION: usize = 999;
const LONGEST_NONCE: usize = 250;

#[derive(Clone, Serialize, Deserialize)]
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

#[derive(Clone, Serialize, Deserialize)]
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

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Status {
    Scheduled,
    Processing,
    Approved,
    Settled,
    Dishonoured,
    /// Any status that no run moves on from, such as `cancelled`.
    Resting(String),
}

impl Status {
    pub fn named(name: &str) -> Self {
        match name {
            "scheduled" => Self::Scheduled,
            "processing" => Self::Processing,
            "approved" => Self::Approved,
            "settled" | "transferred" => Self::Settled,
            "dishonoured" => Self::Dishonoured,
            other => Self::Resting(other.to_owned()),
        }
    }

    pub fn spelled(&self, settings: &Settings) -> &str {
        match self {
            Self::Scheduled => "scheduled",
            Self::Processing => "processing",
            Self::Approved => "approved",
            Self::Settled if settings.paid_out_reads_transferred => "transferred",
            Self::Settled => "settled",
            Self::Dishonoured => "dishonoured",
            Self::Resting(name) => name,
        }
    }
}

impl Attempt {
    pub(super) fn scheduled(date: Date) -> Self {
        let status = Status::Scheduled;
        Self { id: new_id("att"), status, date, ignores_forced_code: false, dishonour: None, settlement: None }
    }
}

impl Payment {
    pub(super) fn new(payer_id: String, source_id: String, amount: Cents, description: String, date: Date) -> Self {
        Self {
            id: new_id("pmt"),
            payer_id,
            source_id,
            subscription_id: None,
            amount,
            description,
            metadata: None,
            is_card: false,
            nonces: Vec::new(),
            date,
            taken_at: None,
            attempt: Attempt::scheduled(date),
            earlier_attempts: Vec::new(),
            due: None,
            is_deleted: false,
        }
    }

    pub fn attempts(&self) -> impl Iterator<Item = &Attempt> {
        self.earlier_attempts.iter().chain([&self.attempt])
    }

    /// 1% and 30 cents, at most $5; for a card, 2.5% and 30 cents.
    pub fn fee(&self) -> Cents {
        Cents(if self.is_card { self.amount.0 / 40 + 30 } else { (self.amount.0 / 100 + 30).min(500) })
    }

    pub fn dishonour_fee(&self) -> Cents {
        if self.is_card { Cents::ZERO } else { DISHONOUR_FEE }
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct PaymentRequest {
    id: Option<String>,
    payer_id: Option<String>,
    source_id: Option<String>,
    amount: Option<i32>,
    transaction_date: Option<Date>,
    description: Option<String>,
    nonce: Option<Nonces>,
    surcharge: Option<Vec<IgnoredAny>>,
}

impl PaymentRequest {
    pub fn is_update(&self) -> bool {
        self.id.as_ref().is_some_and(|id| !id.trim().is_empty())
    }
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Nonces {
    One(String),
    Many(Vec<String>),
}

pub enum Created {
    New { row: usize },
    Replay { row: usize, nonce: String },
}

impl Index {
    pub(super) fn add_payment(&mut self, row: usize, payment: &Payment) {
        file_under(&mut self.payments_by_payer, &payment.payer_id, row);
        self.payments_by_nonce.extend(payment.nonces.iter().map(|nonce| (nonce.clone(), row)));
        self.due.extend(payment.due.map(|run| (run, row)));
        if payment.attempts().filter_map(|attempt| attempt.dishonour.as_ref()).any(|it| it.transfer_id.is_none()) {
            self.to_deduct.insert(row);
        }
    }
}

impl Books {
    /// A used nonce replays its payment, whatever else the request says.
    pub fn create_payment(&mut self, request: PaymentRequest, is_realtime: bool) -> Result<Created, Refusal> {
        let nonces = match request.nonce {
            Some(Nonces::Many(nonces)) => nonces,
            Some(Nonces::One(nonce)) if !nonce.is_empty() => vec![nonce],
            _ => Vec::new(),
        };
        for nonce in &nonces {
            if let Some(&row) = self.index.payments_by_nonce.get(nonce) {
                return Ok(Created::Replay { row, nonce: nonce.clone() });
            }
            ensure(nonce.chars().count() <= LONGEST_NONCE, "Nonce", "A nonce has at most 250 characters.")?;
        }
        if given(request.id).is_some() {
            return Err(Refusal::not_simulated("Id"));
        }
        if request.surcharge.is_some_and(|kinds| !kinds.is_empty()) {
            return Err(Refusal::not_simulated("Surcharge"));
        }
        let date = if is_realtime { Some(self.today()) } else { request.transaction_date };
        let date = date.ok_or_else(no_date)?;
        let payer_id = required("PayerId", request.payer_id)?;
        let names_source = request.source_id.as_ref().is_some_and(|id| !id.is_empty());
        let source_id = self.choose_source(&payer_id, request.source_id)?;
        if is_realtime {
            ensure(names_source, "sourceId", "A source is needed.").map_err(|it| it.shaped(Shape::Fields))?;
            ensure(self.settings.bank_supports_realtime, "SourceId", "The source does not support realtime payments.")?;
        }
        let amount = Cents(request.amount.unwrap_or_default().into());
        let description = request.description.unwrap_or_default();
        let payment = Payment { nonces, ..Payment::new(payer_id, source_id, amount, description, date) };
        self.check_payment(&payment)?;
        Ok(Created::New { row: if is_realtime { self.take_now(payment, None) } else { self.schedule(payment) } })
    }

    /// Replaces the amount, date, description and source. The id, nonces and subscription stay.
    pub fn update_payment(&mut self, request: PaymentRequest) -> Result<usize, Refusal> {
        if request.nonce.is_some() {
            return Err(Refusal::not_simulated("Nonce"));
        }
        if request.surcharge.is_some_and(|kinds| !kinds.is_empty()) {
            return Err(Refusal::not_simulated("Surcharge"));
        }
        let (row, payment) = self.find_payment(&required("Id", request.id)?)?;
        let is_waiting = payment.attempt.status == Status::Scheduled;
        ensure(is_waiting, "Id", "A payment cannot be changed once it has been processed.")?;
        let payer_id = required("PayerId", request.payer_id)?;
        ensure(payer_id == payment.payer_id, "PayerId", "A payment cannot be moved to another payer.")?;
        let date = request.transaction_date.ok_or_else(no_date)?;
        let changed = Payment {
            source_id: self.choose_source(&payer_id, request.source_id)?,
            amount: Cents(request.amount.unwrap_or_default().into()),
            description: request.description.unwrap_or_default(),
            date,
            attempt: Attempt { date, ..payment.attempt.clone() },
            ..payment.clone()
        };
        self.check_payment(&changed)?;
        if let Some(payment) = self.payments.edit_at(row) {
            *payment = changed;
        }
        self.move_to(row, Status::Scheduled);
        Ok(row)
    }

    pub(super) fn check_payment(&self, payment: &Payment) -> Result<(), Refusal> {
        ensure(payment.amount.is_positive(), "Amount", "'Amount' must be greater than 0.")?;
        ensure(payment.amount <= BANK_LIMIT, "Amount", "A bank debit cannot be more than $10,000.")?;
        let is_short = payment.description.chars().count() <= LONGEST_DESCRIPTION;
        ensure(is_short, "Description", "'Description' must be under 1,000 characters.")?;
        let is_recent = add_days(payment.date, OLDEST_DAYS).is_some_and(|last_day| last_day >= self.today());
        ensure(is_recent, "TransactionDate", "The date cannot be more than 21 days ago.")
    }

    pub(super) fn schedule(&mut self, payment: Payment) -> usize {
        let id = payment.id.clone();
        let row = self.insert_payment(payment);
        self.move_to(row, Status::Scheduled);
        self.raise("payment-created", vec![id]);
        row
    }

    pub(super) fn take_now(&mut self, payment: Payment, decline: Option<&str>) -> usize {
        let id = payment.id.clone();
        let row = self.insert_payment(Payment { taken_at: Some(self.now), ..payment });
        match decline {
            Some(code) => self.dishonour(row, code),
            None => self.hear_from_bank(row),
        }
        self.raise("realtime-payment", vec![id]);
        row
    }

    fn insert_payment(&mut self, payment: Payment) -> usize {
        let row = self.payments.put(payment.id.clone(), payment);
        if let Some(payment) = self.payments.at(row) {
            self.index.add_payment(row, payment);
        }
        row
    }

    pub fn delete_payment(&mut self, id: &str) -> Result<(), Refusal> {
        let (row, payment) = self.find_payment(id)?;
        let is_waiting = payment.is_deleted || payment.attempt.status == Status::Scheduled;
        ensure(is_waiting, "paymentId", "A payment cannot be deleted once it has been processed.")?;
        let subscription_id = payment.subscription_id.clone().filter(|_| !payment.is_deleted);
        self.withdraw(row);
        // It may have been the last that its subscription was waiting for.
        self.announce_completed(subscription_id.into_iter().collect());
        Ok(())
    }

    pub(super) fn withdraw(&mut self, row: usize) {
        self.move_to(row, Status::named("cancelled"));
        if let Some(payment) = self.payments.edit_at(row) {
            payment.is_deleted = true;
        }
    }

    pub fn find_payment(&self, id: &str) -> Result<(usize, &Payment), Refusal> {
        let found = self.payments.find(id).filter(|(_, payment)| self.shows(payment));
        found.ok_or_else(|| Refusal::new("paymentId", format!("Payment with id: {id} not found")))
    }

    pub fn payment_by_nonce(&self, nonce: &str) -> Option<&Payment> {
        self.payments.at(*self.index.payments_by_nonce.get(nonce)?)
    }

    pub fn payer_payments(&self, payer_id: &str) -> impl Iterator<Item = &Payment> {
        let rows = filed_under(&self.index.payments_by_payer, payer_id);
        rows.iter().rev().filter_map(|&row| self.payments.at(row)).filter(|payment| self.shows(payment))
    }

    pub fn shows(&self, payment: &Payment) -> bool {
        !payment.is_deleted || self.settings.deleted_reads_cancelled
    }
}

fn no_date() -> Refusal {
    Refusal::new("TransactionDate", "'TransactionDate' must not be empty.")
}

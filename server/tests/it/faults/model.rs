//! What was asked and what was acknowledged, as the callers know it. Nothing here is read from SettleMate's tables.

use std::collections::BTreeSet;

use jiff::civil::Date;
use settlemate_domain::Tool;
use settlemate_engine::Actor;
use settlemate_simulator::PaymentRecord;

use crate::support::Value;

#[derive(Default)]
pub struct Model {
    pub agents: Vec<Agent>,
    pub customers: Vec<Customer>,
    pub asks: Vec<Ask>,
    pub is_importing: bool,
}

pub struct Agent {
    pub actor: Actor,
    pub per_transaction: i64,
    pub daily: i64,
    pub monthly: i64,
    pub paused: Switch,
    pub declines: u64,
    pub unanswered: u64,
}

/// Something that the owner turns on and off, one change at a time.
#[derive(Default)]
pub struct Switch {
    /// From when turning it on is acknowledged until turning it off is sent.
    pub is_on: bool,
    pub is_changing: bool,
}

/// What can happen to a customer's debt besides debits.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Habit {
    /// New invoices, transfers and card payments. The model knows their balance to the cent.
    #[default]
    Plain,
    /// Those, and refunds.
    Refunded,
    /// Those, and voided invoices.
    Voided,
    /// One invoice, which the accounts lower.
    Imported,
}

#[derive(Default)]
pub struct Customer {
    pub id: String,
    pub pinch_id: String,
    pub habit: Habit,
    pub link: Option<Actor>,
    /// Invoices that the owner raised or imported.
    pub billed: i64,
    /// The id and the amount of each that the owner raised, and has not voided.
    pub invoices: Vec<(String, i64)>,
    pub voided: i64,
    /// Transfers that SettleMate has been told of.
    pub transferred: i64,
    /// Transfers in the accounts, which the next import tells of.
    pub transferred_in_accounts: i64,
    /// What Pinch had collected at the last check. The accounts hear of nothing before SettleMate does.
    pub collected: i64,
    /// Our debits that the accounts have entered.
    pub debited_in_accounts: i64,
    pub held: Switch,
    pub withdrawn: Switch,
    /// At the last check: how much too much Pinch had, and how much had come off the debt in other ways.
    pub last_excess: i64,
    pub last_lowered: i64,
}

impl Customer {
    pub fn owing_in_accounts(&self) -> i64 {
        (self.billed - self.transferred_in_accounts - self.debited_in_accounts).max(0)
    }
}

/// One request to move money, however often it is sent.
pub struct Ask {
    /// The owner, if `None`.
    pub agent: Option<usize>,
    pub customer: usize,
    pub tool: Tool,
    pub arguments: Value,
    pub total: i64,
    pub instalments: usize,
    /// The ids that it was answered with.
    pub results: BTreeSet<String>,
    /// The days on which it may have been allowed.
    pub days: BTreeSet<Date>,
}

impl Ask {
    pub fn has_key(&self) -> bool {
        self.arguments["idempotencyKey"].is_string()
    }
}

/// A description that Pinch and the audit log keep, and by which each debit is traced to what asked for it.
pub fn label(number: usize) -> String {
    format!("Ask {number}")
}

pub fn labelled(text: &str) -> Option<usize> {
    text.split_once("Ask ")?.1.split(|letter: char| !letter.is_ascii_digit()).next()?.parse().ok()
}

/// Pinch has taken it, or may yet.
pub fn is_live(payment: &PaymentRecord) -> bool {
    payment.will_retry || !matches!(payment.status.as_str(), "dishonoured" | "cancelled")
}

pub fn is_collected(payment: &PaymentRecord) -> bool {
    matches!(payment.status.as_str(), "approved" | "settled" | "transferred")
}

//! The owner's settings for chasing.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Channel, PlanTerms};
use crate::Cents;
use crate::schedule::Frequency;

pub const MOST_STEPS: usize = 6;

/// One contact, made this many days after the oldest invoice fell due.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Step {
    pub days: i64,
    pub channel: Channel,
}

impl Step {
    /// Reads `email@3`.
    pub fn read(text: &str) -> Option<Self> {
        let (channel, days) = text.split_once('@')?;
        let days = days.trim().parse().ok().filter(|days| (1..=365).contains(days))?;
        Some(Self { days, channel: channel.trim().to_lowercase().parse().ok()? })
    }
}

impl TryFrom<String> for Step {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        Self::read(&text).ok_or("not a step")
    }
}

impl From<Step> for String {
    fn from(step: Step) -> Self {
        format!("{}@{}", step.channel, step.days)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
#[schemars(rename = "Chasing")]
pub struct ChasingSettings {
    /// Until this is set, the autopilot only says what it would do.
    pub is_on: bool,
    /// In order of their days.
    #[schemars(with = "Vec<String>")]
    pub steps: Vec<Step>,
    pub hand_over_days: i64,
    /// A customer with less than this overdue is left alone.
    pub minimum_cents: Cents,
    pub retries_debits: bool,
    pub sends_morning_email: bool,
    #[serde(flatten)]
    pub plans: PlanTerms,
    /// What the server was last started with. A command that runs beside it queues messages by these too.
    pub has_mail: bool,
    pub has_sms: bool,
}

impl Default for ChasingSettings {
    fn default() -> Self {
        let step = |days: i64, channel: Channel| Step { days, channel };
        Self {
            is_on: false,
            steps: vec![step(3, Channel::Email), step(10, Channel::Sms), step(17, Channel::Call)],
            hand_over_days: 24,
            minimum_cents: Cents(2_000),
            retries_debits: true,
            sends_morning_email: true,
            plans: PlanTerms {
                plan_frequencies: vec![Frequency::Weekly, Frequency::Fortnightly],
                most_instalments: 4,
                least_instalment_cents: Cents(5_000),
                latest_start_days: 14,
            },
            has_mail: false,
            has_sms: false,
        }
    }
}

impl ChasingSettings {
    /// Whether messages can go this way at all.
    pub fn can_send(&self, channel: Channel) -> bool {
        match channel {
            Channel::Email => self.has_mail,
            Channel::Sms => self.has_sms,
            Channel::Call => false,
        }
    }
}

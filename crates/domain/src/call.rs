//! Phone calls, and what customers say on them.

use jiff::Timestamp;
use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Cents;
use crate::id::{CallId, CustomerId};
use crate::json::{Day, Instant};

/// A customer gets this many wrong answers to the identity check, over all their calls.
pub const IDENTITY_TRIES: i64 = 3;

crate::words! {
    pub enum CallState {
        /// Asked for, and not yet accepted by ElevenLabs.
        Dialling,
        /// ElevenLabs did not answer, so it may or may not have rung.
        Unknown,
        InProgress,
        Answered,
        Voicemail,
        Busy,
        NoAnswer,
        Failed,
        /// ElevenLabs refused it, so no phone rang.
        NotPlaced,
    }
}

impl CallState {
    pub fn has_ended(self) -> bool {
        !matches!(self, Self::Dialling | Self::Unknown | Self::InProgress)
    }

    /// Whether it counts towards the limits on contact. A call that failed may have been picked up first.
    pub fn is_contact(self) -> bool {
        !matches!(self, Self::Busy | Self::NoAnswer | Self::NotPlaced)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Call {
    #[serde(rename = "callId")]
    pub id: CallId,
    /// `None` for a caller whose number is not on file.
    #[serde(rename = "payerId")]
    pub customer_id: Option<CustomerId>,
    pub agent_id: String,
    pub is_inbound: bool,
    /// All but the last three digits are masked.
    pub number: String,
    #[serde(rename = "status")]
    pub state: CallState,
    pub is_verified: bool,
    /// It came in, or went to a number that is not on file, so no money moves until a code is given.
    pub needs_code: bool,
    pub conversation_id: Option<String>,
    pub call_sid: Option<String>,
    pub summary: Option<String>,
    pub duration_secs: Option<i64>,
    #[schemars(with = "Instant")]
    pub started_at: Timestamp,
    /// When the call's token stops working.
    #[schemars(with = "Instant")]
    pub open_until: Timestamp,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct CallRow {
    #[serde(flatten)]
    pub call: Call,
    pub payer_name: Option<String>,
    pub agent_name: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Turn {
    pub is_agent: bool,
    pub text: String,
}

/// A practice call in the demo, and what the customer can say next.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Practice {
    pub transcript: Vec<Turn>,
    /// What the customer can say next, as pairs of an id and the words.
    pub choices: Vec<(String, String)>,
}

crate::words! {
    /// Something a customer says that must stop the chasing until the owner has looked.
    pub enum Flag { Dispute, Hardship, AlreadyPaid, WrongPerson, HasRepresentative, StopCalling }
}

impl Flag {
    pub fn hold_reason(self) -> &'static str {
        match self {
            Self::Dispute => "They dispute the debt",
            Self::Hardship => "They are in hardship",
            Self::AlreadyPaid => "They say that they have already paid",
            Self::WrongPerson => "The number reached the wrong person",
            Self::HasRepresentative => "They have a representative",
            Self::StopCalling => "They asked not to be called",
        }
    }

    /// Whether it stops waiting debits. The other flags are about contact, and leave agreed debits standing.
    pub fn stops_debits(self) -> bool {
        matches!(self, Self::Dispute | Self::Hardship | Self::AlreadyPaid)
    }
}

/// A customer's word that they will pay another way.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Promise {
    #[serde(rename = "promiseId")]
    pub id: String,
    #[serde(rename = "payerId")]
    pub customer_id: CustomerId,
    pub amount_cents: Cents,
    #[serde(rename = "date")]
    #[schemars(with = "Day")]
    pub due_date: Date,
    #[schemars(with = "Instant")]
    pub created_at: Timestamp,
}

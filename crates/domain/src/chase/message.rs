//! E-mails and text messages.

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::id::{CustomerId, MessageId};
use crate::json::Instant;

crate::words! {
    pub enum Channel { Email, Sms, Call }
}

impl Channel {
    /// The names of the channels that carry messages rather than calls.
    pub const WRITTEN: &[&str] = &["email", "sms"];

    pub fn noun(self) -> &'static str {
        match self {
            Self::Email => "e-mail",
            Self::Sms => "text message",
            Self::Call => "phone call",
        }
    }
}

crate::words! {
    pub enum MessageKind {
        Reminder,
        PaymentLink,
        BrokenPromise,
        BrokenPlan,
        Bounced,
        /// Says when a bounced debit will be tried again.
        RetryNotice,
        Receipt,
        PlanConfirmed,
        /// Notice of a debit that takes the place of an agreed one.
        DebitChanged,
        /// Asks them to confirm an account that an agent has added.
        AuthorityRequested,
        AuthorityConfirmed,
        AuthorityCancelled,
        /// A code that proves who is on a call.
        Code,
        /// The morning summary, for the owner.
        Morning,
    }
}

impl MessageKind {
    /// Whether it asks for money. The others only put on record what has happened, and always go by e-mail.
    pub fn is_chasing(self) -> bool {
        self <= Self::RetryNotice
    }

    /// The kinds whose template the owner can edit: all but the code and the morning summary.
    pub fn to_customers() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(|kind| *kind < Self::Code)
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Reminder => "Reminder",
            Self::PaymentLink => "Payment link",
            Self::BrokenPromise => "Missed promise",
            Self::BrokenPlan => "Missed instalment",
            Self::Bounced => "Bounced debit",
            Self::RetryNotice => "Notice of a retry",
            Self::Receipt => "Receipt",
            Self::PlanConfirmed => "Plan confirmation",
            Self::DebitChanged => "Notice of a changed debit",
            Self::Code => "Code for a call",
            Self::AuthorityRequested => "Request to confirm an account",
            Self::AuthorityConfirmed => "Authority confirmation",
            Self::AuthorityCancelled => "Authority cancellation",
            Self::Morning => "Morning summary",
        }
    }
}

crate::words! {
    pub enum MessageState {
        Queued,
        Sending,
        Sent,
        /// The message may have been sent, so it counts as sent and is never sent again.
        Unknown,
        Failed,
        /// Not sent, because it no longer applied when its time came.
        Withdrawn,
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Message {
    #[serde(rename = "messageId")]
    pub id: MessageId,
    /// `None` for one to the owner.
    #[serde(rename = "payerId")]
    pub customer_id: Option<CustomerId>,
    pub agent_id: String,
    pub kind: MessageKind,
    pub channel: Channel,
    /// The id of the payment, promise, plan or authority that it is about. Each gets one message of a kind.
    pub about: Option<String>,
    /// The customer has just asked for it, on a call or on their page, so it is an answer and not a new contact.
    pub is_asked_for: bool,
    /// The autopilot's step that it stands for.
    pub step_days: Option<i64>,
    #[serde(rename = "status")]
    pub state: MessageState,
    /// Why it has not gone.
    pub reason: Option<String>,
    /// Where it was sent. This, the subject and the body are set on sending. Outside the demo, the body is kept without
    /// its link.
    pub recipient: Option<String>,
    pub subject: Option<String>,
    pub body: Option<String>,
    /// Twilio's id for it.
    pub text_id: Option<String>,
    #[schemars(with = "Instant")]
    pub created_at: Timestamp,
    #[schemars(with = "Option<Instant>")]
    pub sent_at: Option<Timestamp>,
}

impl Message {
    /// Whether it counts towards the limits on contact.
    pub fn is_contact(&self) -> bool {
        self.kind.is_chasing() && !self.is_asked_for
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct MessageRow {
    #[serde(flatten)]
    pub message: Message,
    pub payer_name: Option<String>,
}

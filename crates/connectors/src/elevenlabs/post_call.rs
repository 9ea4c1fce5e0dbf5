//! Checks and reads a delivery of the post-call webhook.

use jiff::Timestamp;
use secrecy::SecretString;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::conversation::{Conversation, Ending, WireConversation};
use crate::http::describe;
use crate::signature::Scheme;

pub const SIGNATURE_HEADER: &str = "elevenlabs-signature";
const SCHEME: Scheme = Scheme { version: "v0", tolerance_seconds: 30 * 60 };

/// Checks a `t=<seconds>,v0=<hex>` header against the raw body, in constant time.
pub fn verify_signature(secret: &SecretString, header: &str, body: &[u8], now: Timestamp) -> bool {
    SCHEME.verify(secret, header, body, now)
}

#[derive(Deserialize)]
struct Kind {
    r#type: String,
}

#[derive(Deserialize)]
struct Delivery<T> {
    data: T,
}

#[derive(Deserialize)]
struct InitiationFailure {
    conversation_id: String,
    failure_reason: Option<String>,
}

impl Conversation {
    /// `None` for a type of event that says nothing about how a call ended.
    pub fn from_webhook(body: &[u8]) -> Result<Option<Self>, String> {
        Ok(match parse::<Kind>(body)?.r#type.as_str() {
            "post_call_transcription" => Some(parse::<Delivery<WireConversation>>(body)?.data.read(true)),
            "call_initiation_failure" => Some(parse::<Delivery<InitiationFailure>>(body)?.data.read()),
            _ => None,
        })
    }
}

impl InitiationFailure {
    fn read(self) -> Conversation {
        let ending = match self.failure_reason.as_deref() {
            Some("busy") => Ending::Busy,
            Some("no-answer") => Ending::NoAnswer,
            _ => Ending::Failed,
        };
        Conversation { id: self.conversation_id, ending: Some(ending), ..Conversation::default() }
    }
}

fn parse<T: DeserializeOwned>(body: &[u8]) -> Result<T, String> {
    serde_json::from_slice(body).map_err(|error| describe(&error))
}

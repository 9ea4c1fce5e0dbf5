//! Twilio's records.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

/// A text message, sent or received.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct TextRecord {
    pub id: String,
    pub is_inbound: bool,
    pub from: String,
    /// Empty for a reply from a number that was never texted, which reaches every sender.
    pub to: String,
    pub body: String,
    pub at: Timestamp,
}

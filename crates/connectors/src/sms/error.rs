//! Failures, sorted by what they say about the text.

use reqwest::StatusCode;
use serde::Deserialize;

use crate::http::Failure;

/// Twilio's code for a number that has replied STOP.
pub(super) const UNSUBSCRIBED: u32 = 21610;
const LONGEST_MESSAGE: usize = 300;

/// Only `Unknown` leaves open whether the text went.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SmsError {
    #[error("the number has replied STOP")]
    Unsubscribed,
    /// Twilio definitely refused, or the text was invalid and was not sent. Sending it again will not help.
    #[error("the text was refused: {message}")]
    Rejected { code: Option<u32>, message: String },
    #[error("Twilio refused the account SID and auth token: {message}")]
    Auth { message: String },
    /// No connection could be made, or Twilio asked us to slow down.
    #[error("the request did not reach Twilio: {cause}")]
    NotSent { cause: String },
    #[error("the outcome at Twilio is unknown: {cause}")]
    Unknown { cause: String },
}

#[derive(Default, Deserialize)]
struct Problem {
    code: Option<u32>,
    message: Option<String>,
}

impl SmsError {
    pub(super) fn invalid(message: &str) -> Self {
        Self::Rejected { code: None, message: message.to_owned() }
    }

    pub(super) fn from_reply(status: StatusCode, body: &[u8]) -> Self {
        let Problem { code, message } = serde_json::from_slice(body).unwrap_or_default();
        let message = message.map_or_else(|| status.to_string(), |text| text.chars().take(LONGEST_MESSAGE).collect());
        match status.as_u16() {
            400 if code == Some(UNSUBSCRIBED) => Self::Unsubscribed,
            401 | 403 => Self::Auth { message },
            429 => Self::NotSent { cause: "Twilio is limiting our requests (429)".into() },
            400..=499 if status != StatusCode::REQUEST_TIMEOUT => Self::Rejected { code, message },
            _ => Self::Unknown { cause: format!("Twilio answered {status}") },
        }
    }
}

impl From<Failure> for SmsError {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::NotSent(cause) => Self::NotSent { cause },
            Failure::Unknown(cause) => Self::Unknown { cause },
        }
    }
}

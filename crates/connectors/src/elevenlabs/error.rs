//! Failures, sorted by what they say about the request's effect.

use reqwest::StatusCode;
use serde_json::Value;
use settlemate_domain::sensitive::mask_digit_runs;

use crate::http::Failure;

const LONGEST_MESSAGE: usize = 500;

/// Only `Unknown` leaves open whether a call was made. No message holds a token, a secret or a whole phone number.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum VoiceError {
    /// ElevenLabs or Twilio definitely refused, or the request was invalid and was not sent.
    #[error("ElevenLabs refused the request ({status}): {message}")]
    Refused { status: u16, message: String },
    #[error("the request did not reach ElevenLabs: {cause}")]
    NotSent { cause: String },
    /// The request may have taken effect, or may yet.
    #[error("the outcome at ElevenLabs is unknown: {cause}")]
    Unknown { cause: String },
}

impl VoiceError {
    /// A request that we refuse to send.
    pub(super) fn invalid(message: impl Into<String>) -> Self {
        Self::Refused { status: 400, message: message.into() }
    }

    pub(super) fn unknown(cause: impl Into<String>) -> Self {
        Self::Unknown { cause: cause.into() }
    }

    /// A refusal, with secrets and long numbers taken out of its message, which can quote what we sent.
    pub(super) fn refused(status: StatusCode, message: &str, secrets: &[&str]) -> Self {
        let secrets = secrets.iter().filter(|secret| !secret.is_empty());
        let message = secrets.fold(message.to_owned(), |message, secret| message.replace(secret, "[secret]"));
        let message = mask_digit_runs(&message).chars().take(LONGEST_MESSAGE).collect();
        Self::Refused { status: status.as_u16(), message }
    }

    pub(super) fn from_reply(status: StatusCode, body: &[u8], secrets: &[&str]) -> Self {
        // A gateway can answer 408 for a request that it has passed on.
        if !status.is_client_error() || status == StatusCode::REQUEST_TIMEOUT {
            return Self::unknown(format!("ElevenLabs answered {status}"));
        }
        let body: Value = serde_json::from_slice(body).unwrap_or_default();
        let detail = body.get("detail").unwrap_or(&body);
        let problems = detail.as_array().map_or(std::slice::from_ref(detail), Vec::as_slice);
        let problems: Vec<String> = problems.iter().filter_map(problem_in_words).collect();
        if problems.is_empty() {
            return Self::refused(status, status.canonical_reason().unwrap_or("no reason given"), &[]);
        }
        Self::refused(status, &problems.join("; "), secrets)
    }
}

impl From<Failure> for VoiceError {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::NotSent(cause) => Self::NotSent { cause },
            Failure::Unknown(cause) => Self::Unknown { cause },
        }
    }
}

/// Leaves out a validation problem's `input`, which is our request again.
fn problem_in_words(problem: &Value) -> Option<String> {
    let text =
        problem.as_str().or_else(|| ["msg", "message", "error"].iter().find_map(|key| problem.get(key)?.as_str()))?;
    let place = problem.get("loc").and_then(Value::as_array).into_iter().flatten();
    let place: Vec<&str> = place.filter_map(Value::as_str).collect();
    Some(if place.is_empty() { text.to_owned() } else { format!("{}: {text}", place.join(".")) })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn error(status: u16, body: &str) -> VoiceError {
        VoiceError::from_reply(StatusCode::from_u16(status).unwrap(), body.as_bytes(), &["call_token"])
    }

    #[test]
    fn reads_each_error_shape() {
        for (body, message) in [
            (r#"{"detail":"No"}"#, "No"),
            (r#"{"detail":{"status":"no","message":"No"}}"#, "No"),
            (r#"{"detail":[{"loc":["body","agent_id"],"msg":"No","input":"private"}]}"#, "body.agent_id: No"),
            ("<p>private</p>", "Bad Request"),
        ] {
            assert_eq!(error(400, body), VoiceError::Refused { status: 400, message: message.into() });
        }
    }

    #[test]
    fn no_error_holds_a_token_or_a_phone_number() {
        let text = error(422, r#"{"detail":"call_token cannot ring +61491570156 or 0491 570 156"}"#).to_string();
        assert!(text.contains("cannot ring") && !text.contains("call_token") && !text.contains("570"), "{text}");
    }

    #[test]
    fn only_a_definite_refusal_is_refused() {
        for status in [302, 408, 500, 504] {
            assert!(matches!(error(status, ""), VoiceError::Unknown { .. }), "{status}");
        }
        assert!(matches!(error(429, ""), VoiceError::Refused { status: 429, .. }));
    }
}

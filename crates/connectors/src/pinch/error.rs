//! Failures, sorted by what they say about the request's effect.

use settlemate_domain::Cents;

use crate::http::Failure;

/// Only `Unknown` leaves open whether the request took effect. No message holds a bank number or a secret.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PinchError {
    /// Pinch definitely refused, or the request was invalid and was not sent.
    #[error("Pinch refused the request ({status}): {message}")]
    Rejected { status: u16, message: String },
    /// The id in the path of a GET or DELETE is unknown.
    #[error("Pinch has no such record: {message}")]
    NotFound { message: String },
    /// No token could be had, or a fresh one was refused too.
    #[error("could not sign in to Pinch: {message}")]
    Auth { status: Option<u16>, message: String },
    /// No connection could be made, or Pinch asked us to slow down.
    #[error("the request did not reach Pinch: {cause}")]
    NotSent { cause: String },
    /// The request may have taken effect, or may yet.
    #[error("the outcome at Pinch is unknown: {cause}")]
    Unknown { cause: String },
}

impl PinchError {
    /// A request that we refuse to send.
    pub(super) fn invalid(message: impl Into<String>) -> Self {
        Self::Rejected { status: 400, message: message.into() }
    }

    pub(super) fn unknown(cause: impl Into<String>) -> Self {
        Self::Unknown { cause: cause.into() }
    }
}

impl From<Failure> for PinchError {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::NotSent(cause) => Self::NotSent { cause },
            Failure::Unknown(cause) => Self::Unknown { cause },
        }
    }
}

/// Refuses a blank field, which Pinch would read as absent and choose for itself: another account, or no nonce.
pub(super) fn require(name: &str, value: &str) -> Result<(), PinchError> {
    if value.trim().is_empty() { Err(PinchError::invalid(format!("the {name} is blank"))) } else { Ok(()) }
}

pub(super) fn require_amount(amount: Cents) -> Result<(), PinchError> {
    let is_valid = amount.is_positive() && i32::try_from(amount.0).is_ok();
    is_valid.ok_or_else(|| PinchError::invalid(format!("{amount} is not an amount that Pinch can take")))
}

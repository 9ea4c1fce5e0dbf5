//! Constructors for a command's successful [`Outcome`], and new idempotency keys for forms.

use settlemate_engine::{Result, new_secret};

use crate::forms::Outcome;

/// A new value for a form's [`crate::forms::IDEMPOTENCY_KEY`] field.
pub fn form_key() -> String {
    new_secret("form_")
}

pub(super) fn done(notice: impl Into<String>) -> Result<Outcome> {
    Ok(Outcome::Done { notice: notice.into(), to: None })
}

pub(super) fn done_at(to: impl Into<String>, notice: impl Into<String>) -> Result<Outcome> {
    Ok(Outcome::Done { notice: notice.into(), to: Some(to.into()) })
}

//! The error of every client's `new`.

/// A setting that cannot be used, in words for the operator. It never quotes a secret.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ConfigError(pub(crate) String);

pub(crate) fn ensure(holds: bool, message: &str) -> Result<(), ConfigError> {
    holds.ok_or_else(|| ConfigError(message.to_owned()))
}

//! Idempotency keys, for the owner's changes.

use serde_json::json;
use settlemate_domain::{Error, ErrorCode, Refusal};
use settlemate_store::{IdempotencyRecord, Tx};

use crate::Result;
use crate::attempt::Attempt;
use crate::ids::digest;

/// The id of the record that this key has already made, if any. An unused key is saved against `new_id`.
pub(crate) async fn earlier(
    tx: &mut Tx,
    attempt: &mut Attempt,
    key: Option<&str>,
    new_id: &str,
) -> Result<Option<String>> {
    let Some(key) = key else { return Ok(None) };
    let fingerprint = digest(&json!([attempt.entry.tool, attempt.entry.params]).to_string());
    match tx.creation(key).await? {
        Some(first) if first.fingerprint != fingerprint => Err(key_conflict()),
        Some(first) => {
            attempt.is_a_repeat_of(&first.record_id);
            Ok(Some(first.record_id))
        }
        None => {
            let record = IdempotencyRecord { key: key.to_owned(), fingerprint, record_id: new_id.to_owned() };
            tx.add_creation(record).await?;
            Ok(None)
        }
    }
}

pub(crate) fn key_conflict() -> Refusal {
    Error::new(ErrorCode::IdempotencyConflict, "That idempotencyKey was used with other details.").into()
}

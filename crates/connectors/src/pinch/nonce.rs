//! Payments and refunds take a nonce, and Pinch makes one record for it however often it is sent.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::error::require;
use super::reply::Reply;
use super::{Pinch, PinchError};

impl Pinch {
    /// Creates a record, or gives the one that used this nonce before. Pinch replays a nonce whatever else the request
    /// says, so `difference` describes how that record differs from the one asked for, if it does.
    pub(super) async fn create_once<T: DeserializeOwned>(
        &self,
        path: &[&str],
        request: &impl Serialize,
        difference: impl FnOnce(&T) -> Option<String>,
    ) -> Result<T, PinchError> {
        let reply = self.post_for_reply(path, request).await?;
        if !reply.is_nonce_replay() {
            return reply.success()?.json();
        }
        let first = original(&reply)?.ok_or_else(|| PinchError::unknown("a nonce replay came without its record"))?;
        match difference(&first) {
            Some(difference) => Err(PinchError::unknown(format!("the nonce belongs to {difference}"))),
            None => Ok(first),
        }
    }

    pub(super) async fn by_nonce<T: DeserializeOwned>(&self, list: &str, nonce: &str) -> Result<Option<T>, PinchError> {
        require("nonce", nonce)?;
        let reply = self.post_for_reply(&[list, "nonce"], &json!({ "nonce": nonce })).await?;
        original(&if reply.is_nonce_replay() { reply } else { reply.success()? })
    }
}

/// The record that used a nonce, wrapped or bare.
fn original<T: DeserializeOwned>(reply: &Reply) -> Result<Option<T>, PinchError> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Wrapper<T> {
        is_nonce_replay: Option<bool>,
        data: Option<T>,
    }
    let wrapper: Wrapper<T> = reply.json()?;
    match (wrapper.is_nonce_replay, wrapper.data) {
        (_, Some(record)) => Ok(Some(record)),
        (Some(false), None) => Ok(None),
        (Some(true), None) => Err(PinchError::unknown("the nonce has been used, but its record was not given")),
        (None, None) => reply.json().map(Some),
    }
}

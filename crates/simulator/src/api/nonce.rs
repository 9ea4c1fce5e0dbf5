//! How Pinch answers for a record that has a nonce.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde::{Deserialize, Serialize};

use super::{ok, saved};
use crate::books::Created;
use crate::refusal::Refusal;

#[derive(Deserialize)]
pub struct NonceRequest {
    pub nonce: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct NonceView<'a, T> {
    is_nonce_replay: bool,
    nonce: &'a str,
    data: Option<T>,
}

pub fn created<T: Serialize>(created: Created, view: impl FnOnce(usize) -> Option<T>) -> Result<Response, Refusal> {
    match created {
        Created::New { row } => saved(true, view(row)),
        Created::Replay { row, nonce } => {
            let replay = NonceView { is_nonce_replay: true, nonce: &nonce, data: view(row) };
            Ok((StatusCode::FORBIDDEN, Json(replay)).into_response())
        }
    }
}

pub fn looked_up(nonce: &str, data: Option<impl Serialize>) -> Result<Response, Refusal> {
    ok(NonceView { is_nonce_replay: data.is_some(), nonce, data })
}

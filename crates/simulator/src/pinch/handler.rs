//! What every Pinch route shares: its transaction, its JSON body and its replies.

use axum::Json;
use axum::body::Bytes;
use axum::extract::{FromRequest, Request};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use futures::future::BoxFuture;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::error::{ApiError, Shape};
use crate::books::Books;
use crate::simulator::Simulator;

pub type Reply = Result<Response, ApiError>;

/// Makes an Axum handler that runs `work` in one transaction, and then sends the webhooks that it raised. `A` is an
/// extractor, or a tuple of them.
pub fn atomic<A: Send + 'static>(
    work: fn(&mut Books, A) -> Reply,
) -> impl Fn(Simulator, A) -> BoxFuture<'static, Response> + Clone {
    move |simulator, arguments| Box::pin(respond(simulator, move |books| work(books, arguments)))
}

async fn respond(simulator: Simulator, work: impl FnOnce(&mut Books) -> Reply) -> Response {
    let (reply, has_new_events, delivers_first) = simulator.transact(|books| {
        let waiting = books.undelivered.len();
        let reply = work(books);
        (reply, books.undelivered.len() > waiting, books.settings.webhooks_before_reply)
    });
    if simulator.shared.books.lock().last_save_failed {
        return StatusCode::INTERNAL_SERVER_ERROR.into_response();
    }
    if has_new_events && delivers_first {
        simulator.deliver_webhooks().await;
    } else if has_new_events {
        tokio::spawn(simulator.send_undelivered());
    }
    reply.into_response()
}

pub fn ok(body: impl Serialize) -> Reply {
    Ok(Json(body).into_response())
}

pub fn saved(is_new: bool, body: impl Serialize) -> Reply {
    Ok((if is_new { StatusCode::CREATED } else { StatusCode::OK }, Json(body)).into_response())
}

pub fn empty(status: StatusCode) -> Reply {
    Ok(status.into_response())
}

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

/// Answers with the record that used a nonce, if one did. The status is 403 for a replay, and 200 for a look-up.
pub fn nonce_reply(status: StatusCode, nonce: &str, data: Option<impl Serialize>) -> Reply {
    Ok((status, Json(NonceView { is_nonce_replay: data.is_some(), nonce, data })).into_response())
}

/// A JSON body, which is refused as Pinch would refuse it.
pub struct JsonBody<T>(pub T);

impl<T: DeserializeOwned> FromRequest<Simulator> for JsonBody<T> {
    type Rejection = Response;

    async fn from_request(request: Request, simulator: &Simulator) -> Result<Self, Response> {
        let body = Bytes::from_request(request, simulator).await.map_err(IntoResponse::into_response)?;
        serde_json::from_slice(&body)
            .map(Self)
            .map_err(|error| ApiError::new("body", error.to_string()).in_shape(Shape::Fields).into_response())
    }
}

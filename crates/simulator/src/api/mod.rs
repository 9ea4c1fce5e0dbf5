//! The HTTP surface: Pinch under `/test/`, its token route and payment page, ElevenLabs, Twilio, and
//! the controls under `/simulator/`.

mod access;
mod control;
mod dates;
mod events;
mod hosted_page;
mod links;
mod nonce;
mod paging;
mod payers;
mod payment_view;
mod payments;
mod plans;
mod refunds;
mod transfers;
mod webhooks;

use axum::body::Bytes;
use axum::extract::{FromRequest, Request};
use axum::http::StatusCode;
use axum::middleware::from_fn_with_state;
use axum::response::{IntoResponse, Response};
use axum::routing::post;
use axum::{Json, Router};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub use self::events::event_view;
use crate::books::Books;
use crate::refusal::{Refusal, Shape};
use crate::{Simulator, faults, sms, voice};

type Sim = axum::extract::State<Simulator>;

pub fn router(simulator: Simulator) -> Router {
    Router::new()
        .merge(access::routes())
        .merge(events::routes())
        .merge(links::routes())
        .merge(payers::routes())
        .merge(payments::routes())
        .merge(plans::routes())
        .merge(refunds::routes())
        .merge(transfers::routes())
        .merge(webhooks::routes())
        .route_layer(from_fn_with_state(simulator.clone(), access::admit))
        .route("/connect/token", post(access::issue_token))
        .route_layer(from_fn_with_state(simulator.clone(), faults::intercept))
        .merge(control::routes())
        .merge(hosted_page::routes())
        .merge(sms::routes(&simulator))
        .merge(voice::routes(&simulator))
        .with_state(simulator)
}

impl Simulator {
    /// Answers a Pinch request from one transaction, and sends the webhooks that it raised.
    async fn answer(&self, work: impl FnOnce(&mut Books) -> Result<Response, Refusal>) -> Response {
        let (result, has_new_events, delivers_first) = self.transact(|books| {
            let waiting = books.undelivered.len();
            let result = work(books);
            (result, books.undelivered.len() > waiting, books.settings.webhooks_before_reply)
        });
        if self.shared.books.lock().last_save_failed() {
            return StatusCode::INTERNAL_SERVER_ERROR.into_response();
        }
        if has_new_events && delivers_first {
            self.deliver_webhooks().await;
        } else if has_new_events {
            tokio::spawn(self.clone().make_round());
        }
        result.into_response()
    }
}

fn ok(body: impl Serialize) -> Result<Response, Refusal> {
    Ok(Json(body).into_response())
}

fn saved(is_new: bool, body: impl Serialize) -> Result<Response, Refusal> {
    Ok((if is_new { StatusCode::CREATED } else { StatusCode::OK }, Json(body)).into_response())
}

fn empty(status: StatusCode) -> Result<Response, Refusal> {
    Ok(status.into_response())
}

/// A JSON body that is refused in one of Pinch's shapes.
struct Input<T>(T);

impl<T: DeserializeOwned> FromRequest<Simulator> for Input<T> {
    type Rejection = Response;

    async fn from_request(request: Request, simulator: &Simulator) -> Result<Self, Response> {
        let body = Bytes::from_request(request, simulator).await.map_err(IntoResponse::into_response)?;
        serde_json::from_slice(&body)
            .map(Self)
            .map_err(|error| Refusal::new("body", error.to_string()).shaped(Shape::Fields).into_response())
    }
}

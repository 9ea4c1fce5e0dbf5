//! Pinch's API under `/test/`, its token route, its webhooks and its payment page. Each resource's file has its
//! routes, the requests that they take, and the checks that Pinch makes of them.

mod auth;
mod delivery;
mod error;
mod events;
mod handler;
mod hosted_page;
mod links;
mod paging;
mod payers;
mod payments;
mod plans;
mod refunds;
mod transfers;
mod views;
mod webhooks;

use axum::Router;
use axum::middleware::from_fn_with_state;
use axum::routing::post;

pub use self::hosted_page::{Card, CardChoice, LinkPayment};
use crate::faults;
use crate::simulator::Simulator;

pub fn routes(simulator: &Simulator) -> Router<Simulator> {
    auth::routes()
        .merge(events::routes())
        .merge(links::routes())
        .merge(payers::routes())
        .merge(payments::routes())
        .merge(plans::routes())
        .merge(refunds::routes())
        .merge(transfers::routes())
        .merge(webhooks::routes())
        .route_layer(from_fn_with_state(simulator.clone(), auth::authenticate))
        .route("/connect/token", post(auth::issue_token))
        .route_layer(from_fn_with_state(simulator.shared.faults.clone(), faults::intercept))
        .merge(hosted_page::routes())
}

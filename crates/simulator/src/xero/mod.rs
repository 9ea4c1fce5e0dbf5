//! Xero's Accounting API under `/api.xro/2.0/`, its sign-in and a page for a bookkeeper under `/xero/`, and its controls
//! under `/simulator/xero/`.

mod api;
mod banking;
mod contacts;
mod controls;
mod documents;
mod filter;
mod gate;
mod lists;
mod page;
mod request;
mod sign_in;
mod views;
mod webhooks;

use axum::Router;
use axum::middleware::from_fn_with_state;
use axum::routing::any;

pub use self::gate::Gate;
use crate::faults;
use crate::simulator::Simulator;

/// The organisation's id, which is also its tenant id.
pub const TENANT_ID: &str = "5e771e00-0000-4000-a000-000000000001";

pub fn routes(simulator: &Simulator) -> Router<Simulator> {
    let faults = || from_fn_with_state(simulator.shared.faults.clone(), faults::intercept);
    Router::new()
        .route("/api.xro/2.0/{*path}", any(gate::serve))
        .route_layer(faults())
        // Outside the faults, so that a delayed call counts as one that is under way.
        .route_layer(from_fn_with_state(simulator.clone(), gate::limit_calls_at_once))
        .merge(sign_in::routes().route_layer(faults()))
        .merge(page::routes())
        .merge(controls::routes())
}

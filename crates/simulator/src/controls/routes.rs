//! `/simulator/`: the controls, for a test in another process. Faults never apply here.

use axum::extract::{Path, Query};
use axum::response::IntoResponse;
use axum::routing::{delete, get, post};
use axum::{Json, Router};
use jiff::Timestamp;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::error::ControlError;
use crate::pinch::CardChoice;
use crate::settings::Settings;
use crate::simulator::Simulator;

pub fn routes() -> Router<Simulator> {
    let routes = Router::new()
        .route("/clock", get(async |sim: Simulator| Json(json!({"now": sim.now()}))).post(advance))
        .route("/settings", get(async |sim: Simulator| Json(sim.settings())).patch(configure))
        .route("/faults", post(async |sim: Simulator, Json(fault)| sim.inject(fault)))
        .route("/faults", delete(async |sim: Simulator| sim.clear_faults()))
        .route("/faults/finish", post(async |sim: Simulator| sim.finish_delayed_requests().await))
        .route("/tokens", get(async |sim: Simulator| Json(json!({"issued": sim.tokens_issued()}))))
        .route("/tokens", delete(async |sim: Simulator| sim.revoke_tokens()))
        .route("/requests", get(count_requests))
        .route("/subscriptions", get(async |sim: Simulator| Json(sim.subscriptions())))
        .route("/payments", get(async |sim: Simulator| Json(sim.payments())))
        .route("/payments/{id}/dishonour", post(dishonour))
        .route("/payments/{id}/reattempt", post(async |sim: Simulator, Path(id): Id| sim.reattempt(&id).await))
        .route("/payments/{id}/status", post(set_status))
        .route("/payers", post(add_payer))
        .route("/payers/{id}/cancel-agreement", post(async |sim: Simulator, Path(id): Id| sim.cancel_agreement(&id)))
        .route("/refunds", get(async |sim: Simulator| Json(sim.refunds())))
        .route("/refunds/{id}/fail", post(async |sim: Simulator, Path(id): Id| sim.fail_refund(&id).await))
        .route("/links", get(async |sim: Simulator| Json(sim.links())))
        .route("/links/{id}/pay", post(pay_link));
    Router::new().nest("/simulator", routes)
}

type Id = Path<String>;

#[derive(Deserialize)]
struct Advance {
    to: Timestamp,
}

#[derive(Deserialize)]
struct Route {
    method: String,
    path: String,
}

#[derive(Deserialize)]
struct Failure {
    code: String,
}

#[derive(Deserialize)]
struct NewStatus {
    status: String,
}

async fn advance(simulator: Simulator, Json(Advance { to }): Json<Advance>) -> Json<Value> {
    Json(json!({"now": simulator.advance_to(to).await}))
}

async fn configure(simulator: Simulator, Json(changes): Json<Map<String, Value>>) -> impl IntoResponse {
    simulator.transact(|books| {
        let changed = with_changes(&books.settings, changes).map_err(|it| ControlError::Invalid(it.to_string()))?;
        books.configure(|settings| *settings = changed.clone());
        Ok::<_, ControlError>(Json(changed))
    })
}

fn with_changes(settings: &Settings, changes: Map<String, Value>) -> serde_json::Result<Settings> {
    let mut fields: Map<String, Value> = serde_json::from_value(serde_json::to_value(settings)?)?;
    fields.extend(changes);
    serde_json::from_value(fields.into())
}

async fn count_requests(simulator: Simulator, Query(route): Query<Route>) -> Json<Value> {
    Json(json!({"count": simulator.request_count(route.method, &route.path)}))
}

async fn dishonour(simulator: Simulator, Path(id): Id, Json(failure): Json<Failure>) -> impl IntoResponse {
    simulator.dishonour(&id, &failure.code).await
}

async fn set_status(simulator: Simulator, Path(id): Id, Json(new): Json<NewStatus>) -> impl IntoResponse {
    simulator.set_status(&id, &new.status).await
}

async fn add_payer(simulator: Simulator, Json(payer): Json<Value>) -> Result<Json<Value>, ControlError> {
    simulator.add_payer(payer).map(|id| Json(json!({"id": id})))
}

async fn pay_link(simulator: Simulator, Path(id): Id, Query(choice): Query<CardChoice>) -> impl IntoResponse {
    simulator.pay_link(&id, choice.card).await.map(Json)
}

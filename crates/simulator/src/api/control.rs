//! `/simulator/`: the controls, for a test in another process. Faults never apply here.

use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use jiff::Timestamp;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::Sim;
use super::hosted_page::Choice;
use crate::{ControlError, Fault, LinkPayment, PaymentRecord, Settings, Simulator, SubscriptionRecord};

pub fn routes() -> Router<Simulator> {
    Router::new()
        .route("/simulator/clock", get(read_clock).post(advance))
        .route("/simulator/settings", get(read_settings).patch(configure))
        .route("/simulator/faults", post(inject).delete(clear_faults))
        .route("/simulator/faults/finish", post(finish_delayed_requests))
        .route("/simulator/tokens", get(count_tokens).delete(revoke_tokens))
        .route("/simulator/requests", get(count_requests))
        .route("/simulator/subscriptions", get(subscriptions))
        .route("/simulator/payments", get(payments))
        .route("/simulator/payments/{id}/dishonour", post(dishonour))
        .route("/simulator/payments/{id}/reattempt", post(reattempt))
        .route("/simulator/payments/{id}/status", post(set_status))
        .route("/simulator/payers", post(add_payer))
        .route("/simulator/payers/{id}/cancel-agreement", post(cancel_agreement))
        .route("/simulator/refunds", get(async |State(simulator): Sim| Json(simulator.refunds())))
        .route("/simulator/refunds/{id}/fail", post(fail_refund))
        .route("/simulator/links", get(async |State(simulator): Sim| Json(simulator.links())))
        .route("/simulator/links/{id}/pay", post(pay_link))
}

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

async fn read_clock(State(simulator): Sim) -> Json<Value> {
    Json(json!({"now": simulator.now()}))
}

async fn advance(State(simulator): Sim, Json(Advance { to }): Json<Advance>) -> Json<Value> {
    Json(json!({"now": simulator.advance_to(to).await}))
}

async fn read_settings(State(simulator): Sim) -> Json<Settings> {
    Json(simulator.settings())
}

async fn configure(State(simulator): Sim, Json(changes): Json<Map<String, Value>>) -> Response {
    simulator.transact(|books| match with_changes(&books.settings, changes) {
        Ok(changed) => {
            books.configure(|settings| *settings = changed);
            Json(&books.settings).into_response()
        }
        Err(error) => refuse(StatusCode::UNPROCESSABLE_ENTITY, &error),
    })
}

fn with_changes(settings: &Settings, changes: Map<String, Value>) -> serde_json::Result<Settings> {
    let mut fields: Map<String, Value> = serde_json::from_value(serde_json::to_value(settings)?)?;
    fields.extend(changes);
    serde_json::from_value(fields.into())
}

async fn inject(State(simulator): Sim, Json(fault): Json<Fault>) {
    simulator.inject(fault);
}

async fn clear_faults(State(simulator): Sim) {
    simulator.clear_faults();
}

async fn finish_delayed_requests(State(simulator): Sim) {
    simulator.finish_delayed_requests().await;
}

async fn count_tokens(State(simulator): Sim) -> Json<Value> {
    Json(json!({"issued": simulator.tokens_issued()}))
}

async fn revoke_tokens(State(simulator): Sim) {
    simulator.revoke_tokens();
}

async fn count_requests(State(simulator): Sim, Query(route): Query<Route>) -> Json<Value> {
    Json(json!({"count": simulator.request_count(route.method, &route.path)}))
}

async fn subscriptions(State(simulator): Sim) -> Json<Vec<SubscriptionRecord>> {
    Json(simulator.subscriptions())
}

async fn payments(State(simulator): Sim) -> Json<Vec<PaymentRecord>> {
    Json(simulator.payments())
}

async fn dishonour(State(simulator): Sim, Path(id): Path<String>, Json(failure): Json<Failure>) -> Response {
    simulator.dishonour(&id, &failure.code).await.into_response()
}

async fn reattempt(State(simulator): Sim, Path(id): Path<String>) -> Response {
    simulator.reattempt(&id).await.into_response()
}

async fn set_status(State(simulator): Sim, Path(id): Path<String>, Json(new): Json<NewStatus>) -> Response {
    simulator.set_status(&id, &new.status).await.into_response()
}

async fn add_payer(State(simulator): Sim, Json(payer): Json<Value>) -> Result<Json<Value>, ControlError> {
    simulator.add_payer(payer).map(|id| Json(json!({"id": id})))
}

async fn cancel_agreement(State(simulator): Sim, Path(id): Path<String>) -> Result<(), ControlError> {
    simulator.cancel_agreement(&id)
}

async fn fail_refund(State(simulator): Sim, Path(id): Path<String>) -> Result<(), ControlError> {
    simulator.fail_refund(&id).await
}

async fn pay_link(
    State(simulator): Sim,
    Path(id): Path<String>,
    Query(choice): Query<Choice>,
) -> Result<Json<LinkPayment>, ControlError> {
    simulator.pay_link(&id, choice.card).await.map(Json)
}

impl ControlError {
    pub(super) fn status(&self) -> StatusCode {
        match self {
            Self::NoSuch(..) => StatusCode::NOT_FOUND,
            Self::NotPossible(_) => StatusCode::CONFLICT,
            Self::Invalid(_) => StatusCode::UNPROCESSABLE_ENTITY,
        }
    }
}

impl IntoResponse for ControlError {
    fn into_response(self) -> Response {
        refuse(self.status(), &self)
    }
}

fn refuse(status: StatusCode, error: &impl ToString) -> Response {
    (status, Json(json!({"error": error.to_string()}))).into_response()
}

//! `/webhooks`

use axum::Router;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::response::Response;
use axum::routing::{get, post};
use serde_json::{Value, json};

use super::{Input, Sim, empty, ok, saved};
use crate::Simulator;
use crate::books::{Webhook, WebhookRequest};

pub fn routes() -> Router<Simulator> {
    Router::new().route("/test/webhooks", post(save).get(list)).route("/test/webhooks/{id}", get(fetch).delete(delete))
}

async fn save(State(simulator): Sim, Input(request): Input<WebhookRequest>) -> Response {
    simulator.answer(|books| books.save_webhook(request).and_then(|(hook, is_new)| saved(is_new, view(&hook)))).await
}

async fn list(State(simulator): Sim) -> Response {
    simulator.answer(|books| ok(books.webhooks.iter().filter(|it| !it.is_deleted).map(view).collect::<Value>())).await
}

async fn fetch(State(simulator): Sim, Path(id): Path<String>) -> Response {
    simulator.answer(|books| books.webhook(&id).map_or(empty(StatusCode::NOT_FOUND), |it| ok(view(it)))).await
}

async fn delete(State(simulator): Sim, Path(id): Path<String>) -> Response {
    simulator.answer(|books| books.delete_webhook(&id).and(empty(StatusCode::OK))).await
}

fn view(webhook: &Webhook) -> Value {
    json!({"id": webhook.id, "uri": webhook.uri, "secret": webhook.secret})
}

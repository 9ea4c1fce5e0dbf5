//! `/IncomingPhoneNumbers`, and the names that a Messaging Service sends as.

use axum::routing::{get, post};
use axum::{Form, Json, Router};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::simulator::Simulator;

/// Every number is the same one, whose `sms_url` is the setting `sms_webhook`.
const NUMBER_ID: &str = "PNsimulator";

pub fn routes() -> Router<Simulator> {
    Router::new()
        .route("/2010-04-01/Accounts/{account}/IncomingPhoneNumbers.json", get(numbers))
        .route("/2010-04-01/Accounts/{account}/IncomingPhoneNumbers/{file}", post(update_number))
        .route("/v1/Services/{service}/AlphaSenders", get(names))
        .route("/v1/Services/{service}/DestinationAlphaSenders", get(Json(json!({"alpha_senders": []}))))
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct NumberChange {
    sms_url: String,
}

async fn numbers(simulator: Simulator) -> Json<Value> {
    Json(json!({"incoming_phone_numbers": [{"sid": NUMBER_ID, "sms_url": simulator.settings().sms_webhook}]}))
}

async fn update_number(simulator: Simulator, Form(NumberChange { sms_url }): Form<NumberChange>) -> Json<Value> {
    simulator.configure(|settings| settings.sms_webhook = Some(sms_url.clone()));
    Json(json!({"sid": NUMBER_ID, "sms_url": sms_url}))
}

async fn names(simulator: Simulator) -> Json<Value> {
    let names = simulator.settings().sms_sender_name.map(|name| json!({"alpha_sender": name}));
    Json(json!({"alpha_senders": Vec::from_iter(names)}))
}

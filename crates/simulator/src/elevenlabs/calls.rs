//! `/v1/convai/twilio/outbound-call` and `/v1/convai/conversations`: places calls, and reads them back.

use axum::extract::{Path, Query};
use axum::routing::{get, post};
use axum::{Json, Router};
use jiff::Timestamp;
use serde::Deserialize;
use serde_json::{Map, json};

use super::error::{ApiError, ensure};
use super::handler::{Body, Paging, Reply};
use super::variables;
use super::views::{conversation, status};
use crate::model::elevenlabs::{Call, Kind, Stage};
use crate::model::new_id;
use crate::simulator::Simulator;

const VARIABLES: &str = "/conversation_initiation_client_data/dynamic_variables";

pub fn routes() -> Router<Simulator> {
    Router::new()
        .route("/v1/convai/twilio/outbound-call", post(place))
        .route("/v1/convai/conversations", get(list))
        .route("/v1/convai/conversations/{id}", get(fetch))
}

async fn place(simulator: Simulator, body: Body) -> Reply {
    let mut call = requested_call(&body, simulator.now())?;
    let settings = simulator.settings();
    if settings.refuse_calls {
        let message = format!("Twilio could not call {}.", call.to_number);
        return Ok(Json(json!({"success": false, "message": message, "conversation_id": null, "callSid": null})));
    }
    simulator.commit(|books| {
        let agent = books.resource(Kind::Agent, &call.agent_id);
        let missing = agent.map(|agent| variables::missing(books, agent, &call.variables)).unwrap_or_default();
        if !missing.is_empty() {
            let reason = format!("Missing required dynamic variables: {}", missing.join(", "));
            call.stage = Stage::DiedOnConnecting { reason };
        }
        Ok(books.calls.put(call.id.clone(), call.clone()))
    })?;
    if call.has_ended() {
        let id = call.id.clone();
        let delivery = tokio::spawn(async move { simulator.report_ending(&id).await });
        if settings.webhooks_before_reply {
            // A failed delivery is left for the poll.
            let _ = delivery.await;
        }
    }
    Ok(Json(json!({"success": true, "message": "Success", "conversation_id": call.id, "callSid": call.call_sid})))
}

fn requested_call(body: &Body, now: Timestamp) -> Result<Call, ApiError> {
    let (mut shown, mut secret_variables) = (Map::new(), Map::new());
    for (name, value) in body.fields(VARIABLES)? {
        let pointer = format!("{VARIABLES}/{name}");
        let is_plain = value.is_string() || value.is_number() || value.is_boolean();
        ensure(is_plain, &pointer, "Input should be a string, a number or a boolean")?;
        ensure(!variables::is_reserved(name), &pointer, "This name is reserved")?;
        if variables::is_secret(name) {
            secret_variables.insert(name.clone(), value.clone());
            shown.insert(name.clone(), "<REDACTED>".into());
        } else {
            shown.insert(name.clone(), value.clone());
        }
    }
    Ok(Call {
        id: new_id("conv"),
        agent_id: body.text("/agent_id")?.to_owned(),
        phone_number_id: body.text("/agent_phone_number_id")?.to_owned(),
        call_sid: format!("CA{:032x}", rand::random::<u128>()),
        to_number: body.text("/to_number")?.to_owned(),
        started_at: now,
        variables: shown,
        secret_variables,
        transcript: Vec::new(),
        stage: Stage::Ringing,
        turn_lock: Default::default(),
    })
}

#[derive(Deserialize)]
struct Filter {
    dynamic_variable_params: Option<String>,
}

async fn list(simulator: Simulator, Query(paging): Query<Paging>, Query(filter): Query<Filter>) -> Reply {
    let unsupported =
        || ApiError::invalid("query/dynamic_variable_params", "The simulator supports name:eq:value alone");
    let filter = filter.dynamic_variable_params.as_deref();
    let wanted = filter.map(|filter| filter.split_once(":eq:").ok_or_else(unsupported)).transpose()?;
    let is_wanted = |call: &&Call| {
        wanted.is_none_or(|(name, value)| call.variables.get(name).map(variables::as_text).unwrap_or_default() == value)
    };
    let summary = |call: &Call| json!({"agent_id": call.agent_id, "conversation_id": call.id, "status": status(call)});
    simulator.commit(|books| paging.page("conversations", books.calls.iter().filter(is_wanted), summary))
}

async fn fetch(simulator: Simulator, Path(id): Path<String>) -> Reply {
    simulator.commit(|books| {
        let call = books.calls.get(&id).ok_or_else(|| ApiError::not_found("conversation", &id))?;
        Ok(Json(conversation(call, &call.variables)))
    })
}

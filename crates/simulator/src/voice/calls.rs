//! `/v1/convai/twilio/outbound-call` and `/v1/convai/conversations`

use axum::extract::{Path, Query, State};
use axum::routing::{get, post};
use axum::{Json, Router};
use jiff::Timestamp;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::paging::Paging;
use super::problem::{Body, ensure};
use super::{Answer, Problem, Sim, variables};
use crate::Simulator;
use crate::books::new_id;
use crate::books::voice::{Call, CallResult, Kind, Stage};

const VARIABLES: &str = "/conversation_initiation_client_data/dynamic_variables";

pub fn routes() -> Router<Simulator> {
    Router::new()
        .route("/v1/convai/twilio/outbound-call", post(place))
        .route("/v1/convai/conversations", get(list))
        .route("/v1/convai/conversations/{id}", get(fetch))
}

async fn place(State(simulator): Sim, body: Body) -> Answer {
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

fn requested_call(body: &Body, now: Timestamp) -> Result<Call, Problem> {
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
        floor: Default::default(),
    })
}

#[derive(Deserialize)]
struct Filter {
    dynamic_variable_params: Option<String>,
}

async fn list(State(simulator): Sim, Query(paging): Query<Paging>, Query(filter): Query<Filter>) -> Answer {
    let unsupported =
        || Problem::invalid("query/dynamic_variable_params", "The simulator supports name:eq:value alone");
    let filter = filter.dynamic_variable_params.as_deref();
    let wanted = filter.map(|filter| filter.split_once(":eq:").ok_or_else(unsupported)).transpose()?;
    let is_wanted = |call: &&Call| {
        wanted.is_none_or(|(name, value)| call.variables.get(name).map(variables::as_text).unwrap_or_default() == value)
    };
    let summary = |call: &Call| json!({"agent_id": call.agent_id, "conversation_id": call.id, "status": status(call)});
    simulator.commit(|books| paging.page("conversations", books.calls.iter().filter(is_wanted), summary))
}

async fn fetch(State(simulator): Sim, Path(id): Path<String>) -> Answer {
    simulator.commit(|books| {
        let call = books.calls.get(&id).ok_or_else(|| Problem::not_found("conversation", &id))?;
        Ok(Json(view(call, &call.variables)))
    })
}

fn status(call: &Call) -> &'static str {
    match call.stage {
        Stage::Ringing => "initiated",
        Stage::Identifying | Stage::Discussing(_) => "in-progress",
        Stage::Ended { result: CallResult::Busy | CallResult::NoAnswer | CallResult::Failed, .. } => "failed",
        Stage::Ended { .. } | Stage::DiedOnConnecting { .. } => "done",
    }
}

pub fn view(call: &Call, variables: &Map<String, Value>) -> Value {
    let (result, summary, duration_secs, error) = match &call.stage {
        Stage::Ended { result, summary, duration_secs } => (Some(*result), Some(summary), *duration_secs, None),
        Stage::DiedOnConnecting { reason } => (Some(CallResult::Answered), None, 0, Some(reason)),
        _ => (None, None, 0, None),
    };
    json!({
        "agent_id": call.agent_id,
        "conversation_id": call.id,
        "status": status(call),
        "transcript": call.transcript,
        "metadata": {
            "start_time_unix_secs": call.started_at.as_second(),
            "call_duration_secs": duration_secs,
            "termination_reason": error.map_or("", String::as_str),
            "error": error.map(|reason| json!({"code": 1008, "reason": reason})),
            "phone_call": {
                "type": "twilio",
                "direction": "outbound",
                "phone_number_id": call.phone_number_id,
                "external_number": call.to_number,
                "call_sid": call.call_sid,
                "call_result": result,
            },
        },
        "analysis": summary.map(|summary| json!({"call_successful": "unknown", "transcript_summary": summary})),
        "conversation_initiation_client_data": {"dynamic_variables": variables},
    })
}

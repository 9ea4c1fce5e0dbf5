//! `/v1/convai/agents` and `/v1/convai/phone-numbers`: checks and saves an agent's configuration.

use axum::extract::{Path, Query};
use axum::routing::{get, patch, post};
use axum::{Json, Router};
use serde_json::{Value, json};

use super::error::{ApiError, ensure};
use super::handler::{Body, Paging, Reply};
use super::resources::{existing, merge};
use super::tools::check_headers;
use crate::books::Books;
use crate::model::elevenlabs::{Kind, Resource, post_call_webhook_id, tool_ids};
use crate::simulator::Simulator;

const BUILT_IN_TOOLS: &str = "/conversation_config/agent/prompt/built_in_tools";
const TIME_ZONE: &str = "/conversation_config/agent/prompt/timezone";
const INITIATION: &str = "/platform_settings/workspace_overrides/conversation_initiation_client_data_webhook";

pub fn routes() -> Router<Simulator> {
    Router::new()
        .route("/v1/convai/agents", get(list))
        .route("/v1/convai/agents/create", post(create))
        .route("/v1/convai/agents/{id}", get(fetch).patch(update))
        .route("/v1/convai/phone-numbers/{id}", patch(assign_number))
}

async fn list(simulator: Simulator, Query(paging): Query<Paging>) -> Reply {
    let summary = |agent: &Resource| {
        let tags = agent.config.get("tags").cloned().unwrap_or_else(|| json!([]));
        json!({"agent_id": agent.id, "name": agent.text("/name").unwrap_or_default(), "tags": tags})
    };
    simulator.commit(|books| paging.page("agents", books.resources(Kind::Agent), summary))
}

async fn create(simulator: Simulator, body: Body) -> Reply {
    let has_config = body.optional("/conversation_config").is_some_and(Value::is_object);
    ensure(has_config, "/conversation_config", "Field required")?;
    simulator.commit(|books| {
        check(books, &body)?;
        Ok(Json(json!({"agent_id": books.add_resource(Kind::Agent, body.0).id})))
    })
}

async fn fetch(simulator: Simulator, Path(id): Path<String>) -> Reply {
    simulator.commit(|books| existing(books, Kind::Agent, &id).map(view))
}

async fn update(simulator: Simulator, Path(id): Path<String>, body: Body) -> Reply {
    simulator.commit(|books| {
        let mut agent = existing(books, Kind::Agent, &id)?;
        check(books, &body)?;
        merge(&mut agent.config, body.0);
        Ok(view(books.put_resource(agent)))
    })
}

/// Any number's id will do. No call comes in here, so there is nothing to keep.
async fn assign_number(simulator: Simulator, Path(id): Path<String>, body: Body) -> Reply {
    let agent = simulator.commit(|books| existing(books, Kind::Agent, body.text("/agent_id")?))?;
    let assigned = json!({"agent_id": agent.id, "agent_name": agent.text("/name")});
    Ok(Json(json!({"provider": "twilio", "phone_number_id": id, "assigned_agent": assigned})))
}

fn view(mut agent: Resource) -> Json<Value> {
    merge(&mut agent.config, json!({"agent_id": agent.id}));
    Json(agent.config)
}

fn check(books: &Books, body: &Body) -> Result<(), ApiError> {
    for id in tool_ids(&body.0) {
        existing(books, Kind::Tool, id)?;
    }
    if let Some(id) = post_call_webhook_id(&body.0) {
        existing(books, Kind::Webhook, id)?;
    }
    if body.optional(TIME_ZONE).is_some() {
        ensure(jiff::tz::TimeZone::get(body.text(TIME_ZONE)?).is_ok(), TIME_ZONE, "Input should be a time zone")?;
    }
    if body.optional(INITIATION).is_some() {
        body.url(&format!("{INITIATION}/url"))?;
        check_headers(books, body, &format!("{INITIATION}/request_headers"))?;
    }
    for (name, _) in body.fields(BUILT_IN_TOOLS)?.filter(|(_, tool)| !tool.is_null()) {
        body.text(&format!("{BUILT_IN_TOOLS}/{name}/name"))?;
        body.literal(&format!("{BUILT_IN_TOOLS}/{name}/params/system_tool_type"), name)?;
    }
    Ok(())
}

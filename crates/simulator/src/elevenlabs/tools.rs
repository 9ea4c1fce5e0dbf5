//! `/v1/convai/tools`: checks and saves webhook tools.

use axum::extract::{Path, Query};
use axum::routing::{get, patch};
use axum::{Json, Router};
use serde_json::{Value, json};

use super::error::{ApiError, ensure};
use super::handler::{Body, Paging, Reply};
use super::resources::{delete_unless_used, existing};
use crate::books::Books;
use crate::model::elevenlabs::{Kind, Resource, tool_ids};
use crate::simulator::Simulator;

pub const HEADERS: &str = "/tool_config/api_schema/request_headers";
pub const PROPERTIES: &str = "/tool_config/api_schema/request_body_schema/properties";
pub const TIMEOUT: &str = "/tool_config/response_timeout_secs";

pub fn routes() -> Router<Simulator> {
    Router::new()
        .route("/v1/convai/tools", get(list).post(create))
        .route("/v1/convai/tools/{id}", patch(update).delete(delete))
}

async fn list(simulator: Simulator, Query(paging): Query<Paging>) -> Reply {
    simulator.commit(|books| paging.page("tools", books.resources(Kind::Tool), view))
}

async fn create(simulator: Simulator, body: Body) -> Reply {
    simulator.commit(|books| {
        check(books, &body)?;
        Ok(Json(view(&books.add_resource(Kind::Tool, body.0))))
    })
}

async fn update(simulator: Simulator, Path(id): Path<String>, body: Body) -> Reply {
    simulator.commit(|books| {
        let tool = existing(books, Kind::Tool, &id)?;
        check(books, &body)?;
        Ok(Json(view(&books.put_resource(Resource { config: body.0, ..tool }))))
    })
}

async fn delete(simulator: Simulator, Path(id): Path<String>) -> Reply {
    simulator.commit(|books| delete_unless_used(books, Kind::Tool, &id, |agent| tool_ids(agent).any(|used| used == id)))
}

fn view(tool: &Resource) -> Value {
    json!({"id": tool.id, "tool_config": tool.config.get("tool_config")})
}

fn check(books: &Books, body: &Body) -> Result<(), ApiError> {
    body.literal("/tool_config/type", "webhook")?;
    let name = body.text("/tool_config/name")?;
    let is_plain = name.len() <= 64 && name.chars().all(|it| it.is_ascii_alphanumeric() || matches!(it, '_' | '-'));
    ensure(is_plain, "/tool_config/name", "String should match pattern '^[a-zA-Z0-9_-]{1,64}$'")?;
    body.text("/tool_config/description")?;
    body.url("/tool_config/api_schema/url")?;
    let is_in_range = |secs: &Value| secs.as_u64().is_some_and(|secs| (5..=300).contains(&secs));
    ensure(body.optional(TIMEOUT).is_none_or(is_in_range), TIMEOUT, "Input should be between 5 and 300")?;
    check_headers(books, body, HEADERS)?;
    if body.optional(PROPERTIES).is_some() {
        let method = body.text("/tool_config/api_schema/method")?;
        ensure(matches!(method, "POST" | "PUT" | "PATCH"), PROPERTIES, "This method cannot have a body")?;
    }
    body.fields(PROPERTIES)?.try_for_each(|(name, property)| check_property(property, &format!("{PROPERTIES}/{name}")))
}

pub fn check_headers(books: &Books, body: &Body, pointer: &str) -> Result<(), ApiError> {
    body.fields(pointer)?.try_for_each(|(name, value)| match value.get("secret_id").and_then(Value::as_str) {
        Some(id) => existing(books, Kind::Secret, id).map(drop),
        None => ensure(
            value.is_string() || value.get("variable_name").is_some_and(Value::is_string),
            &format!("{pointer}/{name}"),
            "Input should be a string, a secret or a dynamic variable",
        ),
    })
}

fn check_property(property: &Value, pointer: &str) -> Result<(), ApiError> {
    match property.get("type").and_then(Value::as_str) {
        Some("array") => check_property(property.get("items").unwrap_or(&Value::Null), &format!("{pointer}/items")),
        Some("string" | "integer" | "number" | "boolean") => {
            let sources = ["description", "dynamic_variable", "constant_value"].into_iter();
            let set = sources.filter_map(|source| property.get(source)).filter(|it| !it.is_null() && *it != "");
            ensure(set.count() == 1, pointer, "Set exactly one of description, dynamic_variable and constant_value")
        }
        _ => ensure(false, pointer, "The type should be string, integer, number, boolean or array"),
    }
}

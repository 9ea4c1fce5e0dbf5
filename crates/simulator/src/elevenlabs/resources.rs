//! Finds, saves and deletes agents, tools, secrets and webhooks, which are all kept as JSON in one table.

use axum::Json;
use axum::http::StatusCode;
use serde_json::Value;

use super::error::ApiError;
use super::handler::Reply;
use crate::books::Books;
use crate::model::elevenlabs::{Kind, Resource, tool_ids};
use crate::model::new_id;

impl Books {
    pub fn resources(&self, kind: Kind) -> impl DoubleEndedIterator<Item = &Resource> {
        self.voice_resources.iter().filter(move |resource| resource.kind == kind && !resource.is_deleted)
    }

    pub fn resource(&self, kind: Kind, id: &str) -> Option<&Resource> {
        self.voice_resources.get(id).filter(|resource| resource.kind == kind && !resource.is_deleted)
    }

    pub fn add_resource(&mut self, kind: Kind, config: Value) -> Resource {
        self.put_resource(Resource { id: new_id(kind.noun()), kind, config, is_deleted: false, secret_value: None })
    }

    pub fn put_resource(&mut self, resource: Resource) -> Resource {
        self.voice_resources.put(resource.id.clone(), resource.clone());
        resource
    }

    pub fn tools_of<'a>(&'a self, agent: &'a Resource) -> impl Iterator<Item = &'a Resource> {
        tool_ids(&agent.config).filter_map(|id| self.resource(Kind::Tool, id))
    }
}

pub fn existing(books: &Books, kind: Kind, id: &str) -> Result<Resource, ApiError> {
    books.resource(kind, id).cloned().ok_or_else(|| ApiError::not_found(kind.noun(), id))
}

pub fn delete_unless_used(books: &mut Books, kind: Kind, id: &str, uses: impl Fn(&Value) -> bool) -> Reply {
    let resource = existing(books, kind, id)?;
    if books.resources(Kind::Agent).any(|agent| uses(&agent.config)) {
        return Err(ApiError::new(StatusCode::CONFLICT, "in_use", &format!("An agent uses this {}.", kind.noun())));
    }
    books.put_resource(Resource { is_deleted: true, ..resource });
    Ok(Json(serde_json::json!({"status": "ok"})))
}

/// Objects are merged, and anything else is replaced.
pub fn merge(target: &mut Value, changes: Value) {
    match (target, changes) {
        (Value::Object(fields), Value::Object(changes)) => {
            for (name, change) in changes {
                merge(fields.entry(name).or_insert(Value::Null), change);
            }
        }
        (target, change) => *target = change,
    }
}

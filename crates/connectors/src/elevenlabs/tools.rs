//! Our tools as ElevenLabs's webhook tools.

use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::{AgentSetup, AgentTool, ElevenLabs, VoiceError};
use crate::http::under;

pub(super) const VOICE_SECRET_HEADER: &str = "X-Voice-Secret";
const CALL_TOKEN_HEADER: &str = "X-Call-Token";
const CALL_TOKEN_VARIABLE: &str = "secret__call_token";
/// Longer than the default 20, so that the agent hears the outcome of a slow debit.
const RESPONSE_TIMEOUT_SECS: u32 = 45;

pub(super) struct SavedTools {
    pub ids: Vec<String>,
    /// Ours, but no longer wanted.
    pub retired_ids: Vec<String>,
}

#[derive(Deserialize)]
struct StoredTool {
    id: String,
    tool_config: Value,
}

impl StoredTool {
    /// Anyone's tool can have the name of one of ours, but only ours send our secret and a call's token.
    fn is_ours(&self, secret_id: &str) -> bool {
        let header = |name: &str, source: &str| {
            let headers = self.tool_config.pointer("/api_schema/request_headers")?.as_object()?;
            headers.iter().find(|(key, _)| key.eq_ignore_ascii_case(name))?.1.get(source)?.as_str()
        };
        header(VOICE_SECRET_HEADER, "secret_id") == Some(secret_id)
            && header(CALL_TOKEN_HEADER, "variable_name") == Some(CALL_TOKEN_VARIABLE)
    }

    fn name(&self) -> Option<&str> {
        self.tool_config.get("name")?.as_str()
    }
}

impl ElevenLabs {
    pub(super) async fn save_tools(
        &self,
        setup: &AgentSetup,
        body_schemas: Vec<Value>,
        secret_id: &str,
    ) -> Result<SavedTools, VoiceError> {
        let mut unclaimed: Vec<StoredTool> = self.list(&["v1", "convai", "tools"]).await?;
        unclaimed.retain(|tool| tool.is_ours(secret_id));
        let mut ids = Vec::new();
        for (tool, body_schema) in setup.tools.iter().zip(body_schemas) {
            let body = json!({"tool_config": {
                "type": "webhook",
                "name": tool.name,
                "description": tool.description,
                "response_timeout_secs": RESPONSE_TIMEOUT_SECS,
                "api_schema": {
                    "url": under(&setup.public_url, &["voice", "tool"]).as_str(),
                    "method": "POST",
                    "request_headers": {
                        VOICE_SECRET_HEADER: {"secret_id": secret_id},
                        CALL_TOKEN_HEADER: {"variable_name": CALL_TOKEN_VARIABLE},
                    },
                    "request_body_schema": body_schema,
                },
            }});
            let known = unclaimed.extract_if(.., |stored| stored.name() == Some(&tool.name)).next();
            let stored: StoredTool = match known {
                Some(known) => self.patch(&["v1", "convai", "tools", &known.id], &body).await.map(|()| known)?,
                None => self.post(&["v1", "convai", "tools"], &body).await?,
            };
            ids.push(stored.id);
        }
        Ok(SavedTools { ids, retired_ids: unclaimed.into_iter().map(|tool| tool.id).collect() })
    }
}

impl AgentTool {
    pub(super) fn body_schema(&self) -> Result<Value, VoiceError> {
        let mut properties =
            Map::from_iter([("tool".to_owned(), json!({"type": "string", "constant_value": self.name}))]);
        for (name, schema) in self.schema.get("properties").and_then(Value::as_object).into_iter().flatten() {
            let converted = property(name, schema).filter(|_| name != "tool");
            let invalid = || VoiceError::invalid(format!("the tool {} cannot have the parameter {name}", self.name));
            properties.insert(name.clone(), converted.ok_or_else(invalid)?);
        }
        let required = self.schema.get("required").and_then(Value::as_array).into_iter().flatten();
        let required = required.filter_map(Value::as_str).filter(|name| properties.contains_key(*name));
        let required: Vec<&str> = ["tool"].into_iter().chain(required).collect();
        Ok(json!({"type": "object", "required": required, "properties": properties}))
    }
}

/// ElevenLabs knows no bounds or formats, and needs a description for whatever the model is to fill in.
fn property(name: &str, schema: &Value) -> Option<Value> {
    let description = schema.get("description").and_then(Value::as_str).filter(|text| !text.trim().is_empty());
    let description = description.unwrap_or(name);
    let kind = schema.get("type").and_then(Value::as_str);
    match (kind, schema.get("enum")) {
        (Some("string") | None, Some(values)) => {
            Some(json!({"type": "string", "description": description, "enum": values}))
        }
        (Some("string" | "integer" | "number" | "boolean"), _) => {
            Some(json!({"type": kind, "description": description}))
        }
        (Some("array"), _) => {
            Some(json!({"type": "array", "description": description, "items": property(name, schema.get("items")?)?}))
        }
        _ => None,
    }
}

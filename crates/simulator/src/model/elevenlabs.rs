//! ElevenLabs's records: an agent's configuration, and its calls.

use std::sync::Arc;

use jiff::Timestamp;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

const LONGEST_CALL_SECS: i64 = 900;

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    Agent,
    Tool,
    Secret,
    Webhook,
}

impl Kind {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Agent => "agent",
            Self::Tool => "tool",
            Self::Secret => "secret",
            Self::Webhook => "webhook",
        }
    }
}

/// A piece of configuration, kept as the JSON that it was given as.
#[derive(Clone, Serialize, Deserialize)]
pub struct Resource {
    pub id: String,
    pub kind: Kind,
    pub config: Value,
    pub is_deleted: bool,
    /// A secret's value belongs to the merchant, so it stays out of the state file.
    #[serde(skip)]
    pub secret_value: Option<String>,
}

impl Resource {
    pub fn text(&self, pointer: &str) -> Option<&str> {
        self.config.pointer(pointer)?.as_str()
    }

    pub fn fields(&self, pointer: &'static str) -> impl Iterator<Item = (&String, &Value)> {
        self.config.pointer(pointer).and_then(Value::as_object).into_iter().flatten()
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Call {
    pub id: String,
    pub agent_id: String,
    pub phone_number_id: String,
    pub call_sid: String,
    pub to_number: String,
    pub started_at: Timestamp,
    /// With `<REDACTED>` for each secret one.
    pub variables: Map<String, Value>,
    #[serde(skip)]
    pub secret_variables: Map<String, Value>,
    pub transcript: Vec<Line>,
    pub stage: Stage,
    /// Held while the practice agent is speaking.
    #[serde(skip)]
    pub turn_lock: Arc<tokio::sync::Mutex<()>>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Line {
    pub role: Role,
    pub message: String,
    pub time_in_call_secs: i64,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Agent,
    #[serde(alias = "customer")]
    User,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Stage {
    Ringing,
    Identifying,
    /// Without a debt, there is nothing to offer to pay.
    Discussing(Option<Debt>),
    Ended {
        result: CallResult,
        summary: String,
        duration_secs: i64,
    },
    DiedOnConnecting {
        reason: String,
    },
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Debt {
    pub total_overdue_cents: i64,
    pub as_of: Date,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CallResult {
    Answered,
    Voicemail,
    Busy,
    NoAnswer,
    Failed,
}

impl Call {
    pub fn has_ended(&self) -> bool {
        matches!(self.stage, Stage::Ended { .. } | Stage::DiedOnConnecting { .. })
    }

    /// How long the call has lasted. It is capped, because the clock may have jumped by days.
    pub fn secs_at(&self, now: Timestamp) -> i64 {
        now.duration_since(self.started_at).as_secs().clamp(0, LONGEST_CALL_SECS)
    }

    pub fn add_line(&mut self, role: Role, message: &str, now: Timestamp) {
        self.transcript.push(Line { role, message: message.to_owned(), time_in_call_secs: self.secs_at(now) });
    }

    pub fn unredacted_variables(&self) -> Map<String, Value> {
        self.variables.clone().into_iter().chain(self.secret_variables.clone()).collect()
    }
}

pub fn tool_ids(agent: &Value) -> impl Iterator<Item = &str> {
    let ids = agent.pointer("/conversation_config/agent/prompt/tool_ids").and_then(Value::as_array);
    ids.into_iter().flatten().filter_map(Value::as_str)
}

pub fn post_call_webhook_id(agent: &Value) -> Option<&str> {
    agent.pointer("/platform_settings/workspace_overrides/webhooks/post_call_webhook_id")?.as_str()
}

//! What a test or a demo can do to calls, and see of them, in Rust and under `/simulator/voice/`.

use axum::extract::Path;
use axum::routing::{get, post};
use axum::{Json, Router};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::practice;
use crate::error::ControlError;
use crate::model::elevenlabs::{Call, Kind};
use crate::simulator::Simulator;

/// A call that was placed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct CallRecord {
    pub conversation_id: String,
    pub to_number: String,
    /// With the real values of secret ones, until a restart.
    pub variables: Map<String, Value>,
}

/// How many of each resource the workspace has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct VoiceCounts {
    pub agents: usize,
    pub tools: usize,
    pub secrets: usize,
    pub webhooks: usize,
}

impl Simulator {
    /// Oldest first.
    pub fn calls(&self) -> Vec<CallRecord> {
        let record = |call: &Call| CallRecord {
            conversation_id: call.id.clone(),
            to_number: call.to_number.clone(),
            variables: call.unredacted_variables(),
        };
        self.shared.books.lock().calls.iter().map(record).collect()
    }

    /// Adds `lines`, each a role (`agent` or `user`) and its words, and returns once the webhook has been attempted.
    pub async fn end_call(
        &self,
        conversation_id: &str,
        result: &str,
        lines: &[(&str, &str)],
        summary: &str,
    ) -> Result<(), ControlError> {
        let result = named(result, "the result must be answered, voicemail, busy, no_answer or failed")?;
        let lines = lines.iter().map(|&(role, text)| Ok((named(role, "a role must be agent or user")?, text)));
        let lines = lines.collect::<Result<Vec<_>, ControlError>>()?;
        self.finish_call(conversation_id, result, &lines, summary).await
    }

    pub fn voice_counts(&self) -> VoiceCounts {
        let books = self.shared.books.lock();
        let count = |kind| books.resources(kind).count();
        VoiceCounts {
            agents: count(Kind::Agent),
            tools: count(Kind::Tool),
            secrets: count(Kind::Secret),
            webhooks: count(Kind::Webhook),
        }
    }

    /// The newest post-call webhook's secret, which ElevenLabs would show only once.
    pub fn voice_webhook_secret(&self) -> Option<String> {
        self.shared.books.lock().resources(Kind::Webhook).next_back()?.text("/secret").map(str::to_owned)
    }
}

fn named<T: DeserializeOwned>(name: &str, rule: &'static str) -> Result<T, ControlError> {
    serde_json::from_value(name.into()).map_err(|_| ControlError::NotPossible(rule))
}

pub fn routes() -> Router<Simulator> {
    let routes = Router::new()
        .route("/calls", get(async |sim: Simulator| Json(sim.calls())))
        .route("/calls/{id}/end", post(end_call))
        .route("/calls/{id}/practice", get(practice::listen).post(practice::reply))
        .route("/counts", get(async |sim: Simulator| Json(sim.voice_counts())))
        .route("/requests", get(async |sim: Simulator| Json(sim.shared.voice_requests.lock().clone())))
        .route("/webhook-secret", get(async |sim: Simulator| Json(json!({"secret": sim.voice_webhook_secret()}))));
    Router::new().nest("/simulator/voice", routes)
}

#[derive(Deserialize)]
struct End {
    result: String,
    #[serde(default)]
    lines: Vec<(String, String)>,
    #[serde(default)]
    summary: String,
}

async fn end_call(simulator: Simulator, Path(id): Path<String>, Json(end): Json<End>) -> Result<(), ControlError> {
    let lines: Vec<_> = end.lines.iter().map(|(role, text)| (role.as_str(), text.as_str())).collect();
    simulator.end_call(&id, &end.result, &lines, &end.summary).await
}

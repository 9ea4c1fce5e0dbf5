//! The agent's configuration.

use serde::Deserialize;
use serde_json::{Value, json};
use url::Url;

use super::tools::VOICE_SECRET_HEADER;
use super::{AgentSetup, ElevenLabs, VoiceError};
use crate::http::under;

/// Tells our agent from another that happens to have its name.
const OUR_TAG: &str = "settlemate";
const LONGEST_CALL_SECS: u32 = 900;

#[derive(Deserialize)]
pub(super) struct Agent {
    agent_id: String,
    name: Option<String>,
    tags: Option<Vec<String>>,
}

impl Agent {
    fn tags(&self) -> impl Iterator<Item = &str> {
        self.tags.iter().flatten().map(String::as_str)
    }
}

impl ElevenLabs {
    pub(super) async fn find_agent(&self, setup: &AgentSetup) -> Result<Option<Agent>, VoiceError> {
        if let Some(id) = &setup.agent_id {
            return self.get(&["v1", "convai", "agents", id]).await.map(Some);
        }
        let agents: Vec<Agent> = self.list(&["v1", "convai", "agents"]).await?;
        let is_ours =
            |agent: &Agent| agent.name.as_ref() == Some(&setup.name) && agent.tags().any(|tag| tag == OUR_TAG);
        Ok(agents.into_iter().find(is_ours))
    }

    /// Whether only we can start the agent's conversations, and no audio is kept of them.
    pub async fn agent_is_private(&self, agent_id: &str) -> Result<bool, VoiceError> {
        let agent: Value = self.get(&["v1", "convai", "agents", agent_id]).await?;
        let setting = |path: &str| agent.pointer(&format!("/platform_settings/{path}")).and_then(Value::as_bool);
        Ok(setting("auth/enable_auth") == Some(true) && setting("privacy/record_voice") == Some(false))
    }

    /// Whether the agent has tools, and each of them calls SettleMate at `public_url`.
    pub async fn agent_uses(&self, agent_id: &str, public_url: &Url) -> Result<bool, VoiceError> {
        let agent: Value = self.get(&["v1", "convai", "agents", agent_id]).await?;
        let ids = agent.pointer("/conversation_config/agent/prompt/tool_ids").and_then(Value::as_array);
        let tools: Vec<Value> = self.list(&["v1", "convai", "tools"]).await?;
        let used = tools.iter().filter(|tool| ids.zip(tool.get("id")).is_some_and(|(ids, id)| ids.contains(id)));
        let urls = used.filter_map(|tool| tool.pointer("/tool_config/api_schema/url")?.as_str());
        let ours: Vec<&str> = urls.filter(|url| url.ends_with("/voice/tool")).collect();
        Ok(!ours.is_empty() && ours.iter().all(|url| url.starts_with(public_url.as_str())))
    }

    pub(super) async fn save_agent(&self, known: Option<Agent>, body: &Value) -> Result<String, VoiceError> {
        let agent: Agent = match known {
            Some(agent) => self.patch(&["v1", "convai", "agents", &agent.agent_id], body).await.map(|()| agent)?,
            None => self.post(&["v1", "convai", "agents", "create"], body).await?,
        };
        Ok(agent.agent_id)
    }
}

impl AgentSetup {
    /// Leaves the voice and the model to ElevenLabs's defaults, or to what the owner has chosen there.
    pub(super) fn agent_body(
        &self,
        secret_id: &str,
        tool_ids: &[String],
        webhook_id: &str,
        known: Option<&Agent>,
    ) -> Value {
        let other_tags = known.into_iter().flat_map(Agent::tags).filter(|tag| *tag != OUR_TAG);
        json!({
            "name": self.name,
            "tags": other_tags.chain([OUR_TAG]).collect::<Vec<_>>(),
            "conversation_config": {
                "conversation": {"max_duration_seconds": LONGEST_CALL_SECS},
                "agent": {
                    "first_message": self.first_message,
                    "language": "en",
                    "prompt": {
                        "prompt": self.prompt,
                        "timezone": self.time_zone,
                        "tool_ids": tool_ids,
                        "built_in_tools": self.built_in_tools(),
                    },
                },
            },
            "platform_settings": {
                "auth": {"enable_auth": true},
                // Audio would be kept from before the caller could agree to it.
                "privacy": {"record_voice": false},
                "overrides": {"enable_conversation_initiation_client_data_from_webhook": true},
                "workspace_overrides": {
                    "webhooks": {"post_call_webhook_id": webhook_id, "events": ["transcript", "call_initiation_failure"]},
                    "conversation_initiation_client_data_webhook": {
                        "url": under(&self.public_url, &["voice", "init"]).as_str(),
                        "request_headers": {VOICE_SECRET_HEADER: {"secret_id": secret_id}},
                    },
                },
            },
        })
    }

    fn built_in_tools(&self) -> Value {
        let transfer = self.transfer_number.as_ref().map(|number| {
            let transfers = json!([{
                "condition": "The customer asks to speak to a person.",
                "transfer_destination": {"type": "phone", "phone_number": number},
                "transfer_type": "conference",
            }]);
            let params = json!({"system_tool_type": "transfer_to_number", "transfers": transfers});
            json!({"type": "system", "name": "transfer_to_number", "params": params})
        });
        json!({
            "end_call": {"type": "system", "name": "end_call", "params": {"system_tool_type": "end_call"}},
            "voicemail_detection": {
                "type": "system",
                "name": "voicemail_detection",
                "params": {"system_tool_type": "voicemail_detection", "voicemail_message": self.voicemail_message},
            },
            // An update keeps what it does not mention, so null is what takes an earlier number away.
            "transfer_to_number": transfer,
        })
    }
}

//! Creates or updates our agent and all that it needs. It keeps no state, and finds its own records by name.

use reqwest::Method;
use secrecy::{ExposeSecret, SecretString};
use serde::Deserialize;
use serde_json::json;

use super::{AgentSetup, AgentTool, ElevenLabs, VoiceError};

/// The result of `ElevenLabs::set_up`.
#[derive(Clone, Debug)]
pub struct SetUp {
    pub agent_id: String,
    /// Only when the webhook was just made. It cannot be read again.
    pub webhook_secret: Option<SecretString>,
}

#[derive(Deserialize)]
struct StoredSecret {
    secret_id: String,
    name: String,
}

impl ElevenLabs {
    /// Safe to run again after any failure. Two runs at once can make duplicates.
    pub async fn set_up(&self, setup: &AgentSetup) -> Result<SetUp, VoiceError> {
        if setup.name.trim().is_empty() || setup.voice_secret.expose_secret().trim().is_empty() {
            return Err(VoiceError::invalid("the agent's name and the voice secret must both be set"));
        }
        // These can fail, so they come before the first change.
        let body_schemas = setup.tools.iter().map(AgentTool::body_schema).collect::<Result<_, _>>()?;
        let known_agent = self.find_agent(setup).await?;

        let secret_id = self.save_secret(setup).await?;
        let tools = self.save_tools(setup, body_schemas, &secret_id).await?;
        let webhook = self.prepare_webhook(setup).await?;
        let agent = setup.agent_body(&secret_id, &tools.ids, &webhook.id, known_agent.as_ref());
        let agent_id = self.save_agent(known_agent, &agent).await?;
        if let Some(id) = &setup.phone_number_id {
            self.patch(&["v1", "convai", "phone-numbers", id], &json!({"agent_id": agent_id})).await?;
        }
        for id in &tools.retired_ids {
            self.delete_if_unused(&["v1", "convai", "tools", id]).await?;
        }
        self.finish_webhook(setup, &webhook).await?;
        Ok(SetUp { agent_id, webhook_secret: webhook.new_secret })
    }

    async fn save_secret(&self, setup: &AgentSetup) -> Result<String, VoiceError> {
        let name = format!("{}_voice_secret", setup.name.to_lowercase().replace(|it: char| !it.is_alphanumeric(), "_"));
        let value = setup.voice_secret.expose_secret();
        let secrets: Vec<StoredSecret> = self.list(&["v1", "convai", "secrets"]).await?;
        let (kind, request) = match secrets.iter().find(|secret| secret.name == name) {
            Some(known) => ("update", self.request(Method::PATCH, &["v1", "convai", "secrets", &known.secret_id])?),
            None => ("new", self.request(Method::POST, &["v1", "convai", "secrets"])?),
        };
        let request = request.json(&json!({"type": kind, "name": name, "value": value}));
        Ok(self.send::<StoredSecret>(request, &[value]).await?.secret_id)
    }
}

//! Registers the post-call webhook, in steps that are safe to run again.

use secrecy::SecretString;
use serde::Deserialize;
use serde_json::json;

use super::{AgentSetup, ElevenLabs, VoiceError};
use crate::http::under;

const WEBHOOKS: [&str; 3] = ["v1", "workspace", "webhooks"];

#[derive(Deserialize)]
struct WebhookList {
    webhooks: Vec<ListedWebhook>,
}

#[derive(Deserialize)]
struct ListedWebhook {
    webhook_id: String,
    name: String,
    webhook_url: String,
}

#[derive(Deserialize)]
struct CreatedWebhook {
    webhook_id: String,
    webhook_secret: String,
}

pub(super) struct Webhook {
    pub id: String,
    pub new_secret: Option<SecretString>,
    replaced_ids: Vec<String>,
}

impl AgentSetup {
    fn webhook_name(&self) -> String {
        format!("{} post-call", self.name)
    }

    /// The name until set-up ends. A secret is shown once, so a webhook left with this name has lost its secret.
    fn unfinished_webhook_name(&self) -> String {
        format!("{} (unfinished)", self.webhook_name())
    }
}

impl ElevenLabs {
    /// A webhook's URL cannot be changed, so a new URL means a new webhook.
    pub(super) async fn prepare_webhook(&self, setup: &AgentSetup) -> Result<Webhook, VoiceError> {
        let url = under(&setup.public_url, &["webhooks", "elevenlabs"]);
        let (name, unfinished_name) = (setup.webhook_name(), setup.unfinished_webhook_name());
        let mut ours = self.get::<WebhookList>(&WEBHOOKS).await?.webhooks;
        ours.retain(|it| {
            (it.name == name || it.name == unfinished_name) && it.webhook_url.ends_with("/webhooks/elevenlabs")
        });
        if let [only] = ours.as_slice()
            && only.name == name
            && only.webhook_url == url.as_str()
        {
            self.enable_webhook(&only.webhook_id, &name).await?;
            return Ok(Webhook { id: only.webhook_id.clone(), new_secret: None, replaced_ids: Vec::new() });
        }
        let settings = json!({"auth_type": "hmac", "name": unfinished_name, "webhook_url": url.as_str()});
        let created: CreatedWebhook = self.post(&WEBHOOKS, &json!({"settings": settings})).await?;
        self.enable_webhook(&created.webhook_id, &unfinished_name).await?;
        let replaced_ids = ours.into_iter().map(|webhook| webhook.webhook_id).collect();
        Ok(Webhook { id: created.webhook_id, new_secret: Some(created.webhook_secret.into()), replaced_ids })
    }

    /// The last step of a set-up, once the agent no longer uses the webhooks that this one replaces.
    pub(super) async fn finish_webhook(&self, setup: &AgentSetup, webhook: &Webhook) -> Result<(), VoiceError> {
        for id in &webhook.replaced_ids {
            self.delete_if_unused(&["v1", "workspace", "webhooks", id]).await?;
        }
        if webhook.new_secret.is_some() {
            // The renaming may work though its reply is lost, so the caller must get the secret either way. The
            // webhook works under both names.
            let _ = self.enable_webhook(&webhook.id, &setup.webhook_name()).await;
        }
        Ok(())
    }

    async fn enable_webhook(&self, id: &str, name: &str) -> Result<(), VoiceError> {
        let body = json!({"name": name, "is_disabled": false, "retry_enabled": true});
        self.patch(&["v1", "workspace", "webhooks", id], &body).await
    }
}

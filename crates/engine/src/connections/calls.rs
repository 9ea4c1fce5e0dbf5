//! Connecting to ElevenLabs, and making the phone agent there.

use secrecy::ExposeSecret;
use serde::{Deserialize, Serialize};
use settlemate_connectors::elevenlabs::{AgentSetup, ElevenLabs, VoiceConfig, VoiceError};
use settlemate_domain::connection::{ConnectionStatus, Service};
use settlemate_domain::input::{self, Password, Slug};
use settlemate_domain::{Error, ErrorCode, Refusal, contact};
use url::Url;

use super::setting_up::{Proven, Trial, failure, unusable};
use super::{SERVICE_TIMEOUT, Saved, Services, texts};
use crate::attempt::{Access, Attempt};
use crate::calls::Phone;
use crate::host::Hosting;
use crate::ids::new_secret;
use crate::operation::{Operation, Route};
use crate::{Engine, Result};

settlemate_domain::input! {
    /// Connect to ElevenLabs, and create or update the phone agent with its tools and webhooks. Safe to repeat.
    pub struct ConnectCalls {
        pub api_key: Password,
        /// ElevenLabs's id for the Twilio number that calls come from.
        pub phone_number_id: Slug,
        /// The number to hand a caller over to, if it is not the business's phone.
        pub transfer_to: Option<input::BusinessPhone>,
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct CallSecrets {
    given: ConnectCalls,
    agent_id: String,
    voice_secret: String,
    webhook_secret: Option<String>,
}

impl CallSecrets {
    pub(super) fn clients(self, hosting: &Hosting) -> Result<Services> {
        let (client, phone_number_id) = (self.given.client(hosting)?, self.given.phone_number_id.into());
        Ok(Services {
            phone: Some(Phone { client, agent_id: self.agent_id, phone_number_id }),
            voice_secret: Some(self.voice_secret.into()),
            call_webhook_secret: self.webhook_secret.map(Into::into),
            ..Services::default()
        })
    }
}

fn base_address(trial: &Trial<'_>) -> Result<Url> {
    let message = "ElevenLabs cannot reach this server, which has no https address. Ask whoever runs it for one.";
    trial.address("").ok_or_else(|| Error::conflict(message).into())
}

fn explained(error: VoiceError) -> Refusal {
    let fix = match error {
        VoiceError::Refused { status: 401 | 403, .. } => {
            "Check the API key, and that it may write agents and webhooks."
        }
        VoiceError::Refused { .. } => "Check the phone number's id in ElevenLabs, and connect again.",
        VoiceError::NotSent { .. } | VoiceError::Unknown { .. } => "Try again in a few minutes.",
    };
    failure(ErrorCode::ElevenlabsCallFailed, error, fix)
}

impl ConnectCalls {
    fn client(&self, hosting: &Hosting) -> Result<ElevenLabs> {
        let (simulator, api_key) = (hosting.simulator.clone(), self.api_key.trim().into());
        ElevenLabs::new(VoiceConfig { simulator, api_key, timeout: SERVICE_TIMEOUT }).map_err(unusable)
    }

    async fn prove(self, trial: &Trial<'_>) -> Result<Proven<CallSecrets>> {
        let Trial { engine, hosting, actor, business } = trial;
        let (client, address) = (self.client(hosting)?, base_address(trial)?);
        // The secrets are kept, so that a call in progress goes on and the webhook's, shown only once, is not lost.
        let before = Saved::load(&mut engine.store.read_briefly().await?, Service::Calls).await?.secrets;
        let before = before.and_then(|secrets| hosting.open::<CallSecrets>(&secrets).ok());
        let (voice_secret, webhook_secret) =
            before.map_or_else(|| (new_secret("sm_voice_"), None), |it| (it.voice_secret, it.webhook_secret));
        let agent = AgentSetup {
            phone_number_id: Some(self.phone_number_id.to_string()),
            transfer_number: self.transfer_to.as_deref().or(business.phone.as_deref()).map(contact::international),
            ..engine.voice_agent(actor, address, voice_secret.as_str().into(), false).await?
        };
        let made = client.set_up(&agent).await.map_err(explained)?;
        // ElevenLabs takes a number's incoming texts when it is given the number.
        if let Some(sms) = &engine.services().sms {
            texts::claim_replies(trial, sms).await;
        }
        let settings = vec![
            ("phoneNumberId", self.phone_number_id.to_string()),
            ("transferTo", self.transfer_to.as_deref().unwrap_or_default().to_owned()),
        ];
        let webhook_secret = made.webhook_secret.map(|secret| secret.expose_secret().to_owned()).or(webhook_secret);
        let secrets = CallSecrets { given: self, agent_id: made.agent_id, voice_secret, webhook_secret };
        Ok(Proven { secrets, settings, detail: "The phone agent is set up, and its tools point here.".to_owned() })
    }
}

pub(super) async fn test(trial: &Trial<'_>, phone: &Phone) -> Result<String> {
    match phone.client.agent_uses(&phone.agent_id, &base_address(trial)?).await.map_err(explained)? {
        true => Ok("The phone agent's tools point here.".to_owned()),
        false => Err(failure(ErrorCode::Conflict, "the phone agent's tools point elsewhere", "Connect calls again.")),
    }
}

impl Operation for ConnectCalls {
    type Area = Engine;
    type Output = ConnectionStatus;
    const ACCESS: Access = Access::Owner("admin_connect_calls");
    const ROUTE: Route = Route::Put("/connections/calls");

    async fn run(self, engine: &Engine, attempt: &Attempt) -> Result<ConnectionStatus> {
        let trial = engine.trial(attempt).await?;
        engine.connect(attempt, &trial, Service::Calls, self.prove(&trial)).await
    }
}

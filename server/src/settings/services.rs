//! Pinch's and ElevenLabs's settings, and their clients.

use anyhow::bail;
use clap::{Args, ValueEnum};
use secrecy::SecretString;
use settlemate_connectors::elevenlabs::{ElevenLabs, VoiceConfig};
use settlemate_connectors::pinch::{Endpoint, Pinch, PinchConfig};
use settlemate_domain::business::Mode;
use settlemate_engine::calls::Phone;
use settlemate_engine::connections::SERVICE_TIMEOUT;
use url::Url;

use super::{given, strong_secret};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum PinchMode {
    Sandbox,
    Live,
}

#[derive(Args)]
pub struct PinchSettings {
    /// Pinch's application id, app_…
    #[arg(long, env = "PINCH_APPLICATION_ID", value_name = "ID")]
    pinch_application_id: Option<String>,
    /// Pinch's secret key
    #[arg(long, env = "PINCH_SECRET_KEY", hide_env_values = true, value_name = "KEY")]
    pinch_secret_key: Option<String>,
    /// Pinch's publishable key, pk_…, with which bank numbers are sent as tokens
    #[arg(long, env = "PINCH_PUBLISHABLE_KEY", value_name = "KEY")]
    pinch_publishable_key: Option<String>,
    /// Live debits real accounts
    #[arg(long, env = "PINCH_MODE", default_value = "sandbox")]
    pinch_mode: PinchMode,
    /// Send Pinch's, ElevenLabs's and Twilio's traffic to a simulator on this machine instead
    #[arg(long, env = "SETTLEMATE_SIMULATOR_URL", value_name = "URL")]
    pub simulator_url: Option<Url>,
}

fn pinch_client(
    endpoint: Endpoint,
    id: &str,
    secret_key: &str,
    publishable_key: Option<&str>,
) -> anyhow::Result<Pinch> {
    let (application_id, publishable_key) = (id.to_owned(), publishable_key.map(str::to_owned));
    Ok(Pinch::new(PinchConfig {
        endpoint,
        application_id,
        secret_key: secret_key.into(),
        publishable_key,
        timeout: SERVICE_TIMEOUT,
    })?)
}

/// A Pinch client for the simulator, which takes any credentials.
pub fn simulator_client(url: Url) -> anyhow::Result<Pinch> {
    pinch_client(Endpoint::Simulator(url), "app_simulator", "simulator", Some("pk_simulator"))
}

impl PinchSettings {
    pub fn has_keys(&self) -> bool {
        given(&self.pinch_application_id).and(given(&self.pinch_secret_key)).is_some()
    }

    /// The mode, and a client if there are credentials for one.
    pub fn connect(&self) -> anyhow::Result<(Mode, Option<Pinch>)> {
        let (mode, endpoint) = match (&self.simulator_url, self.pinch_mode) {
            (Some(_), PinchMode::Live) => bail!("PINCH_MODE=live and SETTLEMATE_SIMULATOR_URL cannot be used together"),
            (Some(url), PinchMode::Sandbox) => (Mode::Simulator, Endpoint::Simulator(url.clone())),
            (None, PinchMode::Sandbox) => (Mode::Sandbox, Endpoint::Sandbox),
            (None, PinchMode::Live) => (Mode::Live, Endpoint::Live),
        };
        let pinch = match (given(&self.pinch_application_id), given(&self.pinch_secret_key), &self.simulator_url) {
            (Some(id), Some(key), _) => Some(pinch_client(endpoint, id, key, given(&self.pinch_publishable_key))?),
            (_, _, Some(url)) => Some(simulator_client(url.clone())?),
            _ => None,
        };
        Ok((mode, pinch))
    }
}

#[derive(Args)]
pub struct VoiceSettings {
    /// The secret that ElevenLabs shows to /voice
    #[arg(long, env = "VOICE_SECRET", hide_env_values = true, value_name = "SECRET")]
    pub voice_secret: Option<String>,
    /// ElevenLabs's API key
    #[arg(long, env = "ELEVENLABS_API_KEY", hide_env_values = true, value_name = "KEY")]
    elevenlabs_api_key: Option<String>,
    /// The agent that `settlemate voice setup` made
    #[arg(long, env = "ELEVENLABS_AGENT_ID", value_name = "ID")]
    pub elevenlabs_agent_id: Option<String>,
    /// The Twilio number in ElevenLabs that calls come from
    #[arg(long, env = "ELEVENLABS_PHONE_NUMBER_ID", value_name = "ID")]
    pub elevenlabs_phone_number_id: Option<String>,
}

pub fn simulator_voice(url: Url) -> anyhow::Result<ElevenLabs> {
    Ok(ElevenLabs::new(VoiceConfig { simulator: Some(url), api_key: "simulator".into(), timeout: SERVICE_TIMEOUT })?)
}

impl VoiceSettings {
    pub fn secret(&self) -> Result<SecretString, String> {
        strong_secret("VOICE_SECRET", &self.voice_secret)
    }

    pub fn client(&self, simulator: Option<Url>) -> anyhow::Result<Option<ElevenLabs>> {
        Ok(match (simulator, given(&self.elevenlabs_api_key)) {
            (Some(url), _) => Some(simulator_voice(url)?),
            (None, Some(key)) => {
                Some(ElevenLabs::new(VoiceConfig { simulator: None, api_key: key.into(), timeout: SERVICE_TIMEOUT })?)
            }
            (None, None) => None,
        })
    }

    /// The client and ids for placing calls, if all are set. It needs `VOICE_SECRET` too, since without that the agent
    /// would ring people and have no tools.
    pub fn phone(&self, simulator: Option<Url>) -> anyhow::Result<Option<Phone>> {
        let ids = given(&self.elevenlabs_agent_id).zip(given(&self.elevenlabs_phone_number_id));
        let Some((agent_id, phone_number_id)) = ids.filter(|_| self.secret().is_ok()) else { return Ok(None) };
        let phone = |client: ElevenLabs| Phone {
            client,
            agent_id: agent_id.to_owned(),
            phone_number_id: phone_number_id.to_owned(),
        };
        Ok(self.client(simulator)?.map(phone))
    }
}

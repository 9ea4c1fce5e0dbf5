//! The agent that we want ElevenLabs to have.

use secrecy::SecretString;
use serde_json::{Map, Value};
use url::Url;

/// Everything that `ElevenLabs::set_up` configures.
#[derive(Clone, Debug)]
pub struct AgentSetup {
    /// The agent's name, which also starts those of its secret and its webhook.
    pub name: String,
    /// An agent to update, whatever its name.
    pub agent_id: Option<String>,
    pub phone_number_id: Option<String>,
    pub prompt: String,
    pub first_message: String,
    pub voicemail_message: String,
    pub time_zone: String,
    pub transfer_number: Option<String>,
    pub public_url: Url,
    pub voice_secret: SecretString,
    pub tools: Vec<AgentTool>,
}

/// One of SettleMate's tools, as the agent is told of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AgentTool {
    pub name: String,
    pub description: String,
    /// A flat JSON Schema: strings, numbers, booleans, enums and arrays of them.
    pub schema: Map<String, Value>,
}

//! Places a call, and finds it again when the reply was lost.

use std::fmt;

use reqwest::{Method, StatusCode};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::client::PAGE_SIZE;
use super::{ElevenLabs, VoiceError};
use crate::phone::is_international;

/// An outbound call to place.
#[derive(Clone)]
pub struct NewCall {
    pub agent_id: String,
    pub phone_number_id: String,
    /// In E.164 form.
    pub to_number: String,
    pub variables: Map<String, Value>,
}

/// Without the number and the variables, which hold the call's token.
impl fmt::Debug for NewCall {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("NewCall").field("agent_id", &self.agent_id).finish_non_exhaustive()
    }
}

/// ElevenLabs's and Twilio's ids for a call, where the reply gave them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlacedCall {
    pub conversation_id: Option<String>,
    pub call_sid: Option<String>,
}

#[derive(Deserialize)]
struct CallReply {
    success: bool,
    message: Option<String>,
    conversation_id: Option<String>,
    #[serde(rename = "callSid")]
    call_sid: Option<String>,
}

#[derive(Deserialize)]
struct Candidates {
    conversations: Vec<Candidate>,
    has_more: bool,
}

#[derive(Deserialize)]
struct Candidate {
    conversation_id: String,
}

impl ElevenLabs {
    /// There is no idempotency key. After `Unknown`, use `find_conversation` and never dial again.
    pub async fn place_call(&self, call: &NewCall) -> Result<PlacedCall, VoiceError> {
        if !is_international(&call.to_number) {
            return Err(VoiceError::invalid("the phone number is not in international form"));
        }
        let secrets = call.variables.iter().filter(|(name, _)| name.starts_with("secret__"));
        let secrets: Vec<&str> = secrets.filter_map(|(_, value)| value.as_str()).collect();
        let request = self.request(Method::POST, &["v1", "convai", "twilio", "outbound-call"])?.json(&json!({
            "agent_id": call.agent_id,
            "agent_phone_number_id": call.phone_number_id,
            "to_number": call.to_number,
            "call_recording_enabled": false,
            "conversation_initiation_client_data": {"dynamic_variables": call.variables},
        }));
        let reply: CallReply = self.send(request, &secrets).await?;
        if !reply.success {
            let message = reply.message.as_deref().unwrap_or("no reason given");
            return Err(VoiceError::refused(StatusCode::OK, message, &secrets));
        }
        let non_blank = |id: Option<String>| id.filter(|id| !id.trim().is_empty());
        Ok(PlacedCall { conversation_id: non_blank(reply.conversation_id), call_sid: non_blank(reply.call_sid) })
    }

    /// The id of the conversation with this `attempt_id`. `None` proves nothing while the call may still arrive.
    pub async fn find_conversation(&self, attempt_id: &str) -> Result<Option<String>, VoiceError> {
        // An empty value would match every conversation that has none.
        if attempt_id.trim().is_empty() {
            return Err(VoiceError::invalid("the attempt id is blank"));
        }
        let filter = format!("attempt_id:eq:{attempt_id}");
        let request = self.request(Method::GET, &["v1", "convai", "conversations"])?;
        let found: Candidates =
            self.send(request.query(&[PAGE_SIZE, ("dynamic_variable_params", &filter)]), &[]).await?;
        // Check each one: if ElevenLabs ignored the filter, these are other customers' calls.
        for Candidate { conversation_id } in found.conversations {
            if self.conversation(&conversation_id).await?.attempt_id.as_deref() == Some(attempt_id) {
                return Ok(Some(conversation_id));
            }
        }
        if found.has_more {
            return Err(VoiceError::unknown("the list was not filtered, and the call is not on its first page"));
        }
        Ok(None)
    }
}

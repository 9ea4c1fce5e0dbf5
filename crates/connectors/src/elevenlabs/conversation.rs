//! What was said on a call, and how it ended. Tool calls and the call's token are never read.

use serde::{Deserialize, Deserializer};

use super::{ElevenLabs, VoiceError};

/// ElevenLabs's record of a call.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Conversation {
    pub id: String,
    /// Our own id for the call, which was sent as a variable.
    pub attempt_id: Option<String>,
    /// `None` while the call is ringing, under way or being processed.
    pub ending: Option<Ending>,
    pub summary: Option<String>,
    pub transcript: Vec<Turn>,
    pub duration_secs: Option<i64>,
}

/// How a call ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Answered,
    Voicemail,
    Busy,
    NoAnswer,
    Failed,
}

/// One line of a transcript.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turn {
    pub is_agent: bool,
    pub text: String,
}

#[derive(Deserialize)]
pub(super) struct WireConversation {
    conversation_id: String,
    status: Option<String>,
    #[serde(default, deserialize_with = "spoken")]
    transcript: Vec<Turn>,
    metadata: Option<Metadata>,
    analysis: Option<Analysis>,
    conversation_initiation_client_data: Option<Initiation>,
}

#[derive(Deserialize)]
struct WireTurn {
    role: String,
    message: Option<String>,
}

#[derive(Default, Deserialize)]
struct Metadata {
    call_duration_secs: Option<f64>,
    termination_reason: Option<String>,
    error: Option<serde::de::IgnoredAny>,
    phone_call: Option<PhoneCall>,
}

#[derive(Deserialize)]
struct PhoneCall {
    call_result: Option<String>,
}

#[derive(Deserialize)]
struct Analysis {
    transcript_summary: Option<String>,
}

#[derive(Deserialize)]
struct Initiation {
    dynamic_variables: Option<Variables>,
}

#[derive(Deserialize)]
struct Variables {
    attempt_id: Option<serde_json::Value>,
}

impl ElevenLabs {
    pub async fn conversation(&self, id: &str) -> Result<Conversation, VoiceError> {
        let wire: WireConversation = self.get(&["v1", "convai", "conversations", id]).await?;
        if wire.conversation_id != id {
            return Err(VoiceError::unknown("the reply was about another conversation"));
        }
        let is_over = matches!(wire.status.as_deref(), Some("done" | "failed"));
        Ok(wire.read(is_over))
    }
}

impl WireConversation {
    pub fn read(self, is_over: bool) -> Conversation {
        let metadata = self.metadata.unwrap_or_default();
        let attempt_id = self.conversation_initiation_client_data.and_then(|data| data.dynamic_variables?.attempt_id);
        Conversation {
            id: self.conversation_id,
            attempt_id: attempt_id.and_then(|id| non_blank(id.as_str()?.to_owned())),
            ending: is_over.then(|| metadata.ending(self.status.as_deref() == Some("failed"), &self.transcript)),
            summary: self.analysis.and_then(|analysis| non_blank(analysis.transcript_summary?)),
            duration_secs: metadata.call_duration_secs.map(|secs| secs as i64),
            transcript: self.transcript,
        }
    }
}

impl Metadata {
    fn ending(&self, has_failed: bool, transcript: &[Turn]) -> Ending {
        let reason = self.termination_reason.as_deref().unwrap_or_default().to_lowercase();
        match self.phone_call.as_ref().and_then(|call| call.call_result.as_deref()) {
            Some("busy") => Ending::Busy,
            Some("no_answer") => Ending::NoAnswer,
            Some("voicemail") => Ending::Voicemail,
            // Twilio counts voicemail as answered, so the agent may be the one that noticed.
            _ if reason.contains("voicemail") => Ending::Voicemail,
            // Whatever broke later, the customer was contacted.
            _ if transcript.iter().any(|turn| !turn.is_agent) => Ending::Answered,
            Some("failed") => Ending::Failed,
            _ if has_failed || self.error.is_some() || transcript.is_empty() => Ending::Failed,
            _ => Ending::Answered,
        }
    }
}

/// Reads a transcript. A turn that only calls a tool has no words, and is left out.
pub(super) fn spoken<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Turn>, D::Error> {
    let read = |turn: WireTurn| Some(Turn { is_agent: turn.role == "agent", text: non_blank(turn.message?)? });
    Ok(Option::<Vec<WireTurn>>::deserialize(deserializer)?.into_iter().flatten().filter_map(read).collect())
}

fn non_blank(text: String) -> Option<String> {
    (!text.trim().is_empty()).then_some(text)
}

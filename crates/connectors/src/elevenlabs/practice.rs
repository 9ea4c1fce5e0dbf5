//! Plays the customer on one of the simulator's practice calls.

use reqwest::Method;
use serde::{Deserialize, Serialize};

use super::conversation::spoken;
use super::{ElevenLabs, Turn, VoiceError};

/// What the customer says next.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct PracticeReply {
    /// The id of a choice that is on offer.
    pub choice: String,
    /// What `right_answer` says.
    pub answer: Option<IdentityAnswer>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct IdentityAnswer {
    /// A parameter of `verify_identity`.
    pub field: String,
    pub value: String,
}

/// A practice call so far, and what the customer can say next.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Practice {
    #[serde(deserialize_with = "spoken")]
    pub transcript: Vec<Turn>,
    pub choices: Vec<Choice>,
    pub has_ended: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Choice {
    pub id: String,
    pub label: String,
}

impl ElevenLabs {
    /// Gives the call as it stands after the reply, if there is one.
    pub async fn practice_call(
        &self,
        conversation_id: &str,
        reply: Option<&PracticeReply>,
    ) -> Result<Practice, VoiceError> {
        if !self.is_simulator() {
            return Err(VoiceError::invalid("only the simulator has practice calls"));
        }
        let path = ["simulator", "voice", "calls", conversation_id, "practice"];
        match reply {
            Some(reply) => self.send(self.request(Method::POST, &path)?.json(reply), &[]).await,
            None => self.get(&path).await,
        }
    }
}

//! Phone calls. The server, not the prompt, enforces every rule: a call's token fixes its grant and its customer, and
//! nothing about a debt is said until the identity check has passed.

mod agent;
mod caller;
mod code;
pub(crate) mod context;
pub(crate) mod dial;
mod ending;
mod inbound;
mod practice;
mod records;
mod speech;
mod tools;
mod variables;

pub(crate) use code::{ask_for_code, code_hash, new_code};
pub use inbound::Caller;
pub use records::CallDetail;
use serde_json::json;
use settlemate_connectors::elevenlabs::{ElevenLabs, VoiceError};
use settlemate_domain::{Error, ErrorCode, Refusal};
pub use tools::Spoken;
pub(crate) use variables::Debt;

use crate::{Engine, Result};

/// The ElevenLabs agent that makes the calls, and the number that it calls from.
#[derive(Clone)]
pub struct Phone {
    pub client: ElevenLabs,
    pub agent_id: String,
    pub phone_number_id: String,
}

impl Engine {
    /// Without this, no call can be placed. Only the first one counts.
    pub fn connect_phone(&self, phone: Phone) {
        self.inner.phone.get_or_init(|| phone);
    }

    pub fn has_phone(&self) -> bool {
        self.inner.phone.get().is_some()
    }

    fn phone(&self) -> Result<&Phone> {
        let message =
            "Calls are not set up. Run settlemate voice setup, and give SettleMate the settings that it prints.";
        self.inner.phone.get().ok_or_else(|| Error::new(ErrorCode::SurfaceClosed, message).into())
    }
}

fn voice_error(error: VoiceError) -> Refusal {
    match &error {
        VoiceError::Refused { status, message } => {
            Error::new(ErrorCode::ElevenlabsCallFailed, format!("ElevenLabs refused: {message}"))
                .with(json!({ "status": status, "body": message }))
        }
        VoiceError::NotSent { cause } | VoiceError::Unknown { cause } => {
            Error::new(ErrorCode::NetworkError, "ElevenLabs could not be reached.").with(json!({ "cause": cause }))
        }
    }
    .into()
}

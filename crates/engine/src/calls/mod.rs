//! Phone calls. The server, not the prompt, enforces every rule: a call's token fixes its grant and its customer, and
//! nothing about a debt is said until the identity check has passed.

mod caller;
pub mod dial;
mod ending;
pub mod identity;
pub mod inbound;
pub mod practice;
pub mod records;
pub(crate) mod variables;

use std::sync::{Arc, OnceLock};

use serde_json::json;
use settlemate_connectors::elevenlabs::{ElevenLabs, VoiceError};
use settlemate_domain::{Error, ErrorCode, Refusal};
use settlemate_store::Store;

use crate::Result;
use crate::actor::ActorCache;

/// The ElevenLabs agent that makes the calls, and the number that it calls from.
#[derive(Clone)]
pub struct Phone {
    pub client: ElevenLabs,
    pub agent_id: String,
    pub phone_number_id: String,
}

/// The handle for placing, answering and reading phone calls.
#[derive(Clone)]
pub struct Calls {
    store: Store,
    phone: Arc<OnceLock<Phone>>,
    tokens: ActorCache,
}

impl Calls {
    pub(crate) fn new(store: Store) -> Self {
        Self { store, phone: Arc::default(), tokens: ActorCache::default() }
    }

    /// Sets up ElevenLabs, without which no call can be placed. Later calls of this are ignored.
    pub fn connect_phone(&self, phone: Phone) {
        self.phone.get_or_init(|| phone);
    }

    pub fn has_phone(&self) -> bool {
        self.phone.get().is_some()
    }

    fn phone(&self) -> Result<&Phone> {
        let message =
            "Calls are not set up. Run settlemate voice setup, and give SettleMate the settings that it prints.";
        self.phone.get().ok_or_else(|| Error::new(ErrorCode::SurfaceClosed, message).into())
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

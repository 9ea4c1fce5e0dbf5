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

use serde_json::json;
use settlemate_connectors::elevenlabs::{ElevenLabs, VoiceError};
use settlemate_domain::{Error, ErrorCode, Refusal};
use settlemate_store::Store;

use crate::Result;
use crate::actor::ActorCache;
use crate::connections::InForce;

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
    in_force: InForce,
    tokens: ActorCache,
}

impl Calls {
    pub(crate) fn new(store: Store, in_force: InForce) -> Self {
        Self { store, in_force, tokens: ActorCache::default() }
    }

    pub fn has_phone(&self) -> bool {
        self.in_force.get().services.phone.is_some()
    }

    fn phone(&self) -> Result<Phone> {
        let message = "Calls are not set up. An owner can connect them under Settings.";
        self.in_force.get().services.phone.clone().ok_or_else(|| Error::new(ErrorCode::SurfaceClosed, message).into())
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

//! The ElevenLabs client. Every failure says whether a phone may be ringing.

mod agent;
mod calls;
mod client;
mod conversation;
mod error;
mod post_call;
mod practice;
mod setup;
mod spec;
mod tools;
mod webhook_setup;

pub use calls::{NewCall, PlacedCall};
pub use client::{ElevenLabs, VoiceConfig};
pub use conversation::{Conversation, Ending, Turn};
pub use error::VoiceError;
pub use post_call::{SIGNATURE_HEADER, verify_signature};
pub use practice::{Choice, IdentityAnswer, Practice, PracticeReply};
pub use setup::SetUp;
pub use spec::{AgentSetup, AgentTool};

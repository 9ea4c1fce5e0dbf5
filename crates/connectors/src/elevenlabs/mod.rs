//! The ElevenLabs client. Every failure says whether a phone may be ringing.

mod agent;
mod calls;
mod client;
mod conversation;
mod error;
mod post_call;
mod practice;
mod setup;
mod tools;

pub use calls::{NewCall, PlacedCall};
pub use client::{ConfigError, ElevenLabs, VoiceConfig};
pub use conversation::{Conversation, Ending, Turn};
pub use error::VoiceError;
pub use post_call::{SIGNATURE_HEADER, verify_signature};
pub use practice::{Choice, IdentityAnswer, Practice, PracticeReply};
pub use setup::{AgentSetup, SetUp};
pub use tools::{AgentTool, CALL_TOKEN_HEADER, CALL_TOKEN_VARIABLE, VOICE_SECRET_HEADER};

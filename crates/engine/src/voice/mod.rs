//! What ElevenLabs needs of SettleMate: its agent's definition, and the tools with a line to say for each result.

mod agent;
pub mod context;
mod speech;
pub mod tools;

//! Clients for the outside services.

pub mod elevenlabs;
mod http;
pub mod pinch;
mod signature;

//! Clients for the outside services.

pub mod elevenlabs;
pub mod http;
pub mod mail;
pub mod pinch;
mod signature;
pub mod sms;

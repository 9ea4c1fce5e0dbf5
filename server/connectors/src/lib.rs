//! Clients for the outside services.

pub mod elevenlabs;
mod http;
pub mod mail;
pub mod pinch;
mod signature;
pub mod sms;

//! Clients for the outside services: Pinch for payments, Xero for the accounts, ElevenLabs for calls, Twilio for texts,
//! and SMTP for mail. None of them retries a request, and each error says whether the request may have taken effect.

pub mod accounting;
pub mod elevenlabs;
mod error;
pub mod http;
pub mod mail;
mod network;
mod phone;
pub mod pinch;
mod signature;
pub mod sms;
pub mod xero;

pub use error::ConfigError;
pub use ipnet::IpNet;
pub use network::Network;

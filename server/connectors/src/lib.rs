//! Clients for the outside services.

pub mod pinch;

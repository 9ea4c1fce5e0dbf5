//! Programs that use a running SettleMate from outside, through the same HTTP as anyone else, and one that tries the
//! services that it depends on.

pub mod a2a;
mod admin;
pub mod bridge;
mod checklist;
pub mod contract;
mod json;
mod mcp;
mod server;
pub mod smoke;
mod terminal;

pub use checklist::{Checklist, Finding};
pub use server::Server;

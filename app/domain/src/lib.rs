//! SettleMate's rules and wire types. Nothing here does I/O, so the server and the browser share it.

pub mod contact;
pub mod money;
pub mod sensitive;

pub use money::Cents;

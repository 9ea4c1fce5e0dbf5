//! The real clients against the real simulator, over loopback HTTP.

#![allow(clippy::expect_used, clippy::indexing_slicing, clippy::panic, clippy::unwrap_used)]

mod account;
mod changes;
mod faults;
mod lifecycle;
mod links;
mod mail;
mod plans;
mod refunds;
mod replies;
mod restart;
mod rig;
mod texts;
mod webhooks;
mod wire;

//! The real client against the real simulator, over loopback HTTP.

#![allow(clippy::expect_used, clippy::indexing_slicing, clippy::panic, clippy::unwrap_used)]

mod faults;
mod lifecycle;
mod plans;
mod replies;
mod restart;
mod rig;
mod webhooks;
mod wire;

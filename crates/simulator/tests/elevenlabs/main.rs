//! The real ElevenLabs client against the real simulator, over loopback HTTP.

#![allow(clippy::expect_used, clippy::indexing_slicing, clippy::panic, clippy::unwrap_used)]

mod calls;
mod practice;
mod rig;
mod setup;

//! One module for each command.

pub mod audit;
pub mod demo;
pub mod import;
pub mod password;
pub mod reconciler;
pub mod serve;
pub mod simulator;
pub mod voice;
pub mod webhook;

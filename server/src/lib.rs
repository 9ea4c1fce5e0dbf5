//! The `settlemate` program: its commands, its settings and its one router.

#![recursion_limit = "256"]

mod backups;
pub mod cli;
mod commands;
mod dashboard;
pub mod http;
pub mod logging;
mod settings;
mod signals;

pub use settings::load_env_file;

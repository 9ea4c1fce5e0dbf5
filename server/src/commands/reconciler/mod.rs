//! The reconciler's commands, which need no server or database.

use std::process::ExitCode;

use clap::Subcommand;

#[derive(Subcommand)]
pub enum Reconciler {}

impl Reconciler {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {}
    }
}

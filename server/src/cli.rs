//! The command line.

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::commands::{audit, demo, import, password, reconciler, serve, simulator, voice, webhook};

/// Lets AI agents collect overdue invoices through Pinch Payments, within limits that they cannot argue with.
///
/// Settings come from flags, the environment or a .env file in this folder.
#[derive(Parser)]
#[command(name = "settlemate", version)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Run the whole product on the built-in simulator, with a sample business. Needs no keys
    Demo(demo::Demo),
    /// Run the product on Pinch
    Serve(serve::Serve),
    /// Run the stand-ins for Pinch and ElevenLabs alone
    Simulator(simulator::Simulate),
    /// Import invoices from an accounting export
    Import(import::Import),
    #[command(flatten)]
    Reconciler(reconciler::Reconciler),
    /// Check the audit log
    #[command(subcommand)]
    Audit(audit::Audit),
    /// Set up the phone agent
    #[command(subcommand)]
    Voice(voice::Voice),
    /// Set up Pinch's webhook
    #[command(subcommand)]
    Webhook(webhook::Webhook),
    /// Help a user who cannot sign in
    #[command(subcommand)]
    Password(password::Password),
}

impl Cli {
    pub async fn run(self) -> anyhow::Result<ExitCode> {
        match self.command {
            Command::Demo(command) => command.run().await?,
            Command::Serve(command) => command.run().await?,
            Command::Simulator(command) => command.run().await?,
            Command::Import(command) => command.run().await?,
            Command::Reconciler(command) => return command.run(),
            Command::Audit(command) => return command.run().await,
            Command::Voice(command) => command.run().await?,
            Command::Webhook(command) => command.run().await?,
            Command::Password(command) => command.run().await?,
        }
        Ok(ExitCode::SUCCESS)
    }
}

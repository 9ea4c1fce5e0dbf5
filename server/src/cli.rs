//! The command line.

use std::ffi::OsString;
use std::io::Write;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;

use crate::commands::help::examples;
use crate::commands::{
    a2a, audit, backup, books, business, connect, demo, doctor, import, password, reconciler, sandbox, serve,
    simulator, voice, webhook,
};

/// Lets AI agents collect overdue invoices through Pinch Payments, within limits that they cannot argue with.
///
/// Settings come from flags, the environment or a .env file in this folder.
#[derive(Parser)]
#[command(name = "settlemate", version)]
#[command(after_help = examples(&["settlemate demo", "settlemate a2a --scenario blocked", "settlemate doctor", "settlemate help import"]))]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Run the whole product on the built-in simulator, with a sample business. Needs no keys
    #[command(after_help = examples(&["settlemate demo", "settlemate demo --no-history --addr 127.0.0.1:9000"]))]
    Demo(demo::Demo),
    /// Run the product on Pinch
    #[command(after_help = examples(&["settlemate serve", "settlemate serve --addr 0.0.0.0:8787 --public-url https://pay.example.com"]))]
    Serve(Box<serve::Serve>),
    /// Run the stand-ins for Pinch, ElevenLabs and Twilio alone
    #[command(after_help = examples(&["settlemate simulator --addr 127.0.0.1:8788", "settlemate serve --simulator-url http://127.0.0.1:8788"]))]
    Simulator(simulator::Simulate),
    /// Import invoices from an accounting export
    #[command(after_help = examples(&["settlemate import --dry-run invoices.csv", "settlemate import --demo invoices.csv"]))]
    Import(import::Import),
    #[command(flatten)]
    Reconciler(reconciler::Reconciler),
    /// Check the ledger
    #[command(subcommand)]
    #[command(after_help = examples(&["settlemate books verify", "settlemate books verify --demo"]))]
    Books(books::Ledger),
    /// Check the audit log
    #[command(subcommand)]
    #[command(after_help = examples(&["settlemate audit verify", "settlemate audit verify --expect HASH"]))]
    Audit(audit::Audit),
    /// Write the books to one checked file. Safe while a server is running
    #[command(after_help = examples(&["settlemate backup", "settlemate backup /mnt/backups/"]))]
    Backup(backup::Backup),
    /// Bring a backup back, into a database that has no books, in place of one business's, or as a new business
    #[command(after_help = examples(&["settlemate restore books.db --data restored", "settlemate restore books.db --business biz_0a1b2c3d", "DATABASE_URL=postgres://… settlemate restore books.db"]))]
    Restore(backup::Restore),
    /// Move the books from SQLite to PostgreSQL, and retire the file. Stop the server first
    #[command(after_help = examples(&["settlemate move --to postgres://settlemate@localhost/settlemate"]))]
    Move(backup::Move),
    /// List the businesses, and say who may add one
    #[command(subcommand)]
    #[command(after_help = examples(&["settlemate business list", "settlemate business host bookkeeper@example.com"]))]
    Business(business::Business),
    /// Set up the phone agent
    #[command(subcommand)]
    #[command(after_help = examples(&["settlemate voice setup --public-url https://pay.example.com --business-name 'Sample Plumbing'"]))]
    Voice(voice::Voice),
    /// Set up Pinch's webhook
    #[command(subcommand)]
    #[command(after_help = examples(&["settlemate webhook register --public-url https://pay.example.com >> .env"]))]
    Webhook(webhook::Webhook),
    /// Help a user who cannot sign in
    #[command(subcommand)]
    #[command(after_help = examples(&["settlemate password reset owner@example.com"]))]
    Password(password::Password),
    /// Check the settings, the database and each service, and say how to fix what is wrong
    #[command(after_help = examples(&["settlemate doctor", "settlemate doctor --contract", "PINCH_MODE=live settlemate doctor --data live"]))]
    Doctor(Box<doctor::Doctor>),
    /// Relay MCP between standard input and output and a running server, for clients such as Claude Desktop
    #[command(after_help = examples(&["SETTLEMATE_AGENT_KEY=sm_agent_… settlemate mcp --url https://pay.example.com"]))]
    Mcp(connect::Mcp),
    /// Check a running server from outside. Uses only demo data, and moves no money in live mode
    #[command(after_help = examples(&["ADMIN_KEY=… settlemate smoke --url https://pay.example.com"]))]
    Smoke(connect::Smoke),
    /// Watch a billing agent and a finance agent settle a bill over MCP
    #[command(after_help = examples(&["settlemate a2a --scenario blocked", "ANTHROPIC_API_KEY=… settlemate a2a", "settlemate a2a --openai-url http://127.0.0.1:8080/v1", "ADMIN_KEY=… settlemate a2a --url http://127.0.0.1:8787"]))]
    A2a(a2a::A2a),
    /// Move Pinch's sandbox on in time, so that payments settle
    #[command(subcommand)]
    #[command(after_help = examples(&["settlemate sandbox advance --days 7"]))]
    Sandbox(sandbox::Sandbox),
    /// Print the script that completes this program's commands in a shell
    #[command(after_help = examples(&["source <(settlemate completions bash)", "settlemate completions fish > ~/.config/fish/completions/settlemate.fish"]))]
    Completions { shell: Shell },
}

impl Cli {
    /// The exit code for an error. The reconciler's is 2, because its 1 means that the run worked and a person is
    /// needed.
    pub fn failure_code(&self) -> ExitCode {
        if matches!(self.command, Command::Reconciler(_)) { ExitCode::from(2) } else { ExitCode::FAILURE }
    }

    pub async fn run(self) -> anyhow::Result<ExitCode> {
        match self.command {
            Command::Demo(command) => command.run().await?,
            Command::Serve(command) => command.run().await?,
            Command::Simulator(command) => command.run().await?,
            Command::Import(command) => command.run().await?,
            Command::Reconciler(command) => return command.run(&settings_of(&Self::command())),
            Command::Books(command) => return command.run().await,
            Command::Audit(command) => return command.run().await,
            Command::Backup(command) => command.run().await?,
            Command::Restore(command) => command.run().await?,
            Command::Move(command) => command.run().await?,
            Command::Business(command) => command.run().await?,
            Command::Voice(command) => command.run().await?,
            Command::Webhook(command) => command.run().await?,
            Command::Password(command) => command.run().await?,
            Command::Doctor(command) => return command.run().await,
            Command::Mcp(command) => command.run().await?,
            Command::Smoke(command) => return command.run().await,
            Command::A2a(command) => command.run().await?,
            Command::Sandbox(command) => command.run().await?,
            Command::Completions { shell } => {
                // Written afterwards, because the generator panics on a closed pipe.
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Self::command(), "settlemate", &mut script);
                std::io::stdout().write_all(&script)?;
            }
        }
        Ok(ExitCode::SUCCESS)
    }
}

/// The name of every environment variable that any command reads, which includes Pinch's keys from `.env`.
fn settings_of(command: &clap::Command) -> Vec<OsString> {
    let own = command.get_arguments().filter_map(|argument| argument.get_env()).map(OsString::from);
    own.chain(command.get_subcommands().flat_map(settings_of)).collect()
}

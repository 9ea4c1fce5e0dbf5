//! The reconciler's commands, which need no server or database.

mod atomic;
mod batch;
mod counted;
mod inputs;
mod lookup;
mod output;
mod progress;
mod review;
mod sample;
mod service;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::Subcommand;
use tokio::runtime::Handle;

use super::help::examples;

/// The exit code of every failure. 1 is kept for a run that worked and found that a person is needed.
const FAILED: u8 = 2;

#[derive(Subcommand)]
pub enum Reconciler {
    /// Say which invoices are safe to close, from files of invoices, payments and service calls
    #[command(after_help = examples(&["settlemate reconcile", "settlemate reconcile --invoices i.csv --payments p.csv --json"]))]
    Reconcile(batch::Reconcile),
    /// Show a reconciliation report's summary
    #[command(after_help = examples(&["settlemate status"]))]
    Status(lookup::ShowStatus),
    /// Explain one invoice of a reconciliation report in plain words
    #[command(after_help = examples(&["settlemate explain --invoice-id inv-1003"]))]
    Explain(lookup::Explain),
    /// Reconcile on an interval, as a service
    #[command(after_help = examples(&["settlemate run --interval 300"]))]
    Run(service::Run),
    /// Write three sample files for `reconcile` that show every status
    #[command(after_help = examples(&["settlemate init-sample"]))]
    InitSample(sample::InitSample),
    /// Show which program would write a reconciliation's review note
    Reviewers(review::Reviewers),
}

impl Reconciler {
    pub fn run(self, our_settings: &[OsString]) -> anyhow::Result<ExitCode> {
        let outcome = tokio::task::block_in_place(|| Handle::current().block_on(self.try_run(our_settings)));
        Ok(outcome.unwrap_or_else(|error| {
            output::warn(&error);
            ExitCode::from(FAILED)
        }))
    }

    async fn try_run(self, our_settings: &[OsString]) -> anyhow::Result<ExitCode> {
        match self {
            Self::Reconcile(command) => return command.run(our_settings).await,
            Self::Status(command) => command.run()?,
            Self::Explain(command) => command.run()?,
            Self::Run(command) => command.run(our_settings).await?,
            Self::InitSample(command) => command.run()?,
            Self::Reviewers(command) => command.run()?,
        }
        Ok(ExitCode::SUCCESS)
    }
}

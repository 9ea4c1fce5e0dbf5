//! The optional review note, which a model's command-line program writes from a finished report.

mod note;
mod process;
mod program;
mod prompt;

use std::ffi::OsString;
use std::time::Duration;

use anyhow::Context;
use clap::Args;
pub use note::Note;
use program::Program;
use serde_json::json;
use settlemate_reconcile::Report;
use tokio_util::sync::CancellationToken;

use super::output;

#[derive(Args)]
pub struct ReviewFlags {
    /// Send the summary and the open invoices to claude, codex or kimi, for a note beside the report. Setting PACK_LLM
    /// to one of them does the same
    #[arg(long)]
    review: bool,
    /// How long that program may take
    #[arg(long, value_name = "SECONDS", env = "SETTLEMATE_REVIEW_TIMEOUT", default_value_t = 120)]
    review_timeout: u32,
}

impl ReviewFlags {
    pub fn is_asked_for(&self) -> bool {
        self.review || program::preference().is_some()
    }

    /// Has a model's program write the note, and returns that program's name.
    pub async fn write(
        &self,
        note: &Note,
        report: &Report,
        stopping: &CancellationToken,
        our_settings: &[OsString],
    ) -> anyhow::Result<String> {
        let (program, path) = Program::choose()?;
        let prompt = prompt::about(report);
        let asking = tokio::time::timeout(
            Duration::from_secs(self.review_timeout.into()),
            program.ask(&path, &prompt, our_settings),
        );
        let text = (stopping.run_until_cancelled(asking).await.context("the run was stopped")?)
            .map_err(|_| anyhow::anyhow!("{program} was stopped at the time limit of {} s", self.review_timeout))?
            .with_context(|| format!("{program} failed"))?;
        note.save(program, &prompt, &text)?;
        Ok(program.to_string())
    }
}

#[derive(Args)]
pub struct Reviewers {
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Reviewers {
    /// Looks for the programs, and starts none of them.
    pub fn run(self) -> anyhow::Result<()> {
        let chosen = Program::choose().map(|(program, _)| program);
        let programs = Program::ALL.iter().map(|program| (program, program.find()));
        if self.json {
            let programs: Vec<_> = programs
                .map(|(name, path)| json!({ "name": name, "path": path.as_ref().map(|path| path.to_string_lossy()) }))
                .collect();
            return output::print_json(&json!({ "programs": programs, "chosen": chosen.ok() }));
        }
        let mut lines: Vec<String> = programs
            .map(|(name, path)| format!("{name:<8}{}", path.unwrap_or_else(|| "not installed".into()).display()))
            .collect();
        let verdict = match (chosen, program::preference()) {
            (Ok(program), Some(_)) => format!("PACK_LLM is set, so every run sends billing data to {program}."),
            (Ok(program), None) => format!("--review would use {program}. Without it, nothing is sent."),
            (Err(error), _) => format!("No review note can be written: {error}."),
        };
        lines.extend([String::new(), verdict]);
        output::print(&lines)
    }
}

//! `settlemate run`: reconciles the files again and again, on an interval.

use std::ffi::OsString;
use std::time::Duration;

use clap::Args;
use settlemate_domain::words::counted;
use tokio_util::sync::CancellationToken;

use super::batch::Batch;
use super::output;
use super::review::Note;
use crate::signals::stop_signal;

#[derive(Args)]
pub struct Run {
    /// Reconcile once and exit
    #[arg(long)]
    once: bool,
    /// Leave out the review note, even if --review or PACK_LLM asks for it
    #[arg(long)]
    deterministic: bool,
    /// How long to wait between runs
    #[arg(long, value_name = "SECONDS", default_value_t = 300, value_parser = clap::value_parser!(u32).range(1..))]
    interval: u32,
    #[command(flatten)]
    batch: Batch,
}

impl Run {
    pub async fn run(self, our_settings: &[OsString]) -> anyhow::Result<()> {
        let stopping = stop_signal()?;
        if self.once {
            return self.reconcile(&stopping, our_settings).await;
        }
        loop {
            // The files may be mended, or finish being written, before the next run.
            if let Err(error) = self.reconcile(&stopping, our_settings).await {
                output::warn(&error.context(format!("this run failed; the next is in {} s", self.interval)));
            }
            let pause = tokio::time::sleep(Duration::from_secs(self.interval.into()));
            if stopping.run_until_cancelled(pause).await.is_none() {
                return Ok(());
            }
        }
    }

    async fn reconcile(&self, stopping: &CancellationToken, our_settings: &[OsString]) -> anyhow::Result<()> {
        let batch = &self.batch;
        let (report, _, counted_file) = batch.judge()?;
        batch.save(&report, counted_file)?;
        if batch.json {
            output::print_json(report.summary())?;
        } else {
            let orphans = counted(report.orphans().len(), "receipt");
            let headline = output::headline(report.summary());
            output::print(&[format!("{headline} {orphans} matched no invoice. Wrote {}", batch.out.display())])?;
        }
        // A note that is still there is about these same figures, and asking again would only cost money.
        if !self.deterministic && batch.review.is_asked_for() && !Note::beside(&batch.out).path.exists() {
            batch.review(&report, stopping, our_settings).await;
        }
        Ok(())
    }
}

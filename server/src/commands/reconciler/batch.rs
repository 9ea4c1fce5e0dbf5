//! `settlemate reconcile`, and the one run that `settlemate run` repeats.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use settlemate_domain::words::counted;
use settlemate_reconcile::Report;
use tokio_util::sync::CancellationToken;

use super::counted::CountedFile;
use super::inputs::{DEFAULT_REPORT, InputFlags, Inputs};
use super::progress::Progress;
use super::review::{Note, ReviewFlags};
use super::{atomic, output};
use crate::signals::stop_signal;

const USUAL_ENTRY_BYTES: u64 = 340;

#[derive(Args)]
pub struct Batch {
    #[command(flatten)]
    inputs: InputFlags,
    /// Where the report goes
    #[arg(long, value_name = "FILE", default_value = DEFAULT_REPORT)]
    pub out: PathBuf,
    /// Print the summary as JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub review: ReviewFlags,
}

impl Batch {
    pub fn judge(&self) -> anyhow::Result<(Report, Inputs, CountedFile)> {
        let inputs = self.inputs.locate()?;
        inputs.refuse_to_overwrite(&self.out)?;
        let counted = CountedFile::beside(&self.out)?;
        Ok((inputs.reconcile(&counted.earlier)?, inputs, counted))
    }

    pub fn save(&self, report: &Report, counted: CountedFile) -> anyhow::Result<()> {
        let progress = Progress::start("Writing", USUAL_ENTRY_BYTES * u64::try_from(report.summary().invoices)?);
        atomic::replace(&self.out, |file| report.write_json(progress.bar.wrap_write(file)))?;
        Note::beside(&self.out).remove_if_stale(report);
        counted.add(report)
    }

    /// Writes the review note. A failure is only a warning, because the report is already written.
    pub async fn review(&self, report: &Report, stopping: &CancellationToken, our_settings: &[OsString]) {
        let note = Note::beside(&self.out);
        match self.review.write(&note, report, stopping, our_settings).await {
            Ok(program) => output::remark(&format!("{program} wrote a review note: {}", note.path.display())),
            Err(error) => output::warn(&error.context("the report is complete, but no review note was written")),
        }
    }
}

#[derive(Args)]
pub struct Reconcile {
    #[command(flatten)]
    batch: Batch,
    /// Exit with 1 if an invoice needs a person. Every failure exits with 2
    #[arg(long)]
    fail_on_escalation: bool,
}

impl Reconcile {
    pub async fn run(self, our_settings: &[OsString]) -> anyhow::Result<ExitCode> {
        let Self { batch, fail_on_escalation } = self;
        let (report, inputs, counted_file) = batch.judge()?;
        // Catch Ctrl-C from here and finish the report: dying now would leave a draft or a review program behind.
        let stopping = stop_signal()?;
        batch.save(&report, counted_file)?;
        if batch.json {
            output::print_json(report.summary())?;
        } else {
            let mut lines = output::summary_tables(report.summary());
            lines.push(String::new());
            if !report.orphans().is_empty() {
                let receipts = counted(report.orphans().len(), "receipt");
                lines.push(format!("{receipts} matched no invoice: see orphan_payments in the report."));
            }
            if !inputs.judge_delivery() {
                lines.push("Delivery was not judged, as there is no file of service calls.".to_owned());
            }
            lines.push(format!("The report is in {}", batch.out.display()));
            output::print(&lines)?;
        }
        if batch.review.is_asked_for() {
            batch.review(&report, &stopping, our_settings).await;
        }
        let is_failure = fail_on_escalation && report.summary().escalations > 0;
        Ok(if is_failure { ExitCode::FAILURE } else { ExitCode::SUCCESS })
    }
}

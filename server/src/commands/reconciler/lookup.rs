//! `settlemate status` and `settlemate explain`, which read a report back.

use std::path::PathBuf;

use anyhow::Context;
use clap::Args;
use serde::Serialize;
use settlemate_reconcile::{Entry, Explanation, Source, saved};

use super::inputs::DEFAULT_REPORT;
use super::{inputs, output};

#[derive(Args)]
struct SavedReport {
    /// A report that `reconcile` or `run` wrote
    #[arg(long, value_name = "FILE", default_value = DEFAULT_REPORT)]
    report: PathBuf,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl SavedReport {
    fn read<T>(&self, read: impl FnOnce(Source) -> Result<T, settlemate_reconcile::Error>) -> anyhow::Result<T> {
        let source = Source::new(&self.report.to_string_lossy(), inputs::open(&self.report)?);
        read(source).context("this is not a reconciliation report that can be read")
    }
}

#[derive(Args)]
pub struct ShowStatus {
    #[command(flatten)]
    saved: SavedReport,
}

impl ShowStatus {
    pub fn run(self) -> anyhow::Result<()> {
        let summary = self.saved.read(saved::summary)?;
        if self.saved.json { output::print_json(&summary) } else { output::print(&output::summary_tables(&summary)) }
    }
}

#[derive(Args)]
pub struct Explain {
    /// The invoice
    #[arg(long, value_name = "ID", allow_hyphen_values = true)]
    invoice_id: String,
    #[command(flatten)]
    saved: SavedReport,
}

#[derive(Serialize)]
struct Explained {
    #[serde(flatten)]
    entry: Entry,
    explanation: Explanation,
}

impl Explain {
    pub fn run(self) -> anyhow::Result<()> {
        let entry = self.saved.read(|report| saved::entry(report, &self.invoice_id))?;
        let entry =
            entry.with_context(|| format!("{} has no invoice {:?}", self.saved.report.display(), self.invoice_id))?;
        let explained = Explained { explanation: entry.explain(), entry };
        if self.saved.json { output::print_json(&explained) } else { output::print(&explained.lines()) }
    }
}

impl Explained {
    fn lines(self) -> Vec<String> {
        let Self { entry, explanation } = self;
        let buyer = entry.buyer.map(|buyer| format!(" to {buyer}")).unwrap_or_default();
        let person = if entry.escalation_required { "needs a person" } else { "needs no review" };
        let mut lines = vec![format!("Invoice {}{buyer}: {}, {person}", entry.invoice_id, entry.status)];
        let sections = [
            ("Received", vec![explanation.received]),
            ("Not credited", explanation.not_credited),
            ("At risk", vec![explanation.exposure]),
            ("What to do", explanation.actions),
        ];
        for (title, sentences) in sections.into_iter().filter(|(_, sentences)| !sentences.is_empty()) {
            lines.extend([String::new(), title.to_owned()]);
            lines.extend(sentences.iter().map(|sentence| format!("  {sentence}")));
        }
        lines
    }
}

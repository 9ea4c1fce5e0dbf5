//! Which three files a run reads.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use clap::Args;
use settlemate_reconcile::{Counted, Report, Source, reconcile_files};

use super::progress::Progress;

const EXTENSIONS: [&str; 3] = ["json", "jsonl", "csv"];

pub(super) const DEFAULT_FOLDER: &str = "data";

pub(super) const DEFAULT_REPORT: &str = "out/reconciliation.json";

#[derive(Args)]
pub struct InputFlags {
    /// What was billed, as JSON, JSON Lines or CSV [default: data/invoices.json]
    #[arg(long, value_name = "FILE")]
    invoices: Option<PathBuf>,
    /// What was received [default: data/payments.json]
    #[arg(long, value_name = "FILE")]
    payments: Option<PathBuf>,
    /// What was delivered. Without it, delivery is not judged [default, unless --invoices is given:
    /// data/service_calls.json if it is there]
    #[arg(long, value_name = "FILE")]
    service_calls: Option<PathBuf>,
}

impl InputFlags {
    pub fn locate(&self) -> anyhow::Result<Inputs> {
        let needed = |given: &Option<PathBuf>, name: &str| {
            given.clone().or_else(|| in_default_folder(name)).with_context(|| {
                format!(
                    "there is no {DEFAULT_FOLDER}/{name}.json. Name the file with --{name}, or write a sample with \
                     `settlemate init-sample`"
                )
            })
        };
        // Use the default service calls only with the default invoices. Any others would all look undelivered.
        let default_calls = || in_default_folder("service_calls").filter(|_| self.invoices.is_none());
        Ok(Inputs {
            invoices: needed(&self.invoices, "invoices")?,
            payments: needed(&self.payments, "payments")?,
            service_calls: self.service_calls.clone().or_else(default_calls),
        })
    }
}

fn in_default_folder(name: &str) -> Option<PathBuf> {
    in_every_format(&Path::new(DEFAULT_FOLDER).join(name)).next()
}

/// The existing files that have this path with any of the supported extensions.
pub fn in_every_format(path: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    EXTENSIONS
        .map(|extension| path.with_extension(extension))
        .into_iter()
        .filter(|path| path.symlink_metadata().is_ok())
}

pub struct Inputs {
    invoices: PathBuf,
    payments: PathBuf,
    service_calls: Option<PathBuf>,
}

impl Inputs {
    fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.invoices, &self.payments].into_iter().chain(&self.service_calls)
    }

    pub fn judge_delivery(&self) -> bool {
        self.service_calls.is_some()
    }

    pub fn refuse_to_overwrite(&self, out: &Path) -> anyhow::Result<()> {
        let Ok(target) = out.canonicalize() else { return Ok(()) };
        if self.paths().any(|input| input.canonicalize().is_ok_and(|input| input == target)) {
            bail!("{} is one of the input files. Give --out another path", out.display());
        }
        Ok(())
    }

    pub fn reconcile(&self, earlier: &Counted) -> anyhow::Result<Report> {
        let bytes = self.paths().filter_map(|path| path.metadata().ok()).map(|file| file.len()).sum();
        let progress = Progress::start("Reading", bytes);
        let source = |path: &PathBuf| -> anyhow::Result<Source> {
            Ok(Source::new(&path.to_string_lossy(), progress.bar.wrap_read(open(path)?)))
        };
        let service_calls = self.service_calls.as_ref().map(source).transpose()?;
        Ok(reconcile_files(source(&self.invoices)?, source(&self.payments)?, service_calls, Some(earlier))?)
    }
}

pub fn open(path: &Path) -> anyhow::Result<File> {
    File::open(path).with_context(|| format!("{} could not be read", path.display()))
}

//! The file beside the reports that remembers which transfers they have credited.

use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use settlemate_reconcile::{Counted, Report};

use super::atomic;

const NAME: &str = "counted-transfers.bin";

pub struct CountedFile {
    path: PathBuf,
    pub earlier: Counted,
}

impl CountedFile {
    pub fn beside(report: &Path) -> anyhow::Result<Self> {
        let path = report.with_file_name(NAME);
        let earlier = match std::fs::read(&path) {
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Counted::default(),
            Err(error) => return Err(error).with_context(|| format!("{} could not be read", path.display())),
            Ok(bytes) => Counted::from_bytes(&bytes).with_context(|| {
                format!("{} is damaged. Delete it, and reconcile the earlier periods again in order", path.display())
            })?,
        };
        Ok(Self { path, earlier })
    }

    pub fn add(mut self, report: &Report) -> anyhow::Result<()> {
        if report.counted().is_empty() || *report.counted() == self.earlier {
            return Ok(());
        }
        self.earlier.extend(report.counted());
        atomic::replace(&self.path, |file| file.write_all(&self.earlier.to_bytes()))
    }
}

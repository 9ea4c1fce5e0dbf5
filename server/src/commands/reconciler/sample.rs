//! `settlemate init-sample`: writes sample files for the reconciler.

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use anyhow::bail;
use clap::Args;
use settlemate_reconcile::sample::FILES;

use super::inputs::DEFAULT_FOLDER;
use super::{atomic, inputs, output};

#[derive(Args)]
pub struct InitSample {
    /// Where the files go
    #[arg(long, value_name = "FOLDER", default_value = DEFAULT_FOLDER)]
    dir: PathBuf,
    /// Write them even if the folder has files of these names
    #[arg(long)]
    force: bool,
}

impl InitSample {
    pub fn run(self) -> anyhow::Result<()> {
        // A sample beside someone's own invoices.csv would be read in its place.
        for file in FILES.iter().filter(|_| !self.force) {
            let mut taken = inputs::in_every_format(&self.dir.join(file.name));
            if let Some(path) = taken.find(|path| !fs::read(path).is_ok_and(|bytes| bytes == file.bytes)) {
                bail!("{} is already there. Choose another --dir, or pass --force", path.display());
            }
        }
        let mut lines: Vec<String> = Vec::new();
        let mut command = "settlemate reconcile".to_owned();
        for (file, flag) in FILES.iter().zip(["--invoices", "--payments", "--service-calls"]) {
            let path = self.dir.join(file.name);
            atomic::replace(&path, |draft| draft.write_all(file.bytes))?;
            lines.push(format!("Wrote {}", path.display()));
            if self.dir.as_os_str() != DEFAULT_FOLDER {
                command += &format!(" {flag} {}", path.display());
            }
        }
        lines.push(format!("Next: {command}"));
        output::print(&lines)
    }
}

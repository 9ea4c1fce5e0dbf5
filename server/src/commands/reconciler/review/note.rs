//! The review note's file, beside the report. Its first line identifies the figures that it is about.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use settlemate_reconcile::Report;
use sha2::{Digest, Sha256};

use super::program::Program;
use super::prompt;
use crate::commands::reconciler::{atomic, output};

const MARK: &str = "<!-- settlemate review of ";

pub struct Note {
    pub path: PathBuf,
}

impl Note {
    pub fn beside(report: &Path) -> Self {
        Self { path: report.with_extension("review.md") }
    }

    pub fn save(&self, program: Program, prompt: &str, text: &str) -> anyhow::Result<()> {
        let text = text.trim().replace(|c: char| output::is_unprintable(c) && c != '\n' && c != '\t', "");
        let caution = "Check it before you act on it. Where it differs from the report, the report is right.";
        let note = format!("{}\n> A model ({program}) wrote this note. {caution}\n\n{text}\n", first_line(prompt));
        atomic::replace(&self.path, |draft| draft.write_all(note.as_bytes()))
    }

    /// Deletes a note that is about other figures, which could have someone chase a buyer who has since paid.
    pub fn remove_if_stale(&self, report: &Report) {
        let Ok(note) = fs::read_to_string(&self.path) else { return };
        if note.starts_with(MARK) && !note.starts_with(&first_line(&prompt::about(report))) {
            let path = self.path.display();
            output::remark(&match fs::remove_file(&self.path) {
                Ok(()) => format!("Removed {path}, which was about earlier figures."),
                Err(error) => format!("{path} is about earlier figures, and could not be removed: {error}"),
            });
        }
    }
}

fn first_line(prompt: &str) -> String {
    format!("{MARK}{} -->", hex::encode(Sha256::digest(prompt)))
}

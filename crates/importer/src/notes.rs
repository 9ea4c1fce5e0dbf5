//! Collects the notes that tell the owner what was assumed or left out. Only the first few of each kind are listed.

use std::collections::BTreeMap;

const MAX_OF_A_KIND: usize = 10;

#[derive(Default)]
pub struct Notes {
    listed: Vec<String>,
    counts: BTreeMap<&'static str, usize>,
}

impl Notes {
    pub fn about_file(&mut self, note: impl Into<String>) {
        self.listed.push(note.into());
    }

    /// `kind` completes "… and 5 more".
    pub fn about_line(&mut self, kind: &'static str, line: u64, note: impl FnOnce() -> String) {
        let count = self.counts.entry(kind).or_default();
        *count += 1;
        if *count <= MAX_OF_A_KIND {
            self.listed.push(format!("Line {line}: {}", note()));
        }
    }

    pub fn finish(mut self) -> Vec<String> {
        let overflowing = self.counts.into_iter().filter(|&(_, count)| count > MAX_OF_A_KIND);
        self.listed.extend(overflowing.map(|(kind, count)| format!("… and {} more {kind}.", count - MAX_OF_A_KIND)));
        self.listed
    }
}

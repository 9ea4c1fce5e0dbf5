//! Checks, printed a line each as they are made.

use std::process::ExitCode;

use settlemate_domain::contract::Verdict;
use settlemate_domain::words::counted;

use crate::terminal::say;

/// What a check that did not fail found.
pub enum Finding {
    Good(String),
    /// It does not apply, or something optional is not set up.
    Skipped(String),
}

impl<T: Into<String>> From<T> for Finding {
    fn from(text: T) -> Self {
        Self::Good(text.into())
    }
}

#[derive(Default)]
pub struct Checklist {
    /// Each check so far: its name, its verdict and what it found.
    pub lines: Vec<(String, Verdict, String)>,
}

impl Checklist {
    pub fn note(&mut self, name: &str, outcome: anyhow::Result<Finding>) {
        let (mark, verdict, text) = match outcome {
            Ok(Finding::Good(text)) => ("ok", Verdict::Holds, text),
            Ok(Finding::Skipped(text)) => ("skip", Verdict::Skipped, text),
            Err(error) => ("FAIL", Verdict::Fails, format!("{error:#}")),
        };
        say(&format!("{mark:<5} {name:<18} {}", text.replace('\n', &format!("\n{:25}", ""))));
        self.lines.push((name.to_owned(), verdict, text));
    }

    /// Notes a check whose result later ones need.
    pub fn need<T>(&mut self, name: &str, outcome: anyhow::Result<(T, String)>) -> Option<T> {
        let mut kept = None;
        let keep = |(value, text): (T, String)| {
            kept = Some(value);
            text.into()
        };
        self.note(name, outcome.map(keep));
        kept
    }

    pub fn finish(self) -> ExitCode {
        let count = |verdict: Verdict| self.lines.iter().filter(|line| line.1 == verdict).count();
        let [passed, failed, skipped] = [Verdict::Holds, Verdict::Fails, Verdict::Skipped].map(count);
        say(&format!("\n{} passed, {failed} failed, {skipped} skipped.", counted(passed, "check")));
        if failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
    }
}

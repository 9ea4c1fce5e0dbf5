//! Checks, printed a line each as they are made.

use std::process::ExitCode;

use settlemate_domain::contract::Verdict;
use settlemate_domain::words::counted;

use crate::terminal::print_line;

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

/// The checks of one run of `doctor`, the smoke test or the contract suite.
#[derive(Default)]
pub struct Checklist {
    /// Each check so far: its name, its verdict and what it found.
    pub lines: Vec<(String, Verdict, String)>,
}

impl Checklist {
    /// Prints and records the outcome of a check.
    pub fn note(&mut self, name: &str, outcome: anyhow::Result<Finding>) {
        let (mark, verdict, text) = match outcome {
            Ok(Finding::Good(text)) => ("ok", Verdict::Holds, text),
            Ok(Finding::Skipped(text)) => ("skip", Verdict::Skipped, text),
            Err(error) => ("FAIL", Verdict::Fails, format!("{error:#}")),
        };
        print_line(&format!("{mark:<5} {name:<18} {}", text.replace('\n', &format!("\n{:25}", ""))));
        self.lines.push((name.to_owned(), verdict, text));
    }

    /// Records a check whose result later ones need, and gives that result if it passed.
    pub fn need<T>(&mut self, name: &str, outcome: anyhow::Result<(T, String)>) -> Option<T> {
        let (value, finding) = match outcome {
            Ok((value, text)) => (Some(value), Ok(text.into())),
            Err(error) => (None, Err(error)),
        };
        self.note(name, finding);
        value
    }

    /// Prints the totals. The exit code is a failure if any check failed.
    pub fn finish(self) -> ExitCode {
        let count = |verdict: Verdict| self.lines.iter().filter(|line| line.1 == verdict).count();
        let [passed, failed, skipped] = [Verdict::Holds, Verdict::Fails, Verdict::Skipped].map(count);
        print_line(&format!("\n{} passed, {failed} failed, {skipped} skipped.", counted(passed, "check")));
        if failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
    }
}

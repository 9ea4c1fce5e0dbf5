//! Checks, printed a line each as they are made.

use std::process::ExitCode;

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
    passed: usize,
    skipped: usize,
    failed: usize,
}

impl Checklist {
    pub fn note(&mut self, name: &str, outcome: anyhow::Result<Finding>) {
        let (mark, count, text) = match outcome {
            Ok(Finding::Good(text)) => ("ok", &mut self.passed, text),
            Ok(Finding::Skipped(text)) => ("skip", &mut self.skipped, text),
            Err(error) => ("FAIL", &mut self.failed, format!("{error:#}")),
        };
        *count += 1;
        say(&format!("{mark:<5} {name:<18} {}", text.replace('\n', &format!("\n{:25}", ""))));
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
        say(&format!("\n{} passed, {} failed, {} skipped.", counted(self.passed, "check"), self.failed, self.skipped));
        if self.failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
    }
}

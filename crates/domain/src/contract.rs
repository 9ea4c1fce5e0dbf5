//! What came of trying our assumptions on a service.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::business::Mode;

crate::words! {
    pub enum Verdict { Holds, Fails, Skipped }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ContractCheck {
    /// Its place in the run.
    pub seq: i64,
    pub name: String,
    pub verdict: Verdict,
    pub detail: String,
    /// Whose Pinch it was tried on.
    pub mode: Mode,
    pub checked_at: Timestamp,
}

/// A run, in one line.
pub fn summary(checks: &[ContractCheck]) -> String {
    let count = |verdict: Verdict| checks.iter().filter(|check| check.verdict == verdict).count();
    match checks.first().map(|check| check.mode) {
        None => "Not run yet".to_owned(),
        Some(mode) => {
            let on = if mode.is_simulated() { "the simulator only" } else { "Pinch's sandbox" };
            format!("{} held and {} failed, on {on}", count(Verdict::Holds), count(Verdict::Fails))
        }
    }
}

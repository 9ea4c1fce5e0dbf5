//! Results of the contract checks, which test SettleMate's assumptions about Pinch, ElevenLabs and Twilio.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::business::Mode;

crate::words! {
    pub enum Verdict { Holds, Fails, Skipped }
}

/// The result of testing one assumption.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ContractCheck {
    /// Its place in the run.
    pub seq: i64,
    pub name: String,
    pub verdict: Verdict,
    pub detail: String,
    /// Which Pinch it was tested on.
    pub mode: Mode,
    pub checked_at: Timestamp,
}

/// Sums up a run of checks in one line.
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

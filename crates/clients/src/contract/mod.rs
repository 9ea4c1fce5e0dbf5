//! The contract suite, which tries what SettleMate assumes of Pinch, ElevenLabs and Twilio on the services themselves.

mod arranging;
mod banking;
mod contacting;
mod trial;

pub use contacting::{replies_reach_us, try_elevenlabs, try_twilio};
use settlemate_connectors::pinch::Pinch;

use self::trial::Trial;
use crate::Checklist;

/// Debits a test account for a few dollars, and moves the sandbox on by some weeks. `retry_days` is how long the
/// business expects Pinch to go on trying a debit that has bounced.
pub async fn try_pinch(checks: &mut Checklist, pinch: &Pinch, retry_days: i64) {
    let Some(mut trial) = checks.need("Accounts", Trial::open(pinch).await) else { return };
    checks.note("Tokens", trial.tokens());
    checks.note("Dates", trial.dates().await);
    checks.note("Nonces", trial.nonces().await);
    checks.note("Lowering", trial.lowering().await);
    checks.note("Cancelling", trial.cancelling().await);
    checks.note("Plans", trial.plans().await);
    checks.note("Payment links", trial.links().await);
    if let Some(collected) = checks.need("Collecting", trial.collecting().await) {
        checks.note("Events", trial.events(&collected).await);
        checks.note("Payouts", trial.payouts(&collected).await);
        checks.note("Refunds", trial.refunds(&collected).await);
    }
    if let Some(bounced) = checks.need("Bounces", trial.bounces().await) {
        checks.note("Re-attempts", trial.reattempts(&bounced, retry_days).await);
    }
    checks.note("Withdrawing", trial.withdrawing().await);
    checks.note("Cleaning up", trial.clean_up().await);
}

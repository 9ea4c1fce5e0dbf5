//! The contract suite, which tries what SettleMate assumes of Pinch, Xero, ElevenLabs and Twilio on the services themselves.

mod calls_and_texts;
mod scheduling;
mod settlement;
mod suite;
mod xero;

pub use calls_and_texts::{replies_reach_us, try_elevenlabs, try_twilio};
use settlemate_connectors::pinch::Pinch;

use self::suite::Suite;
pub use self::xero::try_xero;
use crate::Checklist;

/// Debits a test account for a few dollars, and moves the sandbox on by some weeks. `retry_days` is how long the
/// business expects Pinch to go on trying a debit that has bounced.
pub async fn try_pinch(checks: &mut Checklist, pinch: &Pinch, retry_days: i64) {
    let Some(mut suite) = checks.need("Accounts", Suite::open(pinch).await) else { return };
    checks.note("Tokens", suite.tokens());
    checks.note("Dates", suite.dates().await);
    checks.note("Nonces", suite.nonces().await);
    checks.note("Lowering", suite.lowering().await);
    checks.note("Cancelling", suite.cancelling().await);
    checks.note("Plans", suite.plans().await);
    checks.note("Payment links", suite.links().await);
    if let Some(collected) = checks.need("Collecting", suite.collecting().await) {
        checks.note("Events", suite.events(&collected).await);
        checks.note("Payouts", suite.payouts(&collected).await);
        checks.note("Refunds", suite.refunds(&collected).await);
    }
    if let Some(bounced) = checks.need("Bounces", suite.bounces().await) {
        checks.note("Re-attempts", suite.reattempts(&bounced, retry_days).await);
    }
    checks.note("Withdrawing", suite.withdrawing().await);
    checks.note("Cleaning up", suite.clean_up().await);
}

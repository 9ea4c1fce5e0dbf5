//! What follows from a dishonour: the wait for Pinch's retry, the owner's alert, and whether we may try it again.

use jiff::Timestamp;
use jiff::civil::{Date, Weekday};
use settlemate_connectors::pinch::Dishonour;
use settlemate_domain::books::{AlertKind, Payment, PaymentKind, PaymentState};
use settlemate_domain::calendar::{add_days, long_date};
use settlemate_domain::chase::AUTOPILOT;
use settlemate_store::{BusinessSnapshot, Tx};

use super::{alert, present, withdraw_authority};
use crate::Result;
use crate::attempt::system_entry;

/// A retry's idempotency key is this and the id of the debit that it follows.
pub(crate) const RETRY_KEY: &str = "retry:";

/// When Pinch can no longer try this dishonoured debit again by itself, if that is still to come.
pub(super) fn retry_until(
    snapshot: &BusinessSnapshot,
    before: &Payment,
    dishonour: Option<&Dishonour>,
) -> Option<Timestamp> {
    let days = i16::try_from(snapshot.business.pinch_retry_days).ok().filter(|days| *days > 0)?;
    // With no code that we know, a retry cannot be ruled out.
    if matches!(before.kind, PaymentKind::Realtime | PaymentKind::Link) || dishonour.is_some_and(Dishonour::is_final) {
        return None;
    }
    let reported_on = dishonour.and_then(|dishonour| dishonour.at.as_ref()).map(|at| at.day(&snapshot.zone));
    let failed_on =
        reported_on.or_else(|| (before.state != PaymentState::Dishonoured).then_some(snapshot.moment.today));
    let deadline = |failed_on: Date| {
        let last_try = add_days(failed_on, days);
        let to_monday = match last_try.weekday() {
            Weekday::Saturday => 2,
            Weekday::Sunday => 1,
            _ => 0,
        };
        Some(add_days(last_try, to_monday + 1).to_zoned_datetime(snapshot.zone.clone()).ok()?.timestamp())
    };
    failed_on.map_or(before.retry_until, deadline).filter(|until| *until > snapshot.moment.now)
}

/// Whether Pinch may still try a debit again that it shows as dishonoured.
pub(crate) fn may_be_retried(
    snapshot: &BusinessSnapshot,
    payment: &Payment,
    seen: &settlemate_connectors::pinch::Payment,
) -> bool {
    retry_until(snapshot, payment, seen.dishonour.as_ref()).is_some()
}

pub(super) async fn report_dishonour(tx: &mut Tx, payment: &Payment, dishonour: Option<&Dishonour>) -> Result<()> {
    let is_final = dishonour.is_some_and(Dishonour::is_final);
    let why = payment.dishonour_code.as_ref().map(|code| format!(" ({})", code.replace('-', " "))).unwrap_or_default();
    let is_owing = present(tx.customer(&payment.customer_id).await?)?.balance_cents.is_positive();
    let next = match payment.retry_until {
        Some(_) if !is_owing => "They owe nothing now, but Pinch may try it again.".to_owned(),
        Some(until) => {
            let day = long_date(tx.snapshot().zone.to_datetime(until).date());
            format!("Pinch may try it again, so it cannot be collected another way until {day}.")
        }
        None if is_final => "That bank account cannot be debited again without a new authority.".to_owned(),
        None if !is_owing => "They have paid another way, and owe nothing.".to_owned(),
        None => "It can be collected again.".to_owned(),
    };
    let message = format!("A debit of {} bounced{why}. {next}", payment.amount_cents);
    alert(tx, AlertKind::Dishonoured, &payment.id, Some(&payment.customer_id), message).await?;

    if let (true, Some(authority_id)) = (is_final, &payment.authority_id) {
        let reason = format!("The bank refused a debit{why}");
        let authority = present(tx.authority(authority_id).await?)?;
        if authority.withdrawn_at.is_none() {
            withdraw_authority(tx, &authority, &reason).await?;
            let params = serde_json::json!({ "account": authority.account, "reason": reason });
            tx.audit(system_entry("authority_withdrawn", Some(&payment.customer_id), params));
        }
    }
    Ok(())
}

/// How many failures in a row end our retries. Pinch's advice is three, or two for a technical error.
fn most_failures(dishonour: &Dishonour) -> i64 {
    match dishonour.code.as_str() {
        _ if !dishonour.is_retryable() => 1,
        "technical-error" => 2,
        _ => 3,
    }
}

/// Records a bounce and whether the autopilot may retry it, once the amount has become collectable again.
pub(super) async fn note_bounce(tx: &mut Tx, before: &Payment, dishonour: Option<&Dishonour>) -> Result<()> {
    let Some(request_id) = before.request_id.as_ref().filter(|_| before.authority_id.is_some()) else { return Ok(()) };
    let (request, _) = tx.request(request_id).await?;
    let key = request.idempotency_key.as_deref().filter(|_| request.agent_id == AUTOPILOT);
    let failures = 1 + match key.and_then(|key| key.strip_prefix(RETRY_KEY)) {
        Some(earlier) => tx.bounce_failures(&earlier.into()).await?,
        None => 0,
    };
    // Where Pinch retries, its tries cannot be counted from here, so none is added to them.
    let is_left_to_pinch = before.retry_until.is_some()
        || (before.kind != PaymentKind::Realtime && tx.snapshot().business.pinch_retry_days > 0);
    let may_retry = !is_left_to_pinch && dishonour.is_some_and(|dishonour| failures < most_failures(dishonour));
    Ok(tx.add_bounce(&before.id, failures, may_retry).await?)
}

//! Bringing one of our payments into line with what Pinch says of it.

use settlemate_connectors::pinch;
use settlemate_connectors::pinch::PaymentStatus;
use settlemate_domain::Cents;
use settlemate_domain::books::{AlertKind, Claim, Payment, PaymentState};
use settlemate_store::{JobKind, Tx};

use super::bounce::{note_bounce, report_dishonour, retry_until};
use super::transition::transition;
use super::{alert, cancel, present, stop_collecting};
use crate::Result;
use crate::attempt::system_entry;

/// Updates a payment from `seen`, which is `None` if it has been cancelled or deleted at Pinch. Seeing the same thing
/// twice changes nothing, so events may come late, repeated or out of order.
pub(crate) async fn observe(
    tx: &mut Tx,
    before: &Payment,
    seen: Option<&pinch::Payment>,
    cause: Option<&str>,
) -> Result<Payment> {
    let Some(seen) = seen.filter(|seen| seen.status != PaymentStatus::Cancelled) else { return gone(tx, before).await };
    let snapshot = tx.snapshot();
    let state = match &seen.status {
        PaymentStatus::Scheduled => PaymentState::Scheduled,
        PaymentStatus::Processing => PaymentState::Processing,
        PaymentStatus::Approved => PaymentState::Approved,
        PaymentStatus::Settled => PaymentState::Settled,
        PaymentStatus::Dishonoured => PaymentState::Dishonoured,
        PaymentStatus::Returned | PaymentStatus::Cancelled => PaymentState::Cancelled,
        // The money may well have moved, so the amount stays claimed.
        PaymentStatus::Disputed | PaymentStatus::Other(_) if before.state.is_waiting() => PaymentState::Processing,
        PaymentStatus::Disputed | PaymentStatus::Other(_) => before.state,
    };
    let is_dishonoured = seen.status == PaymentStatus::Dishonoured;
    let paid_out_on = seen.transfer_date.as_ref().map_or(snapshot.moment.today, |date| date.day(&snapshot.zone));
    let is_lowered =
        before.lower_to_cents.is_some_and(|least| (least.max(Cents(1))..before.amount_cents).contains(&seen.amount));
    let amount_cents = if is_lowered { seen.amount } else { before.amount_cents };
    let after = Payment {
        state,
        amount_cents,
        lower_to_cents: before.lower_to_cents.filter(|least| *least < amount_cents),
        pinch_id: Some(seen.id.clone()),
        debit_date: seen.transaction_date.day(&snapshot.zone),
        settled_on: (state == PaymentState::Settled).then(|| before.settled_on.unwrap_or(paid_out_on)),
        dishonour_code: seen.dishonour.as_ref().filter(|_| is_dishonoured).map(|dishonour| dishonour.code.clone()),
        retry_until: if is_dishonoured { retry_until(snapshot, before, seen.dishonour.as_ref()) } else { None },
        ..before.clone()
    };
    let after = if after == *before { after } else { transition(tx, before, after, cause).await? };

    if let Some(until) = after.retry_until.filter(|_| before.retry_until != after.retry_until) {
        tx.enqueue(JobKind::EndRetryWait, &after.id, until, None).await?;
    }
    if (before.state, before.retry_until) != (after.state, after.retry_until) {
        if before.state == PaymentState::Dishonoured {
            tx.clear_alert(AlertKind::Dishonoured, &after.id).await?;
        }
        if is_dishonoured {
            report_dishonour(tx, &after, seen.dishonour.as_ref()).await?;
        }
        if is_dishonoured && after.retry_until.is_none() {
            note_bounce(tx, before, seen.dishonour.as_ref()).await?;
        }
    }
    report_surprises(tx, &after, seen).await?;
    Ok(after)
}

async fn gone(tx: &mut Tx, payment: &Payment) -> Result<Payment> {
    match payment.claim() {
        // The request that is replacing this debit deleted it, and decides what becomes of it.
        Claim::Pending if payment.replaced_by.is_some() => Ok(payment.clone()),
        Claim::Pending => cancel(tx, payment, "It was cancelled in Pinch").await,
        Claim::Released => Ok(payment.clone()),
        Claim::Paid => {
            let message = format!("Pinch no longer shows a payment of {} that it had collected.", payment.amount_cents);
            alert(tx, AlertKind::DiffersAtPinch, &payment.id, Some(&payment.customer_id), message).await?;
            Ok(payment.clone())
        }
    }
}

/// Alerts the owner to a dispute, a refund, another amount or an unfamiliar status at Pinch. All but the last put the
/// account on hold, so that no agent collects the same money again.
async fn report_surprises(tx: &mut Tx, payment: &Payment, seen: &pinch::Payment) -> Result<()> {
    let amount = payment.amount_cents;
    let (news, holds) = match &seen.status {
        PaymentStatus::Disputed => (format!("The customer disputes a debit of {amount}"), true),
        PaymentStatus::Returned if payment.refunded_cents == amount => return Ok(()),
        PaymentStatus::Returned => (format!("A debit of {amount} was refunded in Pinch"), true),
        PaymentStatus::Other(status) => {
            (format!("Pinch gives a debit of {amount} the unfamiliar status \"{status}\""), false)
        }
        _ if seen.amount != amount => (format!("Pinch shows {} for a debit of {amount}", seen.amount), true),
        _ => return Ok(()),
    };
    let subject = format!("{}:{:?}", payment.id, seen.status);
    if tx.has_alert(AlertKind::DiffersAtPinch, &subject).await? {
        return Ok(());
    }
    let mut customer = present(tx.customer(&payment.customer_id).await?)?;
    if holds && customer.hold_reason.is_none() {
        customer.hold_reason = Some(news.clone());
        tx.save_customer(&customer).await?;
        stop_collecting(tx, &customer.id, "The account was put on hold").await?;
        tx.audit(system_entry("account_held", Some(&customer.id), serde_json::json!({ "reason": news })));
    }
    let message = format!("{news}. {}", if holds { "Their account is on hold." } else { "Check it in Pinch." });
    alert(tx, AlertKind::DiffersAtPinch, &subject, Some(&customer.id), message).await
}

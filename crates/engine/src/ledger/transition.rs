//! A payment's change of state, and all that follows from it.

use serde_json::json;
use settlemate_domain::Cents;
use settlemate_domain::audit::{Outcome, PINCH};
use settlemate_domain::books::{AlertKind, Claim, Payment, PaymentKind, PaymentState, PlanState};
use settlemate_domain::chase::MessageKind;
use settlemate_domain::ledger::Event;
use settlemate_store::{BusinessSnapshot, JobKind, NewAuditEntry, Tx};

use super::{Origin, alert, current, notify, post, present};
use crate::Result;
use crate::attempt::system_entry;

pub(crate) async fn move_to(tx: &mut Tx, payment: &Payment, state: PaymentState) -> Result<Payment> {
    transition(tx, payment, Payment { state, ..payment.clone() }, None).await
}

pub(crate) async fn cancel(tx: &mut Tx, payment: &Payment, reason: &str) -> Result<Payment> {
    let cancel_reason = payment.cancel_reason.clone().or_else(|| Some(reason.to_owned()));
    let after = Payment { state: PaymentState::Cancelled, retry_until: None, cancel_reason, ..payment.clone() };
    transition(tx, payment, after, None).await
}

/// Saves `after` in place of `before`, and returns it as saved. `cause` is the type of the Pinch event behind it.
pub(crate) async fn transition(
    tx: &mut Tx,
    before: &Payment,
    mut after: Payment,
    cause: Option<&str>,
) -> Result<Payment> {
    let (was, is) = (before.claim(), after.claim());
    let is_released = was != is && is == Claim::Released;
    let counted =
        |payment: &Payment| if payment.claim() == Claim::Released { Cents::ZERO } else { payment.amount_cents };
    return_allowance(tx, &after, counted(before) - counted(&after)).await?;
    if was == Claim::Released && is != Claim::Released && !may_be_debited(tx, &after).await? {
        after.cancel_reason.get_or_insert_with(|| "The customer may no longer be debited".to_owned());
    }
    if concerns_ledger(before, &after) {
        let event = Event::DebitChanged { before: before.clone().into(), after: after.clone().into() };
        let posting = post(tx, &Origin::pinch(after.pinch_id.as_deref()), &after.customer_id, event).await?;
        // Read the payment again if any debit was cut, since stopping a plan may have changed it.
        after = match posting.payment(&after.id).filter(|_| posting.debit_cuts.is_empty()) {
            Some(posted) => posted.clone(),
            None => current(tx, &after.id).await?,
        };
    } else {
        tx.save_payment(&mut after).await?;
    }
    if after.amount_cents != before.amount_cents {
        let params = json!({ "paymentId": after.id, "previousAmountCents": before.amount_cents });
        let entry = system_entry("debit_lowered", Some(&after.customer_id), params);
        tx.audit(NewAuditEntry { amount_cents: after.amount_cents, result_id: Some(after.id.to_string()), ..entry });
    }

    if before.state != after.state || is_released {
        audit(tx, before, &after, cause);
        if before.retry_until.is_some() && after.state != PaymentState::Dishonoured {
            tx.clear_alert(AlertKind::MayBeRetried, after.plan_id.as_deref().unwrap_or(&after.id)).await?;
        }
        follow_up_cancellation(tx, before, &after).await?;
        close_plan_if_finished(tx, &after).await?;
    }
    // A customer who is keeping to a plan is not contacted, so a plan has one receipt, at its end.
    let has_receipt = matches!(after.kind, PaymentKind::Debit | PaymentKind::Realtime | PaymentKind::Link);
    if has_receipt && was != is && is == Claim::Paid && !may_have_been_told(tx, &after) {
        notify(tx, MessageKind::Receipt, &after.customer_id, &after.id, after.kind == PaymentKind::Link).await?;
    }
    Ok(after)
}

/// Whether the receipt may have been sent before a restore, which would have lost the record of it.
fn may_have_been_told(tx: &Tx, payment: &Payment) -> bool {
    let BusinessSnapshot { business, zone, .. } = tx.snapshot();
    business.restored_at.is_some_and(|at| payment.created_at < at && payment.debit_date <= zone.to_datetime(at).date())
}

/// Whether a change affects what is owed or reserved. Most steps of a debit in progress do not.
fn concerns_ledger(before: &Payment, after: &Payment) -> bool {
    let has_loose_end = match after.claim() {
        Claim::Pending => after.unallocated_cents.is_positive() || after.counted_cents.is_positive(),
        Claim::Released => after.received_cents.is_positive(),
        Claim::Paid => false,
    };
    (before.claim(), before.amount_cents) != (after.claim(), after.amount_cents)
        || (before.state != after.state && has_loose_end)
}

/// Whether the customer may still be debited, for a released payment that has come back to life.
async fn may_be_debited(tx: &mut Tx, payment: &Payment) -> Result<bool> {
    let is_on_hold = present(tx.customer(&payment.customer_id).await?)?.hold_reason.is_some();
    let authority = tx.authority(&payment.authority_id.clone().unwrap_or_default()).await?;
    Ok(!is_on_hold && authority.is_none_or(|authority| authority.withdrawn_at.is_none()))
}

async fn return_allowance(tx: &mut Tx, payment: &Payment, amount: Cents) -> Result<()> {
    match payment.counted_on.filter(|_| amount != Cents::ZERO) {
        Some(day) => Ok(tx.return_allowance(&payment.agent_id, day, amount).await?),
        None => Ok(()),
    }
}

fn audit(tx: &mut Tx, before: &Payment, after: &Payment, cause: Option<&str>) {
    let (outcome, is_from_pinch) = match after.state {
        // The entry that allowed the request already says this.
        PaymentState::Scheduled if before.state == PaymentState::Held => return,
        PaymentState::Held | PaymentState::Unknown | PaymentState::Scheduled => (Outcome::Processing, false),
        PaymentState::Processing | PaymentState::Approved => (Outcome::Processing, true),
        PaymentState::Settled => (Outcome::Settled, true),
        PaymentState::Dishonoured => (Outcome::Failed, before.state != after.state),
        PaymentState::Cancelled => (Outcome::Cancelled, false),
    };
    let params = json!({
        "paymentId": after.id,
        "payerId": after.customer_id,
        "kind": after.kind,
        "status": after.state,
        "previousStatus": before.state,
        "eventType": cause,
    });
    let entry = NewAuditEntry {
        outcome,
        reason: if outcome == Outcome::Cancelled { after.cancel_reason.clone() } else { after.dishonour_code.clone() },
        amount_cents: after.amount_cents,
        result_id: Some(after.id.to_string()),
        ..system_entry("payment_status", Some(&after.customer_id), params)
    };
    tx.audit(if is_from_pinch {
        NewAuditEntry { agent_id: PINCH.to_owned(), tool: "webhook_payment_status", ..entry }
    } else {
        entry
    });
}

/// A payment that should not be taken is deleted as soon as Pinch has it, and reported if the bank got it first.
async fn follow_up_cancellation(tx: &mut Tx, before: &Payment, after: &Payment) -> Result<()> {
    let is_taken = |payment: &Payment| payment.state == PaymentState::Processing || payment.claim() == Claim::Paid;
    let lowering = after.lower_to_cents.map(|amount| format!("It was being lowered to {amount}"));
    let Some(reason) = after.cancel_reason.as_ref().or(lowering.as_ref()) else { return Ok(()) };
    if after.state == PaymentState::Scheduled && after.pinch_id.is_some() {
        tx.enqueue_now(JobKind::StopPayment, &after.id).await?;
    } else if is_taken(after) && !is_taken(before) {
        let message = format!(
            "A debit of {} reached the bank before it could be stopped ({reason}). If it should not stand, refund \
             it once it has cleared.",
            after.amount_cents
        );
        alert(tx, AlertKind::TooLateToCancel, &after.id, Some(&after.customer_id), message).await?;
    }
    Ok(())
}

async fn close_plan_if_finished(tx: &mut Tx, instalment: &Payment) -> Result<()> {
    let Some(plan_id) = instalment.plan_id.as_ref().filter(|_| !instalment.state.is_waiting()) else { return Ok(()) };
    let mut plan = present(tx.plan(plan_id).await?)?;
    let instalments = tx.request_payments(&plan.request_id).await?;
    let any = |test: fn(&Payment) -> bool| instalments.iter().any(test);
    plan.state = match plan.state {
        PlanState::Cancelling if !any(|payment| payment.state.is_waiting()) => PlanState::Cancelled,
        PlanState::Active if any(|payment| payment.claim() == Claim::Pending) => return Ok(()),
        PlanState::Active if any(|it| it.state == PaymentState::Cancelled && it.lower_to_cents.is_none()) => {
            PlanState::Cancelled
        }
        PlanState::Active => PlanState::Complete,
        _ => return Ok(()),
    };
    if plan.state == PlanState::Complete && any(|it| it.claim() == Claim::Paid) && !may_have_been_told(tx, instalment) {
        notify(tx, MessageKind::Receipt, &plan.customer_id, &plan.id, false).await?;
    }
    Ok(tx.save_plan(&plan).await?)
}

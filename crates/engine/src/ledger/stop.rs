//! Stopping debits. A stopped debit keeps its claim on the invoices until Pinch confirms that it is gone.

use settlemate_domain::books::{AlertKind, Authority, Claim, Payment, PaymentKind, PaymentState, Plan, PlanState};
use settlemate_domain::calendar::long_date;
use settlemate_store::{JobKind, Tx};

use super::{alert, present};
use crate::Result;

/// Pinch may still take it: it is waiting, or it bounced and may be tried again.
fn is_stoppable(payment: &Payment) -> bool {
    payment.claim() == Claim::Pending && payment.state != PaymentState::Processing && payment.cancel_reason.is_none()
}

/// Stops one debit or, for an instalment, its whole plan.
pub(crate) async fn stop_payment(tx: &mut Tx, payment_id: &str, reason: &str) -> Result<()> {
    let mut payment = present(tx.payment(payment_id).await?)?;
    if !is_stoppable(&payment) {
        return Ok(());
    }
    if payment.kind == PaymentKind::External {
        return warn_of_external(tx, &payment, reason).await;
    }
    if let Some(plan_id) = &payment.plan_id {
        let plan = present(tx.plan(plan_id).await?)?;
        if plan.state.is_live() {
            return stop_plan(tx, plan, reason).await;
        }
    }
    payment.cancel_reason = Some(reason.to_owned());
    tx.save_payment(&mut payment).await?;
    if payment.pinch_id.is_some() {
        tx.enqueue_now(JobKind::SyncPayment, &payment.id).await?;
    }
    Ok(())
}

/// What a debit that was set up in Pinch is for is not known here, so only the owner can say that it should go.
pub(super) async fn warn_of_external(tx: &mut Tx, payment: &Payment, reason: &str) -> Result<()> {
    let message = format!(
        "{reason}, but a debit of {} that was set up in Pinch is still set for {}. Cancel it there if it should not \
         be taken.",
        payment.amount_cents,
        long_date(payment.debit_date)
    );
    alert(tx, AlertKind::DiffersAtPinch, &payment.id, Some(&payment.customer_id), message).await
}

pub(crate) async fn stop_plan(tx: &mut Tx, mut plan: Plan, reason: &str) -> Result<()> {
    let mut instalments = tx.request_payments(&plan.request_id).await?;
    for instalment in instalments.iter_mut().filter(|instalment| is_stoppable(instalment)) {
        instalment.cancel_reason = Some(reason.to_owned());
        tx.save_payment(instalment).await?;
    }
    let is_any_waiting = instalments.iter().any(|instalment| instalment.state.is_waiting());
    plan.state = if is_any_waiting { PlanState::Cancelling } else { PlanState::Cancelled };
    tx.save_plan(&plan).await?;
    if plan.pinch_subscription_id.is_some() {
        tx.enqueue_now(JobKind::SyncPlan, &plan.id).await?;
    }
    Ok(())
}

/// Stops everything that is waiting to be taken from a customer, and returns it.
pub(crate) async fn stop_collecting(tx: &mut Tx, customer_id: &str, reason: &str) -> Result<Vec<Payment>> {
    let mut stopped = tx.pending_payments(customer_id).await?;
    stopped.retain(is_stoppable);
    for payment in &stopped {
        stop_payment(tx, &payment.id, reason).await?;
    }
    stopped.retain(|payment| payment.kind != PaymentKind::External);
    Ok(stopped)
}

/// Withdraws every authority over the same bank account, and stops what is waiting under them.
pub(crate) async fn withdraw_authority(tx: &mut Tx, authority: &Authority, reason: &str) -> Result<()> {
    let mut withdrawn = tx.authorities(&authority.customer_id).await?;
    // Pinch makes a new source each time an account is added, so only its last digits can tell that two are one.
    withdrawn.retain(|other| other.account == authority.account);
    for authority in &withdrawn {
        tx.mark_authority_withdrawn(&authority.id, reason).await?;
    }
    for payment in tx.pending_payments(&authority.customer_id).await? {
        if withdrawn.iter().any(|authority| payment.authority_id.as_ref() == Some(&authority.id)) {
            stop_payment(tx, &payment.id, "Its authority was withdrawn").await?;
        }
    }
    Ok(())
}

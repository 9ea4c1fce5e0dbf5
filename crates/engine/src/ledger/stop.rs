//! Stopping debits. A stopped debit keeps its claim on the invoices until Pinch confirms that it is gone.

use settlemate_domain::Cents;
use settlemate_domain::books::{AlertKind, Authority, Claim, Payment, PaymentState, Plan, PlanState};
use settlemate_domain::calendar::long_date;
use settlemate_domain::id::{CustomerId, PaymentId};
use settlemate_domain::ledger::DebitCut;
use settlemate_store::{JobKind, Tx};

use super::{alert, present};
use crate::Result;

/// Whether a debit needs stopping: it is waiting, or it bounced and may be tried again, and is not yet being stopped.
fn is_stoppable(payment: &Payment) -> bool {
    payment.claim() == Claim::Pending && payment.state != PaymentState::Processing && payment.cancel_reason.is_none()
}

/// A sentence that says what stopping or lowering a debit does, for whoever is about to cause it.
pub(crate) fn describe_cut(payment: &Payment, from: Cents, to: Cents) -> String {
    let noun = if payment.plan_id.is_some() { "instalment" } else { "debit" };
    let debit = format!("The {noun} of {from} that is set for {}", long_date(payment.debit_date));
    match (payment.is_set_up_elsewhere(), payment.state) {
        (true, _) => format!("{debit} was set up in Pinch, and has to be cancelled there."),
        (_, PaymentState::Dishonoured) => {
            format!("The {noun} of {from} that bounced may still be tried again by Pinch.")
        }
        _ if to.is_positive() => format!("{debit} is being lowered to {to}."),
        _ => format!("{debit} is being stopped."),
    }
}

/// Has Pinch stop or lower a debit that the ledger has found to be too much, and tells the owner.
pub(super) async fn execute(tx: &mut Tx, DebitCut { payment, from, to, is_for_doubt }: &DebitCut) -> Result<()> {
    let news = describe_cut(payment, *from, *to);
    tx.warnings.push(news.clone());
    if payment.is_set_up_elsewhere() {
        return warn_of_external(tx, payment, "It would take more than is owed").await;
    }
    if let Some(plan) = tx.plan(&payment.plan_id.clone().unwrap_or_default()).await?.filter(|plan| plan.state.is_live())
    {
        let instalments = tx.request_payments(&plan.request_id).await?;
        let is_running = instalments.iter().any(|it| it.state.is_waiting() && it.cancel_reason.is_none());
        // A plan that Pinch does not have yet is set up whole or not at all.
        if plan.state == PlanState::Pending || (!is_running && payment.state.is_waiting()) {
            stop_plan(tx, plan, payment.cancel_reason.as_deref().unwrap_or_default()).await?;
        }
    }
    tell_pinch(tx, payment).await?;
    let why = match is_for_doubt {
        true => {
            "It may take more than this customer owes. Answer the question under Books, then arrange what is still owing."
        }
        false => "It would take more than this customer now owes.",
    };
    let (kind, why) = match payment.state {
        PaymentState::Dishonoured => (AlertKind::MayBeRetried, "They no longer owe it, so refund it if it is taken."),
        _ => (if to.is_positive() { AlertKind::DebitLowered } else { AlertKind::DebitCancelled }, why),
    };
    // One alert of a kind stands for a whole plan.
    let subject = payment.plan_id.as_deref().unwrap_or(&payment.id);
    tx.clear_alert(kind, subject).await?;
    alert(tx, kind, subject, Some(&payment.customer_id), format!("{news} {why}")).await
}

/// Stops one debit or, for an instalment, its whole plan.
pub(crate) async fn stop_payment(tx: &mut Tx, payment_id: &PaymentId, reason: &str) -> Result<()> {
    let mut payment = present(tx.payment(payment_id).await?)?;
    if !is_stoppable(&payment) {
        return Ok(());
    }
    if payment.is_set_up_elsewhere() {
        return warn_of_external(tx, &payment, reason).await;
    }
    if let Some(plan_id) = &payment.plan_id {
        let plan = present(tx.plan(plan_id).await?)?;
        if plan.state.is_live() {
            return stop_plan(tx, plan, reason).await;
        }
    }
    tx.warnings.push(describe_cut(&payment, payment.amount_cents, Cents::ZERO));
    payment.cancel_reason = Some(reason.to_owned());
    tx.save_payment(&mut payment).await?;
    tell_pinch(tx, &payment).await
}

/// Queues the job that stops or lowers a debit, or that first has to find it. A debit that is on its way to Pinch is
/// stopped when Pinch answers.
async fn tell_pinch(tx: &mut Tx, payment: &Payment) -> Result<()> {
    let job: (JobKind, &str) = match (payment.state, &payment.pinch_id, &payment.plan_id, &payment.request_id) {
        // Until the request that is replacing it has ended, nothing else may touch it.
        _ if let Some(request_id) = &payment.replaced_by => (JobKind::ResolveRequest, request_id),
        (_, Some(_), ..) => (JobKind::StopPayment, &payment.id),
        (PaymentState::Scheduled, _, Some(plan_id), _) => (JobKind::StopPlan, plan_id),
        (PaymentState::Unknown, .., Some(request_id)) => (JobKind::ResolveRequest, request_id),
        _ => return Ok(()),
    };
    Ok(tx.enqueue_now(job.0, job.1).await?)
}

/// Asks the owner to cancel a debit that was set up in Pinch. We do not know what it is for, so we never stop it.
async fn warn_of_external(tx: &mut Tx, payment: &Payment, reason: &str) -> Result<()> {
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
        tx.warnings.push(describe_cut(instalment, instalment.amount_cents, Cents::ZERO));
        instalment.cancel_reason = Some(reason.to_owned());
        tx.save_payment(instalment).await?;
    }
    let is_any_waiting = instalments.iter().any(|instalment| instalment.state.is_waiting());
    plan.state = if is_any_waiting { PlanState::Cancelling } else { PlanState::Cancelled };
    tx.save_plan(&plan).await?;
    if plan.pinch_subscription_id.is_some() {
        tx.enqueue_now(JobKind::StopPlan, &plan.id).await?;
    } else if let Some(first) = instalments.first() {
        tell_pinch(tx, first).await?;
    }
    Ok(())
}

/// Stops everything that is waiting to be taken from a customer, and returns it.
pub(crate) async fn stop_collecting(tx: &mut Tx, customer_id: &CustomerId, reason: &str) -> Result<Vec<Payment>> {
    let mut stopped = tx.pending_payments(customer_id).await?;
    stopped.retain(is_stoppable);
    for payment in &stopped {
        stop_payment(tx, &payment.id, reason).await?;
    }
    stopped.retain(|payment| !payment.is_set_up_elsewhere());
    Ok(stopped)
}

/// Withdraws every authority over the same bank account, and stops what is waiting under them.
pub(crate) async fn withdraw_authority(tx: &mut Tx, authority: &Authority, reason: &str) -> Result<()> {
    let mut withdrawn = tx.authorities(&authority.customer_id).await?;
    withdrawn.retain(|other| other.may_be_same_account(authority));
    for authority in &withdrawn {
        tx.mark_authority_withdrawn(&authority.id, reason).await?;
    }
    for payment in tx.pending_payments(&authority.customer_id).await? {
        if withdrawn.iter().any(|authority| payment.authority_id.as_ref() == Some(&authority.id)) {
            stop_payment(tx, &payment.id, "Its authority was withdrawn").await?;
        }
    }
    Ok(tx.enqueue_now(JobKind::SyncAgreement, &authority.customer_id).await?)
}

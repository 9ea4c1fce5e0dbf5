//! Step three: record how a request ended.

use jiff::SignedDuration;
use serde_json::json;
use settlemate_connectors::pinch;
use settlemate_domain::audit::CUSTOMER;
use settlemate_domain::books::{AlertKind, Claim, Payment, PaymentState, PlanState};
use settlemate_domain::chase::MessageKind;
use settlemate_domain::ledger::{Event, Source};
use settlemate_domain::{Error, ErrorCode};
use settlemate_store::{JobKind, NewAuditEntry, Step, Tx};

use super::Order;
use crate::attempt::{refused, system_entry};
use crate::ids::new_id;
use crate::ledger::{Origin, present};
use crate::{Result, ledger};

/// How soon a job looks into a request that got no answer.
const FIRST_LOOK: SignedDuration = SignedDuration::from_secs(5);

/// What a request made at Pinch.
#[allow(clippy::large_enum_variant, reason = "one lives at a time, and briefly")]
pub(crate) enum Found {
    Debit(pinch::Payment),
    Subscription(pinch::Subscription),
}

pub(super) fn overtaken() -> Error {
    let message = "The customer's account changed before this could be sent, so nothing will be debited for it.";
    Error::conflict(message)
}

/// Records that Pinch has the request, and keeps the hold as spend. One that had already been given up is recorded too,
/// so that it can be cancelled.
pub(super) async fn succeed(tx: &mut Tx, mut order: Order, found: &Found) -> Result<Order> {
    let is_wanted = order.request.step.is_unresolved();
    if order.request.step == Step::Done {
        return Ok(order);
    }
    let was_prompt = order.is_all(PaymentState::Held);
    tx.move_request(&mut order.request, if is_wanted { Step::Done } else { Step::Failed }).await?;
    tx.drop_job(JobKind::ResolveRequest, &order.request.id).await?;
    if !was_prompt {
        tx.clear_alert(AlertKind::OutcomeUnknown, &order.request.id).await?;
    }

    match (found, order.plan.as_mut()) {
        (Found::Subscription(subscription), Some(plan)) => {
            plan.pinch_subscription_id = Some(subscription.id.clone());
            if plan.state == PlanState::Pending {
                plan.state = PlanState::Active;
                let is_own = order.request.agent_id == CUSTOMER;
                // A plan from before a restore is not confirmed again: the customer may have had that e-mail already.
                if tx.snapshot().business.restored_at < Some(plan.created_at) {
                    ledger::notify(tx, MessageKind::PlanConfirmed, &plan.customer_id, &plan.id, is_own).await?;
                }
            }
            tx.save_plan(plan).await?;
            let is_stopped = plan.state != PlanState::Active;
            tx.enqueue_now(if is_stopped { JobKind::StopPlan } else { JobKind::SyncPlan }, &plan.id).await?;
            for instalment in order.payments.iter_mut().filter(|_| is_wanted) {
                let before = current(tx, instalment).await?;
                *instalment = ledger::move_to(tx, &before, PaymentState::Scheduled).await?;
            }
        }
        (Found::Debit(seen), _) => {
            for payment in &mut order.payments {
                *payment = ledger::observe(tx, payment, Some(seen), None).await?;
                // Read it back, since Pinch's answer to a resend may show the payment as it first was.
                if !was_prompt && payment.pinch_id.is_some() {
                    tx.enqueue_now(JobKind::SyncPayment, &payment.id).await?;
                }
            }
        }
        (Found::Subscription(_), None) => return present(None),
    }
    if is_wanted {
        let has_taken_over = order.payments.iter().any(|payment| payment.claim() != Claim::Released);
        conclude(tx, &mut order, has_taken_over).await?;
    }
    Ok(order)
}

/// Reads a payment again before it is changed, since one instalment's change can stop the others.
async fn current(tx: &mut Tx, payment: &Payment) -> Result<Payment> {
    ledger::current(tx, &payment.id).await
}

/// Gives back the allowance and the balance, and undoes whatever else the request did.
pub(super) async fn fail(tx: &mut Tx, order: Order, error: Error) -> Result<Order> {
    tx.drop_job(JobKind::ResolveRequest, &order.request.id).await?;
    release(tx, order, error, Step::Failed).await
}

/// As [`fail`], for a request that may yet turn up. Its job stays to watch for it.
pub(super) async fn abandon(tx: &mut Tx, order: Order) -> Result<Order> {
    let message = "Pinch never showed this request, so it was given up. If it turns up later, it will be cancelled.";
    release(tx, order, Error::new(ErrorCode::NetworkError, message), Step::Abandoned).await
}

async fn release(tx: &mut Tx, mut order: Order, error: Error, step: Step) -> Result<Order> {
    let request = &mut order.request;
    request.failure = Some(json!(error).to_string());
    tx.move_request(request, step).await?;
    tx.clear_alert(AlertKind::OutcomeUnknown, &request.id).await?;
    if let Some(plan) = &mut order.plan {
        plan.state = PlanState::Failed;
        tx.save_plan(plan).await?;
    }
    for payment in &mut order.payments {
        let before = current(tx, payment).await?;
        *payment = ledger::cancel(tx, &before, "It could not be set up at Pinch").await?;
    }

    let request = &order.request;
    if request.is_put_back() {
        let message =
            format!("A debit of {} could not be put back after a failed change. It is owing again.", order.total());
        ledger::alert(tx, AlertKind::DebitCancelled, order.result_id(), Some(&request.customer_id), message).await?;
    } else if let Some(invoice_id) = &request.invoice_id {
        let origin = Origin::system(Source::Agent).through(Source::Agent, &request.id);
        let customer_id = present(tx.invoice(invoice_id).await?)?.customer_id;
        ledger::post(tx, &origin, &customer_id, Event::Voided { invoice_id: invoice_id.clone() }).await?;
    }
    let entry = NewAuditEntry {
        agent_id: request.agent_id.clone(),
        actor_name: tx.agent_name(&request.agent_id).await?.map(|agent| agent.name),
        amount_cents: order.total(),
        result_id: Some(order.result_id().to_owned()),
        ..system_entry(request.tool.as_str(), Some(&request.customer_id), json!({ "message": error.message }))
    };
    tx.audit(refused(entry, &error.into()));
    conclude(tx, &mut order, false).await?;
    Ok(order)
}

/// Keeps everything held, and marks that the request may have been sent.
pub(super) async fn mark_unknown(tx: &mut Tx, order: &mut Order) -> Result<()> {
    for payment in order.payments.iter_mut().filter(|payment| payment.state == PaymentState::Held) {
        let before = current(tx, payment).await?;
        *payment = ledger::move_to(tx, &before, PaymentState::Unknown).await?;
    }
    Ok(())
}

pub(super) async fn leave_unknown(tx: &mut Tx, mut order: Order) -> Result<Order> {
    // Only on the first send. After that the job is already running, and backs off by itself.
    if order.is_all(PaymentState::Held) {
        mark_unknown(tx, &mut order).await?;
        let soon = tx.now() + FIRST_LOOK;
        tx.enqueue(JobKind::ResolveRequest, &order.request.id, soon, None).await?;
    }
    Ok(order)
}

/// Ends the order's replacements: each old debit is cancelled, left as it was, or put back.
pub(super) async fn conclude(tx: &mut Tx, order: &mut Order, has_taken_over: bool) -> Result<()> {
    let mut is_a_change = false;
    for old in &mut order.replaced {
        *old = ledger::current(tx, &old.id).await?;
        // Skip a debit that is already released, as it is when this request is itself being put back.
        if old.claim() == Claim::Released {
            continue;
        }
        is_a_change |= has_taken_over;
        *old = match has_taken_over {
            true => ledger::cancel(tx, old, "It was replaced by a new arrangement").await?,
            false => put_back(tx, Payment { replaced_by: None, ..old.clone() }).await?,
        };
    }
    if is_a_change && order.plan.is_none() {
        ledger::notify(tx, MessageKind::DebitChanged, &order.request.customer_id, order.result_id(), false).await?;
    }
    Ok(())
}

async fn put_back(tx: &mut Tx, mut old: Payment) -> Result<Payment> {
    if old.pinch_id.is_some() {
        tx.save_payment(&mut old).await?;
        tx.enqueue_now(JobKind::SyncPayment, &old.id).await?;
        return Ok(old);
    }
    ledger::post(tx, &Origin::system(Source::Pinch), &old.customer_id, Event::DebitPutBack(old.clone().into())).await?;
    let old = ledger::current(tx, &old.id).await?;
    if old.cancel_reason.is_some() {
        return ledger::cancel(tx, &old, "It is no longer owed").await;
    }
    // Whether Pinch lets a deleted payment's nonce be used again is not known, so the debit gets a new one.
    let (mut request, _) = tx.request(present(old.request_id.as_ref())?).await?;
    request.nonce = new_id("req");
    tx.move_request(&mut request, Step::Sending).await?;
    tx.enqueue_now(JobKind::ResolveRequest, &request.id).await?;
    Ok(old)
}

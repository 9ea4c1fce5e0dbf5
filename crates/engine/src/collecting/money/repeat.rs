//! Telling a retry from a new request.

use jiff::{SignedDuration, Timestamp};
use serde_json::json;
use settlemate_domain::books::{PaymentState, PlanState};
use settlemate_domain::business::Business;
use settlemate_domain::calendar::long_date;
use settlemate_domain::decision::DebitRequestKind;
use settlemate_domain::id::CustomerId;
use settlemate_domain::{Error, ErrorCode};
use settlemate_store::Tx;

use super::{Instruction, Order};
use crate::Result;
use crate::ids::digest;

pub(super) const REPEAT_WINDOW: SignedDuration = SignedDuration::from_mins(10);
/// After [`REPEAT_WINDOW`] and up to this age, the same request with no key could be a late retry or a second payment,
/// and is refused.
const DOUBT_WINDOW: SignedDuration = SignedDuration::from_hours(24);

/// Pinch's nonce for an idempotency key. It is the same on every send, so that Pinch refuses a second debit even if the
/// books have lost the first.
pub(super) fn nonce(business: &Business, agent_id: &str, key: &str) -> String {
    format!("key_{:.40}", digest(&json!([business.identity, agent_id, key]).to_string()))
}

/// The name of a plan at Pinch. It includes the nonce, because a subscription has none of its own.
pub(super) fn plan_name(nonce: &str) -> String {
    format!("SettleMate {nonce}")
}

/// A hash that identifies a request. It leaves out the description, because a model rewords it when it retries, and a
/// charge's date, because a retry can cross midnight.
pub(super) fn fingerprint(agent_id: &str, customer_id: &CustomerId, instruction: &Instruction<'_>) -> String {
    let requested = &instruction.requested;
    let mut invoice_ids: Vec<&String> = requested.invoice_ids.iter().collect();
    invoice_ids.sort();
    let debits = if requested.kind == DebitRequestKind::Charge { &[] } else { requested.debits.as_slice() };
    let parts = json!([
        agent_id,
        requested.kind.tool(),
        customer_id,
        requested.total(),
        debits,
        invoice_ids,
        requested.source_id
    ]);
    let mut fingerprint = digest(&parts.to_string());
    fingerprint.truncate(32);
    fingerprint
}

/// The earlier request that this one repeats. Without a key, that is one which is unresolved or was done after `since`.
pub(super) async fn find(
    tx: &mut Tx,
    agent_id: &str,
    key: Option<&str>,
    fingerprint: &str,
    since: Timestamp,
) -> Result<Option<Order>> {
    if let Some(key) = key {
        return match tx.request_with_key(agent_id, key).await? {
            Some(request) if request.fingerprint == fingerprint => Ok(Some(Order::load(tx, &request.id).await?)),
            Some(_) => {
                let message = "That idempotencyKey was already used for a different request, so nothing was done.";
                Err(Error::new(ErrorCode::IdempotencyConflict, message).into())
            }
            None => Ok(None),
        };
    }
    let doubt_since = since.min(tx.now() - DOUBT_WINDOW);
    for request in tx.requests_like(fingerprint, doubt_since).await? {
        let order = Order::load(tx, &request.id).await?;
        if still_stands(&order) {
            let is_retry =
                request.step.is_unresolved() || request.step_at >= since || tx.was_approved(&request.id).await?;
            return if is_retry { Ok(Some(order)) } else { Err(possible_duplicate(&order).into()) };
        }
    }
    Ok(None)
}

fn possible_duplicate(first: &Order) -> Error {
    let (id, date, total) = (first.result_id(), first.payments.first().debit_date, first.total());
    let (noun, field) = if first.plan.is_some() { ("plan", "planId") } else { ("debit", "paymentId") };
    let message = format!(
        "The same request was made less than a day ago, and its {noun} of {total} stands ({id}, for {}). Nothing more was \
         arranged. If this is a second payment, send it again with a new idempotencyKey.",
        long_date(date)
    );
    let details = json!({ "payerId": first.request.customer_id, field: id, "amountCents": total, "date": date });
    Error::new(ErrorCode::PossibleDuplicatePayment, message).with(details)
}

pub(super) fn still_stands(order: &Order) -> bool {
    match &order.plan {
        Some(plan) => !matches!(plan.state, PlanState::Cancelling | PlanState::Cancelled | PlanState::Failed),
        // An invoice stands whatever became of its debit.
        None if order.request.invoice_id.is_some() => true,
        None => !order.is_all(PaymentState::Cancelled) && !order.is_all(PaymentState::Dishonoured),
    }
}

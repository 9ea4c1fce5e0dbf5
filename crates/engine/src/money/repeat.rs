//! Telling a retry from a new request.

use jiff::{SignedDuration, Timestamp};
use serde_json::json;
use settlemate_domain::books::{PaymentState, PlanState};
use settlemate_domain::decision::AskKind;
use settlemate_domain::{Error, ErrorCode};
use settlemate_store::Tx;

use super::{Instruction, Order};
use crate::Result;
use crate::ids::digest;

pub(super) const REPEAT_WINDOW: SignedDuration = SignedDuration::from_mins(10);

/// Leaves out the description, because a model rewords it when it retries, and a charge's date, because a retry can
/// cross midnight.
pub(super) fn fingerprint(agent_id: &str, customer_id: &str, instruction: &Instruction<'_>) -> String {
    let ask = &instruction.ask;
    let mut invoice_ids: Vec<&String> = ask.invoice_ids.iter().collect();
    invoice_ids.sort();
    let debits = if ask.kind == AskKind::Charge { &[] } else { ask.debits.as_slice() };
    let parts = json!([agent_id, ask.kind.tool(), customer_id, ask.total(), debits, invoice_ids, ask.source_id]);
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
    for request in tx.requests_like(fingerprint, since).await? {
        let order = Order::load(tx, &request.id).await?;
        if still_stands(&order) {
            return Ok(Some(order));
        }
    }
    Ok(None)
}

pub(super) fn still_stands(order: &Order) -> bool {
    match &order.plan {
        Some(plan) => !matches!(plan.state, PlanState::Cancelling | PlanState::Cancelled | PlanState::Failed),
        // An invoice stands whatever became of its debit.
        None if order.request.invoice_id.is_some() => true,
        None => !order.is_all(PaymentState::Cancelled) && !order.is_all(PaymentState::Dishonoured),
    }
}

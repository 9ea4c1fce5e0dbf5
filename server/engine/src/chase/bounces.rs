//! Our own debits that bounced, and trying one again.

use serde_json::json;
use settlemate_connectors::pinch::Dishonour;
use settlemate_domain::Tool;
use settlemate_domain::books::{Payment, PaymentKind};
use settlemate_domain::chase::{AUTOPILOT, Deed};
use settlemate_domain::fields::{Arguments, arguments};
use settlemate_store::Tx;

use super::autopilot::due_now;
use crate::ledger::present;
use crate::money::Leave;
use crate::{Actor, Engine, Result};

/// A retry's idempotency key is this and the id of the debit that it follows.
const RETRY_KEY: &str = "retry:";

/// Pinch's advice is to pause after three failures in a row, and to try a technical error once more.
fn most_failures(dishonour: &Dishonour) -> i64 {
    match dishonour.code.as_str() {
        _ if !dishonour.is_retryable() => 1,
        "technical-error" => 2,
        _ => 3,
    }
}

/// For a dishonoured payment that has just become collectable again.
pub(crate) async fn note_bounce(tx: &mut Tx, before: &Payment, dishonour: Option<&Dishonour>) -> Result<()> {
    let Some(request_id) = before.request_id.as_ref().filter(|_| before.authority_id.is_some()) else { return Ok(()) };
    let (request, _) = tx.request(request_id).await?;
    let key = request.idempotency_key.as_deref().filter(|_| request.agent_id == AUTOPILOT);
    let failures = 1 + match key.and_then(|key| key.strip_prefix(RETRY_KEY)) {
        Some(earlier) => tx.bounce_failures(earlier).await?,
        None => 0,
    };
    // Where Pinch retries, its tries cannot be counted from here, so none is added to them.
    let is_left_to_pinch = before.retry_until.is_some()
        || (before.kind != PaymentKind::Realtime && tx.head().business.pinch_retry_days > 0);
    let may_retry = !is_left_to_pinch && dishonour.is_some_and(|dishonour| failures < most_failures(dishonour));
    Ok(tx.add_bounce(&before.id, failures, may_retry).await?)
}

/// The charge that repeats a bounced debit, if one is due. It is given out once, so it is tried at most once.
async fn claim_retry(tx: &mut Tx, customer_id: &str, has_phone: bool) -> Result<Option<(Arguments, Leave)>> {
    let Some((Deed::Retry { payment_id, .. }, ..)) = due_now(tx, customer_id, has_phone).await? else {
        return Ok(None);
    };
    tx.set_retry(&payment_id, None).await?;
    let payment = present(tx.payment(&payment_id).await?)?;
    let authority = present(tx.authority(present(payment.authority_id.as_deref())?).await?)?;
    let exempt = tx.exempt_invoices(customer_id).await?;
    let mut room = tx.room_under(&payment_id).await?;
    room.retain(|share| share.amount_cents.is_positive() && !exempt.contains(&share.invoice_id));
    let charge = arguments(json!({
        "payerId": customer_id,
        "amountCents": payment.amount_cents,
        "description": payment.description,
        "sourceId": authority.pinch_source_id,
        "invoiceIds": room.into_iter().map(|share| share.invoice_id).collect::<Vec<String>>(),
        "idempotencyKey": format!("{RETRY_KEY}{payment_id}"),
    }));
    Ok(Some((charge, Leave::Authority(authority.id))))
}

impl Engine {
    pub(super) async fn retry_debit(&self, customer_id: &str) -> Result<()> {
        let (id, has_phone) = (customer_id.to_owned(), self.has_phone());
        let claimed = self.store().write(async move |tx: &mut Tx| claim_retry(tx, &id, has_phone).await).await?;
        let Some((charge, leave)) = claimed else { return Ok(()) };
        self.collect_with(&Actor::delegate(AUTOPILOT), Tool::ChargeNow, &charge, leave).await.map(drop)
    }
}

//! Whether a request that was allowed would still be, for any send that does not follow at once from its decision.

use settlemate_domain::Cents;
use settlemate_domain::audit::{CUSTOMER, OWNER, SYSTEM};
use settlemate_domain::books::Payment;
use settlemate_store::Tx;

use super::Order;
use crate::Result;
use crate::ledger::present;

/// Whether the order's authority, account and grant still allow it. The balance needs no check: the ledger stops a
/// debit as soon as it is more than is owed.
pub(super) async fn may_be_sent(tx: &mut Tx, order: &Order) -> Result<bool> {
    let customer = present(tx.customer(&order.request.customer_id).await?)?;
    let authority = order.authority(tx).await?;
    let is_authorised = order.payments.iter().all(|payment| authority.is_in_force(payment.debit_date.max(tx.today())));
    Ok(!order.is_stopped() && is_authorised && customer.pause_reason().is_none() && is_within_grant(tx, order).await?)
}

/// Whether the agent's grant still allows the order. Its amount is already held against the daily and monthly limits.
async fn is_within_grant(tx: &mut Tx, Order { request, payments, .. }: &Order) -> Result<bool> {
    if [OWNER, CUSTOMER, SYSTEM].contains(&request.agent_id.as_str()) {
        return Ok(true);
    }
    let (now, agents_stopped) = (tx.now(), tx.snapshot().business.agents_stopped);
    let Some(stored) = tx.grant(&request.agent_id).await?.cloned() else { return Ok(false) };
    let (grant, largest) =
        (stored.grant, payments.iter().map(|it: &Payment| it.amount_cents).fold(Cents::ZERO, Cents::max));
    let fits = largest <= grant.max_per_transaction_cents && stored.spend.today <= grant.max_daily_cents;
    Ok(grant.lapse(agents_stopped, now).is_none()
        && grant.allows(request.tool)
        && grant.reaches(&request.customer_id)
        && (fits || tx.was_approved(&request.id).await?))
}

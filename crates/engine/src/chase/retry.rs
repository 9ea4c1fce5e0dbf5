//! Trying a debit of our own again after it has bounced.

use serde_json::json;
use settlemate_domain::Tool;
use settlemate_domain::chase::{AUTOPILOT, Deed};
use settlemate_domain::fields::{Arguments, arguments};
use settlemate_store::Tx;

use super::autopilot::due_now;
use crate::ledger::{RETRY_KEY, present};
use crate::money::Leave;
use crate::{Actor, Engine, Result};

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

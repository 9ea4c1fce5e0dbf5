//! Trying a debit of our own again after it has bounced.

use settlemate_domain::chase::{AUTOPILOT, ChaseAction};
use settlemate_domain::id::CustomerId;
use settlemate_domain::input::Text;
use settlemate_store::Tx;

use super::Chasing;
use super::autopilot::due_now;
use crate::attempt::Attempt;
use crate::collecting::debits::{ChargeNow, DebitDetails, Debts};
use crate::collecting::money::Override;
use crate::ledger::{RETRY_KEY, present};
use crate::{Actor, Result};

/// The charge that repeats a bounced debit, if one is due. It is given out once, so it is tried at most once.
async fn claim_retry(tx: &mut Tx, customer_id: &CustomerId, has_phone: bool) -> Result<Option<(ChargeNow, Override)>> {
    let Some((ChaseAction::Retry { payment_id, .. }, ..)) = due_now(tx, customer_id, has_phone).await? else {
        return Ok(None);
    };
    tx.set_retry(&payment_id, None).await?;
    let payment = present(tx.payment(&payment_id).await?)?;
    let authority = present(tx.authority(present(payment.authority_id.as_ref())?).await?)?;
    let exempt = tx.exempt_invoices(customer_id).await?;
    let mut room = tx.collectable_under_payment(&payment_id).await?;
    room.retain(|share| share.amount_cents.is_positive() && !exempt.contains(&share.invoice_id));
    let details = DebitDetails {
        payer_id: customer_id.to_owned(),
        description: Text(payment.description),
        source_id: Some(authority.pinch_source_id),
        idempotency_key: Some(format!("{RETRY_KEY}{payment_id}")),
    };
    let debts = Debts { invoice_ids: room.into_iter().map(|share| share.invoice_id.into()).collect(), agreed_by: None };
    let charge = ChargeNow { amount_cents: payment.amount_cents, details, debts };
    Ok(Some((charge, Override::Authority(authority.id))))
}

impl Chasing {
    pub(super) async fn retry_debit(&self, customer_id: &CustomerId) -> Result<()> {
        let (id, has_phone) = (customer_id.to_owned(), self.calls.has_phone());
        let claimed = self.store.write(async move |tx: &mut Tx| claim_retry(tx, &id, has_phone).await).await?;
        let Some((charge, overrides)) = claimed else { return Ok(()) };
        self.collecting.collect(&Attempt::of(&Actor::delegate(AUTOPILOT), &charge), charge, overrides).await.map(drop)
    }
}

//! Moving debits off an invoice that has been paid another way.

use settlemate_domain::Cents;
use settlemate_domain::books::{Allocation, Claim, Payment, PaymentState};
use settlemate_store::Tx;

use super::cover::stop_as_too_much;
use super::{rebalance, uncover};
use crate::Result;

/// Takes `amount` of pending payments off an invoice, the latest first and any that is with the bank last. Once the
/// room has been used, hand them to [`rehouse`].
pub(super) async fn make_room(tx: &mut Tx, invoice_id: &str, amount: Cents) -> Result<Vec<Payment>> {
    let (mut wanted, mut displaced) = (amount, Vec::<Payment>::new());
    if !wanted.is_positive() {
        return Ok(displaced);
    }
    let mut shares: Vec<(Payment, Cents)> = tx.invoice_shares(invoice_id).await?;
    shares.retain(|(payment, _)| payment.claim() == Claim::Pending);
    shares.sort_by_key(|(payment, _)| payment.state != PaymentState::Processing);
    while let Some((mut payment, share)) = shares.pop().filter(|_| wanted.is_positive()) {
        let allocation = Allocation { invoice_id: invoice_id.to_owned(), amount_cents: share.min(wanted) };
        wanted -= allocation.amount_cents;
        uncover(tx, &mut payment, &[allocation]).await?;
        tx.save_payment(&mut payment).await?;
        displaced.push(payment);
    }
    Ok(displaced)
}

/// Stops the displaced debits that can be stopped. One that is with the bank goes to another invoice, or is held for
/// the customer.
pub(super) async fn rehouse(tx: &mut Tx, customer_id: &str, displaced: &[Payment]) -> Result<()> {
    for payment in displaced.iter().filter(|payment| payment.state != PaymentState::Processing) {
        stop_as_too_much(tx, payment).await?;
    }
    rebalance(tx, customer_id).await
}

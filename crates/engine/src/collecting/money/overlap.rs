//! Checks Pinch for other debits before a request is first sent, for a payer whom other systems may debit too.

use settlemate_domain::books::PaymentState;
use settlemate_domain::{Cents, Error, Refusal};
use settlemate_store::Tx;

use super::{Order, settle};
use crate::Result;
use crate::collecting::{Collecting, shared_pinch};

impl Collecting {
    /// Fails the order if Pinch has a debit that leaves no room for it, or if Pinch cannot be asked.
    pub(super) async fn check_external_debits(&self, order: Order) -> Result<Order> {
        if !order.is_all(PaymentState::Held) {
            return Ok(order);
        }
        let at_pinch = self.payments_at_pinch(&order.request.customer_id, &order.request.id).await;
        self.advance(&order, async move |tx: &mut Tx, order: Order| match &at_pinch {
            _ if !order.is_all(PaymentState::Held) => Ok(order),
            Ok(payments) => {
                shared_pinch::adopt(tx, &order.request.customer_id, payments).await?;
                let order = Order::load(tx, &order.request.id).await?;
                if !order.is_stopped() && !is_short(&order) {
                    return Ok(order);
                }
                let why = "Pinch already has a debit for this money, so nothing more will be taken.";
                settle::fail(tx, order, Error::conflict(why)).await
            }
            Err(Refusal::Failed(error)) => {
                let why = "Pinch could not be checked for other debits, so nothing was sent. Try again shortly.";
                settle::fail(tx, order, error.clone().saying(why.to_owned())).await
            }
            Err(declined) => Err(declined.clone()),
        })
        .await
    }
}

/// Whether less is reserved for the order than its total. While restored books await review, the ledger stops no debit
/// and only takes away its reservation.
fn is_short(order: &Order) -> bool {
    let reserved: Cents =
        order.payments.iter().chain(&order.replaced).map(|it| it.amount_cents - it.unallocated_cents).sum();
    reserved < order.total()
}

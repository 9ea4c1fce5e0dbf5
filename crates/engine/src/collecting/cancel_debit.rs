//! Cancelling a debit.

use settlemate_domain::books::{Payment, PaymentState};
use settlemate_domain::id::PaymentId;
use settlemate_domain::{Error, input};
use settlemate_store::Tx;

use super::Collecting;
use crate::attempt::{Access, Attempt};
use crate::ledger::present;
use crate::operation::{Operation, Route};
use crate::{Result, ledger};

input! {
    /// Cancel a debit that is waiting.
    ///
    /// It is cancelled once Pinch has confirmed that. Until then it keeps its status, with a cancelReason.
    pub struct CancelDebit {
        pub payment_id: PaymentId,
    }
}

impl Operation for CancelDebit {
    type Area = Collecting;
    type Output = Payment;
    const ACCESS: Access = Access::Owner("admin_cancel_payment");
    const ROUTE: Route = Route::Post("/payments/{paymentId}/cancel");

    async fn run(self, collecting: &Collecting, attempt: &Attempt) -> Result<Payment> {
        let payment = attempt.commit(&collecting.store, self, stop_debit).await?;
        collecting.confirm_stops(&payment.customer_id).await?;
        present(collecting.store.read().await?.payment(&payment.id).await?)
    }
}

async fn stop_debit(tx: &mut Tx, attempt: &mut Attempt, cancel: &CancelDebit) -> Result<Payment> {
    let found = tx.payment(&cancel.payment_id).await?;
    let payment = attempt.authorise_for(tx, "payment", found, |payment| &payment.customer_id).await?;
    attempt.entry.amount_cents = payment.amount_cents;
    attempt.entry.result_id = Some(payment.id.to_string());
    let refuse = |message: &str| Err(Error::conflict(message).into());
    match payment.state {
        PaymentState::Cancelled => attempt.is_a_repeat_of(&payment.id),
        state if !state.is_waiting() => {
            return refuse("That debit has already gone to the bank, so it cannot be cancelled.");
        }
        _ if payment.is_set_up_elsewhere() => {
            return refuse("That debit was set up in Pinch. Cancel it there.");
        }
        _ if payment.plan_id.is_some() => return refuse("That debit is part of a plan. Cancel the plan instead."),
        _ => ledger::stop_payment(tx, &payment.id, "It was cancelled by the business").await?,
    }
    Ok(payment)
}

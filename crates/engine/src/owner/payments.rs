//! Listing a customer's payments, and cancelling one.

use serde::Deserialize;
use settlemate_domain::Error;
use settlemate_domain::books::{Payment, PaymentState};
use settlemate_domain::fields::{Arguments, Field, Kind, required};
use settlemate_domain::page::Page;
use settlemate_store::Tx;

use super::{Listing, known_customer, listing};
use crate::attempt::{Action, Attempt};
use crate::ledger::{self, present};
use crate::{Actor, Engine, Result};

const CANCEL: &[Field] = &[required("paymentId", Kind::Id)];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Cancel {
    payment_id: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct OfCustomer {
    payer_id: String,
}

async fn stop(tx: &mut Tx, attempt: &mut Attempt, cancel: &Cancel) -> Result<Payment> {
    let found = tx.payment(&cancel.payment_id).await?;
    let payment = attempt.admit_to(tx, "payment", found, |payment| &payment.customer_id).await?;
    attempt.entry.amount_cents = payment.amount_cents;
    attempt.entry.result_id = Some(payment.id.clone());
    let refuse = |message: &str| Err(Error::conflict(message).into());
    match payment.state {
        PaymentState::Cancelled => attempt.is_a_repeat_of(&payment.id),
        state if !state.is_waiting() => {
            return refuse("That debit has already gone to the bank, so it cannot be cancelled.");
        }
        _ if payment.is_someone_elses() => {
            return refuse("That debit was set up in Pinch. Cancel it there.");
        }
        _ if payment.plan_id.is_some() => return refuse("That debit is part of a plan. Cancel the plan instead."),
        _ => ledger::stop_payment(tx, &payment.id, "It was cancelled by the business").await?,
    }
    Ok(payment)
}

impl Engine {
    /// The payment is `cancelled` once Pinch has confirmed that. Until then it keeps its state, with a `cancelReason`.
    pub async fn cancel_payment(&self, actor: &Actor, arguments: &Arguments) -> Result<Payment> {
        let payment = self.attempt(actor, Action::Owner("admin_cancel_payment", CANCEL), arguments, stop).await?;
        self.confirm_stops(&payment.customer_id).await?;
        present(self.store().read().await?.payment(&payment.id).await?)
    }

    /// One customer's, latest first.
    pub async fn payments(&self, actor: &Actor, arguments: &Arguments) -> Result<Page<Payment>> {
        let (mut db, _) = self.books(actor).await?;
        let Listing::<OfCustomer> { filter, page } = listing(&[required("payerId", Kind::Id)], arguments)?;
        let customer_id = present(known_customer(&mut db, Some(filter.payer_id)).await?)?;
        Ok(db.payment_page(&customer_id, &page).await?)
    }
}

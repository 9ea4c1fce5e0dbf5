//! A request that was made after a backup, and is sent again once that backup has been restored. Only Pinch knows of
//! it, by the nonce that its key gives.

use settlemate_connectors::pinch;
use settlemate_connectors::pinch::{PaymentStatus, Subscription};
use settlemate_domain::books::{Customer, Plan, PlanState};
use settlemate_domain::decision::DebitRequestKind;
use settlemate_domain::{Cents, Error, ErrorCode};
use settlemate_store::{Request, Step, Tx};

use super::instruction::{new_plan, raise_invoice};
use super::{Instruction, Order, repeat};
use crate::attempt::Attempt;
use crate::collecting::upstream::upstream;
use crate::collecting::{Collecting, shared_pinch};
use crate::{Actor, Result};

/// What Pinch has of such a request.
pub(super) struct Lost {
    payments: Vec<pinch::Payment>,
    subscription: Option<Subscription>,
}

impl Collecting {
    /// Looks at Pinch for a request that a restore lost. `None` if the books have its key, or Pinch has nothing for it.
    pub(super) async fn find_lost(&self, actor: &Actor, instruction: &Instruction<'_>) -> Result<Option<Lost>> {
        let Some(key) = instruction.idempotency_key else { return Ok(None) };
        let (mut db, snapshot) = self.store.read_briefly_with_snapshot().await?;
        let payer_id = db.customer(instruction.payer_id).await?.and_then(|customer| customer.pinch_payer_id);
        let (Some(payer_id), None) = (payer_id, db.request_with_key(actor.id(), key).await?) else { return Ok(None) };
        drop(db);
        let (pinch, nonce) = (self.pinch()?, repeat::nonce(&snapshot.business, actor.id(), key));
        if instruction.requested.kind != DebitRequestKind::Plan {
            let found = pinch.payment_by_nonce(&nonce).await.map_err(upstream)?;
            return Ok(found.map(|payment| Lost { payments: vec![payment], subscription: None }));
        }
        let subscriptions = pinch.payer_subscriptions(&payer_id).await.map_err(upstream)?;
        let is_it = |it: &Subscription| it.plan_name.as_deref() == Some(&repeat::plan_name(&nonce));
        let Some(subscription) = subscriptions.into_iter().find(is_it) else { return Ok(None) };
        let mut payments = pinch.payer_payments(&payer_id).await.map_err(upstream)?;
        payments.retain(|payment| payment.subscription_id.as_ref() == Some(&subscription.id));
        Ok(Some(Lost { payments, subscription: Some(subscription) }))
    }
}

/// Records the request as done, with the payments that Pinch has for it.
pub(super) async fn recover_request(
    tx: &mut Tx,
    attempt: &Attempt,
    customer: &Customer,
    (instruction, mut request): (&Instruction<'_>, Request),
    Lost { payments, subscription }: &Lost,
) -> Result<Order> {
    let live: Vec<pinch::Payment> =
        payments.iter().filter(|it| it.status != PaymentStatus::Cancelled).cloned().collect();
    let total: Cents = live.iter().map(|payment| payment.amount).sum();
    let is_theirs = live.iter().all(|it| it.payer_id.is_none() || it.payer_id == customer.pinch_payer_id);
    if total != instruction.requested.total() || !is_theirs {
        let message = "That idempotencyKey was already used, for something else or for a debit that has since been \
                       changed or cancelled. Nothing was done.";
        return Err(Error::new(ErrorCode::IdempotencyConflict, message).into());
    }
    if instruction.requested.kind == DebitRequestKind::NewInvoice {
        request.invoice_id = Some(raise_invoice(tx, attempt, customer, instruction).await?.id);
    }
    request.step = Step::Done;
    tx.add_request(&request).await?;
    let plan = new_plan(&request, instruction).zip(subscription.as_ref()).map(|(plan, subscription)| Plan {
        state: PlanState::Active,
        pinch_plan_id: Some(subscription.plan_id.clone()),
        pinch_subscription_id: Some(subscription.id.clone()),
        ..plan
    });
    // Adopt the payments before recording the plan, since `adopt` skips the instalments of a plan that is in the books.
    shared_pinch::adopt(tx, &customer.id, &live).await?;
    if let Some(plan) = &plan {
        tx.add_plan(plan).await?;
        tx.save_plan(plan).await?;
    }
    for payment in &live {
        tx.attach_payment(&payment.id, &request.id, plan.as_ref().map(|plan| &plan.id)).await?;
    }
    Order::load(tx, &request.id).await
}

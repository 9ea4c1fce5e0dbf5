//! Step two: call Pinch, outside any transaction.

use super::order::Target;
use serde_json::json;
use settlemate_connectors::pinch::{NewInstalment, NewPayment, NewPlan, NewSubscription, PinchError};
use settlemate_domain::books::{PaymentKind, PaymentState, Plan};
use settlemate_domain::calendar::days_between;
use settlemate_domain::id::PlanId;
use settlemate_domain::{Error, ErrorCode};
use settlemate_store::{Step, Tx};

use super::settle::Found;
use super::{Order, settle};
use crate::Result;
use crate::collecting::Collecting;
use crate::collecting::upstream::pinch_error;

impl Collecting {
    pub(super) async fn send(&self, order: Order, target: &Target) -> Result<Order> {
        match order.plan.clone() {
            Some(plan) => self.send_plan(order, plan, target.clone()).await,
            None => self.send_debit(order, target).await,
        }
    }

    /// Runs `step` on the order as it is now, which may not be as the caller last saw it. An order that has been sent
    /// again under a new nonce is left alone, because the caller's news is of the old one.
    pub(super) async fn advance(
        &self,
        order: &Order,
        step: impl AsyncFn(&mut Tx, Order) -> Result<Order> + Send + 'static,
    ) -> Result<Order> {
        let (id, nonce) = (order.request.id.clone(), order.request.nonce.clone());
        let advanced = self.store.write(async move |tx: &mut Tx| {
            let current = Order::load(tx, &id).await?;
            if current.request.nonce == nonce { step(tx, current).await } else { Ok(current) }
        });
        advanced.await
    }

    async fn send_debit(&self, order: Order, target: &Target) -> Result<Order> {
        let payment = order.payments.first();
        let debit = NewPayment {
            payer_id: target.payer_id.clone(),
            source_id: target.source_id.clone(),
            amount: payment.amount_cents,
            description: self.description_for_payer(payment).await?,
            nonce: order.request.nonce.clone(),
            date: (payment.kind != PaymentKind::Realtime).then_some(payment.debit_date),
        };
        let answer = self.pinch()?.create_payment(&debit).await.map(Found::Debit);
        self.advance(&order, async move |tx: &mut Tx, mut order: Order| match &answer {
            Ok(found) => settle::succeed(tx, order, found).await,
            Err(_) if order.request.step != Step::Sending => Ok(order),
            Err(PinchError::Unknown { .. }) => settle::leave_unknown(tx, order).await,
            // A refusal applies only to this send, so it fails the request only if there has been no earlier send.
            Err(error) if order.is_all(PaymentState::Held) => settle::fail(tx, order, pinch_error(error)).await,
            Err(PinchError::Rejected { .. }) => {
                tx.move_request(&mut order.request, Step::Searching).await?;
                Ok(order)
            }
            Err(_) => Ok(order),
        })
        .await
    }

    /// Creates a plan at Pinch, which is only a template, and then the subscription that debits. That has no nonce, so
    /// the step to `Searching` is committed first, and only the task that took that step sends it.
    async fn send_plan(&self, order: Order, plan: Plan, target: Target) -> Result<Order> {
        let pinch = self.pinch()?;
        let template = pinch.create_plan(&self.template(&plan, &order).await?).await;
        let plan_id = template.as_ref().ok().cloned();
        let order = self
            .advance(&order, async move |tx: &mut Tx, mut order: Order| {
                let may_be_sent = super::recheck::may_be_sent(tx, &order).await?;
                let (Step::Sending, Some(plan)) = (order.request.step, order.plan.as_mut()) else { return Ok(order) };
                match &template {
                    Ok(plan_id) if plan.start_date >= tx.today() && may_be_sent => {
                        plan.pinch_plan_id = Some(plan_id.clone());
                        tx.save_plan(plan).await?;
                        tx.move_request(&mut order.request, Step::Searching).await?;
                        Ok(order)
                    }
                    Ok(_) => settle::fail(tx, order, settle::overtaken()).await,
                    Err(error) => settle::fail(tx, order, not_set_up(error, None)).await,
                }
            })
            .await?;
        let committed = order.plan.as_ref().and_then(|plan| plan.pinch_plan_id.clone());
        let Some(plan_id) = committed.filter(|committed| Some(committed) == plan_id.as_ref()) else { return Ok(order) };

        let subscription = NewSubscription {
            plan_id,
            payer_id: target.payer_id,
            source_id: target.source_id,
            start_date: plan.start_date,
        };
        let answer = pinch.create_subscription(&subscription).await.map(Found::Subscription);
        self.advance(&order, async move |tx: &mut Tx, order: Order| match &answer {
            Ok(found) => settle::succeed(tx, order, found).await,
            Err(_) if order.request.step != Step::Searching => Ok(order),
            Err(PinchError::Unknown { .. }) => settle::leave_unknown(tx, order).await,
            Err(error) => settle::fail(tx, order, not_set_up(error, Some(&plan.id))).await,
        })
        .await
    }

    /// Pinch's template for a plan. Offsets are in days, so that Pinch's idea of a month cannot differ from ours.
    async fn template(&self, plan: &Plan, Order { request, payments, .. }: &Order) -> Result<NewPlan> {
        let mut instalments: Vec<NewInstalment> = Vec::new();
        for (number, payment) in (1..).zip(payments) {
            instalments.push(NewInstalment {
                amount: payment.amount_cents,
                days_after_start: days_between(plan.start_date, payment.debit_date).try_into().unwrap_or(i32::MAX),
                description: format!("{} ({number} of {})", self.description_for_payer(payment).await?, payments.len()),
            });
        }
        Ok(NewPlan { name: super::repeat::plan_name(&request.nonce), instalments })
    }
}

fn not_set_up(error: &PinchError, plan_id: Option<&PlanId>) -> Error {
    let cause = pinch_error(error);
    let message = format!("The plan was not set up, and nothing will be debited for it. {}", cause.message);
    match plan_id {
        Some(plan_id) => {
            Error::new(ErrorCode::PlanCreationFailed, message).with(json!({ "failure": cause, "planId": plan_id }))
        }
        None => cause.saying(message),
    }
}

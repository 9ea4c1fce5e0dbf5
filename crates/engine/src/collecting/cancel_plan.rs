//! The `cancel_payment_plan` tool, which stops a plan's remaining debits.

use settlemate_domain::books::{Payment, PaymentState, Plan, PlanState};
use settlemate_domain::id::PlanId;
use settlemate_domain::{Cents, Error, Tool, input, replies};
use settlemate_store::Tx;

use super::Collecting;
use crate::attempt::{Access, Attempt};
use crate::ledger::present;
use crate::operation::{Hints, Operation, Route};
use crate::{Result, ledger};

input! {
    /// # Cancel a payment plan
    /// Stops a plan's remaining debits. Those already with the bank stand, and the rest is owing again.
    pub struct CancelPaymentPlan {
        /// The plan's subscriptionId or planId.
        pub subscription_id: PlanId,
    }
}

replies! {
    pub struct PlanCancelled {
        pub ok: bool,
        pub id: PlanId,
        pub plan_id: PlanId,
        pub status: PlanState,
        pub cancelled_cents: Cents,
        pub summary: String,
    }
}

impl Operation for CancelPaymentPlan {
    type Area = Collecting;
    type Output = PlanCancelled;
    const ACCESS: Access = Access::Tool(Tool::CancelPaymentPlan);
    const ROUTE: Route = Route::Post("/plans/{subscriptionId}/cancel");
    const HINTS: Hints = Hints::CHANGES.idempotent();

    async fn run(self, collecting: &Collecting, attempt: &Attempt) -> Result<PlanCancelled> {
        let (plan, id) = attempt.commit(&collecting.store, self, stop).await?;
        // Cancel it at Pinch now. If that fails, the plan's job keeps trying.
        let _ = collecting.sync_plan(&plan.id, None).await;

        let mut db = collecting.store.read().await?;
        let plan = present(db.plan(&plan.id).await?)?;
        let instalments = db.request_payments(&plan.request_id).await?;
        let sum = |state: PaymentState| -> Cents {
            instalments
                .iter()
                .filter(|payment| payment.state == state)
                .map(|payment: &Payment| payment.amount_cents)
                .sum()
        };
        let (cancelled, with_bank) = (sum(PaymentState::Cancelled), sum(PaymentState::Processing));
        let summary = if plan.state == PlanState::Cancelling {
            "The plan is being cancelled, but Pinch has not confirmed that yet. SettleMate will keep trying.".to_owned()
        } else if with_bank.is_positive() {
            format!("The plan is cancelled, and {cancelled} will not be debited. {with_bank} is already with the bank.")
        } else {
            format!("The plan is cancelled, and {cancelled} will not be debited.")
        };
        Ok(PlanCancelled { ok: true, id, plan_id: plan.id, status: plan.state, cancelled_cents: cancelled, summary })
    }
}

/// Returns the plan, and the id that it was asked for by.
async fn stop(tx: &mut Tx, attempt: &mut Attempt, cancel: &CancelPaymentPlan) -> Result<(Plan, PlanId)> {
    let found = tx.plan(&cancel.subscription_id).await?;
    let plan = attempt.authorise_for(tx, "payment plan", found, |plan| &plan.customer_id).await?;
    attempt.entry.result_id = Some(plan.id.to_string());
    match plan.state {
        PlanState::Pending | PlanState::Active => ledger::stop_plan(tx, plan.clone(), "The plan was cancelled").await?,
        PlanState::Cancelling | PlanState::Cancelled | PlanState::Failed => attempt.is_a_repeat_of(&plan.id),
        PlanState::Complete => {
            return Err(Error::conflict("That plan has run to its end, so nothing is left to cancel.").into());
        }
    }
    Ok((plan, cancel.subscription_id.clone()))
}

//! `cancel_payment_plan`.

use serde::Deserialize;
use serde_json::{Value, json};
use settlemate_domain::books::{Payment, PaymentState, Plan, PlanState};
use settlemate_domain::fields::Arguments;
use settlemate_domain::{Cents, Error, Tool};
use settlemate_store::Tx;

use super::results::PlanCancelled;
use crate::attempt::{Action, Attempt};
use crate::ledger::{self, present};
use crate::{Actor, Engine, Result};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct CancelPlan {
    subscription_id: String,
}

impl Engine {
    pub(super) async fn cancel_plan(&self, actor: &Actor, arguments: &Arguments) -> Result<Value> {
        let (plan, id) = self.attempt(actor, Action::Tool(Tool::CancelPaymentPlan), arguments, stop).await?;
        // Its job keeps trying if this does not get through.
        let _ = self.sync_plan(&plan.id, None).await;

        let mut db = self.store().read().await?;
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
        Ok(json!(PlanCancelled {
            ok: true,
            id,
            plan_id: plan.id,
            status: plan.state,
            cancelled_cents: cancelled,
            summary
        }))
    }
}

/// Returns the plan, and the id that it was asked for by.
async fn stop(tx: &mut Tx, attempt: &mut Attempt, cancel: &CancelPlan) -> Result<(Plan, String)> {
    let found = tx.plan(&cancel.subscription_id).await?;
    let plan = attempt.admit_to(tx, "payment plan", found, |plan| &plan.customer_id).await?;
    attempt.entry.result_id = Some(plan.id.clone());
    match plan.state {
        PlanState::Pending | PlanState::Active => ledger::stop_plan(tx, plan.clone(), "The plan was cancelled").await?,
        PlanState::Cancelling | PlanState::Cancelled | PlanState::Failed => attempt.is_a_repeat_of(&plan.id),
        PlanState::Complete => {
            return Err(Error::conflict("That plan has run to its end, so nothing is left to cancel.").into());
        }
    }
    Ok((plan, cancel.subscription_id.clone()))
}

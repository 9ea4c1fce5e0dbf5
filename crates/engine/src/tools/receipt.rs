//! What an agent is told of a payment or a plan, with a summary that it can read aloud.

use serde::Serialize;
use serde_json::{Value, json};
use settlemate_domain::books::{Payment, PaymentKind, PaymentState, Plan, PlanState};
use settlemate_domain::calendar::long_date;

use super::results::{Arranged, Dishonour, Instalment, PaymentView, PlanView, Replaced};
use crate::Result;
use crate::money::{Order, Receipt};

const UNCONFIRMED: &str = "SettleMate will find out, and it cannot be taken twice, so please don't try it again.";

pub(super) fn describe(receipt: &Receipt) -> Result<Value> {
    let order = &receipt.order;
    Ok(match &order.plan {
        Some(plan) => {
            arranged(receipt, plan_summary(plan, order)?, |summary| plan_view(plan, &order.payments, summary))
        }
        None => {
            let payment = order.first()?;
            arranged(receipt, payment_summary(payment), |summary| payment_view(payment, summary))
        }
    })
}

fn arranged<View: Serialize>(receipt: &Receipt, mut summary: String, view: impl FnOnce(String) -> View) -> Value {
    let order = &receipt.order;
    let invoice_id = order.request.invoice_id.as_deref();
    if invoice_id.is_some() {
        summary = format!("The invoice has been raised. {summary}");
    }
    let old = || order.replaced.iter().filter(|old| old.replaced_by.as_ref() == Some(&order.request.id));
    for old in old() {
        summary +=
            &format!(" It replaces the debit of {} that was set for {}.", old.amount_cents, long_date(old.debit_date));
    }
    let named =
        || old().map(|old| Replaced { payment_id: &old.id, amount_cents: old.amount_cents, date: old.debit_date });
    let (replaced_debits, replaced) = (named().collect(), named().next());
    json!(Arranged { view: view(summary), invoice_id, replaced_debits, replaced, duplicate: receipt.is_repeat })
}

pub(crate) fn payment_with_summary(payment: &Payment) -> Value {
    json!(payment_view(payment, payment_summary(payment)))
}

fn payment_view(payment: &Payment, summary: String) -> PaymentView<'_> {
    let dishonoured = payment.state == PaymentState::Dishonoured;
    let dishonour = Dishonour { code: payment.dishonour_code.as_deref(), may_be_retried_until: payment.retry_until };
    PaymentView {
        id: &payment.id,
        payment_id: &payment.id,
        payer_id: &payment.customer_id,
        status: payment.state,
        amount: payment.amount_cents,
        amount_cents: payment.amount_cents,
        amount_display: payment.amount_cents.to_string(),
        debit_date: payment.debit_date,
        realtime: payment.kind == PaymentKind::Realtime,
        settled: payment.state == PaymentState::Settled,
        dishonoured,
        pinch_payment_id: payment.pinch_id.as_deref(),
        plan_id: payment.plan_id.as_deref(),
        dishonour: dishonoured.then_some(dishonour),
        summary,
    }
}

fn payment_summary(payment: &Payment) -> String {
    let (amount, date) = (payment.amount_cents, long_date(payment.debit_date));
    match payment.state {
        PaymentState::Held | PaymentState::Unknown => {
            format!("The debit of {amount} is not confirmed yet. {UNCONFIRMED}")
        }
        PaymentState::Scheduled if payment.cancel_reason.is_some() => {
            format!("The debit of {amount} is being cancelled.")
        }
        PaymentState::Scheduled if let Some(lower) = payment.lower_to_cents => {
            format!("The debit of {amount} that is set for {date} is being lowered to {lower}.")
        }
        PaymentState::Scheduled => format!(
            "A direct debit of {amount} is set for {date}, or the next business day. It takes a few business days to clear."
        ),
        PaymentState::Processing => format!("The debit of {amount} is with the bank, and has not cleared yet."),
        PaymentState::Approved => format!("The payment of {amount} has gone through."),
        PaymentState::Settled => format!("The payment of {amount} has gone through, and been paid to the business."),
        PaymentState::Dishonoured if payment.retry_until.is_some() => {
            format!("The bank did not pay the debit of {amount}. It may be tried again in the next few days.")
        }
        PaymentState::Dishonoured => format!("The bank did not pay the debit of {amount}, so it is still owing."),
        PaymentState::Cancelled => format!("The debit of {amount} was cancelled."),
    }
}

fn plan_view<'a>(plan: &'a Plan, instalments: &'a [Payment], summary: String) -> PlanView<'a> {
    let row = |(payment, instalment): (&'a Payment, usize)| Instalment {
        instalment,
        date: payment.debit_date,
        amount_cents: payment.amount_cents,
        amount_display: payment.amount_cents.to_string(),
        payment_id: &payment.id,
        status: payment.state,
    };
    PlanView {
        payer_id: &plan.customer_id,
        plan_id: &plan.id,
        subscription_id: plan.pinch_subscription_id.as_ref().unwrap_or(&plan.id),
        status: if plan.state == PlanState::Pending { "unknown" } else { plan.state.as_str() },
        instalments: plan.instalments,
        frequency: plan.frequency,
        total_amount_cents: plan.total_cents,
        total_display: plan.total_cents.to_string(),
        schedule: instalments.iter().zip(1..).map(row).collect(),
        summary,
    }
}

fn plan_summary(plan: &Plan, order: &Order) -> Result<String> {
    let (total, each) = (plan.total_cents, order.first()?.amount_cents);
    let last = order.payments.last().map_or(each, |payment| payment.amount_cents);
    let last = if last == each { String::new() } else { format!(", the last of them {last}") };
    let terms = format!("{} {} debits of {each}{last}", plan.instalments, plan.frequency);
    Ok(match plan.state {
        PlanState::Pending => format!("The plan for {total} is not confirmed yet. {UNCONFIRMED}"),
        PlanState::Active => {
            format!("The plan is set up: {terms}, from {}. That is {total} in all.", long_date(plan.start_date))
        }
        PlanState::Complete if plan.bounced_cents.is_positive() => {
            format!("The plan for {total} has ended, and the bank did not pay {} of it.", plan.bounced_cents)
        }
        PlanState::Complete => format!("The plan for {total} has run to its end."),
        PlanState::Cancelling => format!("The plan for {total} is being cancelled."),
        PlanState::Cancelled | PlanState::Failed => format!("The plan for {total} was cancelled."),
    })
}

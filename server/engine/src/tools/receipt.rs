//! What an agent is told of a payment or a plan, with a summary that it can read aloud.

use serde_json::{Value, json};
use settlemate_domain::books::{Payment, PaymentKind, PaymentState, Plan, PlanState};
use settlemate_domain::calendar::long_date;

use crate::Result;
use crate::money::{Order, Receipt};

const UNCONFIRMED: &str = "SettleMate will find out, and it cannot be taken twice, so please don't try it again.";

fn set(result: &mut Value, name: &str, value: Value) {
    if let Value::Object(fields) = result {
        fields.insert(name.to_owned(), value);
    }
}

pub(crate) fn mark_repeat(result: &mut Value, is_repeat: bool) {
    if is_repeat {
        set(result, "duplicate", true.into());
    }
}

pub(super) fn describe(receipt: &Receipt) -> Result<Value> {
    let order = &receipt.order;
    let (mut result, mut summary) = match &order.plan {
        Some(plan) => (plan_view(plan, &order.payments), plan_summary(plan, order)?),
        None => (payment_view(order.first()?), payment_summary(order.first()?)),
    };
    if let Some(invoice_id) = &order.request.invoice_id {
        set(&mut result, "invoiceId", invoice_id.as_str().into());
        summary = format!("The invoice has been raised. {summary}");
    }
    if let Some(old) = order.replaced.as_ref().filter(|old| old.replaced_by.as_ref() == Some(&order.request.id)) {
        let replaced = json!({ "paymentId": old.id, "amountCents": old.amount_cents, "date": old.debit_date });
        set(&mut result, "replaced", replaced);
        summary +=
            &format!(" It replaces the debit of {} that was set for {}.", old.amount_cents, long_date(old.debit_date));
    }
    set(&mut result, "summary", summary.into());
    mark_repeat(&mut result, receipt.is_repeat);
    Ok(result)
}

pub(crate) fn payment_with_summary(payment: &Payment) -> Value {
    let mut result = payment_view(payment);
    set(&mut result, "summary", payment_summary(payment).into());
    result
}

fn payment_view(payment: &Payment) -> Value {
    let mut view = json!({
        "id": payment.id,
        "paymentId": payment.id,
        "payerId": payment.customer_id,
        "status": payment.state,
        "amount": payment.amount_cents,
        "amountCents": payment.amount_cents,
        "amountDisplay": payment.amount_cents.to_string(),
        "debitDate": payment.debit_date,
        "realtime": payment.kind == PaymentKind::Realtime,
        "settled": payment.state == PaymentState::Settled,
        "dishonoured": payment.state == PaymentState::Dishonoured,
    });
    if let Some(pinch_id) = &payment.pinch_id {
        set(&mut view, "pinchPaymentId", pinch_id.as_str().into());
    }
    if let Some(plan_id) = &payment.plan_id {
        set(&mut view, "planId", plan_id.as_str().into());
    }
    if payment.state == PaymentState::Dishonoured {
        set(
            &mut view,
            "dishonour",
            json!({ "type": payment.dishonour_code, "mayBeRetriedUntil": payment.retry_until }),
        );
    }
    view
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

pub(super) fn plan_view(plan: &Plan, instalments: &[Payment]) -> Value {
    let row = |(index, payment): (usize, &Payment)| {
        json!({
            "instalment": index + 1,
            "date": payment.debit_date,
            "amountCents": payment.amount_cents,
            "amountDisplay": payment.amount_cents.to_string(),
            "paymentId": payment.id,
            "status": payment.state,
        })
    };
    json!({
        "payerId": plan.customer_id,
        "planId": plan.id,
        // Ours stands in until Pinch has confirmed one, since either cancels the plan.
        "subscriptionId": plan.pinch_subscription_id.as_ref().unwrap_or(&plan.id),
        "status": if plan.state == PlanState::Pending { "unknown" } else { plan.state.as_str() },
        "instalments": plan.instalments,
        "frequency": plan.frequency,
        "totalAmountCents": plan.total_cents,
        "totalDisplay": plan.total_cents.to_string(),
        "schedule": instalments.iter().enumerate().map(row).collect::<Vec<Value>>(),
    })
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
        PlanState::Complete => format!("The plan for {total} has run to its end."),
        PlanState::Cancelling => format!("The plan for {total} is being cancelled."),
        PlanState::Cancelled | PlanState::Failed => format!("The plan for {total} was cancelled."),
    })
}

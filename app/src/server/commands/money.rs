//! Debits and plans. Nothing is done until the name and the amount, as the engine will read them, have been confirmed.

use jiff::civil::Date;
use serde::Deserialize;
use serde_json::Value;
use settlemate_domain::books::PaymentState;
use settlemate_domain::calendar::long_date;
use settlemate_domain::schedule::{Frequency, instalments};
use settlemate_domain::{Cents, Error, ErrorCode, Refusal, Tool, fields};
use settlemate_engine::{Result, spec};

use super::confirming::{Ask, agreed, warning};
use super::{Input, done, done_at, summary};
use crate::Values;
use crate::format::{account_label, customer_path, short_date};
use crate::forms::{AGREED_BY, Confirmation, ONCE, Outcome};
use crate::server::form_key;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Charge {
    amount_cents: Cents,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Plan {
    total_amount_cents: Cents,
    instalments: i64,
    frequency: Frequency,
    start_date: Date,
}

/// The engine repeats its answer to a key for ever. After a definite failure, trying again needs a new one.
pub fn renew_spent_key(values: &mut Values, refusal: &Refusal) {
    let definite =
        [ErrorCode::PinchError, ErrorCode::OauthFailed, ErrorCode::NetworkError, ErrorCode::PlanCreationFailed];
    if !values.get(ONCE).is_empty() && definite.into_iter().any(|code| refusal.is(code)) {
        *values = values.with(ONCE, &form_key());
    }
}

/// Who is debited, from which account and for what. The form names the account, so the one shown is the one debited.
async fn parties(input: &Input) -> Result<(String, Values)> {
    if input.text(ONCE).is_empty() {
        return Err(Error::new(ErrorCode::InvalidBody, "This form is incomplete. Load the page again.").into());
    }
    let account = input.engine().customer(input.actor(), input.text("payerId")).await?;
    let authority = account.authorities.iter().find(|authority| authority.pinch_source_id == input.text("sourceId"));
    let authority = authority.ok_or_else(|| Error::invalid_field("sourceId", "is not one of their accounts"))?;
    let paying = match input.text("invoiceIds") {
        "" => "Oldest invoices first".to_owned(),
        id => format!("Invoice {}", input.engine().invoice(input.actor(), id).await?.number),
    };
    let name = account.customer.name;
    let mut facts = Values::of(&[("Customer", &name), ("Account", &account_label(authority)), ("Pays", &paying)]);
    if !input.text(AGREED_BY).is_empty() {
        facts = facts.with("Agreed by", input.text(AGREED_BY));
    }
    Ok((name, facts))
}

/// A tool's account of what it did, or of what it had done before.
fn news(result: &Value) -> String {
    let repeat = if result.get("duplicate").is_some() { " The form arrived twice, and was acted on once." } else { "" };
    format!("{}{repeat}", summary(result))
}

macro_rules! tool {
    ($tool:ident) => {
        |engine, actor, arguments| Box::pin(engine.call_tool(actor, Tool::$tool, arguments.clone()))
    };
}

pub async fn charge(input: Input) -> Result<Outcome> {
    let question = async {
        let Charge { amount_cents: amount } = fields::read(spec(Tool::ChargeNow).fields, &input.arguments)?;
        let (name, facts) = parties(&input).await?;
        Ok(Confirmation {
            question: format!("Debit {amount} from {name}?"),
            facts: facts.with("Amount", &amount.to_string()),
            warnings: Vec::new(),
            consequence: "The debit is sent today. Once it is with the bank, it cannot be cancelled.".to_owned(),
            button: format!("Debit {amount}"),
            is_destructive: false,
        })
    };
    let result = agreed!(input, tool!(ChargeNow), Ask::Always, question);
    done_at(customer_path(input.text("payerId")), news(&result))
}

pub async fn start_plan(input: Input) -> Result<Outcome> {
    let question = async {
        let plan: Plan = fields::read(spec(Tool::CreatePaymentPlan).fields, &input.arguments)?;
        let total = plan.total_amount_cents;
        let debits = instalments(total, plan.instalments, plan.frequency, plan.start_date)?;
        let (name, mut facts) = parties(&input).await?;
        facts.0.extend(debits.iter().map(|debit| (short_date(debit.date), debit.amount.to_string())));
        Ok(Confirmation {
            question: format!("Debit {total} from {name}, in {} instalments?", plan.instalments),
            facts,
            warnings: Vec::new(),
            consequence: "Each is debited on its day, or the next business day.".to_owned(),
            button: format!("Start the {total} plan"),
            is_destructive: false,
        })
    };
    let result = agreed!(input, tool!(CreatePaymentPlan), Ask::Always, question);
    done_at(customer_path(input.text("payerId")), news(&result))
}

pub async fn cancel_debit(input: Input) -> Result<Outcome> {
    let question = async {
        let payment = input.engine().payment(input.actor(), input.text("paymentId")).await?;
        let customer = input.engine().customer_details(input.actor(), &payment.customer_id).await?;
        let (amount, date) = (payment.amount_cents.to_string(), long_date(payment.debit_date));
        let facts = [("Customer", customer.name.as_str()), ("Amount", &amount), ("Set for", &date)];
        Ok(warning("Cancel this debit?", &facts, "The amount stays owing.", "Cancel the debit"))
    };
    let payment = agreed!(input, cancel_payment, Ask::Always, question);
    let news = match payment.state {
        PaymentState::Cancelled => "is cancelled.",
        state if state.is_waiting() => {
            "is being cancelled, but Pinch has not confirmed that. SettleMate will keep trying."
        }
        _ => {
            let message = "That debit went to the bank before it could be cancelled.";
            return Err(Error::conflict(message).into());
        }
    };
    done(format!("The debit of {} {news}", payment.amount_cents))
}

pub async fn cancel_plan(input: Input) -> Result<Outcome> {
    let question = async {
        let account = input.engine().customer(input.actor(), input.text("payerId")).await?;
        let plan = account.plans.iter().find(|plan| plan.id == input.text("subscriptionId"));
        let total = plan.ok_or_else(|| Error::not_found("payment plan"))?.total_cents.to_string();
        let facts = [("Customer", account.customer.name.as_str()), ("Whole plan", &total)];
        let consequence = "Instalments that are already with the bank stand. The rest stays owing.";
        Ok(warning("Cancel this plan?", &facts, consequence, "Cancel the plan"))
    };
    done(news(&agreed!(input, tool!(CancelPaymentPlan), Ask::Always, question)))
}

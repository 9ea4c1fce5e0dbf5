//! Debits and plans. Nothing is done until the name and the amount, as the engine will read them, have been confirmed.

use settlemate_domain::books::PaymentState;
use settlemate_domain::calendar::long_date;
use settlemate_domain::schedule::instalments;
use settlemate_domain::{Error, ErrorCode, Refusal};
use settlemate_engine::Result;
use settlemate_engine::books::customers::ShowCustomer;
use settlemate_engine::collecting::cancel_debit::CancelDebit;
use settlemate_engine::collecting::cancel_plan::CancelPaymentPlan;
use settlemate_engine::collecting::debits::{ChargeNow, CreatePaymentPlan};

use super::confirming::{ConfirmWhen, agreed, warning};
use super::input::Input;
use super::outcome::{done, done_at};
use crate::Values;
use crate::format::{account_label, customer_path, short_date};
use crate::forms::{AGREED_BY, Confirmation, IDEMPOTENCY_KEY, Outcome};
use crate::server::form_key;

/// Gives the form a new idempotency key after a definite failure. The engine repeats its answer to a key for ever, so
/// trying again needs a new one.
pub fn renew_spent_key(values: &mut Values, refusal: &Refusal) {
    let definite =
        [ErrorCode::PinchError, ErrorCode::OauthFailed, ErrorCode::NetworkError, ErrorCode::PlanCreationFailed];
    if !values.get(IDEMPOTENCY_KEY).is_empty() && definite.into_iter().any(|code| refusal.is(code)) {
        *values = values.with(IDEMPOTENCY_KEY, &form_key());
    }
}

/// The customer's name, and the facts to confirm: who is debited, from which account and for what. The form names the
/// account, so the one shown is the one debited.
async fn parties(input: &Input) -> Result<(String, Values)> {
    if input.text(IDEMPOTENCY_KEY).is_empty() {
        return Err(Error::new(ErrorCode::InvalidBody, "This form is incomplete. Load the page again.").into());
    }
    let account = input.caller.run(ShowCustomer { payer_id: input.id("payerId") }).await?;
    let authority = account.authorities.iter().find(|authority| authority.pinch_source_id == input.text("sourceId"));
    let authority = authority.ok_or_else(|| Error::invalid_field("sourceId", "is not one of their accounts"))?;
    let paying = match input.text("invoiceIds") {
        "" => "Oldest invoices first".to_owned(),
        id => format!("Invoice {}", input.engine().books.invoice(input.actor(), &id.into()).await?.number),
    };
    let name = account.customer.name;
    let mut facts = Values::of(&[("Customer", &name), ("Account", &account_label(authority)), ("Pays", &paying)]);
    if !input.text(AGREED_BY).is_empty() {
        facts = facts.with("Agreed by", input.text(AGREED_BY));
    }
    Ok((name, facts))
}

/// The success notice: the operation's summary, and a remark if the form was a repeat.
fn news(summary: &str, is_repeat: bool) -> String {
    let repeat = if is_repeat { " The form arrived twice, and was acted on once." } else { "" };
    format!("{summary}{repeat}")
}

pub async fn charge(input: Input) -> Result<Outcome> {
    let question = async {
        let amount = input.read::<ChargeNow>()?.amount_cents;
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
    let result = agreed!(input, ChargeNow, ConfirmWhen::Always, question);
    done_at(customer_path(input.text("payerId")), news(&result.view.summary, result.duplicate))
}

pub async fn start_plan(input: Input) -> Result<Outcome> {
    let question = async {
        let plan: CreatePaymentPlan = input.read()?;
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
    let result = agreed!(input, CreatePaymentPlan, ConfirmWhen::Always, question);
    done_at(customer_path(input.text("payerId")), news(&result.view.summary, result.duplicate))
}

pub async fn cancel_debit(input: Input) -> Result<Outcome> {
    let question = async {
        let payment = input.engine().books.payment(input.actor(), &input.id("paymentId")).await?;
        let customer = input.engine().books.customer_details(input.actor(), &payment.customer_id).await?;
        let (amount, date) = (payment.amount_cents.to_string(), long_date(payment.debit_date));
        let facts = [("Customer", customer.name.as_str()), ("Amount", &amount), ("Set for", &date)];
        Ok(warning("Cancel this debit?", &facts, "The amount stays owing.", "Cancel the debit"))
    };
    let payment = agreed!(input, CancelDebit, ConfirmWhen::Always, question);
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
        let account = input.caller.run(ShowCustomer { payer_id: input.id("payerId") }).await?;
        let plan = account.plans.iter().find(|plan| plan.id == input.id("subscriptionId"));
        let total = plan.ok_or_else(|| Error::not_found("payment plan"))?.total_cents.to_string();
        let facts = [("Customer", account.customer.name.as_str()), ("Whole plan", &total)];
        let consequence = "Instalments that are already with the bank stand. The rest stays owing.";
        Ok(warning("Cancel this plan?", &facts, consequence, "Cancel the plan"))
    };
    done(agreed!(input, CancelPaymentPlan, ConfirmWhen::Always, question).summary)
}

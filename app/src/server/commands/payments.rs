//! Payments that are recorded by hand, and reversing, moving or refunding any payment.

use settlemate_domain::books::{Payment, PaymentKind, ReversalState};
use settlemate_engine::Result;
use settlemate_engine::books::moving::{MovePayment, ReturnOverpayment};
use settlemate_engine::books::payments::{RecordPayment, ReversePayment};
use settlemate_engine::collecting::refund::Refund;
use settlemate_engine::collecting::shared_pinch::SetAside;

use super::confirming::{ConfirmWhen, agreed, confirmation, warning};
use super::input::Input;
use super::outcome::{done, done_at};
use crate::format::customer_path;
use crate::forms::Outcome;

/// The payment that the form is about, and its customer's name.
async fn subject(input: &Input) -> Result<(Payment, String)> {
    let payment = input.engine().books.payment(input.actor(), &input.id("paymentId")).await?;
    let name = input.customer_name(&payment.customer_id).await?;
    Ok((payment, name))
}

/// The notice `news`, followed by what the payment's customer now owes.
pub async fn with_balance(input: &Input, payment: &Payment, news: &str) -> Result<String> {
    let customer = input.engine().books.customer_details(input.actor(), &payment.customer_id).await?;
    Ok(format!("{news} {} now owes {}.", customer.name, customer.balance_cents))
}

pub async fn recorded(input: &Input, payment: &Payment) -> Result<String> {
    with_balance(input, payment, &format!("{} is recorded.", payment.amount_cents)).await
}

pub async fn record(input: Input) -> Result<Outcome> {
    let question = async {
        let (name, amount) = (input.customer_name(&input.id("payerId")).await?, input.dollars("amount"));
        let kind = input.text("kind").parse().map_or("Payment", PaymentKind::label);
        let facts = [("Customer", name.as_str()), (kind, &amount)];
        let consequence = "A debit that is stopped or lowered stays that way, even if you reverse this.";
        Ok(confirmation(&format!("Record {amount} for {name}?"), &facts, consequence, &format!("Record {amount}")))
    };
    let payment = agreed!(input, RecordPayment, ConfirmWhen::IfWarned, question);
    done_at(customer_path(&payment.customer_id), recorded(&input, &payment).await?)
}

pub async fn reverse(input: Input) -> Result<Outcome> {
    let question = async {
        let (payment, name) = subject(&input).await?;
        let facts = [("Customer", name.as_str()), (payment.kind.label(), &payment.amount_cents.to_string())];
        Ok(warning("Reverse this entry?", &facts, "What it paid is owing again.", "Reverse the entry"))
    };
    let reversal = agreed!(input, ReversePayment, ConfirmWhen::IfWarned, question);
    let (payment, _) = subject(&input).await?;
    done_at(customer_path(&payment.customer_id), format!("The entry of {} is reversed.", reversal.amount_cents))
}

pub async fn move_to_invoices(input: Input) -> Result<Outcome> {
    input.require(&["invoiceIds", "amount"])?;
    let invoices = input.text("invoiceIds");
    let question = async {
        let (_, name) = subject(&input).await?;
        let facts = [("From", name.as_str()), ("Amount", &input.dollars("amount")), ("To", invoices)];
        Ok(confirmation("Move this payment?", &facts, "What it leaves is owing again.", "Move the payment"))
    };
    let payment = agreed!(input, MovePayment, ConfirmWhen::IfWarned, question);
    let notice = with_balance(&input, &payment, &format!("The payment is moved to {invoices}.")).await?;
    done_at(customer_path(&payment.customer_id), notice)
}

pub async fn return_overpayment(input: Input) -> Result<Outcome> {
    input.require(&["amount", "reason"])?;
    let question = async {
        let (_, name) = subject(&input).await?;
        let facts = [("Customer", name.as_str()), ("Amount", &input.dollars("amount"))];
        Ok(confirmation("Have you sent this back?", &facts, "It comes off their credit.", "Yes, record it"))
    };
    let refund = agreed!(input, ReturnOverpayment, ConfirmWhen::IfWarned, question);
    let (payment, name) = subject(&input).await?;
    done_at(customer_path(&payment.customer_id), format!("{} is recorded as sent back to {name}.", refund.amount_cents))
}

pub async fn refund(input: Input) -> Result<Outcome> {
    let question = async {
        let Refund { amount_cents: amount, reopen, .. } = input.read()?;
        let (payment, name) = subject(&input).await?;
        let invoices = match (amount > payment.unallocated_cents, reopen) {
            (false, _) => "Are not affected",
            (true, false) => "Stay closed",
            (true, true) => "Are owing again",
        };
        let facts = [("Customer", name.as_str()), ("Amount", &amount.to_string()), ("Their invoices", invoices)];
        let consequence = "Pinch sends it back to the account that it came from. It cannot be undone.";
        Ok(warning(&format!("Refund {amount} to {name}?"), &facts, consequence, &format!("Refund {amount}")))
    };
    let refund = agreed!(input, Refund, ConfirmWhen::Always, question);
    let news = match refund.state {
        ReversalState::Held | ReversalState::Unknown => {
            "is not confirmed yet. SettleMate will see it through, so do not send another"
        }
        _ => "is on its way",
    };
    let (payment, _) = subject(&input).await?;
    done_at(customer_path(&payment.customer_id), format!("The refund of {} {news}.", refund.amount_cents))
}

pub async fn set_aside(input: Input) -> Result<Outcome> {
    let question = async {
        let (payment, _) = subject(&input).await?;
        let facts = [("Amount", &*payment.amount_cents.to_string()), ("For", &payment.description)];
        let question = "Is this payment for something other than their invoices here?";
        let consequence = "Pinch still takes it, and their invoices can be collected as well.";
        Ok(warning(question, &facts, consequence, "Set it aside"))
    };
    let payment = agreed!(input, SetAside, ConfirmWhen::Always, question);
    done(format!("The payment of {} no longer counts towards their invoices.", payment.amount_cents))
}

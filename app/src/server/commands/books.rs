//! Entries by hand, refunds, the bank and the reconciler.

use serde::Deserialize;
use settlemate_domain::books::{Payment, Payout, ReversalState, StatementReport};
use settlemate_domain::words::counted;
use settlemate_domain::{Cents, Error, fields};
use settlemate_engine::Result;
use settlemate_engine::entries::REFUND;

use super::input::{Input, confirmation, warning};
use super::{done, done_at};
use crate::Values;
use crate::format::{account_label_of, customer_path, payout_path};
use crate::forms::Outcome;
use crate::server::billing_files;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Refund {
    amount_cents: Cents,
    #[serde(default)]
    reopen: bool,
}

pub async fn record_payment(input: Input) -> Result<Outcome> {
    let payment = input.engine().record_payment(input.actor(), &input.arguments).await?;
    done_at(customer_path(&payment.customer_id), recorded(&input, &payment).await?)
}

async fn recorded(input: &Input, payment: &Payment) -> Result<String> {
    let customer = input.engine().customer_details(input.actor(), &payment.customer_id).await?;
    Ok(format!("{} is recorded. {} now owes {}.", payment.amount_cents, customer.name, customer.balance_cents))
}

pub async fn reverse_payment(input: Input) -> Result<Outcome> {
    let reversal = input.engine().reverse_payment(input.actor(), &input.arguments).await?;
    let payment = input.engine().payment(input.actor(), &reversal.payment_id).await?;
    done_at(customer_path(&payment.customer_id), format!("The entry of {} is reversed.", reversal.amount_cents))
}

pub async fn refund(input: Input) -> Result<Outcome> {
    let question = async {
        let Refund { amount_cents: amount, reopen } = fields::read(REFUND, &input.arguments)?;
        let payment = input.engine().payment(input.actor(), input.text("paymentId")).await?;
        let name = input.engine().customer_details(input.actor(), &payment.customer_id).await?.name;
        let invoices = match (amount > payment.unallocated_cents, reopen) {
            (false, _) => "Are not affected",
            (true, false) => "Stay closed",
            (true, true) => "Are owing again",
        };
        let facts = [("Customer", name.as_str()), ("Amount", &amount.to_string()), ("Their invoices", invoices)];
        let consequence = "Pinch sends it back to the account that it came from. It cannot be undone.";
        Ok(warning(&format!("Refund {amount} to {name}?"), &facts, consequence, &format!("Refund {amount}")))
    };
    if let Some(question) = input.ask(question).await? {
        return Ok(question);
    }
    let refund = input.engine().refund(input.actor(), &input.arguments).await?;
    let news = match refund.state {
        ReversalState::Held | ReversalState::Unknown => {
            "is not confirmed yet. SettleMate will see it through, so do not send another"
        }
        _ => "is on its way",
    };
    let payment = input.engine().payment(input.actor(), &refund.payment_id).await?;
    done_at(customer_path(&payment.customer_id), format!("The refund of {} {news}.", refund.amount_cents))
}

pub async fn set_aside(input: Input) -> Result<Outcome> {
    let question = async {
        let payment = input.engine().payment(input.actor(), input.text("paymentId")).await?;
        let facts = [("Amount", &*payment.amount_cents.to_string()), ("For", &payment.description)];
        let consequence = "Pinch still takes it, and their invoices can be collected as well.";
        Ok(warning(
            "Is this payment for something other than their invoices here?",
            &facts,
            consequence,
            "Set it aside",
        ))
    };
    if let Some(question) = input.ask(question).await? {
        return Ok(question);
    }
    let payment = input.engine().set_payment_aside(input.actor(), &input.arguments).await?;
    done(format!("The payment of {} no longer counts towards their invoices.", payment.amount_cents))
}

pub async fn resolve(input: Input) -> Result<Outcome> {
    let resolution = input.engine().resolve_exception(input.actor(), &input.arguments).await?;
    done_at(Payout::id_in(&resolution.subject).map_or("/books".to_owned(), payout_path), "That is resolved.")
}

pub async fn reconcile_files(mut input: Input) -> Result<Outcome> {
    let files = billing_files(std::mem::take(&mut input.files));
    let report = input.engine().reconcile_files(input.actor(), files).await?;
    done_at(Values::of(&[("report", &input.engine().keep_report(report).await?)]).link("/books/files"), "")
}

pub async fn add_statement(mut input: Input) -> Result<Outcome> {
    let (name, bytes) = input.take_file();
    let StatementReport { bank, new_credits, seen_before, likely_matches, payouts, notes } =
        input.engine().add_statement(input.actor(), name, bytes).await?;
    let parts = [(likely_matches, "likely to be from customers"), (payouts, "from Pinch")];
    let parts = parts.into_iter().filter(|(count, _)| *count > 0).map(|(count, what)| format!(", {count} {what}"));
    let seen = if seen_before > 0 {
        format!(" {} had been seen before.", counted(seen_before, "other"))
    } else {
        String::new()
    };
    let news = format!("{bank} statement: {}{}.{seen}", counted(new_credits, "new credit"), parts.collect::<String>());
    done_at("/books/bank", [news].into_iter().chain(notes.into_iter().take(5)).collect::<Vec<String>>().join(" "))
}

pub async fn confirm_credit(input: Input) -> Result<Outcome> {
    if input.text("payerId").is_empty() {
        input.require(&["invoiceIds"])?;
    }
    let payment = input.engine().confirm_bank_line(input.actor(), &input.arguments).await?;
    done_at("/books/bank", recorded(&input, &payment).await?)
}

pub async fn ignore_credit(input: Input) -> Result<Outcome> {
    let line = input.engine().dismiss_bank_line(input.actor(), &input.arguments).await?;
    done(format!("The credit of {} is ignored. You can still match it, under Dealt with.", line.amount_cents))
}

pub async fn pull_from_pinch(input: Input) -> Result<Outcome> {
    let report = input.engine().pull_from_pinch(input.actor(), &input.arguments).await?;
    let (payers, new) = (counted(report.payers, "payer"), counted(report.new_customers, "new customer"));
    done(format!("Pinch has {payers}, which made {new}. Their accounts and payments are being read now."))
}

pub async fn confirm_account(input: Input) -> Result<Outcome> {
    let question = async {
        let account = input.engine().customer(input.actor(), input.text("payerId")).await?;
        let found = account.found_accounts.iter().find(|found| found.pinch_source_id == input.text("sourceId"));
        let found = found.ok_or_else(|| Error::not_found("bank account"))?;
        let label = account_label_of(&found.account_name, &found.account);
        let facts = [("Customer", account.customer.name.as_str()), ("Account", &label)];
        let consequence = "Your answer is recorded as the authority, and agents can then debit it.";
        let question = "Do you hold their Direct Debit Request for this account?";
        Ok(confirmation(question, &facts, consequence, "Yes, I hold it"))
    };
    if let Some(question) = input.ask(question).await? {
        return Ok(question);
    }
    input.engine().confirm_account(input.actor(), &input.arguments).await?;
    done("The authority is recorded.")
}

//! The bank, the reconciler, and what Pinch already has.

use settlemate_domain::Error;
use settlemate_domain::books::{Payout, StatementReport};
use settlemate_domain::words::counted;
use settlemate_engine::Result;

use super::confirming::{Ask, agreed, confirmation};
use super::payments::recorded;
use super::{Input, done, done_at};
use crate::Values;
use crate::format::{account_label_of, payout_path, short_date};
use crate::forms::Outcome;
use crate::server::billing_files;

pub async fn resolve(input: Input) -> Result<Outcome> {
    let question = async {
        let facts = [("Amount", &*input.dollars("atStake")), ("Note", input.text("note"))];
        Ok(confirmation("Resolve this?", &facts, "Your note goes in the audit log.", "Resolve it"))
    };
    let resolution = agreed!(input, resolve_exception, Ask::IfWarned, question);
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
    let is_separate = input.text("isSeparate") == "true";
    let question = async {
        let line = input.engine().bank_line(input.actor(), input.text("lineId")).await?;
        let (amount, date) = (line.amount_cents.to_string(), short_date(line.date));
        let facts = [("Amount", amount.as_str()), ("Date", &date), ("Statement", &line.description)];
        let (question, consequence) = match is_separate {
            true => ("Is this another payment?", "It comes off what they owe, as well as the one in the books."),
            false => ("Confirm this credit?", "It is kept as their bank transfer."),
        };
        Ok(confirmation(question, &facts, consequence, &format!("Record {amount}")))
    };
    let payment = agreed!(input, confirm_bank_line, if is_separate { Ask::Always } else { Ask::IfWarned }, question);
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
    agreed!(input, confirm_account, Ask::Always, question);
    done("The authority is recorded.")
}

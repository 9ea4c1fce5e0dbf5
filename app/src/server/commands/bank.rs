//! Bank statements and their credits.

use settlemate_domain::Error;
use settlemate_domain::books::StatementReport;
use settlemate_domain::words::counted;
use settlemate_engine::Result;
use settlemate_engine::books::bank::columns::ChooseColumns;
use settlemate_engine::books::bank::deciding::{ConfirmBankLine, ConfirmLikelyCredits, DismissBankLine};
use settlemate_engine::books::bank::statement::StatementOutcome;

use super::confirming::{ConfirmWhen, agreed, confirmation};
use super::input::Input;
use super::outcome::{done, done_at};
use super::payments::recorded;
use crate::format::{BANK_PATH, number, short_date};
use crate::forms::Outcome;

pub async fn add_statement(mut input: Input) -> Result<Outcome> {
    let (name, bytes) = input.take_file();
    match input.engine().books.add_statement(input.actor(), name, bytes).await? {
        StatementOutcome::Added(report) => added(report),
        StatementOutcome::Unclear { columns_id, .. } => done_at(format!("{BANK_PATH}/columns/{columns_id}"), ""),
    }
}

pub async fn choose_columns(input: Input) -> Result<Outcome> {
    match input.run::<ChooseColumns>().await?.statement {
        Some(report) => added(report),
        None => done_at(BANK_PATH, "Your answer is saved. Statements are not kept, so add this one again."),
    }
}

fn added(report: StatementReport) -> Result<Outcome> {
    let StatementReport { bank, new_credits, seen_before, likely_matches, payouts, reversals, notes } = report;
    let parts = [(likely_matches, "likely to be from customers"), (payouts, "from Pinch")];
    let parts = parts.into_iter().filter(|(count, _)| *count > 0).map(|(count, what)| format!(", {count} {what}"));
    let news = [
        Some(format!("{bank} statement: {}{}.", counted(new_credits, "new credit"), parts.collect::<String>())),
        (seen_before > 0).then(|| format!("{} had been seen before.", counted(seen_before, "other"))),
        (reversals > 0).then(|| format!("The bank has taken back {}.", counted(reversals, "credit"))),
    ];
    done_at(BANK_PATH, Vec::from_iter(news.into_iter().flatten().chain(notes.into_iter().take(5))).join(" "))
}

pub async fn confirm_credit(mut input: Input) -> Result<Outcome> {
    // Only the form for matching by hand has an amount. With no suggested match, it needs a customer or an invoice.
    if !input.text("amount").is_empty()
        && input.text("payerId").is_empty()
        && input.text("invoiceIds").is_empty()
        && !input.is_forbidden()
    {
        return Err(Error::invalid_field("payerId", "is needed, unless you tick an invoice").into());
    }
    input.set("invoiceIds", Vec::from_iter(input.values.all("invoiceIds")).join(","));
    let is_separate = input.text("isSeparate") == "true";
    let question = async {
        let line = input.engine().books.bank_line(input.actor(), &input.id("lineId")).await?;
        let (amount, date) = (line.amount_cents.to_string(), short_date(line.date));
        let facts = [("Amount", amount.as_str()), ("Date", &date), ("Statement", &line.description)];
        let (question, consequence) = match is_separate {
            true => ("Is this another payment?", "It comes off what they owe, as well as the one in the books."),
            false => ("Confirm this credit?", "It is kept as their bank transfer."),
        };
        Ok(confirmation(question, &facts, consequence, &format!("Record {amount}")))
    };
    let confirmed = agreed!(
        input,
        ConfirmBankLine,
        if is_separate { ConfirmWhen::Always } else { ConfirmWhen::IfWarned },
        question
    );
    let mut news: Vec<String> = Vec::new();
    for payment in &confirmed.payments {
        news.push(recorded(&input, payment).await?);
    }
    done_at(BANK_PATH, news.join(" "))
}

pub async fn ignore_credit(input: Input) -> Result<Outcome> {
    let line = input.run::<DismissBankLine>().await?;
    done(format!("The credit of {} is ignored. You can still match it, under Dealt with.", line.amount_cents))
}

pub async fn confirm_likely(input: Input) -> Result<Outcome> {
    let question = async {
        let likely = input.engine().books.likely_credits(input.actor()).await?;
        let facts = [("Credits", &*number(likely.count)), ("Total", &likely.total_cents.to_string())];
        let consequence =
            "Each is recorded as its customer's transfer, and any debit that would then take too much is stopped.";
        Ok(confirmation("Confirm every likely credit?", &facts, consequence, "Confirm them all"))
    };
    let confirmed = agreed!(input, ConfirmLikelyCredits, ConfirmWhen::Always, question);
    done(format!("{} recorded, for {}.", counted(confirmed.count, "transfer"), confirmed.total_cents))
}

//! Taking in a statement, and matching whatever the owner has not yet decided.

use std::collections::HashSet;

use jiff::civil::Date;
use serde_json::json;
use settlemate_domain::books::{AlertKind, BankLine, BankLineState, StatementReport};
use settlemate_domain::calendar::{add_days, long_date};
use settlemate_domain::fields::Arguments;
use settlemate_domain::{Error, ErrorCode};
use settlemate_importer::{Statement, read_statement};
use settlemate_store::Tx;

use super::matching::{BANKED_WITHIN_DAYS, DAYS_APART, Matcher};
use super::text::words;
use crate::attempt::{Action, Attempt, NoArguments};
use crate::blocking::off_thread;
use crate::ids::{Fingerprints, new_id};
use crate::jobs::Next;
use crate::ledger::{self, present};
use crate::{Actor, Engine, Result};

/// Years of a small business's takings.
const MAX_CREDITS: usize = 20_000;
/// How long before a credit an invoice that is now closed may have fallen due.
const PAID_LATE_BY_DAYS: i16 = 180;
/// A line that is older than this, and not waiting for the owner, is left as it was judged.
const JUDGED_AGAIN_FOR_DAYS: i16 = 120;
const SAVED_AT_ONCE: usize = 50;

/// The statement's credits, each with its fingerprint. A bank gives no ids, so equal rows are told apart by counting
/// them: the second in one statement is the second in any other that covers that day.
fn credits(statement: &Statement) -> Vec<(BankLine, String)> {
    let mut fingerprints = Fingerprints::default();
    let credits = statement.rows.iter().filter(|row| row.amount.is_positive());
    credits
        .map(|row| {
            let line = BankLine {
                id: new_id("line"),
                date: row.date,
                amount_cents: row.amount,
                description: row.description.clone(),
                state: BankLineState::Unmatched,
                why: String::new(),
                customer_id: None,
                customer_name: None,
                invoice_ids: Vec::new(),
                payment_id: None,
                payout_id: None,
                recorded_as: None,
            };
            (line, fingerprints.of(&json!([row.account, row.date, row.amount, words(&row.description)])))
        })
        .collect()
}

/// Saves a judgement, unless the line has changed since it was read.
async fn save(tx: &mut Tx, before: &BankLine, line: &BankLine) -> Result<()> {
    if present(tx.bank_line(&line.id).await?)? != *before {
        return Ok(());
    }
    let line = &if line.state == BankLineState::Recorded { super::tie(tx, line).await? } else { line.clone() };
    super::save_line(tx, before, line).await?;
    let Some(customer_id) = line.customer_id.as_ref().filter(|_| line.state == BankLineState::Likely) else {
        return Ok(());
    };
    let mut waiting = tx.pending_payments(customer_id).await?;
    waiting.retain(|payment| payment.state.is_waiting() && payment.cancel_reason.is_none());
    let Some(next) = waiting.last() else { return Ok(()) };
    let message = format!(
        "They seem to have transferred {}, and a debit of {} is set for {}. Confirm the transfer under Books, Bank, \
         and any debit that would take too much is cancelled.",
        line.amount_cents,
        next.amount_cents,
        long_date(next.debit_date)
    );
    ledger::alert(tx, AlertKind::BankMatch, &line.id, Some(customer_id), message).await
}

impl Engine {
    pub async fn add_statement(&self, actor: &Actor, file_name: String, bytes: Vec<u8>) -> Result<StatementReport> {
        let unreadable = |why: String| Error::new(ErrorCode::InvalidBody, why);
        let statement = off_thread(move || read_statement(&bytes).map_err(|error| error.to_string())).await?;
        let credits = statement.as_ref().map(credits).map_err(|why| unreadable(why.clone()));
        let add = async move |tx: &mut Tx, attempt: &mut Attempt, _: &NoArguments| {
            attempt.note("file", &file_name);
            let credits = credits.as_ref().map_err(Error::clone)?;
            if credits.len() > MAX_CREDITS {
                return Err(unreadable(format!("A statement can have {MAX_CREDITS} credits at most.")).into());
            }
            if let Some((line, _)) = credits.iter().find(|(line, _)| line.date > add_days(tx.today(), DAYS_APART)) {
                let why = format!(
                    "A credit is dated {}, which has not come yet. Check the file's dates.",
                    long_date(line.date)
                );
                return Err(unreadable(why).into());
            }
            let mut added: Vec<(String, Date)> = Vec::new();
            for (line, fingerprint) in credits {
                if tx.add_bank_line(line, fingerprint).await? {
                    added.push((line.id.clone(), line.date));
                }
            }
            attempt.entry.params.insert("newCredits".to_owned(), added.len().into());
            // In case this process stops before it has matched them.
            super::match_again(tx).await?;
            Ok((added, credits.len()))
        };
        let (added, credits) =
            self.attempt(actor, Action::Owner("admin_add_statement", &[]), &Arguments::new(), add).await?;

        let lines = self.match_lines(added.iter().map(|(_, date)| *date).min()).await?;
        let new: HashSet<&String> = added.iter().map(|(id, _)| id).collect();
        let whole = |count: usize| i64::try_from(count).unwrap_or_default();
        let count = |state: BankLineState| {
            whole(lines.iter().filter(|line| line.state == state && new.contains(&line.id)).count())
        };
        let Statement { bank, notes, .. } = statement.map_err(unreadable)?;
        Ok(StatementReport {
            bank: bank.to_owned(),
            new_credits: whole(added.len()),
            seen_before: whole(credits - added.len()),
            likely_matches: count(BankLineState::Likely),
            payouts: count(BankLineState::Payout),
            notes,
        })
    }

    pub(crate) async fn match_bank(&self) -> Result<Next> {
        self.match_lines(None).await.map(|_| Next::Done)
    }

    /// Judges the open lines again, from reads, and returns them. `back_to` takes in older ones.
    async fn match_lines(&self, back_to: Option<Date>) -> Result<Vec<BankLine>> {
        let (mut db, head) = self.store().read_with_head().await?;
        let recent = add_days(head.moment.today, -JUDGED_AGAIN_FOR_DAYS);
        let lines = db.open_bank_lines(back_to.map_or(recent, |day| day.min(recent))).await?;
        let Some(first) = lines.first().map(|line| line.date) else { return Ok(lines) };
        let near = add_days(first, -DAYS_APART);
        let (names, invoices) =
            (db.customer_names().await?, db.matchable_invoices(add_days(first, -PAID_LATE_BY_DAYS)).await?);
        let banked_from = add_days(first, -i16::try_from(BANKED_WITHIN_DAYS).unwrap_or_default());
        let (payouts, by_hand) = (db.payouts_since(near).await?, db.recorded_by_hand(banked_from, None).await?);
        let unidentified = db.unidentified_since(first).await?;
        drop(db);
        let judge = move || {
            let mut matcher = Matcher::new(&lines, names, invoices, payouts, &by_hand, unidentified);
            lines.into_iter().map(|line| (matcher.judge(&line), line)).collect::<Vec<(BankLine, BankLine)>>()
        };
        let judged = off_thread(judge).await?;

        let changed: Vec<&(BankLine, BankLine)> = judged.iter().filter(|(after, before)| after != before).collect();
        for part in changed.chunks(SAVED_AT_ONCE) {
            let part: Vec<(BankLine, BankLine)> = part.iter().map(|pair| (*pair).clone()).collect();
            let write = async move |tx: &mut Tx| -> Result<()> {
                for (after, before) in &part {
                    save(tx, before, after).await?;
                }
                Ok(())
            };
            self.store().write(write).await?;
        }
        Ok(judged.into_iter().map(|(after, _)| after).collect())
    }
}

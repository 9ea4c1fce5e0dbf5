//! Taking in a statement: its new credits, those that have changed, and those that the bank has taken back.

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::sync::Arc;

use jiff::SignedDuration;
use jiff::civil::Date;
use settlemate_domain::books::{AlertKind, BankLine, BankLineState, StatementReport};
use settlemate_domain::calendar::{add_days, long_date};
use settlemate_domain::id::BankLineId;
use settlemate_domain::{Error, ErrorCode};
use settlemate_importer::{ImportError, Statement, StatementRow, read_statement};
use settlemate_store::{BankRow, JobKind, Tx};

use super::matching::DAYS_APART;
use super::recognising::{REVERSED_WITHIN_DAYS, recognise, reversals};
use super::text::is_reversal;
use crate::attempt::{Access, Attempt};
use crate::background::off_thread;
use crate::books::Books;
use crate::books::upload::Bytes;
use crate::ids::new_id;
use crate::ledger::present;
use crate::{Actor, Result, ledger};

/// The most credits in one statement: years of a small business's takings.
const MAX_CREDITS: usize = 20_000;
const MAX_NOTES: usize = 10;

/// The outcome of uploading a bank statement.
#[derive(Debug)]
pub enum StatementOutcome {
    Added(StatementReport),
    /// Nothing was added. The owner is to say what the columns with this id hold.
    Unclear {
        columns_id: String,
        why: String,
    },
}

/// The rows of a statement that are kept, and the days that it covers.
struct Kept {
    rows: Vec<BankRow>,
    days: RangeInclusive<Date>,
}

#[derive(Default)]
struct Intake {
    lines: Vec<BankLine>,
    seen_before: i64,
    reversals: i64,
    notes: Vec<String>,
}

fn unreadable(why: impl ToString) -> Error {
    Error::new(ErrorCode::InvalidBody, why.to_string())
}

fn kept(statement: &Statement) -> std::result::Result<Kept, Error> {
    let is_kept = |row: &&StatementRow| row.amount.is_positive() || (row.amount.0 < 0 && is_reversal(&row.description));
    let kept = |row: &StatementRow| BankRow {
        id: new_id("row"),
        line_id: None,
        account: row.account.clone(),
        date: row.date,
        amount_cents: row.amount,
        description: row.description.clone(),
        bank_id: row.id.clone(),
        is_pending: row.is_pending,
    };
    let rows: Vec<BankRow> = statement.rows.iter().filter(is_kept).map(kept).collect();
    if rows.iter().filter(|row| row.amount_cents.is_positive()).count() > MAX_CREDITS {
        return Err(unreadable(format!("A statement can have {MAX_CREDITS} credits at most.")));
    }
    let dates = || statement.rows.iter().map(|row| row.date);
    Ok(Kept { rows, days: dates().min().unwrap_or_default()..=dates().max().unwrap_or_default() })
}

async fn take_in(tx: &mut Tx, Kept { rows, days }: &Kept) -> Result<Intake> {
    if let Some(row) = rows.iter().find(|row| row.date > add_days(tx.today(), DAYS_APART)) {
        let why = format!("A credit is dated {}, which has not come yet. Check the file's dates.", long_date(row.date));
        return Err(unreadable(why).into());
    }
    let (from, to) = (add_days(*days.start(), -REVERSED_WITHIN_DAYS), add_days(*days.end(), REVERSED_WITHIN_DAYS));
    let (mut known, mut intake, mut added) = (tx.bank_rows(from, to).await?, Intake::default(), Vec::<BankRow>::new());
    for (row, earlier) in rows.iter().zip(recognise(rows, &known, days)) {
        match (earlier, row.amount_cents.is_positive()) {
            (None, false) => added.push(row.clone()),
            (Some(_), false) => {}
            (None, true) => {
                let line = intake.lines.push_mut(BankLine::new(
                    new_id("line"),
                    row.date,
                    row.amount_cents,
                    row.description.clone(),
                ));
                added.push(BankRow { line_id: Some(line.id.clone()), ..row.clone() });
            }
            (Some(earlier), true) => {
                intake.seen_before += 1;
                added.extend(update_known_credit(tx, earlier, row).await?);
            }
        }
    }
    tx.add_bank_lines(&intake.lines).await?;
    tx.add_bank_rows(&added).await?;

    let new: HashSet<String> = added.iter().map(|row| row.id.clone()).collect();
    known.append(&mut added);
    for (debit, line_id) in reversals(&known) {
        if let Some(line_id) = line_id {
            record_bank_reversal(tx, debit, &line_id.into()).await?;
            intake.reversals += 1;
        } else if new.contains(&debit.id) && intake.notes.len() < MAX_NOTES {
            intake.notes.push(format!(
                "The bank took back {} on {}, and it is not clear which credit that was. If it was a customer's, reverse their payment.",
                -debit.amount_cents,
                long_date(debit.date)
            ));
        }
    }
    // A job matches the new lines, in case this process stops before it has done so.
    tx.enqueue(JobKind::MatchBank, "", tx.now() + SignedDuration::from_mins(1), None).await?;
    Ok(intake)
}

/// Updates a credit that was in an earlier statement too. Returns the row to keep, if it has new details.
async fn update_known_credit(tx: &mut Tx, earlier: &BankRow, row: &BankRow) -> Result<Option<BankRow>> {
    if earlier.is_pending && !row.is_pending {
        tx.settle_bank_rows(present(earlier.line_id.as_ref())?).await?;
    }
    let row =
        BankRow { line_id: earlier.line_id.clone(), is_pending: row.is_pending && earlier.is_pending, ..row.clone() };
    let is_reworded = (row.date, &row.description) != (earlier.date, &earlier.description);
    if is_reworded && row.date >= earlier.date {
        tx.update_bank_line_details(&row).await?;
    }
    Ok((is_reworded || (row.bank_id.is_some() && row.bank_id != earlier.bank_id)).then_some(row))
}

/// Records that the bank reversed a credit. A payment that is in the books stays there until the owner reverses it,
/// since the smaller debt is the safe one.
async fn record_bank_reversal(tx: &mut Tx, debit: &BankRow, line_id: &BankLineId) -> Result<()> {
    tx.pair_reversal(&debit.id, line_id).await?;
    let why = format!("The bank took it back on {}.", long_date(debit.date));
    for line in tx.bank_lines_of_credit(line_id).await? {
        let Some(payment_id) = line.payment_id.clone().or(line.recorded_as.clone()) else {
            let reversed = BankLine { state: BankLineState::Reversed, why: why.clone(), ..line.undecided() };
            super::save_line(tx, &line, &reversed).await?;
            continue;
        };
        let (why, recorded_as) = (format!("{why} It still counts as paid."), Some(payment_id));
        let returned = BankLine { state: BankLineState::Returned, why, payment_id: None, recorded_as, ..line.clone() };
        super::save_line(tx, &line, &returned).await?;
        let message = format!(
            "The bank has taken back their payment of {} of {}. It counts as paid until you reverse it under Books, Bank.",
            line.amount_cents,
            long_date(line.date)
        );
        ledger::alert(tx, AlertKind::BankReversal, &line.id, line.customer_id.as_ref(), message).await?;
    }
    Ok(())
}

impl Books {
    /// Reads a bank statement, adds its new credits and matches them.
    pub async fn add_statement(&self, actor: &Actor, file_name: String, bytes: Vec<u8>) -> Result<StatementOutcome> {
        self.read_statement(actor, file_name, Arc::new(bytes)).await
    }

    pub(super) async fn read_statement(
        &self,
        actor: &Actor,
        file_name: String,
        bytes: Bytes,
    ) -> Result<StatementOutcome> {
        let (remembered, file) = (self.chosen_columns().await?, bytes.clone());
        let read = move || {
            read_statement(&file, &remembered).map(|statement| (kept(&statement), statement.bank, statement.notes))
        };
        let read = off_thread(read).await?;
        let unclear = match &read {
            Err(error @ ImportError::StatementColumns { columns, .. }) => Some((columns.clone(), error.to_string())),
            _ => None,
        };
        let (kept, bank, mut notes) = read.unwrap_or_else(|error| (Err(unreadable(error)), "", Vec::new()));
        let name = file_name.clone();
        let add = async move |tx: &mut Tx, attempt: &mut Attempt, (): &()| {
            attempt.note("file", &name);
            let intake = take_in(tx, kept.as_ref().map_err(Error::clone)?).await?;
            attempt.entry.params.insert("newCredits".to_owned(), intake.lines.len().into());
            Ok(intake)
        };
        let intake = match (
            Attempt::new(actor, Access::Bookkeeper("admin_add_statement")).commit(&self.store, (), add).await,
            unclear,
        ) {
            (Err(refusal), Some((columns, why))) if refusal.is(ErrorCode::InvalidBody) => {
                let columns_id = self.ask_about_columns(file_name, &columns, bytes).await?;
                return Ok(StatementOutcome::Unclear { columns_id, why });
            }
            (intake, _) => intake?,
        };

        let lines = self.match_lines(intake.lines.iter().map(|line| line.date).min()).await?;
        let new: HashSet<&BankLineId> = intake.lines.iter().map(|line| &line.id).collect();
        let whole = |count: usize| i64::try_from(count).unwrap_or_default();
        let count = |state: BankLineState| {
            let credits =
                lines.iter().filter(|line| line.state == state).map(|it| it.part_of.as_ref().unwrap_or(&it.id));
            whole(HashSet::<&BankLineId>::from_iter(credits).intersection(&new).count())
        };
        notes.splice(..0, intake.notes);
        Ok(StatementOutcome::Added(StatementReport {
            bank: bank.to_owned(),
            new_credits: whole(new.len()),
            seen_before: intake.seen_before,
            likely_matches: count(BankLineState::Likely),
            payouts: count(BankLineState::Payout),
            reversals: intake.reversals,
            notes,
        }))
    }
}

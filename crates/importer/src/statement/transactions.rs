//! Turns the text of transactions, from a file of any format, into dated amounts with the right sign.

use std::cmp::Ordering;

use enum_map::EnumMap;
use itertools::Itertools;
use settlemate_domain::Cents;

use super::masking;
use crate::cells::amount;
use crate::cells::formats::{FormatDetector, Formats};
use crate::cells::keywords::{self, Currency, Direction, direction, is_mark};
use crate::error::Problems;
use crate::limits::MAX_DESCRIPTION_CHARS;
use crate::notes::Notes;
use crate::text::{cut, excerpt, key};
use crate::{ImportError, Part, Problem, Statement, StatementRow};

/// Years of a small business's banking.
const MAX_TRANSACTIONS: usize = 200_000;
const BALANCE_ROWS: [&str; 6] = [
    "openingbalance",
    "closingbalance",
    "balancebroughtforward",
    "balancecarriedforward",
    "broughtforward",
    "carriedforward",
];
/// Statuses of money that never moved.
const FAILED: [&str; 6] = ["declined", "failed", "rejected", "cancelled", "canceled", "reverted"];

/// A transaction as its file has it.
pub struct RawTransaction {
    pub line: u64,
    pub has_extra_cells: bool,
    parts: EnumMap<Part, String>,
}

/// All of a file's transactions.
pub struct RawStatement {
    bank: &'static str,
    pub rows: Vec<RawTransaction>,
    pub notes: Notes,
}

impl RawTransaction {
    pub fn on(line: u64) -> Self {
        Self { line, has_extra_cells: false, parts: EnumMap::default() }
    }

    /// Adds to what the part already has.
    pub fn add(&mut self, part: Part, text: &str) {
        let separator = if self.parts[part].is_empty() || text.is_empty() { "" } else { " " };
        self.parts[part].extend([separator, text]);
    }

    pub fn get(&self, part: Part) -> &str {
        &self.parts[part]
    }

    /// Why it is left out, if it moved no Australian dollars.
    fn reason_to_skip(&self) -> Option<String> {
        let (status, currency) = (self.get(Part::Status), self.get(Part::Currency));
        if [Part::Description, Part::Date].iter().any(|&part| BALANCE_ROWS.contains(&key(self.get(part)).as_str())) {
            Some("a balance, and not a transaction.".to_owned())
        } else if FAILED.contains(&key(status).as_str()) {
            Some(format!("{}, so not read.", status.to_lowercase()))
        } else {
            (keywords::currency(currency) == Some(Currency::Foreign))
                .then(|| format!("in {}, so not read.", excerpt(currency)))
        }
    }

    fn read(&self, formats: &Formats, is_unsigned: bool) -> Result<StatementRow, Problem> {
        if self.has_extra_cells {
            let message =
                "it has more cells than there are columns, so values may be in the wrong ones. Export the file again.";
            return Err(Problem::in_row(self.line, message));
        }
        let date = formats.date(self.get(Part::Date)).map_err(|message| self.problem(Part::Date, message))?;
        let (account, id, description) = (self.get(Part::Account), self.get(Part::Id), self.get(Part::Description));
        let digits: Vec<char> = account.chars().filter(char::is_ascii_digit).collect();
        let is_pending =
            |text: &str| text.split(|it: char| !it.is_alphabetic()).any(|it| it.eq_ignore_ascii_case("pending"));
        Ok(StatementRow {
            line: self.line,
            date,
            amount: self.amount(formats, is_unsigned)?,
            description: cut(masking::masked(description), MAX_DESCRIPTION_CHARS),
            // No payment rests on a balance, which may be larger than any amount that can be read.
            balance: self.money(Part::Balance, formats).ok().flatten(),
            account: digits.last_chunk::<3>().filter(|_| !keywords::is_scientific(account)).map(String::from_iter),
            id: (!id.is_empty() && !keywords::is_scientific(id)).then(|| id.to_owned()),
            is_pending: is_pending(description) || is_pending(self.get(Part::Status)),
        })
    }

    fn amount(&self, formats: &Formats, is_unsigned: bool) -> Result<Cents, Problem> {
        let (money, mark) = (|part: Part| self.money(part, formats), self.get(Part::Direction));
        let is_out = direction(mark) == Some(Direction::Out);
        let message = match (money(Part::Amount)?, money(Part::Debit)?, money(Part::Credit)?) {
            (Some(amount), ..) if is_unsigned && is_out => return Ok(-amount),
            (Some(amount), ..) if amount.is_positive() && is_out && is_mark(mark) => {
                "it is marked as a debit, but its amount is not negative, as others are. Export the file again."
            }
            (Some(amount), None | Some(Cents::ZERO), _) | (None, None | Some(Cents::ZERO), Some(amount)) => {
                return Ok(amount);
            }
            (_, Some(debit), None | Some(Cents::ZERO)) => return Ok(-debit.abs()),
            (None, None, None) => "it has no amount. Fill it in.",
            (_, Some(_), Some(_)) => "it is both a debit and a credit. Export the file again.",
        };
        Err(Problem::in_row(self.line, message))
    }

    fn money(&self, part: Part, formats: &Formats) -> Result<Option<Cents>, Problem> {
        let read = Some(self.get(part)).filter(|cell| !cell.is_empty()).map(|cell| signed(cell, formats.decimal_mark));
        read.transpose().map_err(|error| self.problem(part, error.to_string()))
    }

    fn problem(&self, part: Part, message: String) -> Problem {
        let value = excerpt(&masking::masked(self.get(part)));
        Problem { line: self.line, cell: Some((format!("{part:?}"), value)), message }
    }
}

impl RawStatement {
    pub fn new(bank: &'static str) -> Self {
        Self { bank, rows: Vec::new(), notes: Notes::default() }
    }

    pub fn add(&mut self, transaction: RawTransaction) -> Result<(), ImportError> {
        if self.rows.len() == MAX_TRANSACTIONS {
            let message =
                format!("A statement can have {MAX_TRANSACTIONS} transactions at most. Export a shorter period.");
            return Err(ImportError::WrongKind(message));
        }
        match transaction.reason_to_skip() {
            Some(reason) => self.notes.about_line("rows that were not read", transaction.line, || reason),
            None => self.rows.push(transaction),
        }
        Ok(())
    }

    /// Whether there is one column of amounts, in which none has a sign.
    pub fn is_unsigned(&self) -> bool {
        let has_sign =
            |cell: &str| cell.contains('+') || signed(cell, amount::proven_mark(cell)).is_ok_and(|it| it < Cents::ZERO);
        self.rows.iter().all(|row| {
            !has_sign(row.get(Part::Amount)) && row.get(Part::Debit).is_empty() && row.get(Part::Credit).is_empty()
        })
    }

    pub fn into_statement(mut self, is_workbook: bool) -> Result<Statement, ImportError> {
        let (mut detector, is_unsigned) = (FormatDetector::default(), self.is_unsigned());
        for row in &self.rows {
            detector.date(row.line, row.get(Part::Date));
            for part in [Part::Amount, Part::Debit, Part::Credit, Part::Balance] {
                detector.amount(row.line, row.get(part));
            }
        }
        if is_workbook {
            detector.check_workbook()?;
        }
        let (formats, mut problems) = (detector.finish(None, &mut self.notes), Problems::default());
        let mut rows =
            Vec::from_iter(self.rows.iter().filter_map(|row| problems.keep(row.read(&formats, is_unsigned))));
        problems.finish()?;
        if rows.is_empty() {
            return Err(ImportError::WrongKind("This statement has no transactions in it.".to_owned()));
        }
        check_signs(&rows)?;
        if is_unsigned && self.rows.iter().all(|row| direction(row.get(Part::Direction)).is_none()) {
            self.notes.about_file("No amount is negative, so every row is read as money in.");
        }
        // Some banks put the same thing in every transaction's id.
        if !rows.iter().filter_map(|row| Some((&row.account, row.id.as_ref()?))).all_unique() {
            rows.iter_mut().for_each(|row| row.id = None);
        }
        // A bank gives no balance until a transaction has gone through, though some give one only for each day.
        if let Some(settled_to) = rows.iter().filter(|row| row.balance.is_some()).map(|row| row.date).max() {
            rows.iter_mut().for_each(|row| row.is_pending |= row.date > settled_to);
        }
        Ok(Statement { bank: self.bank, rows, notes: self.notes.finish() })
    }
}

/// Refuses money in that lowers the running balance. A spreadsheet that shows negatives in red saves them unsigned.
fn check_signs(rows: &[StatementRow]) -> Result<(), Problem> {
    // Each pair is an earlier and a later row. Statements run either way, and one of a single day does not say which.
    let downwards =
        || rows.array_windows().map(|[upper, lower]| (upper, lower)).filter(|(a, b)| a.account == b.account);
    let upwards = || downwards().map(|(upper, lower)| (lower, upper));
    let adds_up = |(earlier, later): (&StatementRow, &StatementRow)| {
        earlier.balance.map(|balance| balance + later.amount) == later.balance
    };
    let falls = |(earlier, later): &(&StatementRow, &StatementRow)| {
        later.amount.is_positive()
            && earlier.balance.is_some_and(|balance| later.balance == Some(balance - later.amount))
    };
    let contradicted = match rows.first().zip(rows.last()).map(|(first, last)| first.date.cmp(&last.date)) {
        Some(Ordering::Less) => downwards().find(falls).filter(|_| !upwards().all(adds_up)),
        Some(Ordering::Greater) => upwards().find(falls).filter(|_| !downwards().all(adds_up)),
        _ if downwards().all(adds_up) || upwards().all(adds_up) => None,
        _ => downwards().chain(upwards()).find(falls),
    };
    let message = "the balance falls by this amount, but it is written as money in. Export the statement again, and \
                   upload it unopened.";
    contradicted.map_or(Ok(()), |(_, later)| Err(Problem::in_row(later.line, message)))
}

/// A bank's `CR` is money in and its `DR` money out: the reverse of a debtor's account.
fn signed(cell: &str, mark: Option<amount::DecimalMark>) -> Result<Cents, amount::AmountError> {
    amount::read(cell, mark).map(|cents| if cell.contains("CR") || cell.contains("DR") { -cents } else { cents })
}

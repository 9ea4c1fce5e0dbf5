//! From what a file of any format has written, to dated amounts with the right sign.

use std::cmp::Ordering;
use std::collections::HashSet;

use settlemate_domain::Cents;

use super::parts::Part;
use super::{MAX_TRANSACTIONS, Statement, StatementRow, masking};
use crate::conventions::{Conventions, Evidence};
use crate::error::Problems;
use crate::notes::Notes;
use crate::text::{cut, key, shown};
use crate::vocabulary::{self, Currency};
use crate::{ImportError, MAX_DESCRIPTION_CHARS, Problem, amount};

const MARKS_OUT: [&str; 7] = ["dr", "d", "db", "dbit", "debit", "withdrawal", "out"];
const MARKS_IN: [&str; 6] = ["cr", "c", "crdt", "credit", "deposit", "in"];
const TYPES_OUT: [&str; 8] = ["purchase", "fee", "pos", "atm", "wdl", "sent", "outgoing", "srvchg"];
const TYPES_IN: [&str; 6] = ["dep", "directdep", "int", "interest", "received", "incoming"];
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

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    In,
    Out,
}

/// Whether a cell says only that a row is a debit, or a credit.
pub fn is_mark(cell: &str) -> bool {
    MARKS_OUT.iter().chain(&MARKS_IN).any(|mark| mark.eq_ignore_ascii_case(cell))
}

/// Which way a mark or a type, such as `EFTPOS DEBIT`, says that the money went.
pub fn direction(cell: &str) -> Option<Direction> {
    let words = cell.to_lowercase();
    let says = |list: &[&str]| words.split(|it: char| !it.is_alphabetic()).any(|word| list.contains(&word));
    match (says(&MARKS_OUT) || says(&TYPES_OUT), says(&MARKS_IN) || says(&TYPES_IN)) {
        (true, false) => Some(Direction::Out),
        (false, true) => Some(Direction::In),
        _ => None,
    }
}

/// A transaction as its file has it.
pub struct Written {
    pub line: u64,
    /// It has more cells than there are columns.
    pub is_misshapen: bool,
    parts: Vec<(Part, String)>,
}

/// All of a file's transactions.
pub struct Listing {
    bank: &'static str,
    rows: Vec<Written>,
    pub notes: Notes,
}

impl Written {
    pub fn on(line: u64) -> Self {
        Self { line, is_misshapen: false, parts: Vec::new() }
    }

    /// Adds to what the part already has.
    pub fn add(&mut self, part: Part, text: &str) {
        match self.parts.iter_mut().find(|(had, _)| *had == part) {
            _ if text.is_empty() => {}
            Some((_, had)) => had.extend([" ", text]),
            None => self.parts.push((part, text.to_owned())),
        }
    }

    pub fn get(&self, part: Part) -> &str {
        self.parts.iter().find(|(had, _)| *had == part).map_or("", |(_, text)| text)
    }

    /// Why it is no transaction in dollars, if it is not.
    fn reason_to_skip(&self) -> Option<String> {
        let (status, currency) = (self.get(Part::Status), self.get(Part::Currency));
        if [Part::Description, Part::Date].iter().any(|&part| BALANCE_ROWS.contains(&key(self.get(part)).as_str())) {
            Some("a balance, and not a transaction.".to_owned())
        } else if FAILED.contains(&key(status).as_str()) {
            Some(format!("{}, so not read.", status.to_lowercase()))
        } else {
            (vocabulary::currency(currency) == Some(Currency::Foreign))
                .then(|| format!("in {}, so not read.", shown(currency)))
        }
    }

    fn read(&self, conventions: &Conventions, is_unsigned: bool) -> Result<StatementRow, Problem> {
        if self.is_misshapen {
            let message =
                "it has more cells than there are columns, so values may be in the wrong ones. Export the file again.";
            return Err(Problem::in_row(self.line, message));
        }
        let date = conventions.date(self.get(Part::Date)).map_err(|message| self.problem(Part::Date, message))?;
        let (account, id, description) = (self.get(Part::Account), self.get(Part::Id), self.get(Part::Description));
        let digits: Vec<char> = account.chars().filter(char::is_ascii_digit).collect();
        let is_pending =
            |text: &str| text.split(|it: char| !it.is_alphabetic()).any(|it| it.eq_ignore_ascii_case("pending"));
        Ok(StatementRow {
            line: self.line,
            date,
            amount: self.amount(conventions, is_unsigned)?,
            description: cut(masking::masked(description), MAX_DESCRIPTION_CHARS),
            // No payment rests on a balance, which may be larger than any amount that can be read.
            balance: self.money(Part::Balance, conventions).ok().flatten(),
            account: digits.last_chunk::<3>().filter(|_| !vocabulary::is_scientific(account)).map(String::from_iter),
            id: (!id.is_empty() && !vocabulary::is_scientific(id)).then(|| id.to_owned()),
            is_pending: is_pending(description) || is_pending(self.get(Part::Status)),
        })
    }

    fn amount(&self, conventions: &Conventions, is_unsigned: bool) -> Result<Cents, Problem> {
        let (money, mark) = (|part: Part| self.money(part, conventions), self.get(Part::Direction));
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

    fn money(&self, part: Part, conventions: &Conventions) -> Result<Option<Cents>, Problem> {
        let read =
            Some(self.get(part)).filter(|cell| !cell.is_empty()).map(|cell| signed(cell, conventions.decimal_mark));
        read.transpose().map_err(|error| self.problem(part, error.to_string()))
    }

    fn problem(&self, part: Part, message: String) -> Problem {
        let value = shown(&masking::masked(self.get(part)));
        Problem { line: self.line, cell: Some((format!("{part:?}"), value)), message }
    }
}

impl Listing {
    pub fn new(bank: &'static str) -> Self {
        Self { bank, rows: Vec::new(), notes: Notes::default() }
    }

    pub fn add(&mut self, written: Written) -> Result<(), ImportError> {
        if self.rows.len() == MAX_TRANSACTIONS {
            let message =
                format!("A statement can have {MAX_TRANSACTIONS} transactions at most. Export a shorter period.");
            return Err(ImportError::WrongKind(message));
        }
        match written.reason_to_skip() {
            Some(reason) => self.notes.about_line("rows that were not read", written.line, || reason),
            None => self.rows.push(written),
        }
        Ok(())
    }

    pub fn rows(&self) -> impl Iterator<Item = &Written> {
        self.rows.iter()
    }

    /// Whether there is one column of amounts, in which none has a sign.
    pub fn is_unsigned(&self) -> bool {
        let has_sign =
            |cell: &str| cell.contains('+') || signed(cell, amount::proven_mark(cell)).is_ok_and(|it| it < Cents::ZERO);
        self.rows().all(|row| {
            !has_sign(row.get(Part::Amount)) && row.get(Part::Debit).is_empty() && row.get(Part::Credit).is_empty()
        })
    }

    pub fn into_statement(mut self, is_workbook: bool) -> Result<Statement, ImportError> {
        let (mut evidence, is_unsigned) = (Evidence::default(), self.is_unsigned());
        for row in &self.rows {
            evidence.date(row.line, row.get(Part::Date));
            for part in [Part::Amount, Part::Debit, Part::Credit, Part::Balance] {
                evidence.amount(row.line, row.get(part));
            }
        }
        if is_workbook {
            evidence.check_workbook()?;
        }
        let (conventions, mut problems) = (evidence.weigh(None, &mut self.notes), Problems::default());
        let mut rows = Vec::from_iter(self.rows().filter_map(|row| problems.keep(row.read(&conventions, is_unsigned))));
        problems.finish()?;
        if rows.is_empty() {
            return Err(ImportError::WrongKind("This statement has no transactions in it.".to_owned()));
        }
        check_signs(&rows)?;
        if is_unsigned && self.rows().all(|row| direction(row.get(Part::Direction)).is_none()) {
            self.notes.about_file("No amount is negative, so every row is read as money in.".to_owned());
        }
        // Some banks put the same thing in every transaction's id.
        let ids: HashSet<(&Option<String>, &String)> =
            rows.iter().filter_map(|it| Some((&it.account, it.id.as_ref()?))).collect();
        if ids.len() < rows.iter().filter(|row| row.id.is_some()).count() {
            rows.iter_mut().for_each(|row| row.id = None);
        }
        // A bank gives no balance until a transaction has gone through, though some give one only for each day.
        if let Some(settled_to) = rows.iter().filter(|row| row.balance.is_some()).map(|row| row.date).max() {
            rows.iter_mut().for_each(|row| row.is_pending |= row.date > settled_to);
        }
        Ok(Statement { bank: self.bank, rows, notes: self.notes.finish() })
    }
}

/// A spreadsheet that shows negatives in red saves them without their sign. The running balance gives that away.
fn check_signs(rows: &[StatementRow]) -> Result<(), Problem> {
    let pairs = || rows.iter().zip(rows.iter().skip(1)).filter(|(upper, lower)| upper.account == lower.account);
    let step = |earlier: &StatementRow, later: &StatementRow| Some(later.balance? - earlier.balance?);
    // Statements run either way, and one of a single day does not say which.
    let fell = |is_oldest_first: bool| {
        let mut steps = pairs().map(|(upper, lower)| if is_oldest_first { (upper, lower) } else { (lower, upper) });
        steps.find(|(earlier, later)| later.amount.is_positive() && step(earlier, later) == Some(-later.amount))
    };
    let order = rows.first().zip(rows.last()).map(|(first, last)| first.date.cmp(&last.date));
    let contradicted = match order {
        Some(Ordering::Less) => fell(true).filter(|_| !adds_up(pairs().map(|(upper, lower)| (lower, upper)))),
        Some(Ordering::Greater) => fell(false).filter(|_| !adds_up(pairs())),
        _ if adds_up(pairs()) || adds_up(pairs().map(|(upper, lower)| (lower, upper))) => None,
        _ => fell(true).or_else(|| fell(false)),
    };
    let message = "the balance falls by this amount, but it is written as money in. Export the statement again, and \
                   upload it unopened.";
    contradicted.map_or(Ok(()), |(_, later)| Err(Problem::in_row(later.line, message)))
}

fn adds_up<'a>(mut pairs: impl Iterator<Item = (&'a StatementRow, &'a StatementRow)>) -> bool {
    pairs.all(|(earlier, later)| earlier.balance.map(|balance| balance + later.amount) == later.balance)
}

/// A bank's `CR` is money in and its `DR` money out: the reverse of a debtor's account.
fn signed(cell: &str, mark: Option<amount::DecimalMark>) -> Result<Cents, amount::AmountError> {
    amount::read(cell, mark).map(|cents| if cell.contains("CR") || cell.contains("DR") { -cents } else { cents })
}

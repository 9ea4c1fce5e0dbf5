//! Reads a bank statement into transactions. Money in is taken for a customer's payment, so a debit must never read as
//! a credit.

mod banks;
mod masking;

use std::borrow::Cow;

use jiff::civil::Date;
use settlemate_domain::Cents;

use self::banks::{Part, Shape};
use crate::conventions::{Conventions, Evidence};
use crate::error::Problems;
use crate::file::{File, Sheet};
use crate::header::column_key;
use crate::notes::Notes;
use crate::table::{Row, Rows};
use crate::text::{cut, key, shown};
use crate::{ImportError, MAX_DESCRIPTION_CHARS, Problem, amount, vocabulary};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Statement {
    /// `CBA`, `ANZ`, `NAB` or `Westpac`; `Bank` for a file that has only plain column names.
    pub bank: &'static str,
    /// In the file's order. Two equal rows are two transactions.
    pub rows: Vec<StatementRow>,
    /// What was assumed or left out. The owner must be shown these.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StatementRow {
    pub line: u64,
    pub date: Date,
    /// Negative for money out.
    pub amount: Cents,
    /// With bank and card numbers masked.
    pub description: String,
    pub balance: Option<Cents>,
    /// The last three digits of the business's own account.
    pub account: Option<String>,
}

/// Reads a whole statement, or none of it.
pub fn read_statement(bytes: &[u8]) -> Result<Statement, ImportError> {
    let file = File::open(bytes)?;
    let sheet = file.only_sheet(|sheet| is_statement(&sheet.text))?;
    let shape = Shape::find(&sheet.text).ok_or_else(|| {
        ImportError::WrongKind(
            "This is not a statement from CBA, ANZ, NAB or Westpac. Export the account's transactions as CSV. For \
             another bank, keep only the columns Date, Amount and Description, with money out as negative amounts."
                .to_owned(),
        )
    })?;
    let mut notes = Notes::default();
    let conventions = survey(sheet, &shape, &mut notes)?;

    let (mut read, mut problems) = (Vec::new(), Problems::default());
    let mut rows = Rows::new(&sheet.text, shape.separator, shape.start);
    while let Some(row) = rows.next_row()? {
        let reader = Reader { row: &row, shape: &shape };
        if reader.is_totals() {
            notes.about_line("rows of totals", row.line, || "a row of totals, not read.".into());
        } else if !reader.is_filler() {
            read.extend(problems.keep(reader.transaction(&conventions)));
        }
    }
    problems.finish()?;
    if read.is_empty() {
        return Err(ImportError::WrongKind("This statement has no transactions in it.".to_owned()));
    }
    check_signs(&read)?;
    if shape.position(Part::Amount).is_some() && read.iter().all(|row| row.amount >= Cents::ZERO) {
        notes.about_file("No amount is negative, so every row is read as money in.".to_owned());
    }
    Ok(Statement { bank: shape.bank, rows: read, notes: notes.finish() })
}

/// Whether a table of text is laid out as a statement.
pub(crate) fn is_statement(text: &str) -> bool {
    Shape::find(text).is_some()
}

fn survey(sheet: &Sheet<'_>, shape: &Shape, notes: &mut Notes) -> Result<Conventions, ImportError> {
    let (mut rows, mut evidence) = (Rows::new(&sheet.text, shape.separator, shape.start), Evidence::default());
    while let Some(row) = rows.next_row()? {
        let reader = Reader { row: &row, shape };
        evidence.date(row.line, &reader.cell(Part::Date));
        for part in [Part::Amount, Part::Debit, Part::Credit, Part::Balance] {
            evidence.amount(row.line, &reader.cell(part));
        }
    }
    if sheet.name.is_some() {
        evidence.check_workbook()?;
    }
    Ok(evidence.weigh(None, notes))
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
        Some(std::cmp::Ordering::Less) => fell(true).filter(|_| !adds_up(pairs().map(|(upper, lower)| (lower, upper)))),
        Some(std::cmp::Ordering::Greater) => fell(false).filter(|_| !adds_up(pairs())),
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

struct Reader<'a, 'rows> {
    row: &'a Row<'a, 'rows>,
    shape: &'a Shape,
}

impl<'rows> Reader<'_, 'rows> {
    /// An empty row, or the column names again.
    fn is_filler(&self) -> bool {
        self.row.filled_cells().next().is_none() || column_key(&self.cell(Part::Date)) == "date"
    }

    fn is_totals(&self) -> bool {
        self.row.filled_cells().next().is_some_and(|first| vocabulary::is_total_label(&first))
    }

    fn transaction(&self, conventions: &Conventions) -> Result<StatementRow, Problem> {
        let description = self.description()?;
        let date = conventions.date(&self.cell(Part::Date)).map_err(|message| self.problem(Part::Date, message))?;
        let money = |part| self.money(part, conventions);
        let amount = match (money(Part::Amount)?, money(Part::Debit)?, money(Part::Credit)?) {
            (Some(amount), ..) => amount,
            (None, None, None) => return Err(Problem::in_row(self.row.line, "it has no amount. Fill it in.")),
            (None, Some(debit), None | Some(Cents::ZERO)) => -debit.abs(),
            (None, None | Some(Cents::ZERO), Some(credit)) => credit,
            (None, Some(_), Some(_)) => {
                return Err(Problem::in_row(self.row.line, "it is both a debit and a credit. Export the file again."));
            }
        };
        let account = self.cell(Part::Account);
        let digits: Vec<char> = account.chars().filter(char::is_ascii_digit).collect();
        let last_three = digits.last_chunk::<3>().filter(|_| !vocabulary::is_scientific(&account));
        Ok(StatementRow {
            line: self.row.line,
            date,
            amount,
            description: cut(masking::masked(&description), MAX_DESCRIPTION_CHARS),
            // No payment rests on a balance, which may be larger than any amount that can be read.
            balance: money(Part::Balance).ok().flatten(),
            account: last_three.map(String::from_iter),
        })
    }

    /// Text in further columns, which a file without names may have, is the payer and their reference.
    fn description(&self) -> Result<String, Problem> {
        let further: Vec<_> = self.row.cells().skip(self.shape.width()).filter(|cell| !cell.is_empty()).collect();
        let is_split_amount = self.shape.keys.is_empty()
            && !further.is_empty()
            && self
                .cell(Part::Description)
                .split('.')
                .next()
                .is_some_and(|digits| digits.len() == 3 && digits.bytes().all(|byte| byte.is_ascii_digit()));
        let says_direction =
            |cell: &Cow<'_, str>| matches!(key(cell).as_str(), "dr" | "d" | "db" | "debit" | "withdrawal");
        let message = if is_split_amount || (!self.shape.keys.is_empty() && !further.is_empty()) {
            "it has more cells than there are columns, so values may be in the wrong ones. Export the file again."
        } else if self.row.cells().any(|cell| says_direction(&cell)) && !self.is_written_as_money_out() {
            "it is marked as a debit, but its amount is not negative. Write money out with a minus sign."
        } else {
            let parts: Vec<_> = [self.cell(Part::Description)].into_iter().chain(further).collect();
            return Ok(parts.join(" ").trim().to_owned());
        };
        Err(Problem::in_row(self.row.line, message))
    }

    fn is_written_as_money_out(&self) -> bool {
        let cell = self.cell(Part::Amount);
        !self.cell(Part::Debit).is_empty()
            || signed(&cell, amount::proven_mark(&cell)).is_ok_and(|cents| cents < Cents::ZERO)
    }

    fn money(&self, part: Part, conventions: &Conventions) -> Result<Option<Cents>, Problem> {
        let cell = self.cell(part);
        let read = (!cell.is_empty()).then(|| signed(&cell, conventions.decimal_mark));
        read.transpose().map_err(|error| self.problem(part, error.to_string()))
    }

    fn cell(&self, part: Part) -> Cow<'rows, str> {
        self.shape.position(part).map(|index| self.row.cell(index)).unwrap_or_default()
    }

    fn problem(&self, part: Part, message: String) -> Problem {
        let value = shown(&masking::masked(&self.cell(part)));
        Problem { line: self.row.line, cell: Some((format!("{part:?}"), value)), message }
    }
}

/// A bank's `CR` is money in and its `DR` money out: the reverse of a debtor's account.
fn signed(cell: &str, mark: Option<amount::DecimalMark>) -> Result<Cents, amount::AmountError> {
    amount::read(cell, mark).map(|cents| if cell.contains("CR") || cell.contains("DR") { -cents } else { cents })
}

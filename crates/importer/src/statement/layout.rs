//! Finds where a table keeps each part of a transaction: by its column names or, with none, by what its rows hold.

use itertools::Itertools;
use settlemate_tables::{Position, Row, visit_top_rows};

use super::column_names::{BANKS, names_of};
use crate::cells::amount;
use crate::cells::date::is_date;
use crate::cells::keywords::is_mark;
use crate::columns::header::Header;
use crate::columns::layout;
use crate::limits::LIMITS;
use crate::text::{excerpt, quoted};
use crate::{Field, ImportError, Part, StatementColumns};

pub const EXPORT_ADVICE: &str = "In your internet banking, export the account's transactions as CSV, OFX or QIF.";
/// With this many columns, those after the third are ANZ's payer and references. No layout with a balance is as wide.
const WIDE: usize = 7;

pub struct TableLayout {
    pub bank: &'static str,
    pub separator: u8,
    /// Where the transactions start.
    pub start: Position,
    pub header: Option<Header>,
    /// The owner has said what the columns hold.
    pub is_chosen: bool,
    pub positions: Vec<(Part, usize)>,
}

/// Rows at the top of a file with no column names, split by one separator.
#[derive(Default)]
struct HeaderlessTable {
    /// Where the first transaction starts, and the row above it if that could be column names.
    start: Option<(Position, Option<Header>)>,
    separator: u8,
    /// Every row from there, as far as was searched.
    rows: Vec<Vec<String>>,
}

fn not_a_statement() -> ImportError {
    ImportError::WrongKind(format!("This is not a statement. {EXPORT_ADVICE}"))
}

fn is_amount(cell: &str) -> bool {
    amount::read_alone(cell).is_ok()
}

/// A row that starts with a date counts whatever its amount, so that a bad first row is not taken for a title.
fn is_transaction(row: &Row<'_, '_>) -> bool {
    let has_both = || row.cells().any(|it| is_date(&it)) && row.cells().any(|it| is_amount(&it));
    row.filled_cells().count() >= 2 && (is_date(&row.cell(0)) || has_both())
}

fn known_parts(header: &Header) -> usize {
    Part::ALL.iter().filter(|&&part| !header.positions_of(names_of(part)).is_empty()).count()
}

impl TableLayout {
    pub fn find(text: &str, remembered: &[StatementColumns]) -> Result<Self, ImportError> {
        let chosen_for = |header: &Header| remembered.iter().find(|it| it.signature == header.signature());
        let (mut named, mut tables) = (None::<(usize, Header)>, Vec::<HeaderlessTable>::new());
        let (mut next, mut above) = (Position::START, None::<Header>);
        let fault = visit_top_rows(text, LIMITS, |row| {
            if row.index == 0 {
                (next, above) = (Position::START, None);
                tables.push(HeaderlessTable { separator: row.separator, ..HeaderlessTable::default() });
            }
            let (Some(table), filled) = (tables.last_mut(), row.filled_cells().count()) else { return };
            if is_transaction(row) {
                table.start.get_or_insert_with(|| (next, above.take()));
                table.rows.push(row.cells().map(String::from).collect());
            } else if filled >= 3 {
                let header = Header::new(row);
                let score = chosen_for(&header).map_or_else(|| known_parts(&header), |_| usize::MAX);
                if score > named.as_ref().map_or(1, |(best, _)| *best) {
                    named = Some((score, header));
                }
                above = (!row.cells().any(|cell| is_date(&cell))).then(|| Header::new(row));
            } else if filled > 0 {
                above = None;
            }
            next = row.end;
        });
        let table = tables.into_iter().rev().max_by_key(|table| table.rows.len()).unwrap_or_default();
        match (named, table.start) {
            (Some((_, header)), _) | (None, Some((_, Some(header)))) => {
                let chosen = chosen_for(&header).map(|columns| columns.chosen.as_slice());
                Self::from_header(header, chosen)
            }
            (None, Some((start, None))) => {
                Self::from_rows(&table.rows, table.separator, start).ok_or_else(not_a_statement)
            }
            (None, None) => Err(fault.map_or_else(not_a_statement, ImportError::from)),
        }
    }

    fn from_header(header: Header, chosen: Option<&[(Part, String)]>) -> Result<Self, ImportError> {
        let is_invoice_column = |key: &String| {
            let is_due = key != "balance" && layout::holds(key, Field::AmountDue);
            is_due
                || layout::holds(key, Field::DueDate)
                || (key.starts_with("inv") && layout::holds(key, Field::Number))
        };
        if header.keys.iter().any(is_invoice_column) {
            return Err(not_a_statement());
        }
        let (is_chosen, chosen) = (chosen.is_some(), chosen.unwrap_or_default());
        let place = |name: &String| header.names.iter().position(|it| !it.is_empty() && excerpt(it) == *name);
        let mut positions: Vec<(Part, usize)> =
            chosen.iter().filter_map(|(part, name)| Some((*part, place(name)?))).collect();
        let mut ambiguity: Option<String> = None;
        for &part in Part::ALL {
            let is_said = chosen.iter().any(|(said, _)| *said == part);
            let mut found = header.positions_of(names_of(part));
            found.retain(|index| positions.iter().all(|(_, taken)| taken != index));
            match (part, found.as_slice()) {
                (Part::Description, _) => found.sort_unstable(),
                _ if is_said => found.clear(),
                (Part::Amount | Part::Debit | Part::Credit, [_, _, ..]) => {
                    let names = found.iter().map(|&index| quoted(header.name(index))).join(" or ");
                    ambiguity = Some(format!("The {} could be in {names}. Choose one.", part.in_words()));
                    found.clear();
                }
                _ => found.truncate(1),
            }
            positions.extend(found.into_iter().map(|index| (part, index)));
        }
        let bank = BANKS.iter().find(|(_, keys)| header.has_all(keys)).map_or("Bank", |(bank, _)| bank);
        let (separator, start) = (header.separator, header.end);
        let layout = Self { bank, separator, start, header: Some(header), is_chosen, positions };
        match ambiguity.or_else(|| layout.what_is_missing()) {
            Some(reason) => Err(layout.ask_owner(reason)),
            None => Ok(layout),
        }
    }

    fn what_is_missing(&self) -> Option<String> {
        let needed = [
            ("the date", self.has(Part::Date)),
            ("the amount, or money in and money out", self.has(Part::Amount) || self.has(Part::Credit)),
            ("the description", self.has(Part::Description)),
        ];
        let missing = needed.into_iter().filter(|(_, is_there)| !is_there).map(|(what, _)| what).join("; ");
        (!missing.is_empty()).then(|| format!("Choose the column that holds each of these: {missing}."))
    }

    /// Asks the owner what the columns hold.
    pub fn ask_owner(&self, reason: String) -> ImportError {
        let Some(header) = &self.header else { return not_a_statement() };
        let name = |&part: &Part| Some((part, excerpt(header.name(self.position(part)?))));
        let chosen = Part::ALL.iter().filter_map(name).collect();
        let columns = StatementColumns { signature: header.signature(), names: header.offered_names(), chosen };
        ImportError::StatementColumns { reason, line: header.line, columns }
    }

    /// Infers the columns of a table with no header, whose rows start with the date. It looks at every row, since one
    /// row's reference may look like an amount or a balance.
    fn from_rows(rows: &[Vec<String>], separator: u8, start: Position) -> Option<Self> {
        let column = |index: usize| rows.iter().filter_map(move |row| row.get(index)).filter(|cell| !cell.is_empty());
        let as_amounts = |index: usize| -> usize {
            column(index)
                .filter(|cell| is_amount(cell))
                .map(|cell| 1 + usize::from(amount::proven_mark(cell).is_some()))
                .sum()
        };
        let width = rows.iter().map(Vec::len).max()?;
        let (amount, description) = if as_amounts(2) > as_amounts(1) { (2, 1) } else { (1, 2) };
        if width < 3 || !column(0).any(|cell| is_date(cell)) || as_amounts(amount) == 0 {
            return None;
        }
        let mut positions = vec![(Part::Date, 0), (Part::Amount, amount), (Part::Description, description)];
        for index in 3..width {
            let is_marks = column(index).filter(|cell| is_mark(cell)).count() == rows.len();
            let is_amounts = column(index).next().is_some() && column(index).all(|cell| is_amount(cell));
            positions.push(match (width < WIDE, is_marks, is_amounts) {
                (true, true, _) => (Part::Direction, index),
                (true, _, true) if positions.iter().all(|(part, _)| *part != Part::Balance) => (Part::Balance, index),
                // Money out and money in, and nothing to say which is which.
                (true, _, true) => return None,
                _ => (Part::Description, index),
            });
        }
        let bank = match (amount, positions.contains(&(Part::Balance, 3))) {
            (1, true) => "CBA",
            (1, false) => "ANZ",
            _ => "Bank",
        };
        Some(Self { bank, separator, start, header: None, is_chosen: false, positions })
    }

    /// A list of invoices may have a date, an amount and a description too, but it has other columns with them.
    pub fn is_surely_a_statement(&self) -> bool {
        let is_plain = |key: &String| matches!(key.as_str(), "" | "date" | "amount" | "description" | "balance");
        let is_plain = self.header.as_ref().is_none_or(|header| header.keys.iter().all(is_plain));
        is_plain || self.bank != "Bank" || (self.has(Part::Debit) && self.has(Part::Credit))
    }

    fn position(&self, wanted: Part) -> Option<usize> {
        self.positions.iter().find(|(part, _)| *part == wanted).map(|&(_, index)| index)
    }

    pub fn has(&self, part: Part) -> bool {
        self.position(part).is_some()
    }
}

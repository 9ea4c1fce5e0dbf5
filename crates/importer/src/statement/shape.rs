//! Finds where a table keeps each part of a transaction: by its column names or, with none, by what its rows hold.

use settlemate_tables::{Position, Row, visit_top_rows};

use super::parts::{BANKS, Part, StatementColumns};
use super::{not_a_statement, transactions};
use crate::date::Written;
use crate::header::{Header, column_key};
use crate::text::{quoted, shown};
use crate::{Field, ImportError, LIMITS, amount, layout};

/// ANZ's payer and references follow the description. No layout with a balance is as wide.
const WIDE: usize = 7;

pub struct Shape {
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
struct Unnamed {
    /// Where the first transaction starts, and the row above it if that could be column names.
    start: Option<(Position, Option<Header>)>,
    separator: u8,
    /// Every row from there, as far as was searched.
    rows: Vec<Vec<String>>,
}

fn is_date(cell: &str) -> bool {
    Written::read(cell).is_ok()
}

fn is_amount(cell: &str) -> bool {
    amount::read(cell, amount::proven_mark(cell)).is_ok()
}

/// One that starts with a date counts whatever its amount, so that a bad first row is refused and not taken for a title.
fn is_transaction(row: &Row<'_, '_>) -> bool {
    let has_both = || row.cells().any(|it| is_date(&it)) && row.cells().any(|it| is_amount(&it));
    row.filled_cells().count() >= 2 && (is_date(&row.cell(0)) || has_both())
}

fn known_parts(header: &Header) -> usize {
    Part::ALL.iter().filter(|part| header.keys.iter().any(|key| part.names().contains(&key.as_str()))).count()
}

impl Shape {
    pub fn find(text: &str, remembered: &[StatementColumns]) -> Result<Self, ImportError> {
        let chosen_for = |header: &Header| remembered.iter().find(|it| it.signature == header.signature());
        let (mut named, mut tables) = (None::<(usize, Header)>, Vec::<Unnamed>::new());
        let (mut next, mut above) = (Position::START, None::<Header>);
        let fault = visit_top_rows(text, LIMITS, |row| {
            if row.index == 0 {
                (next, above) = (Position::START, None);
                tables.push(Unnamed { separator: row.separator, ..Unnamed::default() });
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
                Self::named(header, chosen)
            }
            (None, Some((start, None))) => {
                Self::unnamed(&table.rows, table.separator, start).ok_or_else(not_a_statement)
            }
            (None, None) => Err(fault.map_or_else(not_a_statement, ImportError::from)),
        }
    }

    fn named(header: Header, chosen: Option<&[(Part, String)]>) -> Result<Self, ImportError> {
        let is_an_invoices = |key: &String| {
            let is_due = key != "balance" && layout::holds(key, Field::AmountDue);
            is_due
                || layout::holds(key, Field::DueDate)
                || (key.starts_with("inv") && layout::holds(key, Field::Number))
        };
        if header.keys.iter().any(is_an_invoices) {
            return Err(not_a_statement());
        }
        let (is_chosen, chosen) = (chosen.is_some(), chosen.unwrap_or_default());
        let place = |name: &String| header.names.iter().position(|it| !it.is_empty() && shown(it) == *name);
        let mut positions: Vec<(Part, usize)> =
            chosen.iter().filter_map(|(part, name)| Some((*part, place(name)?))).collect();
        let mut doubt: Option<String> = None;
        for &part in Part::ALL {
            let is_said = chosen.iter().any(|(said, _)| *said == part);
            let mut found: Vec<usize> = (part.names().iter())
                .flat_map(|name| (0..).zip(&header.keys).filter(move |(_, key)| key == name).map(|(index, _)| index))
                .filter(|index| positions.iter().all(|(_, taken)| taken != index))
                .collect();
            match (part, found.as_slice()) {
                (Part::Description, _) => found.sort_unstable(),
                _ if is_said => found.clear(),
                (Part::Amount | Part::Debit | Part::Credit, [_, _, ..]) => {
                    let names =
                        Vec::from_iter(found.iter().filter_map(|&it| header.names.get(it)).map(|it| quoted(it)));
                    doubt = Some(format!("The {} could be in {}. Choose one.", part.in_words(), names.join(" or ")));
                    found.clear();
                }
                _ => found.truncate(1),
            }
            positions.extend(found.into_iter().map(|index| (part, index)));
        }
        let bank = BANKS.iter().find(|(_, keys)| header.has_all(keys)).map_or("Bank", |(bank, _)| bank);
        let (separator, start) = (header.separator, header.end);
        let shape = Self { bank, separator, start, header: Some(header), is_chosen, positions };
        doubt.or_else(|| shape.what_is_missing()).map_or(Ok(()), |reason| Err(shape.question(reason)))?;
        Ok(shape)
    }

    fn what_is_missing(&self) -> Option<String> {
        let needed = [
            ("the date", self.has(Part::Date)),
            ("the amount, or money in and money out", self.has(Part::Amount) || self.has(Part::Credit)),
            ("the description", self.has(Part::Description)),
        ];
        let missing = Vec::from_iter(needed.into_iter().filter(|(_, is_there)| !is_there).map(|(what, _)| what));
        (!missing.is_empty()).then(|| format!("Choose the column that holds each of these: {}.", missing.join("; ")))
    }

    /// Asks the owner what the columns hold.
    pub fn question(&self, reason: String) -> ImportError {
        let Some(header) = &self.header else { return not_a_statement() };
        let name = |&part: &Part| Some((part, shown(header.names.get(self.position(part)?)?)));
        let chosen = Part::ALL.iter().filter_map(name).collect();
        let columns = StatementColumns { signature: header.signature(), names: header.offered_names(), chosen };
        ImportError::StatementColumns { reason, line: header.line, columns }
    }

    /// Each starts with the date. All the rows decide, since one row's reference may look like an amount or a balance.
    fn unnamed(rows: &[Vec<String>], separator: u8, start: Position) -> Option<Self> {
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
            let is_marks = column(index).filter(|cell| transactions::is_mark(cell)).count() == rows.len();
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
    pub fn is_only_a_banks(&self) -> bool {
        let is_plain = |name: &String| {
            let key = column_key(name);
            matches!(key.as_str(), "" | "date" | "amount" | "description" | "balance")
        };
        let is_plain = self.header.as_ref().is_none_or(|header| header.names.iter().all(is_plain));
        is_plain || self.bank != "Bank" || (self.has(Part::Debit) && self.has(Part::Credit))
    }

    pub fn position(&self, wanted: Part) -> Option<usize> {
        self.positions.iter().find(|(part, _)| *part == wanted).map(|&(_, index)| index)
    }

    pub fn has(&self, part: Part) -> bool {
        self.position(part).is_some()
    }
}

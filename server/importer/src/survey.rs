//! A first pass over the rows, for what only the file as a whole can say.

use crate::amount::{self, DecimalMark};
use crate::columns::Columns;
use crate::date::Written;
use crate::notes::Notes;
use crate::table::{Row, Rows, SEPARATORS};
use crate::text::quoted;
use crate::vocabulary::{self, Currency};
use crate::{DateOrder, Field, ImportError, Options};

pub struct Survey {
    pub date_order: DateOrder,
    /// Why that order: completes "dates are read day-first, because …".
    pub date_order_reason: String,
    pub decimal_mark: Option<DecimalMark>,
    pub has_foreign_currency: bool,
    /// A row with more cells has a stray separator. It exceeds the header's only if every row's does.
    pub widest_allowed: usize,
    last_entry_line: u64,
}

/// What a row is for.
#[derive(PartialEq, Eq)]
pub enum Role {
    Entry,
    /// An empty row, or the header again.
    Filler,
    Totals,
    /// A remark, or sums with no label: harmless below the last entry, and an entry with gaps above it.
    Footer,
}

/// The rows that prove one way of writing something.
#[derive(Default)]
struct Proof {
    count: usize,
    first: Option<String>,
}

impl Proof {
    fn add(&mut self, line: u64, cell: &str) {
        self.count += 1;
        self.first.get_or_insert_with(|| format!("line {line} has {}", quoted(cell)));
    }
}

impl Survey {
    pub fn take(
        mut rows: Rows<'_>,
        columns: &Columns<'_>,
        options: &Options,
        notes: &mut Notes,
    ) -> Result<Self, ImportError> {
        let [mut day_first, mut month_first, mut points, mut commas] = <[Proof; 4]>::default();
        let (mut order_matters, mut has_foreign_currency) = (false, false);
        let (mut narrowest, mut last_entry_line) = (usize::MAX, None);
        while let Some(row) = rows.next_row()? {
            if apparent_role(&row, columns) != Role::Entry {
                continue;
            }
            narrowest = narrowest.min(row.width());
            last_entry_line = Some(row.line);
            has_foreign_currency |=
                vocabulary::currency(&columns.cell(&row, Field::Currency)) == Some(Currency::Foreign);
            for cell in [Field::DueDate, Field::IssueDate].map(|field| columns.cell(&row, field)) {
                let Ok(written) = Written::read(&cell) else { continue };
                order_matters |= written.depends_on_order();
                match written.proven_order() {
                    Some(DateOrder::DayFirst) => day_first.add(row.line, &cell),
                    Some(DateOrder::MonthFirst) => month_first.add(row.line, &cell),
                    None => {}
                }
            }
            for cell in Field::AMOUNTS.map(|field| columns.cell(&row, field)) {
                match amount::proven_mark(&cell) {
                    Some(DecimalMark::Point) => points.add(row.line, &cell),
                    Some(DecimalMark::Comma) => commas.add(row.line, &cell),
                    None => {}
                }
            }
        }
        let last_entry_line = last_entry_line.ok_or(ImportError::Empty)?;

        // Where a file proves both ways, the fewer rows are the ones that get reported.
        let (date_order, date_order_reason) = match (options.date_order, month_first.first, day_first.first) {
            (Some(order), ..) => (order, "that order was asked for".to_owned()),
            (None, Some(proof), _) if month_first.count > day_first.count => {
                notes.about_file(format!("Dates are read month-first, because {proof}."));
                (DateOrder::MonthFirst, proof)
            }
            (None, _, Some(proof)) => (DateOrder::DayFirst, proof),
            (None, _, None) => {
                if order_matters {
                    let note =
                        "Dates are read day-first, though none proves it. If 05/03 is 3 May, give --date-order mdy.";
                    notes.about_file(note.to_owned());
                }
                (DateOrder::DayFirst, "that is usual in Australia".to_owned())
            }
        };
        let decimal_mark = match commas.first {
            Some(proof) if commas.count > points.count => {
                notes.about_file(format!("Amounts are read with a decimal comma, because {proof}."));
                Some(DecimalMark::Comma)
            }
            _ => points.first.map(|_| DecimalMark::Point),
        };
        let widest_allowed = narrowest.max(columns.header.names.len());
        Ok(Self { date_order, date_order_reason, decimal_mark, has_foreign_currency, widest_allowed, last_entry_line })
    }

    pub fn role(&self, row: &Row<'_, '_>, columns: &Columns<'_>) -> Role {
        match apparent_role(row, columns) {
            Role::Footer if row.line < self.last_entry_line => Role::Entry,
            role => role,
        }
    }
}

fn apparent_role(row: &Row<'_, '_>, columns: &Columns<'_>) -> Role {
    let mut filled = row.filled_cells();
    let Some(first) = filled.next() else { return Role::Filler };
    if columns.header.is_repeated_by(row) {
        return Role::Filler;
    }
    let identity = [Field::Customer, Field::Number, Field::DueDate].map(|field| columns.cell(row, field));
    if identity.iter().all(|cell| cell.is_empty() || *cell == first) && vocabulary::is_total_label(&first) {
        return Role::Totals;
    }
    let is_footer = match filled.next() {
        // A whole row can end up in one cell, by being pasted in or written with another separator.
        None => SEPARATORS.iter().all(|&separator| first.matches(char::from(separator)).count() < 3),
        Some(_) => identity.iter().all(|cell| cell.is_empty()) && columns.cell(row, Field::Description).is_empty(),
    };
    if is_footer { Role::Footer } else { Role::Entry }
}

//! Reads a statement that is a table: CSV, or a workbook's sheet.

use settlemate_tables::{Row, Rows, SEPARATORS};

use super::layout::TableLayout;
use super::transactions::{RawStatement, RawTransaction};
use crate::cells::date::is_date;
use crate::cells::keywords::{self, direction, is_mark};
use crate::limits::LIMITS;
use crate::text::{is_digits, quoted};
use crate::{ImportError, Part, Problem};

pub fn read(text: &str, mut layout: TableLayout) -> Result<RawStatement, ImportError> {
    if layout.has(Part::Debit) && layout.has(Part::Credit) {
        layout.positions.retain(|(part, _)| !matches!(part, Part::Amount | Part::Direction));
    } else if let Some(index) = column_of_marks(text, &layout)? {
        layout.positions.retain(|&(part, at)| part != Part::Direction && at != index);
        layout.positions.push((Part::Direction, index));
    }
    let mut statement = RawStatement::new(layout.bank);
    let mut rows = Rows::new(text, layout.separator, layout.start, LIMITS);
    while let Some(row) = rows.next_row()? {
        if is_filler(&row, &layout) {
            continue;
        } else if is_remark(&row) {
            statement.notes.about_line("totals and remarks", row.line, || "a total or a remark, not read.".into());
            continue;
        }
        let mut transaction = RawTransaction::on(row.line);
        layout.positions.iter().for_each(|&(part, index)| transaction.add(part, &row.cell(index)));
        if let Some(header) = &layout.header {
            transaction.has_extra_cells = row.cells().skip(header.names.len()).any(|cell| !cell.is_empty());
        } else {
            let named = layout.positions.len();
            row.cells().skip(named).for_each(|cell| transaction.add(Part::Description, &cell));
            transaction.has_extra_cells = has_split_amount(&row);
        }
        statement.add(transaction)?;
    }
    if layout.has(Part::Direction)
        && statement.is_unsigned()
        && let Some(row) = statement.rows.iter().find(|row| direction(row.get(Part::Direction)).is_none())
    {
        let (line, word) = (row.line, quoted(row.get(Part::Direction)));
        let reason = format!("no amount is negative, and {word} does not say whether money came in or went out.");
        if layout.is_chosen {
            return Err(Problem::in_row(line, reason).into());
        }
        let fix = "Choose the column that marks debits and credits, or none if every row is money in.";
        return Err(layout.ask_owner(format!("On line {line}, {reason} {fix}")));
    }
    Ok(statement)
}

/// A column, whatever it is called, in which every row says only debit or credit.
fn column_of_marks(text: &str, layout: &TableLayout) -> Result<Option<usize>, ImportError> {
    let Some(header) = &layout.header else { return Ok(None) };
    let is_spare = |index: &usize| layout.positions.iter().all(|(part, at)| at != index || *part == Part::Direction);
    let mut columns: Vec<usize> = (0..header.names.len()).filter(is_spare).collect();
    let mut rows = Rows::new(text, layout.separator, layout.start, LIMITS);
    while !columns.is_empty()
        && let Some(row) = rows.next_row()?
    {
        if !is_filler(&row, layout) && !is_remark(&row) {
            columns.retain(|&index| is_mark(&row.cell(index)));
        }
    }
    Ok(columns.first().copied())
}

/// An empty row, or the column names again.
fn is_filler(row: &Row<'_, '_>, layout: &TableLayout) -> bool {
    row.filled_cells().next().is_none() || layout.header.as_ref().is_some_and(|header| header.is_repeated_by(row))
}

/// A total, or a line of text, with no date.
fn is_remark(row: &Row<'_, '_>) -> bool {
    let first = row.filled_cells().next().unwrap_or_default();
    // A whole row can end up in one cell, by being written with another separator.
    let is_a_row = SEPARATORS.iter().any(|&separator| first.matches(char::from(separator)).count() >= 2);
    let is_dated = || row.cells().any(|cell| is_date(&cell));
    let is_sum = keywords::is_total_label(&first) || first.to_lowercase().starts_with("total ");
    (is_sum || (row.filled_cells().count() == 1 && !is_a_row)) && !is_dated()
}

/// Whether an amount such as `1,320.00` lacks quotation marks, and so became two cells.
fn has_split_amount(row: &Row<'_, '_>) -> bool {
    let splits_at = |index: usize| {
        let (thousands, rest) = (row.cell(index), row.cell(index + 1));
        let (thousands, hundreds) =
            (thousands.trim_start_matches(['+', '-', '$']), rest.split('.').next().unwrap_or_default());
        (1..=3).contains(&thousands.len()) && is_digits(thousands) && hundreds.len() == 3 && is_digits(hundreds)
    };
    row.separator == b',' && row.filled_cells().count() > 3 && (splits_at(1) || splits_at(2))
}

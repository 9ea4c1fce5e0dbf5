//! A statement that is a table: CSV, or a workbook's sheet.

use settlemate_tables::{Row, Rows, SEPARATORS};

use super::parts::Part;
use super::shape::Shape;
use super::transactions::{Listing, Written, direction, is_mark};
use crate::text::quoted;
use crate::{ImportError, LIMITS, Problem, date, vocabulary};

pub fn read(text: &str, mut shape: Shape) -> Result<Listing, ImportError> {
    if shape.has(Part::Debit) && shape.has(Part::Credit) {
        shape.positions.retain(|(part, _)| !matches!(part, Part::Amount | Part::Direction));
    } else if let Some(index) = column_of_marks(text, &shape)? {
        shape.positions.retain(|&(part, at)| part != Part::Direction && at != index);
        shape.positions.push((Part::Direction, index));
    }
    let mut listing = Listing::new(shape.bank);
    let mut rows = Rows::new(text, shape.separator, shape.start, LIMITS);
    while let Some(row) = rows.next_row()? {
        if is_filler(&row, &shape) {
            continue;
        } else if is_remark(&row) {
            listing.notes.about_line("totals and remarks", row.line, || "a total or a remark, not read.".into());
            continue;
        }
        let mut written = Written::on(row.line);
        shape.positions.iter().for_each(|&(part, index)| written.add(part, &row.cell(index)));
        if let Some(header) = &shape.header {
            written.is_misshapen = row.cells().skip(header.names.len()).any(|cell| !cell.is_empty());
        } else {
            let named = shape.positions.len();
            row.cells().skip(named).for_each(|cell| written.add(Part::Description, &cell));
            written.is_misshapen = has_split_amount(&row);
        }
        listing.add(written)?;
    }
    if shape.has(Part::Direction) && listing.is_unsigned() {
        let unclear = listing.rows().find(|row| direction(row.get(Part::Direction)).is_none());
        if let Some(row) = unclear {
            let word = quoted(row.get(Part::Direction));
            let reason = format!("no amount is negative, and {word} does not say whether money came in or went out.");
            return Err(match shape.is_chosen {
                true => Problem::in_row(row.line, reason).into(),
                false => shape.question(format!(
                    "On line {}, {reason} Choose the column that marks debits and credits, or none if every row is money in.",
                    row.line
                )),
            });
        }
    }
    Ok(listing)
}

/// A column, whatever it is called, in which every row says only debit or credit.
fn column_of_marks(text: &str, shape: &Shape) -> Result<Option<usize>, ImportError> {
    let Some(header) = &shape.header else { return Ok(None) };
    let is_spare = |index: &usize| shape.positions.iter().all(|(part, at)| at != index || *part == Part::Direction);
    let mut columns: Vec<usize> = (0..header.names.len()).filter(is_spare).collect();
    let mut rows = Rows::new(text, shape.separator, shape.start, LIMITS);
    while !columns.is_empty()
        && let Some(row) = rows.next_row()?
    {
        if !is_filler(&row, shape) && !is_remark(&row) {
            columns.retain(|&index| is_mark(&row.cell(index)));
        }
    }
    Ok(columns.first().copied())
}

/// An empty row, or the column names again.
fn is_filler(row: &Row<'_, '_>, shape: &Shape) -> bool {
    row.filled_cells().next().is_none() || shape.header.as_ref().is_some_and(|header| header.is_repeated_by(row))
}

fn is_remark(row: &Row<'_, '_>) -> bool {
    let first = row.filled_cells().next().unwrap_or_default();
    // A whole row can end up in one cell, by being written with another separator.
    let is_a_row = SEPARATORS.iter().any(|&separator| first.matches(char::from(separator)).count() >= 2);
    let is_dated = || row.cells().any(|cell| date::Written::read(&cell).is_ok());
    let is_sum = vocabulary::is_total_label(&first) || first.to_lowercase().starts_with("total ");
    (is_sum || (row.filled_cells().count() == 1 && !is_a_row)) && !is_dated()
}

/// `1,320.00` without quotation marks is two cells.
fn has_split_amount(row: &Row<'_, '_>) -> bool {
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let splits_at = |index: usize| {
        let (thousands, rest) = (row.cell(index), row.cell(index + 1));
        let (thousands, hundreds) =
            (thousands.trim_start_matches(['+', '-', '$']), rest.split('.').next().unwrap_or_default());
        (1..=3).contains(&thousands.len()) && is_digits(thousands) && hundreds.len() == 3 && is_digits(hundreds)
    };
    row.separator == b',' && row.filled_cells().count() > 3 && (splits_at(1) || splits_at(2))
}

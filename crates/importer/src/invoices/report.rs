//! Reads an aged receivables report: its date, a heading and a subtotal for each customer, and their open items.

use jiff::civil::Date;
use settlemate_domain::{Cents, contact};
use settlemate_tables::Row;

use super::document::{Body, Document};
use super::row::RowReader;
use crate::cells::amount::AmountError;
use crate::cells::date::RawDate;
use crate::cells::formats::Formats;
use crate::cells::keywords::{self, Currency, Kind, UNCALCULATED};
use crate::cells::terms::Terms;
use crate::limits::MAX_NAME_CHARS;
use crate::text::{is_longer_than, quoted};
use crate::{Field, Problem, SkipReason};

#[derive(Default)]
pub struct Report {
    /// The section that is being read.
    pub section: Option<Section>,
}

/// One customer's part of a report, from their heading to their subtotal.
#[derive(Default)]
pub struct Section {
    pub line: u64,
    pub phone: Option<String>,
    name: String,
    terms: Option<Terms>,
    /// `None` until it has an item.
    sum: Option<Cents>,
    /// A row was refused, so the subtotal cannot be checked.
    has_bad_row: bool,
}

impl Report {
    /// A section's first heading names the customer. Those under it give a card's id, a phone number or terms.
    pub fn heading(&mut self, row: &Row<'_, '_>, has_subtotals: bool) -> Result<(), Problem> {
        let mut cells = row.filled_cells();
        let interrupted = self.section.take_if(|section| section.sum.is_some()).filter(|_| has_subtotals);
        let section = self.section.get_or_insert_with(|| {
            let name = cells.next().unwrap_or_default().into_owned();
            Section { name, line: row.line, ..Section::default() }
        });
        for cell in cells {
            section.phone = section.phone.take().or_else(|| contact::phone(&cell));
            section.terms = section.terms.or_else(|| Terms::from_words(&cell));
        }
        let Some(name) = interrupted.map(|section| quoted(&section.name)) else { return Ok(()) };
        let message = format!(
            "this comes before the total for {name}, so it is not clear whose the next rows are. Export the report \
             again, and import it unopened."
        );
        Err(Problem::in_row(row.line, message))
    }

    /// Reads an open item, and what it adds to the report's total.
    pub fn item<'rows>(&mut self, reader: &RowReader<'_, 'rows>) -> Result<(Document<'rows>, Cents), Problem> {
        let item = read_item(reader, self.section.as_ref());
        if let Some(section) = &mut self.section {
            *section.sum.get_or_insert_default() += item.as_ref().map_or(Cents::ZERO, |(_, amount)| *amount);
            section.has_bad_row |= item.is_err();
        }
        item
    }

    /// Ends the section, and checks its items against the subtotal on `line`.
    pub fn subtotal(&mut self, line: u64, stated: Option<Cents>) -> Result<(), Problem> {
        let (Some(section), Some(stated)) = (self.section.take(), stated) else { return Ok(()) };
        let sum = section.sum.unwrap_or_default();
        if sum == stated || section.has_bad_row {
            return Ok(());
        }
        let (name, first) = (quoted(&section.name), section.line);
        let message = format!(
            "the total for {name} is {stated}, but the rows from line {first} come to {sum}. Export the report again, \
             and import it unopened."
        );
        Err(Problem::in_row(line, message))
    }
}

/// The sign of the open amount says whether the item is an invoice or a credit.
fn read_item<'rows>(
    reader: &RowReader<'_, 'rows>,
    section: Option<&Section>,
) -> Result<(Document<'rows>, Cents), Problem> {
    reader.check_shape()?;
    let (open, issued) = (open_amount(reader)?, reader.date(Field::IssueDate)?);
    let customer = match section {
        Some(section) if !is_longer_than(&section.name, MAX_NAME_CHARS) => section.name.clone().into(),
        _ => reader.customer()?,
    };
    if customer.is_empty() && reader.columns.is_grouped() {
        let message = "no customer's name stands above it. Export the report again, and import it unsorted.";
        return Err(Problem::in_row(reader.row.line, message));
    }
    let (number, kind) = (reader.number()?, reader.cell(Field::Type));
    let stated = reader.amount(Field::Amount)?.map(Cents::abs);
    let stated = stated.filter(|&total| reader.columns.has_total() && total >= open.abs());
    let total = stated.unwrap_or(open.abs());
    let body = if reader.currency()? == Currency::Foreign {
        reader.foreign()
    } else if customer.is_empty() {
        Body::not_a_debt("it has no customer")
    } else if open < Cents::ZERO {
        Body::Credit { issued, total, remaining: -open, is_payment: reader.is_payment() }
    } else if reader.columns.has(Field::Type) && keywords::kind(&kind) != Some(Kind::Invoice) {
        Body::not_a_debt(format!("{open} of the type {}, not an invoice", quoted(&kind)))
    } else if open == Cents::ZERO {
        Body::zero(SkipReason::OwesNothing)
    } else if number.is_empty() {
        Body::not_a_debt(format!("{open} with no invoice number"))
    } else {
        let due = reader.due(issued, section.and_then(|section| section.terms))?;
        Body::Invoice { issued, due, total, total_is_stated: stated.is_some(), owing: open, is_void: false }
    };
    Ok((reader.document(customer, number, body), open))
}

/// The amount due. A formula may have been saved as 0, so the sum of the age bands stands in for a 0 or a blank.
fn open_amount(reader: &RowReader<'_, '_>) -> Result<Cents, Problem> {
    let age_bands = reader.columns.age_bands.iter().map(|&index| reader.amount_at(Some(index)));
    let banded: Cents = age_bands.map(|band| band.map(Option::unwrap_or_default)).sum::<Result<_, _>>()?;
    let is_formula = reader.cell(Field::AmountDue) == UNCALCULATED && !reader.columns.age_bands.is_empty();
    match if is_formula { Some(Cents::ZERO) } else { reader.amount(Field::AmountDue)? } {
        Some(Cents::ZERO) | None if banded.abs() > Cents::MAX => {
            Err(reader.problem(Field::AmountDue, AmountError::TooLarge.to_string()))
        }
        Some(Cents::ZERO) => Ok(banded),
        Some(open) => Ok(open),
        None if banded != Cents::ZERO => Ok(banded),
        None => Err(reader.problem(Field::AmountDue, "an amount is needed. Export the report again.")),
    }
}

/// The day that the titles say the report is for.
pub fn as_at(titles: &[String], formats: &Formats) -> Option<Date> {
    let read = |text: &str| {
        let written = RawDate::read(text).ok()?;
        written.in_order(written.proven_order().unwrap_or(formats.date_order)).ok()
    };
    let introduced = titles.iter().find_map(|title| {
        let title = title.to_lowercase();
        ["as at", "as of"].into_iter().find_map(|words| read(title.split_once(words)?.1.trim_start_matches(':')))
    });
    introduced.or_else(|| titles.iter().find_map(|title| read(title)))
}

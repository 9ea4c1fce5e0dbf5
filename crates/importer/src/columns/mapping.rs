//! Looks up a row's cells by field, once the columns have been matched.

use std::borrow::Cow;

use enum_map::EnumMap;
use settlemate_domain::{Cents, contact};
use settlemate_tables::Row;

use super::header::{Header, column_key};
use super::layout::{Layout, MyobField, RowKind};
use crate::cells::{amount, keywords};
use crate::text::excerpt;
use crate::{Choices, Field, Problem, StatusMeaning};

/// Which column of an export holds each field.
pub struct Columns<'a> {
    pub layout: &'static Layout,
    pub header: &'a Header,
    pub choices: &'a Choices,
    /// Only contact details have more than one column.
    pub(super) positions: EnumMap<Field, Vec<usize>>,
    pub myob: EnumMap<MyobField, Option<usize>>,
    /// A report's ageing columns, which add up to each row's amount due.
    pub age_bands: Vec<usize>,
    /// The status column answers "paid?" with yes or no.
    pub(super) status_is_paid_flag: bool,
    /// The amount is one line's, and an invoice's total is the sum of its lines.
    pub adds_lines: bool,
}

impl Columns<'_> {
    pub fn position(&self, field: Field) -> Option<usize> {
        self.positions[field].first().copied()
    }

    pub fn has(&self, field: Field) -> bool {
        self.position(field).is_some()
    }

    pub(super) fn name(&self, field: Field) -> &str {
        self.position(field).map_or("", |index| self.header.name(index))
    }

    /// Whether the invoice total has a column of its own.
    pub fn has_total(&self) -> bool {
        self.has(Field::Amount) && self.position(Field::Amount) != self.position(Field::AmountDue)
    }

    /// Whether this is an aged receivables report.
    pub fn is_report(&self) -> bool {
        self.layout.row_kind == RowKind::OpenItem
    }

    /// Whether this is a list of invoices or of their line items, which someone may have typed or edited.
    pub fn is_list(&self) -> bool {
        matches!(self.layout.row_kind, RowKind::Invoice | RowKind::LineItem)
    }

    /// Whether customers are named by headings.
    pub fn is_grouped(&self) -> bool {
        self.is_report() && !self.has(Field::Customer)
    }

    /// Whether a customer's name may end in a job's.
    pub fn has_jobs(&self) -> bool {
        self.layout.has_jobs
            || matches!(column_key(self.name(Field::Customer)).as_str(), "customerfullname" | "customerjob")
    }

    /// Empty where the file has no such column.
    pub fn cell<'rows>(&self, row: &Row<'_, 'rows>, field: Field) -> Cow<'rows, str> {
        self.position(field).map(|index| row.cell(index)).unwrap_or_default()
    }

    pub fn myob_cell<'rows>(&self, row: &Row<'_, 'rows>, field: MyobField) -> Cow<'rows, str> {
        self.myob[field].map(|index| row.cell(index)).unwrap_or_default()
    }

    /// The cells of a contact detail, which may have several columns.
    pub fn filled_cells<'rows>(&self, row: &Row<'_, 'rows>, field: Field) -> impl Iterator<Item = Cow<'rows, str>> {
        self.positions[field].iter().map(|&index| row.cell(index)).filter(|cell| !cell.is_empty())
    }

    /// The row's first usable address.
    pub fn email(&self, row: &Row<'_, '_>) -> Option<String> {
        self.filled_cells(row, Field::Email).find_map(|cell| contact::email(&cell))
    }

    /// What a row's status means, or `None` if the owner must say. An unknown status with nothing due is paid.
    pub fn status(&self, row: &Row<'_, '_>) -> Option<StatusMeaning> {
        let cell = self.cell(row, Field::Status);
        let known = if self.status_is_paid_flag { keywords::paid_flag(&cell) } else { keywords::status(&cell) };
        let has_nothing_due = || amount::read_alone(&self.cell(row, Field::AmountDue)) == Ok(Cents::ZERO);
        known.or_else(|| self.choices.meaning(&cell)).or_else(|| has_nothing_due().then_some(StatusMeaning::Paid))
    }

    /// A problem that names the cell at `position`, if there is one.
    pub fn problem_at(&self, row: &Row<'_, '_>, position: Option<usize>, message: impl Into<String>) -> Problem {
        let cell = position.map(|index| (excerpt(self.header.name(index)), excerpt(&row.cell(index))));
        Problem { line: row.line, cell, message: message.into() }
    }
}

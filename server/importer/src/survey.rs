//! A first pass over the rows, for what only the file as a whole can say.

use crate::columns::Columns;
use crate::conventions::{Conventions, Evidence};
use crate::notes::Notes;
use crate::table::{Row, Rows, SEPARATORS};
use crate::vocabulary::{self, Currency};
use crate::{Field, ImportError, Options};

pub struct Survey {
    pub conventions: Conventions,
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

impl Survey {
    pub fn take(
        mut rows: Rows<'_>,
        columns: &Columns<'_>,
        options: &Options,
        notes: &mut Notes,
    ) -> Result<Self, ImportError> {
        let (mut evidence, mut has_foreign_currency) = (Evidence::default(), false);
        let (mut narrowest, mut last_entry_line) = (usize::MAX, None);
        while let Some(row) = rows.next_row()? {
            if apparent_role(&row, columns) != Role::Entry {
                continue;
            }
            narrowest = narrowest.min(row.width());
            last_entry_line = Some(row.line);
            has_foreign_currency |=
                vocabulary::currency(&columns.cell(&row, Field::Currency)) == Some(Currency::Foreign);
            for field in [Field::DueDate, Field::IssueDate] {
                evidence.date(row.line, &columns.cell(&row, field));
            }
            for field in Field::AMOUNTS {
                evidence.amount(row.line, &columns.cell(&row, field));
            }
        }
        let last_entry_line = last_entry_line.ok_or(ImportError::Empty)?;
        let conventions = evidence.weigh(options.date_order, notes);
        let widest_allowed = narrowest.max(columns.header.names.len());
        Ok(Self { conventions, has_foreign_currency, widest_allowed, last_entry_line })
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

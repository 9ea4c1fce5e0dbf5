//! A first pass over the rows, for what only the file as a whole can say.

use settlemate_tables::{Row, SEPARATORS};

use crate::columns::Columns;
use crate::conventions::{Conventions, Evidence};
use crate::file::Sheet;
use crate::jobs::Addresses;
use crate::layout::{Extra, RowHolds};
use crate::line_totals::LineTotals;
use crate::notes::Notes;
use crate::vocabulary::{self, Currency, Kind};
use crate::{Choices, Field, ImportError, MAX_UNKNOWN_STATUSES, Problem, report};

pub struct Survey {
    pub conventions: Conventions,
    pub has_foreign_currency: bool,
    pub has_subtotals: bool,
    /// A row with more cells has a stray separator. It exceeds the header's only if every row's does.
    pub widest_allowed: usize,
    pub line_totals: LineTotals,
    /// Only for a file whose customers may have jobs.
    pub addresses: Option<Addresses>,
    last_entry_line: u64,
}

/// What a row is for.
#[derive(PartialEq, Eq)]
pub enum Role {
    Entry,
    /// An empty row, or the header again.
    Filler,
    Totals,
    /// In a report: a customer's name or details, or a band of age.
    Heading,
    /// A remark, or sums with no label: harmless below the last entry, and an entry with gaps above it.
    Footer,
}

impl Survey {
    pub fn take(
        sheet: &Sheet<'_>,
        columns: &Columns<'_>,
        choices: &Choices,
        notes: &mut Notes,
    ) -> Result<Self, ImportError> {
        let (mut evidence, mut has_foreign_currency, mut has_subtotals) = (Evidence::default(), false, false);
        let (mut narrowest, mut last_entry_line, mut has_grand_total) = (usize::MAX, None, false);
        let (mut addresses, mut statuses) = (columns.has_jobs().then(Addresses::default), Vec::<Problem>::new());
        let mut rows = columns.header.rows_below(&sheet.text);
        while let Some(row) = rows.next_row()? {
            match apparent_role(&row, columns) {
                Role::Entry => {}
                Role::Totals => {
                    let is_grand_total = report::is_grand_total(&row, columns);
                    has_grand_total |= is_grand_total;
                    has_subtotals |= !is_grand_total;
                    continue;
                }
                _ => continue,
            }
            if let Some(addresses) = &mut addresses {
                addresses.add(&columns.cell(&row, Field::Customer), columns.email(&row));
            }
            note_unknown_status(&row, columns, &mut statuses);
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
            evidence.amount(row.line, &columns.extra_cell(&row, Extra::TotalWithTax));
        }
        let last_entry_line = match (last_entry_line, columns.layout.row_holds) {
            (Some(line), _) => line,
            // Everyone has paid.
            (None, RowHolds::OpenItem) if has_grand_total => 0,
            (None, RowHolds::Contact) => {
                return Err(ImportError::WrongKind("This list of contacts has no one in it.".into()));
            }
            (None, _) => return Err(ImportError::Empty),
        };
        if sheet.name.is_some() {
            evidence.check_workbook()?;
        }
        if (1..=MAX_UNKNOWN_STATUSES.saturating_sub(choices.statuses.len())).contains(&statuses.len()) {
            return Err(ImportError::Statuses(statuses));
        }
        let conventions = evidence.weigh(choices.date_order, notes);
        let line_totals = match columns.adds_lines {
            true => LineTotals::add_up(&sheet.text, columns, conventions.decimal_mark)?,
            false => LineTotals::default(),
        };
        let widest_allowed = narrowest.max(columns.header.names.len());
        Ok(Self {
            conventions,
            has_foreign_currency,
            has_subtotals,
            widest_allowed,
            line_totals,
            addresses,
            last_entry_line,
        })
    }

    pub fn role(&self, row: &Row<'_, '_>, columns: &Columns<'_>) -> Role {
        match apparent_role(row, columns) {
            Role::Footer if row.line < self.last_entry_line => Role::Entry,
            role => role,
        }
    }
}

/// Adds a row's status to those to ask about. A row that is out of shape is refused for that instead.
fn note_unknown_status(row: &Row<'_, '_>, columns: &Columns<'_>, asked: &mut Vec<Problem>) {
    let is_sale = || vocabulary::kind(&columns.cell(row, Field::Type)) != Some(Kind::Bill);
    let has_room = asked.len() <= MAX_UNKNOWN_STATUSES && row.width() == columns.header.names.len();
    if columns.has(Field::Status) && has_room && columns.status(row).is_none() && is_sale() {
        let question = "not a known status. Say whether it means owed, paid, void or draft.";
        let problem = columns.problem(row, Field::Status, question);
        let word = |problem: &Problem| problem.cell.as_ref().map(|(_, word)| word.to_lowercase());
        if asked.iter().all(|earlier| word(earlier) != word(&problem)) {
            asked.push(problem);
        }
    }
}

fn apparent_role(row: &Row<'_, '_>, columns: &Columns<'_>) -> Role {
    if columns.layout.row_holds == RowHolds::OpenItem {
        return report::role(row, columns);
    }
    let mut filled = row.filled_cells();
    let Some(first) = filled.next() else { return Role::Filler };
    if columns.header.is_repeated_by(row) {
        return Role::Filler;
    }
    if columns.layout.row_holds == RowHolds::Contact {
        return Role::Entry;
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

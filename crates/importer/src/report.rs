//! What an open-items report has besides its items: a date, a heading for each customer, and totals to check.

use std::borrow::Cow;

use jiff::civil::Date;
use settlemate_domain::{Cents, contact};
use settlemate_tables::Row;

use crate::columns::Columns;
use crate::conventions::Conventions;
use crate::date::Written;
use crate::survey::Role;
use crate::terms::Terms;
use crate::text::{key, quoted};
use crate::{Field, Problem, vocabulary};

/// How the rows under a grand total start, as keys.
const CLOSING_LABELS: [&str; 5] =
    ["percentageoftotal", "ageingpercent", "agingpercent", "receivablesaccount", "outofbalance"];

pub fn role(row: &Row<'_, '_>, columns: &Columns<'_>) -> Role {
    let (first, has_more) = (label(row), row.filled_cells().nth(1).is_some());
    if first.is_empty() {
        return Role::Filler;
    }
    let is_date = |field| Written::read(&columns.cell(row, field)).is_ok();
    if has_more && (is_date(Field::IssueDate) || is_date(Field::DueDate)) {
        return Role::Entry;
    }
    let label = key(&first);
    let has_amount = !columns.cell(row, Field::AmountDue).is_empty();
    let is_titled = || columns.header.titles.iter().any(|title| *title == first);
    if columns.header.is_repeated_by(row) || CLOSING_LABELS.iter().any(|closing| label.starts_with(closing)) {
        Role::Filler
    } else if (has_amount && label.starts_with("total")) || (has_more && vocabulary::is_total_label(&first)) {
        Role::Totals
    } else if has_amount {
        Role::Entry
    } else if columns.layout.is_printed && is_titled() {
        Role::Filler
    } else {
        Role::Heading
    }
}

/// A row's first words, wherever its columns have been moved to; failing that, its first cell.
fn label<'rows>(row: &Row<'_, 'rows>) -> Cow<'rows, str> {
    let words = row.filled_cells().find(|cell| cell.starts_with(char::is_alphabetic));
    words.or_else(|| row.filled_cells().next()).unwrap_or_default()
}

/// The day that the titles say the report is for.
pub fn as_at(titles: &[String], conventions: &Conventions) -> Option<Date> {
    let read = |text: &str| {
        let written = Written::read(text).ok()?;
        written.in_order(written.proven_order().unwrap_or(conventions.date_order)).ok()
    };
    let introduced = titles.iter().find_map(|title| {
        let title = title.to_lowercase();
        ["as at", "as of"].into_iter().find_map(|words| read(title.split_once(words)?.1.trim_start_matches(':')))
    });
    introduced.or_else(|| titles.iter().find_map(|title| read(title)))
}

/// One customer's part of a report.
pub struct Group {
    pub name: String,
    pub phone: Option<String>,
    pub terms: Option<Terms>,
    pub line: u64,
    /// `None` until it has an item.
    sum: Option<Cents>,
    has_bad_row: bool,
}

#[derive(Default)]
pub struct Groups {
    pub open: Option<Group>,
}

impl Groups {
    /// The first heading names the customer. Those under it give a card's id, a phone number or terms.
    pub fn heading(&mut self, row: &Row<'_, '_>, has_subtotals: bool) -> Result<(), Problem> {
        let mut cells = row.filled_cells();
        let interrupted = self.open.take_if(|group| group.sum.is_some()).filter(|_| has_subtotals);
        let group = self.open.get_or_insert_with(|| {
            let name = cells.next().unwrap_or_default().into_owned();
            Group { name, phone: None, terms: None, line: row.line, sum: None, has_bad_row: false }
        });
        for cell in cells {
            group.phone = group.phone.take().or_else(|| contact::phone(&cell));
            group.terms = group.terms.or_else(|| Terms::from_words(&cell));
        }
        interrupted.map_or(Ok(()), |Group { name, .. }| {
            let message = format!(
                "this comes before the total for {}, so it is not clear whose the next rows are. Export the report \
                 again, and import it unopened.",
                quoted(&name)
            );
            Err(Problem::in_row(row.line, message))
        })
    }

    pub fn add(&mut self, amount: Cents) {
        if let Some(group) = &mut self.open {
            *group.sum.get_or_insert_default() += amount;
        }
    }

    pub fn excuse(&mut self) {
        self.add(Cents::ZERO);
        self.open.iter_mut().for_each(|group| group.has_bad_row = true);
    }

    /// Ends a customer's part at its total.
    pub fn close(&mut self, line: u64, stated: Option<Cents>) -> Result<(), Problem> {
        match (self.open.take(), stated) {
            (Some(Group { name, line: first, sum, has_bad_row: false, .. }), Some(stated))
                if stated != sum.unwrap_or_default() =>
            {
                let (name, sum) = (quoted(&name), sum.unwrap_or_default());
                let message = format!(
                    "the total for {name} is {stated}, but the rows from line {first} come to {sum}. Export the \
                     report again, and import it unopened."
                );
                Err(Problem::in_row(line, message))
            }
            _ => Ok(()),
        }
    }
}

/// Whether a row of totals is the whole file's. MYOB ends each customer with `Total:`, and the others with a name.
pub fn is_grand_total(row: &Row<'_, '_>, columns: &Columns<'_>) -> bool {
    let label = label(row);
    match key(&label).as_str() {
        "grandtotal" => true,
        "subtotal" => false,
        _ if columns.is_grouped() && columns.layout.is_printed => false,
        _ => vocabulary::is_total_label(&label) && !label.to_lowercase().starts_with("total for "),
    }
}

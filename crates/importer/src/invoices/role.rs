//! Tells a file's invoices from its headings, totals and remarks.

use std::borrow::Cow;

use settlemate_tables::{Row, SEPARATORS};

use crate::Field;
use crate::cells::date::is_date;
use crate::cells::keywords;
use crate::columns::layout::RowKind;
use crate::columns::mapping::Columns;
use crate::text::key;

/// How the rows under a grand total start, as keys.
const CLOSING_LABELS: [&str; 5] =
    ["percentageoftotal", "ageingpercent", "agingpercent", "receivablesaccount", "outofbalance"];

/// What a row is for.
pub enum RowRole {
    /// An invoice, a line item, a credit or a contact.
    Item,
    /// An empty row, or the header again.
    Filler,
    Totals,
    /// In a report: a customer's name or details, or a band of age.
    Heading,
    /// A remark, or sums with no label. Below the last item it is harmless, and above it is an item with gaps.
    Footer,
}

/// A row's role, judged from that row alone.
pub fn apparent_role(row: &Row<'_, '_>, columns: &Columns<'_>) -> RowRole {
    if columns.is_report() {
        return role_in_report(row, columns);
    }
    let mut filled = row.filled_cells();
    let Some(first) = filled.next() else { return RowRole::Filler };
    if columns.header.is_repeated_by(row) {
        return RowRole::Filler;
    }
    if columns.layout.row_kind == RowKind::Contact {
        return RowRole::Item;
    }
    let identity = [Field::Customer, Field::Number, Field::DueDate].map(|field| columns.cell(row, field));
    if identity.iter().all(|cell| cell.is_empty() || *cell == first) && keywords::is_total_label(&first) {
        return RowRole::Totals;
    }
    let is_footer = match filled.next() {
        // A whole row can end up in one cell, by being pasted in or written with another separator.
        None => SEPARATORS.iter().all(|&separator| first.matches(char::from(separator)).count() < 3),
        Some(_) => identity.iter().all(|cell| cell.is_empty()) && columns.cell(row, Field::Description).is_empty(),
    };
    if is_footer { RowRole::Footer } else { RowRole::Item }
}

fn role_in_report(row: &Row<'_, '_>, columns: &Columns<'_>) -> RowRole {
    let (first, has_more) = (label(row), row.filled_cells().nth(1).is_some());
    if first.is_empty() {
        return RowRole::Filler;
    }
    let has_date = |field: Field| is_date(&columns.cell(row, field));
    if has_more && (has_date(Field::IssueDate) || has_date(Field::DueDate)) {
        return RowRole::Item;
    }
    let label = key(&first);
    let has_amount = !columns.cell(row, Field::AmountDue).is_empty();
    let repeats_a_title = || columns.header.titles.iter().any(|title| *title == first);
    if columns.header.is_repeated_by(row) || CLOSING_LABELS.iter().any(|closing| label.starts_with(closing)) {
        RowRole::Filler
    } else if (has_amount && label.starts_with("total")) || (has_more && keywords::is_total_label(&first)) {
        RowRole::Totals
    } else if has_amount {
        RowRole::Item
    } else if columns.layout.is_printed && repeats_a_title() {
        RowRole::Filler
    } else {
        RowRole::Heading
    }
}

/// A row's first words, wherever its columns have been moved to; failing that, its first cell.
fn label<'rows>(row: &Row<'_, 'rows>) -> Cow<'rows, str> {
    let words = row.filled_cells().find(|cell| cell.starts_with(char::is_alphabetic));
    words.or_else(|| row.filled_cells().next()).unwrap_or_default()
}

/// Whether a row of totals is the whole file's. MYOB ends each customer with `Total:`, and the others with a name.
pub fn is_grand_total(row: &Row<'_, '_>, columns: &Columns<'_>) -> bool {
    let label = label(row);
    match key(&label).as_str() {
        "grandtotal" => true,
        "subtotal" => false,
        _ if columns.is_grouped() && columns.layout.is_printed => false,
        _ => keywords::is_total_label(&label) && !label.to_lowercase().starts_with("total for "),
    }
}

//! Finds the row of column names, under any titles, and with it the separator.

use itertools::Itertools;
use settlemate_domain::sensitive::mask_digit_runs;
use settlemate_tables::{Position, Row, Rows, visit_top_rows};

use super::layout::{self, EXPORTS, Layout};
use crate::cells::date::is_date;
use crate::limits::LIMITS;
use crate::text::{excerpt, key};
use crate::{ImportError, Options};

/// One familiar word is as likely to be a title.
const FEWEST_KNOWN_NAMES: usize = 2;

pub struct Header {
    pub line: u64,
    pub names: Vec<String>,
    /// Each name as a `column_key`.
    pub keys: Vec<String>,
    /// Lines above the header that are as wide as an invoice.
    pub wide_lines_above: Vec<u64>,
    /// The cells above the header.
    pub titles: Vec<String>,
    pub separator: u8,
    /// Where the next row starts.
    pub end: Position,
}

impl Header {
    /// Prefers a row that the owner has mapped before, then the first with the most familiar names, then the first
    /// with the most cells.
    pub fn find(text: &str, options: &Options) -> Result<Self, ImportError> {
        let mapped: Vec<String> = options.choices.columns.iter().map(|(_, name)| column_key(name)).collect();
        let is_known = |key: &&String| !key.is_empty() && (layout::is_known(key) || mapped.contains(key));
        let mut best: Option<((usize, usize), Self)> = None;
        let (mut wide_lines, mut titles) = (Vec::<u64>::new(), Vec::<String>::new());
        let first_error = visit_top_rows(text, LIMITS, |row| {
            if row.index == 0 {
                (wide_lines, titles) = (Vec::new(), Vec::new());
            }
            let header = Self::new(row);
            let (known, filled) = (header.keys.iter().filter(is_known).count(), row.filled_cells().count());
            let score = match options.remembered_for(&header.signature()) {
                Some(_) => (usize::MAX, 0),
                None if known >= FEWEST_KNOWN_NAMES => (known, 0),
                None => (0, filled),
            };
            if filled > 0 && best.as_ref().is_none_or(|(best_score, _)| score > *best_score) {
                best = Some((score, Self { wide_lines_above: wide_lines.clone(), titles: titles.clone(), ..header }));
            }
            if filled > 3 {
                wide_lines.push(row.line);
            } else {
                titles.extend(row.filled_cells().map(String::from));
                // A comma may have split a date.
                titles.extend((filled > 1).then(|| row.filled_cells().join(" ")));
            }
        });
        match (best, first_error) {
            (Some(((0, _), _)) | None, Some(error)) => Err(error.into()),
            (Some(((0, 1), _)), None) => Err(ImportError::WrongKind(
                "This file has no columns separated by commas, tabs, semicolons or bars. \
                 Export the invoices as CSV, or save them from a spreadsheet as CSV UTF-8."
                    .to_owned(),
            )),
            (Some(((0, _), header)), None) if header.names.iter().any(|name| is_date(name)) => {
                Err(ImportError::WrongKind(format!(
                    "Line {} has values where the column names should be. If these are invoices, add a first row \
                     that names the columns, such as Customer, Invoice number, Due date, Amount due.",
                    header.line
                )))
            }
            (Some((_, header)), _) => Ok(header),
            (None, None) => Err(ImportError::Empty),
        }
    }

    pub fn new(row: &Row<'_, '_>) -> Self {
        let Row { line, separator, end, .. } = *row;
        let names: Vec<String> = row.cells().map(String::from).collect();
        let keys = names.iter().map(|name| column_key(name)).collect();
        Self { line, names, keys, wide_lines_above: Vec::new(), titles: Vec::new(), separator, end }
    }

    pub fn rows_below<'text>(&self, text: &'text str) -> Rows<'text> {
        Rows::new(text, self.separator, self.end, LIMITS)
    }

    /// The accounting system's export that has these columns, if any.
    pub fn layout(&self) -> Option<&'static Layout> {
        EXPORTS.iter().find(|layout| layout.signatures.iter().any(|signature| self.has_all(signature)))
    }

    pub fn name(&self, index: usize) -> &str {
        self.names.get(index).map_or("", String::as_str)
    }

    /// The columns that have any of these keys, in the order of `keys`.
    pub fn positions_of(&self, keys: &[&str]) -> Vec<usize> {
        keys.iter().flat_map(|wanted| self.keys.iter().positions(move |key| key == wanted)).collect()
    }

    pub fn has_all(&self, keys: &[&str]) -> bool {
        keys.iter().all(|&wanted| self.keys.iter().any(|key| key == wanted))
    }

    /// Whether a row is this header again, as in exports that were joined end to end.
    pub fn is_repeated_by(&self, row: &Row<'_, '_>) -> bool {
        self.names.iter().enumerate().all(|(index, name)| row.cell(index).eq_ignore_ascii_case(name))
    }

    /// Identifies files with the same columns. Numbers are masked, as it is stored and may really be a row of values.
    pub fn signature(&self) -> String {
        mask_digit_runs(&self.keys.iter().filter(|key| !key.is_empty()).join(","))
    }

    /// The names that the owner chooses among. One with no letter and many digits is a value, and is left out.
    pub fn offered_names(&self) -> Vec<String> {
        let is_value = |name: &str| !name.contains(char::is_alphabetic) && name.matches(char::is_numeric).count() > 5;
        self.names.iter().filter(|name| !name.is_empty() && !is_value(name)).map(|name| excerpt(name)).collect()
    }
}

/// A column's name as layouts spell it: `Amount (AUD)` is `amount`.
pub fn column_key(name: &str) -> String {
    let key = key(name);
    key.strip_suffix("aud").filter(|rest| !rest.is_empty()).map(str::to_owned).unwrap_or(key)
}

//! Why a file was refused, in words that tell the owner what to do.

use std::fmt;

use itertools::Itertools;
use settlemate_tables::{RowError, RowFault};

use crate::StatementColumns;
use crate::limits::{MAX_FILE_BYTES, MAX_ROWS};
use crate::text::quoted;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ImportError {
    #[error("The file is larger than {} MiB. Export a shorter period, or only unpaid invoices.", MAX_FILE_BYTES >> 20)]
    TooLarge,
    #[error("The file has more than {MAX_ROWS} rows. Export a shorter period, or only unpaid invoices.")]
    TooManyRows,
    #[error("The file has no invoices in it. It needs a row of column names, then a row for each invoice.")]
    Empty,
    /// Not a table of text, or an export of something other than invoices.
    #[error("{0}")]
    WrongKind(String),
    /// The columns could not be matched to fields, so the owner must map them.
    #[error("{reason}\nThe columns on line {line} are: {}.", list(.columns))]
    Columns { reason: String, line: u64, columns: Vec<String> },
    #[error("{reason}\nThe sheets are: {}.", list(.sheets))]
    Sheet { reason: String, sheets: Vec<String> },
    /// The owner must say what these words mean. Each has the first row that it is on.
    #[error("{}", describe(.0, 0))]
    Statuses(Vec<Problem>),
    /// The owner must map a bank statement's columns. `columns` has what their names suggest.
    #[error("{reason}\nThe columns on line {line} are: {}.", list(&.columns.names))]
    StatementColumns { reason: String, line: u64, columns: StatementColumns },
    /// The first bad rows, and how many more there are.
    #[error("{}", describe(.problems, *.more))]
    Rows { problems: Vec<Problem>, more: usize },
}

impl ImportError {
    /// Whether another choice of sheet, columns, date order or terms could put it right.
    pub fn is_fixable_by_options(&self) -> bool {
        matches!(self, Self::Columns { .. } | Self::Sheet { .. } | Self::Statuses(_) | Self::Rows { .. })
    }

    /// The words that the owner is asked about.
    pub fn unknown_statuses(&self) -> Vec<String> {
        let Self::Statuses(problems) = self else { return Vec::new() };
        problems.iter().filter_map(|problem| Some(problem.cell.clone()?.1)).collect()
    }
}

/// What is wrong with one row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub line: u64,
    /// The column and its value, shortened and masked, where one cell is at fault.
    pub cell: Option<(String, String)>,
    /// The fault, then the fix.
    pub message: String,
}

impl Problem {
    pub(crate) fn in_row(line: u64, message: impl Into<String>) -> Self {
        Self { line, cell: None, message: message.into() }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { line, cell, message } = self;
        match cell {
            Some((column, value)) if value.is_empty() => write!(formatter, "Line {line}, {column} is empty: {message}"),
            Some((column, value)) => write!(formatter, "Line {line}, {column} \"{value}\": {message}"),
            None => write!(formatter, "Line {line}: {message}"),
        }
    }
}

impl From<RowError> for ImportError {
    fn from(RowError { line, fault }: RowError) -> Self {
        match fault {
            RowFault::TooManyRows(MAX_ROWS) => Self::TooManyRows,
            fault => Problem::in_row(line, fault.to_string()).into(),
        }
    }
}

impl From<Problem> for ImportError {
    fn from(problem: Problem) -> Self {
        Self::Rows { problems: vec![problem], more: 0 }
    }
}

/// The first bad rows of a file, and a count of the rest.
#[derive(Default)]
pub struct Problems {
    listed: Vec<Problem>,
    more: usize,
}

impl Problems {
    const MAX_LISTED: usize = 20;

    /// Records the problem, or gives back the value.
    pub fn keep<T>(&mut self, outcome: Result<T, Problem>) -> Option<T> {
        match outcome {
            Ok(value) => return Some(value),
            Err(problem) if self.listed.len() < Self::MAX_LISTED => self.listed.push(problem),
            Err(_) => self.more += 1,
        }
        None
    }

    pub fn finish(self) -> Result<(), ImportError> {
        if self.listed.is_empty() { Ok(()) } else { Err(ImportError::Rows { problems: self.listed, more: self.more }) }
    }
}

fn list(columns: &[String]) -> String {
    columns.iter().map(|name| quoted(name)).join(", ")
}

fn describe(problems: &[Problem], more: usize) -> String {
    let mut lines = vec![match problems.len() + more {
        1 => "1 row cannot be read:".to_owned(),
        count => format!("{count} rows cannot be read:"),
    }];
    lines.extend(problems.iter().map(|problem| format!("  {problem}")));
    if more > 0 {
        lines.push(format!("  … and {more} more."));
    }
    lines.join("\n")
}

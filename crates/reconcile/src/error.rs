//! Why a run stopped, and where in which file.

use std::fmt;

const MAX_SHOWN_CHARS: usize = 70;

/// Names the file and, where there is one, the record and the field.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{file}{}: {}", problem.location, problem.message)]
pub struct Error {
    file: String,
    problem: Box<Problem>,
}

/// An error, before it is known which file it is in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    location: Location,
    message: String,
}

impl Problem {
    /// About the file as a whole.
    pub fn new(message: impl Into<String>) -> Self {
        Location::default().problem(message)
    }

    pub fn in_file(self, file: &str) -> Error {
        Error { file: file.to_owned(), problem: Box::new(self) }
    }
}

impl From<std::io::Error> for Problem {
    fn from(error: std::io::Error) -> Self {
        Self::new(error.to_string())
    }
}

/// Records and lines are counted from 1.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Location {
    pub record: Option<usize>,
    pub line: Option<usize>,
    pub id: Option<String>,
}

impl Location {
    pub fn on_line(line: usize) -> Self {
        Self { line: Some(line), ..Self::default() }
    }

    pub fn problem(self, message: impl Into<String>) -> Problem {
        Problem { location: self, message: message.into() }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.line.iter().try_for_each(|line| write!(formatter, ", line {line}"))?;
        self.record.iter().try_for_each(|record| write!(formatter, ", record {record}"))?;
        self.id.iter().try_for_each(|id| write!(formatter, " ({})", quoted(id)))
    }
}

/// A file's text as a message shows it: short, and with control characters spelled out.
pub fn quoted(text: &str) -> String {
    let shown: String = text.chars().take(MAX_SHOWN_CHARS).collect();
    format!("{shown:?}{}", if shown.len() < text.len() { "…" } else { "" })
}

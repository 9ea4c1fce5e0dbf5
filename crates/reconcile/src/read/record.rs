//! What the readers of each format produce.

use csv::StringRecord;
use serde_json::Value;

use super::row::{Field, FieldError, Row};
use crate::error::Problem;

pub const MAX_RECORD_BYTES: usize = 1 << 20;

/// A kind of record that a file can hold.
pub trait Record: Sized {
    /// The key that holds the list of these.
    const LIST: &str;
    const NEEDED: &[Field];
    const OPTIONAL: &[Field];

    fn from_row(row: &Row) -> Result<Self, FieldError>;
}

pub type Batch<'a, R> = Vec<(R, RawRecord<'a>)>;

/// Takes the result of processing each batch, in the order of the file.
pub trait Merge<T>: FnMut(T) -> Result<(), Problem> + Send {}

impl<T, F: FnMut(T) -> Result<(), Problem> + Send> Merge<T> for F {}

/// A record as its file has it, which the report repeats for an orphan.
#[derive(Clone, Copy)]
pub enum RawRecord<'a> {
    Json(&'a str),
    Cells { header: &'a StringRecord, cells: &'a StringRecord },
}

impl RawRecord<'_> {
    pub fn to_json(self) -> String {
        match self {
            Self::Json(text) => text.to_owned(),
            Self::Cells { header, cells } => {
                let members = header.iter().zip(cells).filter(|&member| member != ("", ""));
                let members = members.map(|(name, cell)| format!("{}:{}", Value::from(name), Value::from(cell)));
                format!("{{{}}}", members.collect::<Vec<String>>().join(","))
            }
        }
    }
}

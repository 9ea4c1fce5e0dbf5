//! What the owner may say about a file.

use std::fmt;
use std::str::FromStr;

use strum::{Display, EnumCount, VariantArray, VariantNames};

use crate::text::key;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// The column that holds each field. An empty name means that no column does.
    pub columns: Vec<(Field, String)>,
    pub date_order: Option<DateOrder>,
}

/// Something that a column can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumCount, VariantArray, VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Field {
    Customer,
    Number,
    DueDate,
    Amount,
    AmountDue,
    AmountPaid,
    IssueDate,
    Description,
    Email,
    Phone,
    State,
    Postcode,
    Status,
    Type,
    Currency,
}

impl Field {
    pub const ALL: &[Self] = <Self as VariantArray>::VARIANTS;
    pub(crate) const AMOUNTS: [Self; 3] = [Self::Amount, Self::AmountDue, Self::AmountPaid];
    pub(crate) const CONTACT_DETAILS: [Self; 4] = [Self::Email, Self::Phone, Self::State, Self::Postcode];
}

impl FromStr for Field {
    type Err = OptionError;

    fn from_str(text: &str) -> Result<Self, OptionError> {
        let found = Self::ALL.iter().find(|field| key(&field.to_string()) == key(text));
        found.copied().ok_or_else(|| OptionError::Field(text.to_owned()))
    }
}

/// How to read `05/03/2027`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DateOrder {
    DayFirst,
    MonthFirst,
}

impl FromStr for DateOrder {
    type Err = OptionError;

    fn from_str(text: &str) -> Result<Self, OptionError> {
        match key(text).as_str() {
            "dmy" | "dayfirst" => Ok(Self::DayFirst),
            "mdy" | "monthfirst" => Ok(Self::MonthFirst),
            _ => Err(OptionError::DateOrder(text.to_owned())),
        }
    }
}

impl fmt::Display for DateOrder {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::DayFirst => "day-first",
            Self::MonthFirst => "month-first",
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum OptionError {
    #[error("\"{}\" is not a field; the fields are {}", .0, <Field as VariantNames>::VARIANTS.join(", "))]
    Field(String),
    #[error("\"{0}\" is not a date order; use dmy (day-first) or mdy (month-first)")]
    DateOrder(String),
}

//! What the owner may choose about a file: its sheet, what its columns hold, its date order and its statuses.

use std::str::FromStr;

use enum_map::Enum;
use serde::{Deserialize, Serialize};
use strum::{Display, IntoStaticStr, VariantArray, VariantNames};

use crate::text::{excerpt, key};

/// How to read one accounting export.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    pub choices: Choices,
    /// Needed only where several of a workbook's sheets could be read.
    pub sheet: Option<String>,
    /// What was chosen for earlier files, by [`Outline::signature`]. `choices` overrule it.
    pub remembered: Vec<(String, Choices)>,
}

/// The owner's choices that apply to every file with the same columns.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Choices {
    /// The column that holds each field. An empty name means that no column does.
    pub columns: Vec<(Field, String)>,
    pub date_order: Option<DateOrder>,
    /// The days that customers have to pay, for invoices with neither a due date nor terms.
    pub terms_days: Option<i16>,
    /// What each unfamiliar status means.
    #[serde(default)]
    pub statuses: Vec<(String, StatusMeaning)>,
}

settlemate_domain::words! {
    /// What an invoice's status means. `Paid` includes written off, and `Draft` anything not yet approved.
    pub enum StatusMeaning { Owed, Paid, Void, Draft }
}

/// A file's sheets and columns, with nothing from its rows but statuses.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outline {
    pub sheets: Vec<String>,
    pub sheet: Option<String>,
    /// The same for every file with these columns. Empty if none were found.
    pub signature: String,
    pub columns: Vec<String>,
    /// The columns that are read where nothing is chosen.
    pub matched: Vec<(Field, String)>,
    pub choices: Choices,
    /// The statuses that the owner has yet to explain.
    #[serde(default)]
    pub unknown_statuses: Vec<String>,
}

impl Outline {
    /// Every status that the owner may explain: those already explained, and then the rest.
    pub fn statuses(&self) -> impl Iterator<Item = &String> {
        self.choices.statuses.iter().map(|(word, _)| word).chain(&self.unknown_statuses)
    }
}

impl Options {
    pub(crate) fn remembered_for(&self, signature: &str) -> Option<&Choices> {
        self.remembered.iter().find(|(known, _)| known == signature).map(|(_, choices)| choices)
    }

    pub(crate) fn choices_for(&self, signature: &str) -> Choices {
        let mut choices = self.choices.clone();
        if let Some(earlier) = self.remembered_for(signature) {
            choices.columns.extend(earlier.columns.iter().filter(|(field, _)| !self.choices.maps(*field)).cloned());
            let unexplained = earlier.statuses.iter().filter(|(word, _)| self.choices.meaning(word).is_none());
            choices.statuses.extend(unexplained.cloned());
            choices.date_order = choices.date_order.or(earlier.date_order);
            choices.terms_days = choices.terms_days.or(earlier.terms_days);
        }
        choices
    }
}

impl Choices {
    pub(crate) fn meaning(&self, status: &str) -> Option<StatusMeaning> {
        let status = excerpt(status).to_lowercase();
        self.statuses.iter().find(|(word, _)| word.trim().to_lowercase() == status).map(|&(_, meaning)| meaning)
    }

    pub(crate) fn maps(&self, field: Field) -> bool {
        self.columns.iter().any(|&(mapped, _)| mapped == field)
    }
}

/// Something that a column can hold.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    Display,
    Enum,
    IntoStaticStr,
    VariantArray,
    VariantNames,
)]
#[serde(rename_all = "kebab-case")]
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

    /// For a sentence or a label.
    pub fn in_words(self) -> &'static str {
        match self {
            Self::Number => "invoice number",
            Self::DueDate => "due date",
            Self::Amount => "invoice total",
            Self::AmountDue => "amount due",
            Self::AmountPaid => "amount paid",
            Self::IssueDate => "invoice date",
            one_word => one_word.into(),
        }
    }
}

impl FromStr for Field {
    type Err = OptionError;

    fn from_str(text: &str) -> Result<Self, OptionError> {
        let found = Self::ALL.iter().find(|field| key(&field.to_string()) == key(text));
        found.copied().ok_or_else(|| OptionError::Field(text.to_owned()))
    }
}

/// How to read `05/03/2027`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, Serialize, Deserialize)]
#[strum(serialize_all = "kebab-case")]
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

/// Text that names no [`Field`] or [`DateOrder`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum OptionError {
    #[error("\"{}\" is not a field; the fields are {}", .0, <Field as VariantNames>::VARIANTS.join(", "))]
    Field(String),
    #[error("\"{0}\" is not a date order; use dmy (day-first) or mdy (month-first)")]
    DateOrder(String),
}

settlemate_domain::words! {
    /// Something that a statement's column can hold.
    #[derive(Enum)]
    pub enum Part {
        Date,
        Description,
        /// Negative for money out, unless the direction says which.
        Amount,
        Debit,
        Credit,
        Direction,
        Balance,
        Account,
        Id,
        Status,
        Currency,
    }
}

/// What the columns hold, in every bank statement that has these column names.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct StatementColumns {
    pub signature: String,
    pub names: Vec<String>,
    /// An empty name means that no column holds the part. A part that is left out is found by its name.
    pub chosen: Vec<(Part, String)>,
}

impl Part {
    /// For a sentence or a label.
    pub fn in_words(self) -> &'static str {
        match self {
            Self::Debit => "money out",
            Self::Credit => "money in",
            Self::Direction => "debit or credit mark",
            Self::Id => "transaction id",
            part => part.as_str(),
        }
    }
}

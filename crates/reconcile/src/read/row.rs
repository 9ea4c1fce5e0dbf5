//! One record's fields as text, and how each kind of value is parsed from them.

use std::borrow::Cow;
use std::fmt;

use serde::de::{self, IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;
use settlemate_domain::words;

use crate::error::quoted;
use crate::{Amount, UtcTime, normalise};

words! {
    pub enum Field {
        InvoiceId, PaymentId, CallId, AmountDue, Amount, Buyer, Asset, Network, TxHash, LogIndex, Status, IssuedAt,
        ExpiresAt, PaidAt, CompletedAt,
    }
}

/// What is wrong with a field.
pub struct FieldError(pub String);

impl FieldError {
    #[cold]
    pub fn missing(field: Field) -> Self {
        Self(format!("{field} is missing"))
    }

    #[cold]
    fn bad(field: Field, text: &str, why: impl fmt::Display) -> Self {
        Self(format!("{field} {} {why}", quoted(text)))
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Syntax {
    Json,
    /// JSON that is known to have no escapes.
    PlainJson,
    Cells,
}

pub struct Row<'a> {
    /// By [`Field`]: each a JSON value, or else the text of a cell.
    values: [Option<&'a str>; Field::ALL.len()],
    syntax: Syntax,
}

impl<'a> Row<'a> {
    pub fn new(syntax: Syntax) -> Self {
        Self { values: Default::default(), syntax }
    }

    pub fn of_cells(cells: impl Iterator<Item = (Field, &'a str)>) -> Self {
        let mut row = Self::new(Syntax::Cells);
        for (field, cell) in cells {
            row.set(field, cell);
        }
        row
    }

    /// Returns what was there before.
    pub fn set(&mut self, field: Field, value: &'a str) -> Option<&'a str> {
        self.values.get_mut(field as usize)?.replace(value)
    }

    fn value(&self, field: Field) -> Option<&'a str> {
        self.values.get(field as usize).copied().flatten()
    }

    /// `None` for a field that is missing, null or blank.
    #[inline(always)]
    pub fn text(&self, field: Field) -> Result<Option<Cow<'a, str>>, FieldError> {
        let Some(value) = self.value(field) else { return Ok(None) };
        let text = match value.strip_circumfix('"', '"') {
            _ if self.syntax == Syntax::Cells => value,
            Some(inside) if self.syntax == Syntax::PlainJson || !inside.contains('\\') => inside,
            Some(_) => return unescape(field, value),
            None if value == "null" => return Ok(None),
            None => value,
        };
        Ok(normalise::non_blank(text).map(Cow::Borrowed))
    }

    #[inline(always)]
    pub fn id(&self, field: Field) -> Result<Option<Cow<'a, str>>, FieldError> {
        match self.value(field) {
            Some(cell) if self.syntax == Syntax::Cells && is_rounded_by_a_spreadsheet(cell) => Err(FieldError::bad(
                field,
                cell,
                "is a number that a spreadsheet has rounded. Export the file again, with this column as text",
            )),
            Some(value) if self.syntax != Syntax::Cells && !value.starts_with(['"', 'n']) => {
                number_as_id(field, value).map(Some)
            }
            _ => self.text(field),
        }
    }

    pub fn amount(&self, field: Field) -> Result<Amount, FieldError> {
        let text = self.text(field)?.ok_or_else(|| FieldError::missing(field))?;
        text.parse().map_err(|why| FieldError::bad(field, &text, why))
    }

    pub fn time(&self, field: Field, parse: fn(&str) -> Option<UtcTime>) -> Result<Option<UtcTime>, FieldError> {
        let Some(text) = self.text(field)? else { return Ok(None) };
        let why = "is not an ISO 8601 time. Write it like 2026-07-31 or 2026-07-31T17:00:00+10:00";
        parse(&text).map(Some).ok_or_else(|| FieldError::bad(field, &text, why))
    }

    /// A whole number, in decimal or in the hex that Ethereum's nodes use.
    pub fn index(&self, field: Field) -> Result<Option<i64>, FieldError> {
        let Some(text) = self.text(field)? else { return Ok(None) };
        let number = text.trim().to_ascii_lowercase();
        let index = match number.strip_prefix("0x") {
            Some(digits) => i64::from_str_radix(digits, 16).ok(),
            None => number.parse().ok().or_else(|| whole_number(&number)?.try_into().ok()),
        };
        index.map(Some).ok_or_else(|| FieldError::bad(field, &text, "is not a whole number"))
    }

    /// What a message calls this record.
    pub fn name(&self) -> Option<String> {
        let mut ids = [Field::PaymentId, Field::CallId, Field::InvoiceId].into_iter();
        ids.find_map(|field| self.text(field).ok()?).map(Cow::into_owned)
    }
}

#[cold]
fn unescape(field: Field, value: &str) -> Result<Option<Cow<'static, str>>, FieldError> {
    let text: String =
        serde_json::from_str(value).map_err(|_| FieldError::bad(field, value, "is not valid Unicode"))?;
    Ok(normalise::non_blank(&text).is_some().then_some(Cow::Owned(text)))
}

fn whole_number(text: &str) -> Option<u128> {
    text.parse::<Amount>().ok()?.to_whole()
}

/// `1001.0`, which a data frame writes for a column with gaps, is the number 1001.
fn number_as_id(field: Field, value: &str) -> Result<Cow<'_, str>, FieldError> {
    if !value.starts_with(|c: char| c.is_ascii_digit() || c == '-') {
        return Err(FieldError::bad(field, value, "is neither a string nor a number"));
    }
    let whole = value.contains(['.', 'e', 'E']).then(|| whole_number(value)).flatten();
    Ok(whole.map_or(Cow::Borrowed(value), |whole| Cow::Owned(whole.to_string())))
}

/// Like `1.23E+09`.
fn is_rounded_by_a_spreadsheet(cell: &str) -> bool {
    let is_number = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.' || byte == b',');
    memchr::memchr(b'+', cell.as_bytes()).map(|plus| cell.split_at(plus)).is_some_and(|(before, exponent)| {
        let digits = before.strip_suffix(['E', 'e']).unwrap_or_default();
        !digits.is_empty() && is_number(digits) && exponent.parse::<u16>().is_ok()
    })
}

/// A JSON key, which is copied only if it has an escape.
#[derive(Deserialize)]
struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

impl<'de> Deserialize<'de> for Row<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(RowVisitor)
    }
}

struct RowVisitor;

impl<'de> Visitor<'de> for RowVisitor {
    type Value = Row<'de>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a record")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<Row<'de>, A::Error> {
        let mut row = Row::new(Syntax::Json);
        while let Some(Key(key)) = members.next_key()? {
            let Ok(field) = key.parse() else {
                members.next_value::<IgnoredAny>()?;
                continue;
            };
            let value = members.next_value::<&RawValue>()?.get();
            if row.set(field, value).is_some_and(|earlier| earlier != value) {
                return Err(de::Error::custom(format_args!("{field} is there twice")));
            }
        }
        Ok(row)
    }
}

//! Checking one field against its schema, with allowance for how models and forms spell values.

use jiff::Timestamp;
use jiff::civil::Date;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::contact::{self, State};
use crate::json::{Object, object};
use crate::money::Cents;
use crate::sensitive::{mask_bank_details, mask_spoken_numbers};
use crate::words::{is_invisible, one_line};

const MAX_ID_CHARS: usize = 200;
const MAX_LIST_ITEMS: usize = 1000;
const MAX_CURSOR_BYTES: usize = 2048;
const YEARS: std::ops::RangeInclusive<i16> = 1970..=2200;

/// The keywords of a field's schema that say what it may hold.
#[derive(Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Rule {
    r#type: Type,
    pub format: Format,
    r#enum: Vec<String>,
    items: Option<Box<Rule>>,
    minimum: i64,
    maximum: i64,
    max_length: usize,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Type {
    #[default]
    String,
    Integer,
    Boolean,
    Array,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Format {
    Cents,
    Date,
    DateTime,
    Line,
    Note,
    Prose,
    AccountName,
    Answer,
    Password,
    Cursor,
    Slug,
    Email,
    Phone,
    BusinessPhone,
    NumberToDial,
    State,
    Postcode,
    Abn,
    DebitUserId,
    Bsb,
    AccountNumber,
    #[default]
    #[serde(other)]
    Plain,
}

impl Rule {
    /// Whether it holds an id or a key, or a list of them.
    pub fn holds_ids(&self) -> bool {
        let is_id = (self.r#type, self.format) == (Type::String, Format::Plain) && self.r#enum.is_empty();
        self.items.as_ref().map_or(is_id, |item| item.holds_ids())
    }

    /// What a schema should also say of the types that know nothing of being inputs.
    pub fn implied_keywords(&self) -> Object {
        object(match self.format {
            Format::Date => json!({ "description": "YYYY-MM-DD.", "examples": ["2027-06-30"] }),
            Format::DateTime => {
                json!({ "description": "ISO 8601, with its offset.", "examples": ["2027-06-30T14:00:00Z"] })
            }
            _ if self.holds_ids() && self.r#type == Type::String => {
                json!({ "minLength": 1, "maxLength": MAX_ID_CHARS })
            }
            Format::Line | Format::Note | Format::AccountName => json!({ "minLength": 1 }),
            _ => Value::Null,
        })
    }

    /// The normalised value, or what is wrong with it. A problem never repeats the value.
    pub fn clean(&self, value: &Value) -> Result<Value, String> {
        let (least, most) = (self.minimum, self.maximum);
        match self.r#type {
            Type::String => self.text(value).map(Value::from),
            Type::Integer if self.format == Format::Cents => cents(value, Cents(most)),
            Type::Integer => whole(value)
                .filter(|number| (least..=most).contains(number))
                .map(Value::from)
                .ok_or_else(|| format!("must be a whole number from {least} to {most}")),
            Type::Boolean => value
                .as_bool()
                .or_else(|| value.as_str()?.trim().parse().ok())
                .map(Value::from)
                .ok_or_else(|| "must be true or false".to_owned()),
            Type::Array => self.items.as_deref().unwrap_or(&Self::default()).list(value),
        }
    }

    fn text(&self, value: &Value) -> Result<String, String> {
        let (text, most) = (value.as_str().map(str::trim), self.max_length);
        let one_of = || format!("must be one of {}", self.r#enum.join(", "));
        let (clean, problem): (Option<String>, &str) = match self.format {
            Format::Line => return line(text, most).map(|line| mask_bank_details(&line)),
            Format::Note => return line(text, most).map(|line| mask_spoken_numbers(&mask_bank_details(&line))),
            Format::AccountName => return line(text, most),
            Format::Prose => return prose(text, most),
            Format::State => return text.and_then(State::read).map(|state| state.to_string()).ok_or_else(one_of),
            _ if !self.r#enum.is_empty() => {
                let is_it = |word: &&String| text.is_some_and(|text| word.eq_ignore_ascii_case(text));
                return self.r#enum.iter().find(is_it).cloned().ok_or_else(one_of);
            }
            Format::Plain | Format::Answer | Format::Cents => (id(value), "must be text of at most 200 characters"),
            Format::Password => (value.as_str().map(str::to_owned), "must be text"),
            Format::Cursor => (text.and_then(cursor), "is not one that this list gave"),
            Format::Slug => (text.and_then(slug), "must be up to 64 letters, digits, dots, hyphens or underscores"),
            Format::Date => (text.and_then(date), "must be a real date, written YYYY-MM-DD"),
            Format::DateTime => (text.and_then(instant), "must be a time with its offset, like 2027-06-30T14:00:00Z"),
            Format::Email => (text.and_then(contact::email), "must be an e-mail address"),
            Format::Phone | Format::NumberToDial => {
                (text.and_then(contact::phone), "must be an Australian number, like 0400 000 001")
            }
            Format::BusinessPhone => (
                text.and_then(contact::business_phone),
                "must be an Australian number, like 02 5550 1234 or 1300 975 707",
            ),
            Format::Postcode => (id(value).as_deref().and_then(contact::postcode), "must be four digits"),
            Format::Abn => (text.and_then(abn), "must be a valid ABN of 11 digits"),
            // As JSON numbers, these would already have lost their leading zeros.
            Format::Bsb => (text.and_then(|text| digits(text, 6, 6)), "must be 6 digits, as text, like 062-000"),
            Format::DebitUserId => (text.and_then(|text| digits(text, 6, 6)), "must be 6 digits"),
            Format::AccountNumber => (text.and_then(|text| digits(text, 3, 9)), "must be 3 to 9 digits, as text"),
        };
        clean.ok_or_else(|| problem.to_owned())
    }

    /// Items that follow this rule, as an array or as text with commas between them.
    fn list(&self, value: &Value) -> Result<Value, String> {
        let items: Vec<Value> = match value {
            Value::Array(items) => items.clone(),
            Value::String(text) => text.split(',').filter(|part| !part.trim().is_empty()).map(Value::from).collect(),
            _ => return Err("must be a list".to_owned()),
        };
        if items.len() > MAX_LIST_ITEMS {
            return Err(format!("must have no more than {MAX_LIST_ITEMS} items"));
        }
        let mut clean: Vec<Value> = Vec::new();
        for (index, value) in items.iter().enumerate() {
            let value = self.clean(value).map_err(|problem| format!("item {} {problem}", index + 1))?;
            if !clean.contains(&value) {
                clean.push(value);
            }
        }
        Ok(clean.into())
    }
}

fn id(value: &Value) -> Option<String> {
    let text = value.as_str().map(|text| text.trim().to_owned()).or_else(|| Some(value.as_u64()?.to_string()))?;
    (text.chars().count() <= MAX_ID_CHARS && !text.contains(char::is_control)).then_some(text)
}

fn cursor(text: &str) -> Option<String> {
    (text.len() <= MAX_CURSOR_BYTES && text.bytes().all(|byte| byte.is_ascii_hexdigit())).then(|| text.to_owned())
}

fn prose(text: Option<&str>, most: usize) -> Result<String, String> {
    let prose = text.ok_or("must be text")?.replace(|it: char| (it.is_control() && it != '\n') || is_invisible(it), "");
    if prose.chars().count() <= most { Ok(prose) } else { Err(format!("must be 1 to {most} characters")) }
}

fn slug(text: &str) -> Option<String> {
    let is_allowed = |character: char| character.is_ascii_alphanumeric() || matches!(character, '.' | '-' | '_');
    let starts_well = text.starts_with(|character: char| character.is_ascii_alphanumeric());
    (text.len() <= 64 && starts_well && text.chars().all(is_allowed)).then(|| text.to_owned())
}

fn line(text: Option<&str>, most: usize) -> Result<String, String> {
    let line = one_line(text.ok_or("must be text")?);
    if (1..=most).contains(&line.chars().count()) { Ok(line) } else { Err(format!("must be 1 to {most} characters")) }
}

/// Reads `15000`, `15000.0` or `"15000"`. Text with a decimal point is refused: `"150.00"` is more likely dollars.
fn whole(value: &Value) -> Option<i64> {
    match value {
        Value::String(text) => text.trim().parse().ok(),
        Value::Number(number) => number.as_i64().or_else(|| number.to_string().strip_suffix(".0")?.parse().ok()),
        _ => None,
    }
}

fn cents(value: &Value, most: Cents) -> Result<Value, String> {
    match whole(value) {
        Some(cents) if cents > most.0 => Err(format!("must be no more than {most}")),
        Some(cents) if cents > 0 => Ok(cents.into()),
        _ => Err("must be a whole number of cents above 0, such as 15050 for $150.50".to_owned()),
    }
}

fn date(text: &str) -> Option<String> {
    let date: Date = text.parse().ok()?;
    // Only a bare date: the day of an instant depends on a time zone.
    (date.to_string() == text && YEARS.contains(&date.year())).then(|| text.to_owned())
}

fn instant(text: &str) -> Option<String> {
    text.parse::<Timestamp>().ok().map(|instant| instant.to_string())
}

fn digits(text: &str, fewest: usize, most: usize) -> Option<String> {
    let digits = text.replace([' ', '-'], "");
    ((fewest..=most).contains(&digits.len()) && digits.bytes().all(|byte| byte.is_ascii_digit())).then_some(digits)
}

/// An ABN's weighted digits, with one taken from the first, add up to a multiple of 89.
fn abn(text: &str) -> Option<String> {
    const WEIGHTS: [u32; 11] = [10, 1, 3, 5, 7, 9, 11, 13, 15, 17, 19];
    let abn = digits(text, 11, 11)?;
    let sum: u32 = abn.bytes().zip(WEIGHTS).map(|(digit, weight)| u32::from(digit - b'0') * weight).sum();
    (sum % 89 == 10).then_some(abn)
}

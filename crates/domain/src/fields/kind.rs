//! The kinds of value that a field can hold, and how each is read.

use jiff::Timestamp;
use jiff::civil::Date;
use serde_json::Value;

use crate::Cents;
use crate::contact::{self, State};
use crate::sensitive::{mask_bank_details, mask_spoken_numbers};

pub const MAX_ID_CHARS: usize = 200;
const MAX_LIST_ITEMS: usize = 1000;
const MAX_CURSOR_BYTES: usize = 2048;
/// The largest whole number that JavaScript keeps exactly.
const MAX_LIMIT: Cents = Cents((1 << 53) - 1);
const YEARS: std::ops::RangeInclusive<i16> = 1970..=2200;

#[derive(Clone, Copy, Debug)]
pub enum Kind {
    /// An id or a key, kept exactly.
    Id,
    /// Where a list's last page ended.
    Cursor,
    /// Ids, as an array or as text with commas between them.
    Ids,
    /// A short name that is safe in a URL.
    Slug,
    /// One line of at most this many characters. Bank details in it are masked.
    Text(usize),
    /// The same, in a customer's or an agent's own words. Every long number in it is masked, whatever it is called.
    Note(usize),
    /// Several lines, of at most this many characters in all. The audit log gets none of it.
    Prose(usize),
    /// The name on a bank account. Pinch gets it whole; the audit log gets its digits masked.
    AccountName,
    /// An answer to the identity check, which is never audited.
    Answer,
    /// Kept exactly as typed, and never audited.
    Password,
    Cents,
    /// Cents that cap other amounts, and so may be larger than any one of them.
    Limit,
    Whole(i64, i64),
    Flag,
    Date,
    Instant,
    OneOf(&'static [&'static str]),
    SomeOf(&'static [&'static str]),
    Email,
    Phone,
    /// A phone number that the audit log gets masked.
    NumberToDial,
    State,
    Postcode,
    Abn,
    Bsb,
    AccountNumber,
    DebitUserId,
}

impl Kind {
    /// The value in its one spelling, or what is wrong with it. A problem never repeats the value.
    pub(super) fn clean(self, value: &Value) -> Result<Value, String> {
        let text = value.as_str().map(str::trim);
        let checked = |clean: Option<String>, problem: &str| clean.map(Value::from).ok_or_else(|| problem.to_owned());
        match self {
            Self::Id | Self::Answer => checked(id(value), "must be text of at most 200 characters"),
            Self::Cursor => {
                let cursor = text.filter(|text| text.len() <= MAX_CURSOR_BYTES && hex_digits(text));
                checked(cursor.map(str::to_owned), "is not one that this list gave")
            }
            Self::Ids => list(value, Self::Id),
            Self::Slug => {
                checked(text.and_then(slug), "must be up to 64 letters, digits, dots, hyphens or underscores")
            }
            Self::Text(most) => line(text, most).map(|line| mask_bank_details(&line).into()),
            Self::Note(most) => line(text, most).map(|line| mask_spoken_numbers(&mask_bank_details(&line)).into()),
            Self::Prose(most) => {
                let prose = text
                    .ok_or("must be text")?
                    .replace(|it: char| (it.is_control() && it != '\n') || crate::words::is_invisible(it), "");
                checked((prose.chars().count() <= most).then_some(prose), &format!("must be 1 to {most} characters"))
            }
            Self::AccountName => line(text, 100).map(Value::from),
            Self::Password => checked(value.as_str().map(str::to_owned), "must be text"),
            Self::Cents => cents(value, Cents::MAX),
            Self::Limit => cents(value, MAX_LIMIT),
            Self::Whole(least, most) => whole(value)
                .filter(|number| (least..=most).contains(number))
                .map(Value::from)
                .ok_or_else(|| format!("must be a whole number from {least} to {most}")),
            Self::Flag => value
                .as_bool()
                .or_else(|| text?.parse().ok())
                .map(Value::from)
                .ok_or_else(|| "must be true or false".to_owned()),
            Self::Date => checked(text.and_then(date), "must be a real date, written YYYY-MM-DD"),
            Self::Instant => {
                checked(text.and_then(instant), "must be a time with its offset, like 2027-06-30T14:00:00Z")
            }
            Self::OneOf(words) => words
                .iter()
                .find(|word| text.is_some_and(|text| word.eq_ignore_ascii_case(text)))
                .map(|word| Value::from(*word))
                .ok_or_else(|| format!("must be one of {}", words.join(", "))),
            Self::SomeOf(words) => list(value, Self::OneOf(words)),
            Self::Email => checked(text.and_then(contact::email), "must be an e-mail address"),
            Self::Phone | Self::NumberToDial => {
                checked(text.and_then(contact::phone), "must be an Australian number, like 0400 000 001")
            }
            Self::State => checked(
                text.and_then(State::read).map(|state| state.to_string()),
                "must be one of ACT, NSW, NT, QLD, SA, TAS, VIC, WA",
            ),
            Self::Postcode => checked(id(value).as_deref().and_then(contact::postcode), "must be four digits"),
            Self::Abn => checked(text.and_then(abn), "must be a valid ABN of 11 digits"),
            // As a JSON number, either would already have lost its leading zeros.
            Self::Bsb => checked(text.and_then(|text| digits(text, 6, 6)), "must be 6 digits, as text, like 062-000"),
            Self::DebitUserId => checked(text.and_then(|text| digits(text, 6, 6)), "must be 6 digits"),
            Self::AccountNumber => checked(text.and_then(|text| digits(text, 3, 9)), "must be 3 to 9 digits, as text"),
        }
    }
}

fn id(value: &Value) -> Option<String> {
    let text = value.as_str().map(|text| text.trim().to_owned()).or_else(|| Some(value.as_u64()?.to_string()))?;
    (text.chars().count() <= MAX_ID_CHARS && !text.contains(char::is_control)).then_some(text)
}

fn hex_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

fn slug(text: &str) -> Option<String> {
    let is_allowed = |character: char| character.is_ascii_alphanumeric() || matches!(character, '.' | '-' | '_');
    let starts_well = text.starts_with(|character: char| character.is_ascii_alphanumeric());
    (text.len() <= 64 && starts_well && text.chars().all(is_allowed)).then(|| text.to_owned())
}

fn line(text: Option<&str>, most: usize) -> Result<String, String> {
    let line = crate::words::one_line(text.ok_or("must be text")?);
    if (1..=most).contains(&line.chars().count()) { Ok(line) } else { Err(format!("must be 1 to {most} characters")) }
}

/// `15000`, `15000.0` and `"15000"`. Text with a decimal point is refused: `"150.00"` is more likely dollars.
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

fn list(value: &Value, item: Kind) -> Result<Value, String> {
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
        let value = item.clean(value).map_err(|problem| format!("item {} {problem}", index + 1))?;
        if !clean.contains(&value) {
            clean.push(value);
        }
    }
    Ok(clean.into())
}

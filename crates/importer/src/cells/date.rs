//! Reads dates as accounting systems and spreadsheets write them.

use std::ops::RangeInclusive;

use jiff::civil::Date;

use crate::DateOrder;

/// Any other year is a typing error, or a program's stand-in for "no date", such as 1900 or 1970.
const YEARS: RangeInclusive<i16> = 1990..=2099;
/// From this hour in UTC, it is already tomorrow in some of Australia.
const FIRST_AMBIGUOUS_UTC_HOUR: u8 = 13;
#[rustfmt::skip]
const MONTHS: [&str; 12] = [
    "january", "february", "march", "april", "may", "june", "july", "august", "september", "october", "november",
    "december",
];
const WEEKDAYS: [&str; 7] = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DateError {
    #[error("not a date. Write it with its year, like 27/03/2027 or 2027-03-27.")]
    Unreadable,
    #[error("there is no such day. Correct the date.")]
    NoSuchDay,
    #[error("the year is not between {} and {}. Correct the date.", YEARS.start(), YEARS.end())]
    ImplausibleYear,
    #[error("this looks like a spreadsheet's day number. Format the column as dates, and save again.")]
    Serial,
    #[error("this time is in UTC, and may be the next day in Australia. Write the date without a time.")]
    DependsOnZone,
}

/// A date as it is written, before the file's order is known.
#[derive(Clone, Copy)]
pub enum RawDate {
    Certain { year: i16, month: i8, day: i8 },
    EitherOrder { first: i8, second: i8, year: i16 },
}

#[derive(Clone, Copy)]
enum Token<'text> {
    Digits(&'text str),
    Month(i8),
}

pub fn is_date(text: &str) -> bool {
    RawDate::read(text).is_ok()
}

impl RawDate {
    pub fn read(text: &str) -> Result<Self, DateError> {
        use Token::{Digits, Month};
        let certain = |year, month, day| Ok(Self::Certain { year: full_year(year)?, month, day: day_or_month(day)? });
        match *tokens(without_time(text)?)?.as_slice() {
            [Digits(year), Digits(month), Digits(day)] if year.len() == 4 => certain(year, day_or_month(month)?, day),
            [Digits(year), Month(month), Digits(day)] if year.len() == 4 => certain(year, month, day),
            [Digits(day), Month(month), Digits(year)] | [Month(month), Digits(day), Digits(year)] => {
                certain(year, month, day)
            }
            [Digits(first), Digits(second), Digits(year)] => Ok(Self::EitherOrder {
                first: day_or_month(first)?,
                second: day_or_month(second)?,
                year: full_year(year)?,
            }),
            [Digits(compact)] if compact.len() == 8 => {
                let (year, month_and_day) = compact.split_at(4);
                let (month, day) = month_and_day.split_at(2);
                certain(year, day_or_month(month)?, day)
            }
            [Digits(serial)] | [Digits(serial), Digits(_)] if serial.len() == 5 => Err(DateError::Serial),
            _ => Err(DateError::Unreadable),
        }
    }

    pub fn in_order(self, order: DateOrder) -> Result<Date, DateError> {
        let (year, month, day) = match (self, order) {
            (Self::Certain { year, month, day }, _)
            | (Self::EitherOrder { first: day, second: month, year }, DateOrder::DayFirst)
            | (Self::EitherOrder { first: month, second: day, year }, DateOrder::MonthFirst) => (year, month, day),
        };
        Date::new(year, month, day).map_err(|_| DateError::NoSuchDay)
    }

    /// The order that this date must be in, if it is a real day only one way round.
    pub fn proven_order(self) -> Option<DateOrder> {
        match (self.in_order(DateOrder::DayFirst), self.in_order(DateOrder::MonthFirst)) {
            (Ok(_), Err(_)) => Some(DateOrder::DayFirst),
            (Err(_), Ok(_)) => Some(DateOrder::MonthFirst),
            _ => None,
        }
    }

    pub fn depends_on_order(self) -> bool {
        self.in_order(DateOrder::DayFirst) != self.in_order(DateOrder::MonthFirst)
    }
}

fn without_time(text: &str) -> Result<&str, DateError> {
    let Some((before_minutes, time)) = text.split_once(':') else { return Ok(text) };
    let (date, hour) = before_minutes.rsplit_once([' ', 'T']).ok_or(DateError::Unreadable)?;
    let hour: u8 = hour.parse().map_err(|_| DateError::Unreadable)?;
    let time = time.to_ascii_lowercase();
    let is_time_word =
        |word| matches!(word, "" | "am" | "pm" | "z" | "utc" | "gmt" | "aest" | "aedt" | "acst" | "acdt" | "awst");
    if hour > 23
        || !time.split(|character| matches!(character, '0'..='9' | ':' | '.' | '+' | '-' | ' ')).all(is_time_word)
    {
        return Err(DateError::Unreadable);
    }
    let is_utc = ["z", "utc", "gmt", "+00", "+0000", "+00:00"].iter().any(|zone| time.ends_with(zone));
    if is_utc && (hour >= FIRST_AMBIGUOUS_UTC_HOUR || time.contains("pm")) {
        return Err(DateError::DependsOnZone);
    }
    Ok(date)
}

/// The numbers and the month's name, without weekdays, punctuation or the `th` of `5th`.
fn tokens(mut text: &str) -> Result<Vec<Token<'_>>, DateError> {
    let mut tokens = Vec::with_capacity(3);
    loop {
        text = text.trim_start_matches([' ', '/', '-', '.', ',']);
        let Some(first) = text.chars().next() else { return Ok(tokens) };
        let belongs = if first.is_ascii_digit() { char::is_ascii_digit } else { char::is_ascii_alphabetic };
        let (word, rest) = text.split_at(text.find(|character| !belongs(&character)).unwrap_or(text.len()));
        text = rest;
        if first.is_ascii_digit() {
            tokens.push(Token::Digits(word));
            continue;
        }
        let word = word.to_ascii_lowercase();
        let is_short_for = |name: &str| word.len() >= 3 && name.starts_with(&word);
        if let Some((month, _)) = (1..).zip(MONTHS).find(|(_, name)| is_short_for(name)) {
            tokens.push(Token::Month(month));
        } else if !matches!(word.as_str(), "st" | "nd" | "rd" | "th" | "of") && !WEEKDAYS.into_iter().any(is_short_for)
        {
            return Err(DateError::Unreadable);
        }
    }
}

fn day_or_month(digits: &str) -> Result<i8, DateError> {
    digits.parse().ok().filter(|_| digits.len() <= 2).ok_or(DateError::Unreadable)
}

fn full_year(digits: &str) -> Result<i16, DateError> {
    let year = match (digits.len(), digits.parse::<i16>()) {
        (2, Ok(year @ 70..)) => 1900 + year,
        (2, Ok(year)) => 2000 + year,
        (4, Ok(year)) => year,
        _ => return Err(DateError::Unreadable),
    };
    if YEARS.contains(&year) { Ok(year) } else { Err(DateError::ImplausibleYear) }
}

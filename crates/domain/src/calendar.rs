//! Dates as the business counts and writes them.

use jiff::civil::Date;
use jiff::{Span, Timestamp};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::json::{Day, Instant};

const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];

/// An instant, and the business's day at that instant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Moment {
    #[schemars(with = "Instant")]
    pub now: Timestamp,
    #[schemars(with = "Day")]
    pub today: Date,
}

pub fn add_days(date: Date, days: i16) -> Date {
    date.saturating_add(Span::new().days(days))
}

pub fn days_between(earlier: Date, later: Date) -> i64 {
    later.duration_since(earlier).as_hours() / 24
}

pub fn month_name(date: Date) -> &'static str {
    MONTHS.get(usize::from(date.month().unsigned_abs()) - 1).copied().unwrap_or_default()
}

pub(crate) fn weekday_name(date: Date) -> &'static str {
    const WEEKDAYS: [&str; 7] = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];
    WEEKDAYS.get(usize::from(date.weekday().to_monday_zero_offset().unsigned_abs())).copied().unwrap_or_default()
}

/// Formats a date as `5 March 2027`.
pub fn long_date(date: Date) -> String {
    format!("{} {} {}", date.day(), month_name(date), date.year())
}

/// Formats a date as `Friday 5 March 2027`.
pub fn full_date(date: Date) -> String {
    format!("{} {}", weekday_name(date), long_date(date))
}

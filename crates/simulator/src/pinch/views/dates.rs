//! Dates as Pinch writes them.

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::Offset;

use crate::books::Books;

/// `2027-05-04T14:00:00.0000000Z`
pub fn instant(instant: Timestamp) -> String {
    format!("{instant:.7}")
}

/// The merchant's midnight, written in UTC, so that it looks like the day before.
pub fn midnight(books: &Books, day: Date) -> Option<String> {
    books.calendar.midnight(day).map(instant)
}

/// UTC, without saying so.
pub fn zoneless_utc(instant: Timestamp) -> String {
    format!("{:.7}", Offset::UTC.to_datetime(instant))
}

pub fn zoneless_day(day: Date) -> String {
    format!("{day}T00:00:00")
}

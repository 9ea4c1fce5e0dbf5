//! Australia's national public holidays.

use jiff::civil::{Date, Weekday};

/// Includes the weekday on which one is taken when it falls on a weekend, which Anzac Day is not everywhere.
pub fn is_national_holiday(day: Date) -> bool {
    match (day.month(), day.day()) {
        (1, 1 | 26) | (4, 25) | (12, 25 | 26) => true,
        (1, 2 | 3 | 27 | 28) => day.weekday() == Weekday::Monday,
        (12, 27 | 28) => matches!(day.weekday(), Weekday::Monday | Weekday::Tuesday),
        (month @ (3 | 4), date) => {
            let day_of_march = i32::from(date) + if month == 4 { 31 } else { 0 };
            matches!(day_of_march - easter_as_day_of_march(day.year().into()), -2 | 1)
        }
        _ => false,
    }
}

/// The Gregorian computus: the Sunday after the paschal full moon. 32 is the first of April.
fn easter_as_day_of_march(year: i32) -> i32 {
    let (century, lunar_year) = (year / 100, year % 19);
    let dropped_leap_days = (3 * century + 3) / 4;
    let moon_age = (19 * lunar_year + 15 + dropped_leap_days - (8 * century + 13) / 25) % 30;
    let full_moon = 21 + moon_age - (moon_age + lunar_year / 11) / 29;
    let first_sunday = 7 - (year + year / 4 + 2 - dropped_leap_days) % 7;
    full_moon + 7 - (full_moon - first_sunday) % 7
}

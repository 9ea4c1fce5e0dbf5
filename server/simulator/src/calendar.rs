//! The merchant's days, and the runs that Pinch makes on business days. `None` means past the end of the calendar.

use jiff::civil::{Date, Weekday};
use jiff::tz::TimeZone;
use jiff::{Timestamp, ToSpan};

const RUN_HOURS: [i8; 2] = [7, 19];

pub struct Calendar {
    zone: TimeZone,
}

impl Calendar {
    pub fn sydney() -> Result<Self, jiff::Error> {
        TimeZone::get("Australia/Sydney").map(|zone| Self { zone })
    }

    pub fn day(&self, instant: Timestamp) -> Date {
        self.zone.to_datetime(instant).date()
    }

    pub fn midnight(&self, day: Date) -> Option<Timestamp> {
        self.zone.to_timestamp(day.at(0, 0, 0, 0)).ok()
    }

    /// The first run that is on or after `day`, and later than `now`.
    pub fn next_run(&self, day: Date, now: Timestamp) -> Option<Timestamp> {
        business_days_from(day.max(self.day(now)))
            .flat_map(|day| RUN_HOURS.map(|hour| day.at(hour, 0, 0, 0)))
            .filter_map(|time| self.zone.to_timestamp(time).ok())
            .find(|&run| run > now)
    }
}

/// Counts from the first business day on or after `day`.
pub fn add_business_days(day: Date, count: usize) -> Option<Date> {
    business_days_from(day).nth(count)
}

pub fn add_days(day: Date, count: u16) -> Option<Date> {
    day.checked_add(i32::from(count).days()).ok()
}

fn business_days_from(day: Date) -> impl Iterator<Item = Date> {
    std::iter::successors(Some(day), |day| day.tomorrow().ok()).filter(|&day| is_business_day(day))
}

fn is_business_day(day: Date) -> bool {
    let weekday = day.weekday();
    // A fixed holiday that falls on a weekend is taken on the next free weekday, except Anzac Day.
    let is_holiday = match (day.month(), day.day()) {
        (1, 1 | 26) | (4, 25) | (12, 25 | 26) => true,
        (1, 2 | 3 | 27 | 28) => weekday == Weekday::Monday,
        (12, 27 | 28) => matches!(weekday, Weekday::Monday | Weekday::Tuesday),
        (month @ (3 | 4), date) => {
            let day_of_march = i32::from(date) + if month == 4 { 31 } else { 0 };
            matches!(day_of_march - easter_as_day_of_march(day.year().into()), -2 | 1)
        }
        _ => false,
    };
    !is_holiday && !matches!(weekday, Weekday::Saturday | Weekday::Sunday)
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

#[cfg(test)]
mod tests {
    use jiff::civil::date;

    use super::*;

    fn weekday_holidays(year: i16) -> Vec<(i8, i8)> {
        let days = date(year, 1, 1).series(1.day()).take_while(|day| day.year() == year);
        days.filter(|&day| day.weekday().to_monday_one_offset() <= 5 && !is_business_day(day))
            .map(|day| (day.month(), day.day()))
            .collect()
    }

    #[test]
    fn national_holidays_are_skipped() {
        assert_eq!(weekday_holidays(2014), [(1, 1), (1, 27), (4, 18), (4, 21), (4, 25), (12, 25), (12, 26)]);
        assert_eq!(weekday_holidays(2022), [(1, 3), (1, 26), (4, 15), (4, 18), (4, 25), (12, 26), (12, 27)]);
        assert_eq!(weekday_holidays(2027), [(1, 1), (1, 26), (3, 26), (3, 29), (12, 27), (12, 28)]);
    }

    #[test]
    fn after_fridays_last_run_comes_monday_morning_in_summer_time() {
        let friday_night = "2027-10-01T19:00:00+10:00".parse().unwrap();
        let run = Calendar::sydney().unwrap().next_run(date(2027, 9, 20), friday_night);
        assert_eq!(run, "2027-10-04T07:00:00+11:00".parse().ok());
    }
}

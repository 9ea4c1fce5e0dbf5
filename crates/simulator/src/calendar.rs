//! The merchant's days, and the runs that Pinch makes on business days. `None` means past the end of the calendar.

use jiff::civil::{Date, Weekday};
use jiff::tz::TimeZone;
use jiff::{Timestamp, ToSpan};
use settlemate_domain::contact_rules::is_national_holiday;

const SYDNEY: &str = "Australia/Sydney";
const RUN_HOURS: [i8; 2] = [7, 19];

pub struct Calendar {
    zone: TimeZone,
}

impl Default for Calendar {
    fn default() -> Self {
        Self::in_zone(None)
    }
}

impl Calendar {
    /// No zone, or one that is not known, is taken for Sydney.
    pub fn in_zone(name: Option<&str>) -> Self {
        let zone = TimeZone::get(name.unwrap_or(SYDNEY)).or_else(|_| TimeZone::get(SYDNEY));
        // The time zone database is compiled in, so Sydney is always found.
        Self { zone: zone.unwrap_or(TimeZone::UTC) }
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
    !is_national_holiday(day) && !matches!(day.weekday(), Weekday::Saturday | Weekday::Sunday)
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
        let run = Calendar::default().next_run(date(2027, 9, 20), friday_night);
        assert_eq!(run, "2027-10-04T07:00:00+11:00".parse().ok());
    }
}

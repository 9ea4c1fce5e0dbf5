//! Australia's public holidays. Those of a town or a region are left out.

use jiff::civil::{Date, Weekday};

use crate::contact::State;

/// Whether the day is a national holiday, or one of the state's if that is known.
pub fn is_holiday(day: Date, state: Option<State>) -> bool {
    is_national_holiday(day) || days_after_easter(day) == 0 || state.is_some_and(|state| is_state_holiday(day, state))
}

fn is_state_holiday(day: Date, state: State) -> bool {
    use State::{Act, Nsw, Nt, Qld, Sa, Tas, Vic, Wa};
    if days_after_easter(day) == -1 {
        return !matches!(state, Wa | Tas);
    }
    let states: &[State] = match (day.weekday(), day.month(), day.day()) {
        // Labour Day, by its several names, Canberra Day and the Adelaide Cup.
        (Weekday::Monday, 3, 1..=7) => &[Wa],
        (Weekday::Monday, 3, 8..=14) => &[Act, Sa, Tas, Vic],
        (Weekday::Monday, 5, 1..=7) => &[Nt, Qld],
        // Labour Day, and Queensland's King's Birthday.
        (Weekday::Monday, 10, 1..=7) => &[Act, Nsw, Qld, Sa],
        // In place of an Anzac Day on a Sunday, and on a Saturday.
        (Weekday::Monday, 4, 26) => &[Act, Nsw, Nt, Qld, Sa, Wa],
        (Weekday::Monday, 4, 27) => &[Act, Nsw, Wa],
        // Reconciliation Day and Western Australia Day.
        (Weekday::Monday, 5, 27..) => &[Act],
        (Weekday::Monday, 6, 1 | 2) => &[Act, Wa],
        (Weekday::Monday, 6, 3..=7) => &[Wa],
        // The King's Birthday.
        (Weekday::Monday, 6, 8..=14) => &[Act, Nsw, Nt, Sa, Tas, Vic],
        (Weekday::Monday, 9, 23..) => &[Wa],
        // Picnic Day.
        (Weekday::Monday, 8, 1..=7) => &[Nt],
        // The day before the AFL's grand final, which is nearly always on September's last Saturday, and the Melbourne
        // Cup.
        (Weekday::Friday, 9, 23..=29) | (Weekday::Tuesday, 11, 1..=7) => &[Vic],
        _ => &[],
    };
    states.contains(&state)
}

/// Days since Easter Sunday, negative before it. It takes every month as 31 days, so is exact only near Easter.
fn days_after_easter(day: Date) -> i32 {
    i32::from(day.day()) + (i32::from(day.month()) - 3) * 31 - easter_as_day_of_march(day.year().into())
}

/// Whether the day is a holiday in every state. That includes the weekday given for one that falls on a weekend, except
/// for Anzac Day, which not every state moves.
pub fn is_national_holiday(day: Date) -> bool {
    match (day.month(), day.day()) {
        (1, 1 | 26) | (4, 25) | (12, 25 | 26) => true,
        (1, 2 | 3 | 27 | 28) => day.weekday() == Weekday::Monday,
        (12, 27 | 28) => matches!(day.weekday(), Weekday::Monday | Weekday::Tuesday),
        _ => matches!(days_after_easter(day), -2 | 1),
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

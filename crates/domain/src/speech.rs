//! Amounts and dates as a person says them.

use jiff::civil::Date;

use crate::Cents;
use crate::calendar::{month_name, weekday_name};

const UNDER_TWENTY: [&str; 20] = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
];
const TENS: [&str; 10] = ["", "", "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"];
const SCALES: [(u64, &str); 4] =
    [(1_000_000_000, "billion"), (1_000_000, "million"), (1_000, "thousand"), (100, "hundred")];

/// `1205` is "one thousand two hundred and five".
pub fn number(value: u64) -> String {
    let word = |words: &[&'static str], index: u64| {
        usize::try_from(index).ok().and_then(|index| words.get(index)).map_or("", |word| *word)
    };
    match SCALES.into_iter().find(|(scale, _)| value >= *scale) {
        Some((scale, name)) => match (number(value / scale), value % scale) {
            (many, 0) => format!("{many} {name}"),
            (many, rest @ 1..100) => format!("{many} {name} and {}", number(rest)),
            (many, rest) => format!("{many} {name} {}", number(rest)),
        },
        None if value < 20 => word(&UNDER_TWENTY, value).to_owned(),
        None if value.is_multiple_of(10) => word(&TENS, value / 10).to_owned(),
        None => format!("{}-{}", word(&TENS, value / 10), number(value % 10)),
    }
}

pub fn amount(amount: Cents) -> String {
    let of = |count: u64, unit: &str| format!("{} {unit}{}", number(count), if count == 1 { "" } else { "s" });
    match (amount.0.unsigned_abs() / 100, amount.0.unsigned_abs() % 100) {
        (dollars, 0) => of(dollars, "dollar"),
        (0, cents) => of(cents, "cent"),
        (dollars, cents) => format!("{} and {}", of(dollars, "dollar"), of(cents, "cent")),
    }
}

/// "today", "tomorrow", or "Friday the 5th of March", with the year only if it is not this one.
pub fn date(date: Date, today: Date) -> String {
    if date == today {
        return "today".to_owned();
    }
    if date.yesterday().is_ok_and(|before| before == today) {
        return "tomorrow".to_owned();
    }
    let ending = match date.day() {
        1 | 21 | 31 => "st",
        2 | 22 => "nd",
        3 | 23 => "rd",
        _ => "th",
    };
    let year = if date.year() == today.year() { String::new() } else { format!(" {}", date.year()) };
    format!("{} the {}{ending} of {}{year}", weekday_name(date), date.day(), month_name(date))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn amounts_are_said_in_words() {
        for (cents, words) in [
            (0, "zero dollars"),
            (1, "one cent"),
            (101, "one dollar and one cent"),
            (57_000, "five hundred and seventy dollars"),
            (120_550, "one thousand two hundred and five dollars and fifty cents"),
            (200_001_900, "two million and nineteen dollars"),
            (4_321_099, "forty-three thousand two hundred and ten dollars and ninety-nine cents"),
        ] {
            assert_eq!(amount(Cents(cents)), words);
        }
    }

    #[test]
    fn dates_are_said_from_today() {
        let said = |day: &str| date(day.parse().unwrap(), jiff::civil::date(2027, 3, 1));
        assert_eq!(
            ["2027-03-01", "2027-03-02", "2027-03-12", "2027-03-23", "2028-01-31"].map(said),
            [
                "today",
                "tomorrow",
                "Friday the 12th of March",
                "Tuesday the 23rd of March",
                "Monday the 31st of January 2028"
            ]
        );
    }
}

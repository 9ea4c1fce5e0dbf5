//! Payment terms, for files that give no due date.

use jiff::civil::Date;
use settlemate_domain::calendar::add_days;

use crate::limits::MAX_TERMS_DAYS;
use crate::text::key;

const LAST_DAY: i16 = 31;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Terms {
    Days(i16),
    /// The next such day, on or after the invoice's.
    DayOfMonth(i16),
    DaysAfterMonthEnd(i16),
    DayOfNextMonth(i16),
}

impl Terms {
    /// From MYOB's `Terms - Payment is Due` and `Balance Due Days`.
    pub fn from_code(code: &str, days: &str) -> Option<Self> {
        let days = || days.parse().ok().filter(|days| (0..=MAX_TERMS_DAYS).contains(days));
        match code {
            "0" | "1" => Some(Self::Days(0)),
            "2" => days().map(Self::Days),
            "3" => days().map(Self::DayOfMonth),
            "4" => days().map(Self::DaysAfterMonthEnd),
            "5" => days().map(Self::DayOfNextMonth),
            _ => None,
        }
    }

    /// As a report prints them: `C.O.D.`, `2% 7 Net 30`, `Net 20th after EOM`.
    pub fn from_words(text: &str) -> Option<Self> {
        let words = key(text);
        if matches!(words.as_str(), "cod" | "prepaid") {
            return Some(Self::Days(0));
        }
        let (_, net) = words.rsplit_once("net")?;
        let (digits, rest) = net.split_at(net.bytes().take_while(u8::is_ascii_digit).count());
        let Some(days) = digits.parse().ok().filter(|days| *days <= MAX_TERMS_DAYS) else {
            return match net {
                "eom" => Some(Self::DayOfMonth(LAST_DAY)),
                "eomaftereom" => Some(Self::DayOfNextMonth(LAST_DAY)),
                _ => None,
            };
        };
        let after_ordinal = ["st", "nd", "rd", "th"].into_iter().find_map(|ending| rest.strip_prefix(ending));
        match (after_ordinal.is_some(), after_ordinal.unwrap_or(rest)) {
            (false, "" | "days") => Some(Self::Days(days)),
            (false, "aftereom" | "daysaftereom") => Some(Self::DaysAfterMonthEnd(days)),
            (true, "") => Some(Self::DayOfMonth(days)),
            (true, "aftereom") => Some(Self::DayOfNextMonth(days)),
            _ => None,
        }
    }

    pub fn due(self, issued: Date) -> Date {
        let day_in =
            |month: Date, day: i16| add_days(month.first_of_month(), day.max(1) - 1).min(month.last_of_month());
        let next_month = add_days(issued.last_of_month(), 1);
        match self {
            Self::Days(days) => add_days(issued, days),
            Self::DayOfMonth(day) if day_in(issued, day) >= issued => day_in(issued, day),
            Self::DayOfMonth(day) | Self::DayOfNextMonth(day) => day_in(next_month, day),
            Self::DaysAfterMonthEnd(days) => add_days(issued.last_of_month(), days),
        }
    }
}

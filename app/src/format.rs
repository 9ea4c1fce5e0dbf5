//! Formatting for display: dates, amounts, labels, and the URL paths of records.

use jiff::civil::Date;
use settlemate_domain::Cents;
use settlemate_domain::books::{Authority, Resolution, ResolutionAction};
use settlemate_domain::calendar::month_name;
use settlemate_domain::money::grouped;

/// `5 Mar`.
pub fn day_and_month(date: Date) -> String {
    format!("{} {}", date.day(), month_name(date).get(..3).unwrap_or_default())
}

/// `5 Mar 2027`.
pub fn short_date(date: Date) -> String {
    format!("{} {}", day_and_month(date), date.year())
}

pub fn number(count: impl TryInto<u64>) -> String {
    grouped(count.try_into().unwrap_or_default())
}

/// `$500`, `$2.5k`, `$1m`: for an axis, whose marks are round numbers.
pub fn round_dollars(amount: Cents) -> String {
    let dollars = amount.0 / 100;
    let (unit, suffix) = match dollars {
        1_000_000.. => (1_000_000, "m"),
        1_000.. => (1_000, "k"),
        _ => (1, ""),
    };
    match dollars % unit * 10 / unit {
        0 => format!("${}{suffix}", dollars / unit),
        tenths => format!("${}.{tenths}{suffix}", dollars / unit),
    }
}

/// An amount as the value of a dollar field. Blank unless it is above zero.
pub fn typed_dollars(amount: Option<Cents>) -> String {
    amount.filter(|amount| amount.is_positive()).map(Cents::plain).unwrap_or_default()
}

pub fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(characters).collect()
}

/// `insufficient-funds` as `insufficient funds`.
pub fn spaced(code: &str) -> String {
    code.replace(['-', '_'], " ")
}

/// Escapes `&` and `<`, for the few places where Leptos writes text into a page unescaped.
pub fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}

/// Joins the parts that are present and not empty, with ` · ` between them.
pub fn dotted<const N: usize>(parts: [Option<String>; N]) -> String {
    parts.into_iter().flatten().filter(|part| !part.is_empty()).collect::<Vec<String>>().join(" · ")
}

/// A mobile number as `0400 000 001`. Any other is left as it is.
pub fn phone(number: &str) -> String {
    match (number.get(..4), number.get(4..7), number.get(7..)) {
        (Some(start), Some(middle), Some(end)) if start.starts_with("04") => format!("{start} {middle} {end}"),
        _ => number.to_owned(),
    }
}

pub fn account_label(authority: &Authority) -> String {
    account_label_of(&authority.account_name, &authority.account)
}

pub fn account_label_of(name: &str, masked_number: &str) -> String {
    format!("{name}, {masked_number}")
}

pub fn resolution(Resolution { action, resolved_by, resolved_on, note, .. }: &Resolution) -> String {
    let done = match action {
        ResolutionAction::Accept => "Accepted",
        ResolutionAction::Match => "Matched",
        ResolutionAction::Refunded => "Marked as refunded",
    };
    format!("{done} by {resolved_by} on {}: {note}", short_date(*resolved_on))
}

pub fn customer_path(id: &str) -> String {
    format!("/customers/{id}")
}

pub fn call_path(id: &str) -> String {
    format!("/calls/{id}")
}

pub fn agent_path(id: &str) -> String {
    format!("/agents/{id}/manage")
}

pub fn payout_path(id: &str) -> String {
    format!("/books/payouts/{id}")
}

pub const INVOICES_PATH: &str = "/books/invoices";
pub const XERO_PATH: &str = "/books/xero";
pub const BANK_PATH: &str = "/books/bank";
pub const QUESTIONS_PATH: &str = "/books/questions";

/// The choices of earliest and of latest hour for contacting a customer. Each list starts with "Any time".
pub fn contact_hours() -> [Vec<(i64, String)>; 2] {
    let clock = |hour: i64| (hour, format!("{} {}", (hour + 11) % 12 + 1, if hour < 12 { "am" } else { "pm" }));
    let any = |hour: i64| [(hour, "Any time".to_owned())].into_iter();
    [any(0).chain((8..=20).map(clock)).collect(), any(24).chain((10..=20).map(clock)).collect()]
}

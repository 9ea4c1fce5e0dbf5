//! Reads dollars as accounting systems and spreadsheets write them.

use settlemate_domain::Cents;

use super::keywords::{self, UNCALCULATED};
use crate::text::is_digits;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DecimalMark {
    Point,
    Comma,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum AmountError {
    #[error("not an amount. Write it like 1234.50, with one kind of decimal mark throughout the file.")]
    Unreadable,
    #[error("this could be thousands or decimals. Write it with two decimal places, like 1500.00 or 1.50.")]
    Ambiguous,
    #[error("it has a fraction of a cent. Round it to two decimal places.")]
    FractionOfACent,
    #[error("a spreadsheet has shortened this number. Export the file again, or format the column as a number.")]
    Scientific,
    #[error(
        "this formula has not been worked out. Open the workbook, let it calculate and save it, or save it as CSV."
    )]
    Uncalculated,
    #[error("not Australian dollars. Remove the row, or say so in a currency column.")]
    Foreign,
    #[error("more than {}, the most that can be collected. Check it, or remove the row.", Cents::MAX)]
    TooLarge,
}

/// The decimal mark that this amount must be using, if it can be read only one way.
pub fn proven_mark(text: &str) -> Option<DecimalMark> {
    let (_, digits) = without_sign_and_symbol(text)?;
    let is_readable = |mark| split(digits, mark).is_some();
    match (is_readable(DecimalMark::Point), is_readable(DecimalMark::Comma)) {
        (true, false) => Some(DecimalMark::Point),
        (false, true) => Some(DecimalMark::Comma),
        _ => None,
    }
}

/// Reads one amount. `file_mark` is the decimal mark that the file's other amounts prove.
pub fn read(text: &str, file_mark: Option<DecimalMark>) -> Result<Cents, AmountError> {
    read_up_to(text, file_mark, Cents::MAX)
}

/// Reads an amount before the file's decimal mark is known.
pub fn read_alone(text: &str) -> Result<Cents, AmountError> {
    read(text, proven_mark(text))
}

/// Reads a sum of amounts, which may be more than any one can be.
pub fn read_total(text: &str, file_mark: Option<DecimalMark>) -> Result<Cents, AmountError> {
    read_up_to(text, file_mark, Cents(i64::MAX / 100))
}

fn read_up_to(text: &str, file_mark: Option<DecimalMark>, most: Cents) -> Result<Cents, AmountError> {
    // The accounting format's zero.
    if matches!(text, "-" | "$-" | "$ -") {
        return Ok(Cents::ZERO);
    }
    let (is_negative, digits) = without_sign_and_symbol(text).ok_or(AmountError::Unreadable)?;
    let mark = file_mark.unwrap_or(DecimalMark::Point);
    let (whole, fraction) = split(digits, mark).ok_or_else(|| why_unreadable(digits))?;
    if fraction.len() == 3 && file_mark != Some(DecimalMark::Point) && proven_mark(text).is_none() {
        return Err(AmountError::Ambiguous);
    }
    if fraction.bytes().skip(2).any(|digit| digit != b'0') {
        return Err(AmountError::FractionOfACent);
    }
    let mut all_digits = whole.bytes().filter(u8::is_ascii_digit).chain(fraction.bytes().chain(*b"00").take(2));
    let append = |cents: i64, digit: u8| Some(cents * 10 + i64::from(digit - b'0')).filter(|&sum| sum <= most.0);
    let cents = Cents(all_digits.try_fold(0, append).ok_or(AmountError::TooLarge)?);
    Ok(if is_negative { -cents } else { cents })
}

fn why_unreadable(text: &str) -> AmountError {
    if text == UNCALCULATED {
        AmountError::Uncalculated
    } else if keywords::is_scientific(text) {
        AmountError::Scientific
    } else if keywords::names_foreign_currency(text) {
        AmountError::Foreign
    } else {
        AmountError::Unreadable
    }
}

/// Whether it is negative, and the rest. Two signs are refused.
fn without_sign_and_symbol(text: &str) -> Option<(bool, &str)> {
    const MINUS: [char; 3] = ['-', '\u{2212}', '\u{2013}'];
    let mut rest = text;
    let mut sign = None;
    loop {
        rest = rest.trim();
        let negative = rest
            .strip_circumfix('(', ')')
            .or_else(|| rest.strip_prefix(MINUS))
            .or_else(|| rest.strip_suffix(MINUS))
            .or_else(|| rest.strip_suffix("CR"));
        let positive = || rest.strip_prefix('+').or_else(|| rest.strip_suffix("DR"));
        let without_symbol = || {
            let mut symbols = ["AUD", "AU$", "A$", "$"].into_iter();
            symbols.find_map(|symbol| rest.strip_prefix(symbol).or_else(|| rest.strip_suffix(symbol)))
        };
        if let Some(unsigned) = negative.or_else(positive) {
            if sign.replace(negative.is_some()).is_some() {
                return None;
            }
            rest = unsigned;
        } else if let Some(bare) = without_symbol() {
            rest = bare;
        } else {
            return Some((sign == Some(true), rest));
        }
    }
}

/// The whole part, with its grouping checked, and the fraction's digits.
fn split(digits: &str, mark: DecimalMark) -> Option<(&str, &str)> {
    let (decimal, grouping) = match mark {
        DecimalMark::Point => ('.', ','),
        DecimalMark::Comma => (',', '.'),
    };
    let (whole, fraction) = digits.split_once(decimal).unwrap_or((digits, ""));
    let is_grouped_by = |separator: char| {
        whole.split_once(separator).is_some_and(|(leading, rest)| {
            let leads_well = (1..=3).contains(&leading.len()) && !leading.starts_with('0') && is_digits(leading);
            leads_well && rest.split(separator).all(|group| group.len() == 3 && is_digits(group))
        })
    };
    let has_whole = is_digits(whole) || [grouping, ' ', '\'', '’'].into_iter().any(is_grouped_by);
    let has_digits = !whole.is_empty() || !fraction.is_empty();
    (has_whole && has_digits && is_digits(fraction)).then_some((whole, fraction))
}

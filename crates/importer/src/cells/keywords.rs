//! The words that accounting systems and banks use. One that is not listed is asked about, and never taken for a debt.

use crate::StatusMeaning::{self, Draft, Owed, Paid, Void};
use crate::text::{is_digits, key};

/// What a workbook's cell is read as when its formula has no result.
pub const UNCALCULATED: &str = "#UNCALCULATED";

/// What a type column says that a row is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Invoice,
    Credit,
    /// Owed by the business, not to it.
    Bill,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Currency {
    Australian,
    Foreign,
}

const PART_PAID: [&str; 4] = ["partpaid", "partlypaid", "partiallypaid", "partial"];

pub fn is_part_paid(status: &str) -> bool {
    PART_PAID.contains(&key(status).as_str())
}

pub fn status(text: &str) -> Option<StatusMeaning> {
    match key(text).as_str() {
        "awaitingpayment" | "authorised" | "authorized" | "approved" | "open" | "unpaid" | "notpaid"
        | "outstanding" | "owing" | "due" | "overdue" | "pastdue" | "sent" | "viewed" | "issued" => Some(Owed),
        word if PART_PAID.contains(&word) => Some(Owed),
        "paid" | "autopaid" | "fullypaid" | "paidinfull" | "settled" | "closed" | "writtenoff" => Some(Paid),
        "void" | "voided" | "deleted" | "cancelled" | "canceled" | "reversed" => Some(Void),
        "draft" | "awaitingapproval" | "submitted" => Some(Draft),
        _ => None,
    }
}

/// The answer in a column that asks "paid?". It is matched whole, because `key` would make a tick mark empty.
pub fn paid_flag(text: &str) -> Option<StatusMeaning> {
    match text.to_lowercase().as_str() {
        "yes" | "y" | "true" | "1" => Some(Paid),
        "no" | "n" | "false" | "0" | "" => Some(Owed),
        _ => status(text),
    }
}

const UNAPPLIED_PAYMENTS: [&str; 7] = [
    "salesoverpayment",
    "overpayment",
    "receiveoverpayment",
    "salesprepayment",
    "prepayment",
    "receiveprepayment",
    "unappliedpayment",
];

/// Whether the words on a credit say that it is money from the customer.
pub fn is_payment(text: &str) -> bool {
    let word = key(text);
    word == "payment" || UNAPPLIED_PAYMENTS.contains(&word.as_str())
}

pub fn kind(text: &str) -> Option<Kind> {
    match key(text).as_str() {
        "salesinvoice" | "invoice" | "taxinvoice" | "sale" | "accrec" => Some(Kind::Invoice),
        "salescreditnote" | "creditnote" | "creditmemo" | "credit" | "adjustmentnote" | "accreccredit" => {
            Some(Kind::Credit)
        }
        word if UNAPPLIED_PAYMENTS.contains(&word) => Some(Kind::Credit),
        "bill" | "billcreditnote" | "billoverpayment" | "billprepayment" | "supplierbill" | "purchase"
        | "purchaseinvoice" | "accpay" | "accpaycredit" | "spendoverpayment" | "spendprepayment" => Some(Kind::Bill),
        _ => None,
    }
}

pub fn currency(text: &str) -> Option<Currency> {
    let australian = ["AUD", "$", "A$", "AU$", "$A", "AUS", "Australian dollar", "Australian dollars"];
    if australian.iter().any(|name| name.eq_ignore_ascii_case(text)) {
        return Some(Currency::Australian);
    }
    let is_code = text.len() == 3 && text.bytes().all(|byte| byte.is_ascii_alphabetic());
    (is_code || names_foreign_currency(text)).then_some(Currency::Foreign)
}

/// `Total (USD)`, `NZ$`, `Amount €`.
pub fn names_foreign_currency(text: &str) -> bool {
    let text = text.to_uppercase();
    let codes = ["USD", "NZD", "EUR", "GBP", "CAD", "SGD", "HKD", "JPY", "CNY", "INR"];
    ["€", "£", "¥", "US$", "NZ$"].iter().any(|symbol| text.contains(symbol))
        || text.split(|character: char| !character.is_alphabetic()).any(|word| codes.contains(&word))
}

/// Whether a cell labels a row of totals. A customer called Total Tools does not.
pub fn is_total_label(text: &str) -> bool {
    let labels = ["total", "totals", "grandtotal", "subtotal", "sum", "totaldue", "totalowing", "totaloutstanding"];
    labels.contains(&key(text).as_str()) || text.to_lowercase().starts_with("total for ")
}

/// What a program or a broken formula leaves where it has no value.
pub fn is_placeholder(text: &str) -> bool {
    let placeholders = ["-", "?", "n/a", "#n/a", "null", "none", "nan", "#ref!", "#value!", "#name?"];
    placeholders.iter().any(|placeholder| placeholder.eq_ignore_ascii_case(text))
        || text.starts_with("###")
        || text == UNCALCULATED
}

/// `1.23E+09`: a number whose last digits a spreadsheet has thrown away.
pub fn is_scientific(text: &str) -> bool {
    let is_number = |part: &str| !part.is_empty() && is_digits(part);
    text.split_once(['e', 'E']).is_some_and(|(mantissa, exponent)| {
        let (whole, fraction) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, "0"));
        // `12E5` could be somebody's invoice number.
        let is_marked = exponent.starts_with(['+', '-']) || mantissa.contains(['.', ',']);
        is_marked && is_number(whole) && is_number(fraction) && is_number(exponent.trim_start_matches(['+', '-']))
    })
}

/// Whether a column's key names a band of a report's ageing, such as `Current`, `< 1 Month` or `31 - 60`.
pub fn is_age_band(column: &str) -> bool {
    let unit = column.trim_start_matches(|character: char| character.is_ascii_digit());
    matches!(column, "current" | "older")
        || (unit.len() < column.len() && matches!(unit.trim_end_matches('s'), "" | "day" | "week" | "month"))
}

const MARKS_OUT: [&str; 7] = ["dr", "d", "db", "dbit", "debit", "withdrawal", "out"];
const MARKS_IN: [&str; 6] = ["cr", "c", "crdt", "credit", "deposit", "in"];
const TYPES_OUT: [&str; 8] = ["purchase", "fee", "pos", "atm", "wdl", "sent", "outgoing", "srvchg"];
const TYPES_IN: [&str; 6] = ["dep", "directdep", "int", "interest", "received", "incoming"];

/// Which way a bank transaction moved money.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    In,
    Out,
}

/// Whether a cell says only that a row is a debit, or a credit.
pub fn is_mark(cell: &str) -> bool {
    MARKS_OUT.iter().chain(&MARKS_IN).any(|mark| mark.eq_ignore_ascii_case(cell))
}

/// Which way a mark or a type, such as `EFTPOS DEBIT`, says that the money went.
pub fn direction(cell: &str) -> Option<Direction> {
    let words = cell.to_lowercase();
    let says = |list: &[&str]| words.split(|it: char| !it.is_alphabetic()).any(|word| list.contains(&word));
    match (says(&MARKS_OUT) || says(&TYPES_OUT), says(&MARKS_IN) || says(&TYPES_IN)) {
        (true, false) => Some(Direction::Out),
        (false, true) => Some(Direction::In),
        _ => None,
    }
}

//! How a payment plan is cut into instalments.

use jiff::Span;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use crate::{Cents, Error};

pub const FEWEST_INSTALMENTS: i64 = 2;
pub const MOST_INSTALMENTS: i64 = 6;
pub const LATEST_START_DAYS: i16 = 60;

crate::words! {
    pub enum Frequency { Weekly, Fortnightly, Monthly }
}

/// One debit: an instalment, or the whole of a single charge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Debit {
    pub date: Date,
    pub amount: Cents,
}

/// Splits `total` into equal debits, with the spare cents on the last. Each date is counted from the start, so a
/// monthly plan from 31 January falls on the last day of February and then on 31 March.
pub fn instalments(total: Cents, count: i64, frequency: Frequency, start: Date) -> Result<Vec<Debit>, Error> {
    if !(FEWEST_INSTALMENTS..=MOST_INSTALMENTS).contains(&count) {
        let problem = format!("must be from {FEWEST_INSTALMENTS} to {MOST_INSTALMENTS}");
        return Err(Error::invalid_field("instalments", problem));
    }
    if total.0 < count {
        return Err(Error::invalid_field("totalAmountCents", "must be at least one cent for each instalment"));
    }
    let debit = |index: i64| {
        let offset = match frequency {
            Frequency::Weekly => Span::new().weeks(index),
            Frequency::Fortnightly => Span::new().weeks(2 * index),
            Frequency::Monthly => Span::new().months(index),
        };
        let spare = if index == count - 1 { total.0 % count } else { 0 };
        Debit { date: start.saturating_add(offset), amount: Cents(total.0 / count + spare) }
    };
    Ok((0..count).map(debit).collect())
}

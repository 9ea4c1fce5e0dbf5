//! Aged receivables: debts grouped by how many days overdue they are.

use std::ops::RangeInclusive;

use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Cents;
use crate::calendar::{add_days, days_between};
use crate::id::CustomerId;

/// One column of an aged receivables report.
pub struct AgeBand {
    pub name: &'static str,
    /// The fewest and the most days overdue, where there is a limit.
    fewest: Option<i16>,
    most: Option<i16>,
}

pub const AGE_BANDS: [AgeBand; 5] = [
    AgeBand { name: "Not yet due", fewest: None, most: Some(0) },
    AgeBand { name: "1–30 days", fewest: Some(1), most: Some(30) },
    AgeBand { name: "31–60 days", fewest: Some(31), most: Some(60) },
    AgeBand { name: "61–90 days", fewest: Some(61), most: Some(90) },
    AgeBand { name: "Over 90 days", fewest: Some(91), most: None },
];

impl AgeBand {
    /// The days overdue that this band covers.
    pub fn days(&self) -> RangeInclusive<i64> {
        self.fewest.map_or(i64::MIN, i64::from)..=self.most.map_or(i64::MAX, i64::from)
    }

    /// The first and last due dates that fall in this band today. `None` is no limit.
    pub fn due_dates(&self, today: Date) -> [Option<Date>; 2] {
        [self.most, self.fewest].map(|days| Some(add_days(today, -days?)))
    }
}

/// What one customer owed at the end of a day, or what they all did.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct AgedDebt {
    /// Not yet due; 1 to 30, 31 to 60 and 61 to 90 days overdue; and older.
    pub bands_cents: [Cents; 5],
    /// Money and credit notes that were on no invoice.
    pub credit_cents: Cents,
    /// The bands, less the credit.
    pub total_cents: Cents,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct AgedCustomer {
    pub payer_id: CustomerId,
    pub payer_name: String,
    #[serde(flatten)]
    pub debt: AgedDebt,
}

impl AgedDebt {
    /// Adds `total` to the account, and what was `unpaid` on invoices with one due date to their band.
    pub fn add(&mut self, total: Cents, unpaid: Option<(Date, Cents)>, as_at: Date) {
        if let Some((due, unpaid)) = unpaid {
            let mut bands = self.bands_cents.iter_mut().zip(&AGE_BANDS);
            bands
                .find(|(_, band)| band.days().contains(&days_between(due, as_at)))
                .into_iter()
                .for_each(|(sum, _)| *sum += unpaid);
            self.credit_cents += unpaid;
        }
        self.total_cents += total;
        self.credit_cents -= total;
    }
}

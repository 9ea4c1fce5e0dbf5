//! Whether a file is older than the books. Most exports have no date, so their rows are the evidence. Pure.

use jiff::civil::Date;
use settlemate_domain::calendar::{days_between, long_date};
use settlemate_store::imports::Imported;

/// A file with no date is taken to be today's only if it has an invoice this recent.
const RECENT_DAYS: i64 = 31;

#[derive(Default)]
pub(super) struct Evidence {
    /// A report's own date, unless that is still to come.
    pub dated: Option<Date>,
    pub newest_invoice: Option<Date>,
    /// Some of the file's invoices are in the books already.
    pub overlaps: bool,
    /// The file shows less owing on one of those than the accounts last did, or another total.
    pub has_news: bool,
    /// The file shows more owing on one of those than the accounts last did, with the same total.
    pub has_rise: bool,
    /// The file brings back an invoice that was voided, or a total that was lowered.
    pub goes_back: bool,
    /// The date of the oldest unpaid invoice that is not here.
    pub oldest_unknown: Option<Date>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Age {
    Current,
    /// The file looks like an earlier export, and nothing shows it to be later.
    Doubtful,
    /// The file's own date is before this one, which the books have reached.
    Before(Date),
}

impl Evidence {
    pub fn age(&self, books: &Imported) -> Age {
        let reached = books.reported_on.max(books.newest_invoice_on);
        if let (Some(dated), Some(reached)) = (self.dated, reached)
            && dated < reached
        {
            return Age::Before(reached);
        }
        let is_later = (self.has_news && !self.goes_back) || self.dated.max(self.newest_invoice) > reached;
        let ends_sooner =
            self.overlaps && self.newest_invoice.is_some() && self.newest_invoice < books.newest_invoice_on;
        let has_unreported = self.oldest_unknown.is_some_and(|day| Some(day) <= books.reported_on);
        let looks_earlier =
            self.has_rise || self.goes_back || (self.dated.is_none() && (ends_sooner || has_unreported));
        if looks_earlier && !is_later { Age::Doubtful } else { Age::Current }
    }

    /// The day that the file is current to, if that can be told. An undated file has one only if it has something new,
    /// or the owner confirms it.
    pub fn day(&self, age: Age, is_confirmed: bool, today: Date) -> Option<Date> {
        match age {
            Age::Before(_) => None,
            _ if is_confirmed => self.dated.or(Some(today)),
            Age::Doubtful => None,
            Age::Current if self.dated.is_some() => self.dated,
            Age::Current if !self.has_news && self.oldest_unknown.is_none() => None,
            Age::Current => self.newest_invoice.filter(|&day| days_between(day, today) > RECENT_DAYS).or(Some(today)),
        }
    }
}

impl Age {
    pub fn warning(self) -> Option<String> {
        let consequence = "so any new invoice or higher total in it is held back.";
        match self {
            Self::Current => None,
            Self::Doubtful => Some(format!("This file looks older than one that was imported before, {consequence}")),
            Self::Before(day) => {
                Some(format!("This report is older than the books, which reach {}, {consequence}", long_date(day)))
            }
        }
    }
}

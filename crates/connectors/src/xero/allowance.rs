//! Keeps within Xero's limits, by what its replies say is left, and holds some calls back for the reads before a debit.

use jiff::{SignedDuration, Timestamp};
use reqwest::header::HeaderMap;

use crate::accounting::{AccountingError, Priority, Result};

const MINUTE: SignedDuration = SignedDuration::from_mins(1);
/// Xero does not say when its day ends, so one call is tried after this long.
const DAY_RETRY: SignedDuration = SignedDuration::from_hours(1);
const MINUTE_USED: &str = "this minute's calls to Xero are used up";
const DAY_USED: &str = "today's calls to Xero are used up";

/// The calls of a minute and of a day that a priority leaves for others.
fn reserve(priority: Priority) -> (i64, i64) {
    match priority {
        Priority::Urgent => (0, 0),
        Priority::Normal => (12, 120),
        Priority::Spare => (16, 500),
    }
}

#[derive(Default)]
pub(super) struct Allowance {
    /// The calls left this minute and today, and when Xero said so.
    left: Option<(i64, i64, Timestamp)>,
    blocked: Option<AccountingError>,
}

impl Allowance {
    pub fn check(&self, priority: Priority, now: Timestamp) -> Result<()> {
        if let Some(error @ AccountingError::Limited { until, .. }) = &self.blocked
            && now < *until
        {
            return Err(error.clone());
        }
        let Some((minute, day, seen_at)) = self.left.filter(|_| priority != Priority::Urgent) else { return Ok(()) };
        let (minute_reserve, day_reserve) = reserve(priority);
        let (wait, why) = match (day <= day_reserve, minute <= minute_reserve) {
            // A busy day's other calls keep the count fresh, and show when it starts again.
            (true, _) => (DAY_RETRY, DAY_USED),
            (false, true) => (MINUTE, MINUTE_USED),
            (false, false) => return Ok(()),
        };
        (!(seen_at..seen_at + wait).contains(&now)).ok_or(AccountingError::Limited { until: seen_at + wait, why })
    }

    pub fn note(&mut self, headers: &HeaderMap, now: Timestamp) {
        let left = number(headers, "x-minlimit-remaining").zip(number(headers, "x-daylimit-remaining"));
        self.left = left.map(|(minute, day)| (minute, day, now)).or(self.left);
    }

    /// Takes a 429, which for too many calls at once may not say how long to wait.
    pub fn refused(&mut self, headers: &HeaderMap, now: Timestamp) -> AccountingError {
        let wait = SignedDuration::from_secs(number(headers, "retry-after").unwrap_or(1).clamp(1, 86_400));
        self.block(now + wait, if wait > MINUTE { DAY_USED } else { MINUTE_USED })
    }

    pub fn block(&mut self, until: Timestamp, why: &'static str) -> AccountingError {
        self.blocked.insert(AccountingError::Limited { until, why }).clone()
    }
}

fn number(headers: &HeaderMap, name: &str) -> Option<i64> {
    headers.get(name)?.to_str().ok()?.trim().parse().ok()
}

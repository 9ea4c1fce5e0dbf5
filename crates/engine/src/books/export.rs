//! The cashbook for a period, a quarter at a time.

use std::ops::Range;

use jiff::Timestamp;
use jiff::civil::Date;
use settlemate_domain::calendar::add_days;
use settlemate_domain::json::Day;
use settlemate_domain::page::{Page, PageRequest};
use settlemate_domain::{Error, input};
use settlemate_store::StoreError;

use super::cashbook::CashLine;
use super::{Books, cashbook};
use crate::Result;
use crate::attempt::{Access, Attempt};
use crate::background::off_thread;
use crate::ledger::present;
use crate::operation::Operation;

const DAYS_ON_A_PAGE: i16 = 92;

input! {
    /// The cashbook in order of date. A page's count is only of its own lines, and it may have none.
    pub struct ReadCashbook {
        #[schemars(with = "Option<Day>")]
        pub from: Option<Date>,
        #[schemars(with = "Option<Day>")]
        pub to: Option<Date>,
        #[serde(flatten)]
        pub page: PageRequest,
    }
}

impl Operation for ReadCashbook {
    type Area = Books;
    type Output = Page<CashLine>;
    const ACCESS: Access = Access::Read;

    async fn run(self, books: &Books, _: &Attempt) -> Result<Page<CashLine>> {
        let (mut db, snapshot) = books.store.read_with_snapshot().await?;
        let Self { from, to, page } = self;
        if from.zip(to).is_some_and(|(from, to)| from > to) {
            return Err(Error::invalid_field("from", "is later than the To date").into());
        }
        let (zone, today) = (snapshot.zone, snapshot.moment.today);
        let (first_payment, first_payout, last_payout) = db.cashbook_span().await?;
        let earliest = [first_payment.map(|at| zone.to_datetime(at).date()), first_payout].into_iter().flatten().min();
        let cursor = page.cursor.map(|cursor| cursor.parse::<Date>().map_err(|_| StoreError::BadCursor)).transpose()?;
        let start = cursor.or(from.max(earliest)).unwrap_or(today);
        let end = add_days(to.unwrap_or(Date::MAX).min(last_payout.unwrap_or(today).max(today)), 1);
        let days: Range<Date> = start..end.min(add_days(start, DAYS_ON_A_PAGE));
        let instant = |day: Date| -> Result<Timestamp> { present(zone.to_timestamp(day.into()).ok()) };
        let entries = db.payment_entries(&days, &(instant(days.start)?..instant(days.end)?)).await?;
        let (items, differences) = (db.paid_out_items(&days).await?, db.payout_differences(&days).await?);
        drop(db);
        let next_cursor = (days.end < end).then(|| days.end.to_string());
        let items = off_thread(move || cashbook::lines(&entries, &items, &differences, &days, &zone)).await?;
        Ok(Page { count: items.len().try_into().unwrap_or_default(), items, next_cursor })
    }
}

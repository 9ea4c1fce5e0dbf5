//! Pinch's payouts and their items.

use jiff::civil::Date;
use settlemate_domain::Cents;
use settlemate_domain::books::{Payout, PayoutItem};
use settlemate_domain::page::{Page, PageRequest};

use crate::db::{FromRow, Order, Row, Sql, columns, from_row, row_struct, sql};
use crate::totals::count_of;
use crate::{Db, Result, Tx};

const SELECT: &str =
    "SELECT *, (SELECT min(date) FROM bank_lines WHERE payout_id = payouts.id) AS banked_on FROM payouts";

row_struct! {
    /// A payout's item as Pinch gave it.
    pub struct NewPayoutItem in "payout_items" {
        pub payout_id: String,
        pub id: String,
        pub kind: String,
        pub pinch_id: Option<String>,
        pub gross_cents: Cents,
        pub fees_cents: Cents,
        pub total_cents: Cents,
    }
}

from_row!(Payout { id, date, status, reference, amount_cents, fees_cents, items_cents, exceptions, banked_on });
from_row!(PayoutItem {
    id, kind, pinch_id, gross_cents, fees_cents, total_cents, payment_id, customer_id, customer_name
}, _row => problem: None, resolution: None);

impl Db {
    pub async fn payout(&mut self, id: &str) -> Result<Option<Payout>> {
        self.optional(sql!(SELECT).push(" WHERE id = ").bind(id)).await
    }

    pub async fn payouts_since(&mut self, since: Date) -> Result<Vec<Payout>> {
        self.all(sql!(SELECT).push(" WHERE date >= ").bind(since).push(" ORDER BY date, id")).await
    }

    /// A page of payouts: those with exceptions first, then the latest.
    pub async fn payout_page(&mut self, request: &PageRequest) -> Result<Page<Payout>> {
        let (count, select) = (self.one(count_of("payouts", None)).await?, sql!(SELECT).push(" WHERE TRUE"));
        self.page(select, Order::<String>::descending("urgency", "id"), count, request, Payout::from_row).await
    }

    /// A payout's items, each with the amount of our payment if we know it. An item may name a payment or its refund.
    pub async fn payout_items(&mut self, payout_id: &str) -> Result<Vec<(PayoutItem, Option<Cents>)>> {
        self.read_payout_items(payout_id, " ORDER BY item.total_cents DESC, item.id").await
    }

    /// Leaves out the settlements that plainly agree with the books, which is nearly every item.
    pub async fn doubtful_payout_items(&mut self, payout_id: &str) -> Result<Vec<(PayoutItem, Option<Cents>)>> {
        let doubtful = " AND NOT (item.kind = 'Settlement' AND payments.id IS NOT NULL
            AND gross_cents = payments.amount_cents AND item.total_cents = gross_cents - item.fees_cents)";
        self.read_payout_items(payout_id, doubtful).await
    }

    async fn read_payout_items(
        &mut self,
        payout_id: &str,
        end: &'static str,
    ) -> Result<Vec<(PayoutItem, Option<Cents>)>> {
        let select = sql!(
            "SELECT item.*, payments.id AS payment_id, payments.amount_cents, customer_id, name AS customer_name
             FROM payout_items AS item
             LEFT JOIN payments ON payments.id = coalesce(
                (SELECT id FROM payments WHERE pinch_id = item.pinch_id),
                (SELECT payment_id FROM reversals WHERE pinch_id = item.pinch_id))
             LEFT JOIN customers ON customers.id = customer_id
             WHERE payout_id = $1",
            payout_id
        );
        self.collect(select.push(end), |row: Row| Ok((PayoutItem::from_row(&row)?, row.get("amount_cents")?))).await
    }

    /// The payouts that have an item with this id, ours or Pinch's.
    pub async fn payouts_with(&mut self, id: &str) -> Result<Vec<String>> {
        self.all(sql!("SELECT DISTINCT payout_id FROM payout_items WHERE id = $1 OR pinch_id = $1", id)).await
    }
}

impl Tx {
    /// Saves a payout and its items, in place of whatever was known of it.
    pub async fn save_payout(&mut self, payout: &Payout, items: &[NewPayoutItem]) -> Result<()> {
        let learned_on = if self.payout(&payout.id).await?.is_some() { self.today() } else { payout.date };
        let details = columns!(payout => date, status, reference, amount_cents, fees_cents, items_cents);
        let insert = Sql::insert("payouts", [columns!(payout => id; exceptions = 0), details.clone()].concat());
        self.change(insert.push(" ON CONFLICT (id) DO UPDATE").set(details)).await?;
        let returned = "SELECT CAST(coalesce(sum(amount_cents), 0) AS BIGINT) FROM payout_returns WHERE payout_id = $1";
        let missing = if payout.reaches_the_bank() { Cents::ZERO } else { -payout.amount_cents };
        let change = missing - self.one::<Cents>(sql!(returned, payout.id)).await?;
        if change != Cents::ZERO {
            self.change(sql!("INSERT INTO payout_returns VALUES ($1, $2, $3)", payout.id, learned_on, change)).await?;
        }
        self.change(sql!("DELETE FROM payout_items WHERE payout_id = $1", payout.id)).await?;
        self.insert(items).await
    }

    pub async fn set_payout_exceptions(&mut self, id: &str, exceptions: i64) -> Result<()> {
        self.change(sql!("UPDATE payouts SET exceptions = $2 WHERE id = $1", id, exceptions)).await
    }
}

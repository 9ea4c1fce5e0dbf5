//! Pinch's payouts and their items.

use jiff::civil::Date;
use settlemate_domain::Cents;
use settlemate_domain::books::{Payout, PayoutItem};
use settlemate_domain::page::{Page, PageRequest};

use crate::paging::into_page;
use crate::record::{FromRow, from_row, record};
use crate::sql::sql;
use crate::totals::count_of;
use crate::{Db, Result, Tx};

const SELECT: &str =
    "SELECT *, (SELECT min(date) FROM bank_lines WHERE payout_id = payouts.id) AS banked_on FROM payouts";

/// An item as Pinch gave it.
#[derive(Clone, Debug)]
pub struct NewPayoutItem {
    pub payout_id: String,
    pub id: String,
    pub kind: String,
    pub pinch_id: Option<String>,
    pub gross_cents: Cents,
    pub fees_cents: Cents,
    pub total_cents: Cents,
}

record!(NewPayoutItem => "payout_items" { payout_id, id, kind, pinch_id, gross_cents, fees_cents, total_cents });
from_row!(Payout { id, date, status, reference, amount_cents, fees_cents, items_cents, exceptions, banked_on });

impl Db {
    pub async fn payout(&mut self, id: &str) -> Result<Option<Payout>> {
        self.optional(sql!(SELECT).push(" WHERE id = ").bind(id)).await
    }

    pub async fn payouts_since(&mut self, since: Date) -> Result<Vec<Payout>> {
        self.all(sql!(SELECT).push(" WHERE date >= ").bind(since).push(" ORDER BY date, id")).await
    }

    /// Those with exceptions first, then the latest.
    pub async fn payout_page(&mut self, request: &PageRequest) -> Result<Page<Payout>> {
        let (count, select) = (self.value(count_of("payouts", None)).await?, sql!(SELECT).push(" WHERE TRUE"));
        let page = select.page::<String, String>(request, " AND (urgency, id) <", " ORDER BY urgency DESC, id DESC")?;
        let rows = self.rows(page).await?;
        let found = rows.iter().map(|row| Ok((row.get("urgency")?, Payout::from_row(row)?)));
        let found: Vec<(String, Payout)> = found.collect::<Result<_>>()?;
        let page = into_page(found, count, request, |(urgency, payout)| (urgency.clone(), payout.id.clone()));
        Ok(page.map(|(_, payout)| payout))
    }

    /// Each with the amount of our payment, if we know it. An item may name a payment, or a refund of one.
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
            "SELECT item.*, payments.id AS payment_id, payments.amount_cents, customer_id, customers.name
             FROM payout_items AS item
             LEFT JOIN payments ON payments.id = coalesce(
                (SELECT id FROM payments WHERE pinch_id = item.pinch_id),
                (SELECT payment_id FROM reversals WHERE pinch_id = item.pinch_id))
             LEFT JOIN customers ON customers.id = customer_id
             WHERE payout_id = $1",
            payout_id
        );
        let mut items: Vec<(PayoutItem, Option<Cents>)> = Vec::new();
        for row in self.rows(select.push(end)).await? {
            let item = PayoutItem {
                id: row.get("id")?,
                kind: row.get("kind")?,
                pinch_id: row.get("pinch_id")?,
                gross_cents: row.get("gross_cents")?,
                fees_cents: row.get("fees_cents")?,
                total_cents: row.get("total_cents")?,
                payment_id: row.get("payment_id")?,
                customer_id: row.get("customer_id")?,
                customer_name: row.get("name")?,
                problem: None,
                resolution: None,
            };
            items.push((item, row.get("amount_cents")?));
        }
        Ok(items)
    }

    /// The payouts that have an item with this id, ours or Pinch's.
    pub async fn payouts_with(&mut self, id: &str) -> Result<Vec<String>> {
        self.values(sql!("SELECT DISTINCT payout_id AS value FROM payout_items WHERE id = $1 OR pinch_id = $1", id))
            .await
    }
}

impl Tx {
    /// Replaces whatever was known of it.
    pub async fn save_payout(&mut self, payout: &Payout, items: &[NewPayoutItem]) -> Result<()> {
        let learned_on = if self.payout(&payout.id).await?.is_some() { self.today() } else { payout.date };
        self.change(sql!(
            "INSERT INTO payouts VALUES ($1, $2, $3, $4, $5, $6, $7, 0) ON CONFLICT (id) DO UPDATE SET date = $2,
                status = $3, reference = $4, amount_cents = $5, fees_cents = $6, items_cents = $7",
            payout.id,
            payout.date,
            payout.status,
            payout.reference,
            payout.amount_cents,
            payout.fees_cents,
            payout.items_cents,
        ))
        .await?;
        let returned =
            "SELECT CAST(coalesce(sum(amount_cents), 0) AS BIGINT) AS value FROM payout_returns WHERE payout_id = $1";
        let missing = if payout.reaches_the_bank() { Cents::ZERO } else { -payout.amount_cents };
        let change = missing - self.value::<Cents>(sql!(returned, payout.id)).await?;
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

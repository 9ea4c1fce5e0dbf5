//! Every movement of money, for the bookkeeper.

use jiff::civil::Date;
use settlemate_domain::Cents;
use settlemate_domain::page::{Page, PageRequest};

use crate::paging::{into_page, position};
use crate::record::from_row;
use crate::sql::sql;
use crate::{Db, Result};

/// A payment, a reversal, or an item of a payout that is neither.
#[derive(Clone, Debug)]
pub struct EntryRow {
    pub id: String,
    pub date: Date,
    pub kind: String,
    pub state: String,
    pub customer_name: Option<String>,
    pub invoices: Option<String>,
    pub description: String,
    pub amount_cents: Cents,
    pub pinch_id: Option<String>,
    /// Not known until it is in a payout.
    pub fees_cents: Option<Cents>,
    pub payout_id: Option<String>,
}

from_row!(EntryRow {
    id,
    date,
    kind,
    state,
    customer_name,
    invoices,
    description,
    amount_cents,
    pinch_id,
    fees_cents,
    payout_id
});

/// In the order of their ids, which start `pay_`, `rev_` and `tra_`.
const SOURCES: [&str; 3] = [
    "SELECT id, debit_date AS date, kind, state, customer_id, description, pinch_id, id AS payment_id,
        CASE WHEN state = 'dishonoured' THEN 0 ELSE amount_cents END AS amount_cents, CAST(NULL AS BIGINT) AS own_fees,
        CAST(NULL AS TEXT) AS own_payout
     FROM payments
     WHERE (state IN ('approved', 'settled', 'dishonoured') OR (state = 'cancelled' AND (entry_key IS NOT NULL OR refunded_cents > 0)))
        AND kind <> 'unidentified' AND batch <= (SELECT shown_batch FROM imported)",
    "SELECT reversals.id, made_on AS date, reversals.kind, reversals.state, customer_id, reason AS description,
        reversals.pinch_id, payment_id, -reversals.amount_cents AS amount_cents, CAST(NULL AS BIGINT) AS own_fees,
        CAST(NULL AS TEXT) AS own_payout
     FROM reversals JOIN payments ON payments.id = payment_id WHERE reversals.state IN ('accepted', 'completed')",
    "SELECT item.id, date, kind, status AS state, CAST(NULL AS TEXT) AS customer_id, '' AS description, pinch_id,
        '' AS payment_id, total_cents + item.fees_cents AS amount_cents, item.fees_cents AS own_fees, payout_id AS own_payout
     FROM payout_items AS item JOIN payouts ON payouts.id = payout_id
     WHERE NOT EXISTS (SELECT 1 FROM payments WHERE pinch_id = item.pinch_id)
        AND NOT EXISTS (SELECT 1 FROM reversals WHERE pinch_id = item.pinch_id)",
];

impl Db {
    /// The page's count is only of its own rows.
    pub async fn entry_rows(
        &mut self,
        from: Option<Date>,
        to: Option<Date>,
        request: &PageRequest,
    ) -> Result<Page<EntryRow>> {
        let after = position::<String, String>(request)?.map(|(_, id)| id).unwrap_or_default();
        let mut rows: Vec<EntryRow> = Vec::new();
        for source in SOURCES {
            let room = request.limit() + 1 - i64::try_from(rows.len()).unwrap_or_default();
            let select = sql!(
                "SELECT *, (SELECT name FROM customers WHERE customers.id = entry.customer_id) AS customer_name,
                    (SELECT string_agg(number, ', ' ORDER BY due_date, number) FROM allocations JOIN invoices ON invoices.id = invoice_id
                        WHERE payment_id = entry.payment_id AND allocations.amount_cents > 0) AS invoices,
                    coalesce(own_fees, (SELECT CAST(sum(fees_cents) AS BIGINT) FROM payout_items WHERE pinch_id = entry.pinch_id))
                        AS fees_cents,
                    coalesce(own_payout, (SELECT string_agg(payout_id, ' ' ORDER BY payout_id) FROM payout_items WHERE pinch_id = entry.pinch_id))
                        AS payout_id
                 FROM ("
            );
            let select = select.push(source).push(") AS entry WHERE id > ").bind(&after);
            let select = select.when(" AND date >= ", from).when(" AND date <= ", to);
            rows.extend(self.all(select.push(" ORDER BY id LIMIT ").bind(room)).await?);
        }
        let count = i64::try_from(rows.len()).unwrap_or_default().min(request.limit());
        Ok(into_page(rows, count, request, |row: &EntryRow| ("", row.id.clone())))
    }
}

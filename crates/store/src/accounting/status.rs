//! The link's figures: its preview, what is waiting, and the differences.

use settlemate_domain::Cents;
use settlemate_domain::accounting::{Difference, LinkPreview};
use settlemate_domain::id::CustomerId;

use crate::db::{LIST_CHUNK, Value, from_row, sql, values};
use crate::{Db, Result, Tx, to_json};

const MOST_DIFFERENCES: i64 = 500;

from_row!(LinkPreview { customers, open_invoices, owing_cents, credit_cents, adopted, absent, earlier_payments });
from_row!(Difference { customer_id, customer_name, here_cents, accounts_cents, amount_cents },
    row => causes: row.json("causes")?);

impl Db {
    pub async fn link_preview(&mut self) -> Result<LinkPreview> {
        self.one(sql!(
            "WITH theirs AS (SELECT number_key FROM accounting_documents WHERE kind = 'invoice')
             SELECT count(DISTINCT contact_id) AS customers,
                count(CASE WHEN kind = 'invoice' AND open_cents > 0 THEN 1 END) AS open_invoices,
                CAST(coalesce(sum(CASE WHEN kind = 'invoice' THEN open_cents END), 0) AS BIGINT) AS owing_cents,
                CAST(coalesce(sum(CASE WHEN kind <> 'invoice' THEN open_cents END), 0) AS BIGINT) AS credit_cents,
                (SELECT count(*) FROM invoices WHERE NOT is_void AND number_key IN (SELECT * FROM theirs)) AS adopted,
                (SELECT count(*) FROM invoices WHERE is_open = TRUE)
                    - (SELECT count(*) FROM invoices WHERE is_open = TRUE AND number_key IN (SELECT * FROM theirs)) AS absent,
                (SELECT count(*) FROM payments WHERE pinch_id IS NOT NULL AND received_cents > 0) AS earlier_payments
             FROM accounting_documents"
        ))
        .await
    }

    /// How many customers, and how many notes, are waiting.
    pub async fn accounting_backlog(&mut self) -> Result<(i64, i64)> {
        self.one(sql!(
            "SELECT (SELECT count(*) FROM accounting_queue), (SELECT count(*) FROM accounting_writes WHERE subject = 'note')"
        ))
        .await
    }

    /// How many customers' balances differ, and by how much in all.
    pub async fn difference_totals(&mut self) -> Result<(i64, Cents)> {
        self.one(sql!(
            "SELECT count(*), CAST(coalesce(sum(here_cents - accounts_cents), 0) AS BIGINT) FROM accounting_differences"
        ))
        .await
    }

    /// The largest differences.
    pub async fn differences(&mut self) -> Result<Vec<Difference>> {
        self.all(sql!(
            "SELECT accounting_differences.*, name AS customer_name, here_cents - accounts_cents AS amount_cents
             FROM accounting_differences JOIN customers ON id = customer_id
             ORDER BY abs(here_cents - accounts_cents) DESC, id LIMIT $1",
            MOST_DIFFERENCES
        ))
        .await
    }
}

impl Tx {
    /// Replaces these customers' differences.
    pub async fn save_differences(&mut self, customer_ids: &[&CustomerId], differences: &[Difference]) -> Result<()> {
        for ids in customer_ids.chunks(LIST_CHUNK) {
            self.change(sql!("DELETE FROM accounting_differences WHERE customer_id IN ").list(ids)).await?;
        }
        let row = |it: &Difference| Ok(values![it.customer_id, it.here_cents, it.accounts_cents, to_json(&it.causes)?]);
        let rows: Vec<Vec<Value>> = differences.iter().map(row).collect::<Result<_>>()?;
        self.change_many(sql!("INSERT INTO accounting_differences"), "", &rows, Vec::clone).await
    }
}

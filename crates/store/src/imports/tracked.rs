//! Invoices, with what the accounting system has said of them.

use std::collections::HashMap;

use jiff::civil::Date;
use settlemate_domain::Cents;
use settlemate_domain::books::Invoice;

use super::SHOWN;
use crate::invoices::number_keys;
use crate::record::{FromRow, from_row};
use crate::sql::{LIST_CHUNK, Sql, sql};
use crate::{Db, Result, Tx};

const IDS_AT_ONCE: i64 = 4096;

pub struct Tracked {
    pub invoice: Invoice,
    /// The least that the accounts have shown as owing, once an export has listed it.
    pub stated: Option<Cents>,
    /// What was taken off the balance to be safe.
    pub doubted: Cents,
    /// The accounts have shown more money from elsewhere than the balance had room for.
    pub is_overrun: bool,
    /// What has been paid of it here, oldest first.
    pub shares: Vec<Share>,
}

pub struct Share {
    pub payment_id: String,
    pub cents: Cents,
    pub debit_date: Date,
    /// A credit from the accounts, which has not been put against any invoice there.
    pub is_imported: bool,
}

from_row!(Share { payment_id, cents, debit_date, is_imported });

pub struct Restated {
    pub id: String,
    /// If it changes.
    pub due_date: Option<Date>,
    pub credited: Cents,
    pub stated: Cents,
    pub doubted: Cents,
    pub is_overrun: bool,
}

impl Db {
    /// Those with any of these numbers, whatever the case and leading zeros.
    pub async fn tracked_numbered(&mut self, numbers: &[&str]) -> Result<Vec<Tracked>> {
        self.tracked("SELECT * FROM invoices WHERE number_key IN ", &number_keys(numbers)).await
    }

    pub async fn tracked_by_id(&mut self, ids: &[String]) -> Result<Vec<Tracked>> {
        self.tracked("SELECT * FROM invoices WHERE id IN ", ids).await
    }

    async fn tracked(&mut self, select: &'static str, keys: &[String]) -> Result<Vec<Tracked>> {
        let mut found: Vec<Tracked> = Vec::new();
        for keys in keys.chunks(LIST_CHUNK) {
            for row in self.rows(sql!(select).list(keys).push(SHOWN)).await? {
                let (stated, doubted) = (row.get("stated_cents")?, row.get("doubted_cents")?);
                let (invoice, is_overrun) = (Invoice::from_row(&row)?, row.get("is_overrun")?);
                found.push(Tracked { invoice, stated, doubted, is_overrun, shares: Vec::new() });
            }
        }
        let paid = found.iter().map(|tracked| &tracked.invoice).filter(|invoice| invoice.paid_cents.is_positive());
        let mut shares: HashMap<String, Vec<Share>> = HashMap::new();
        for ids in Vec::from_iter(paid.map(|invoice| &invoice.id)).chunks(LIST_CHUNK) {
            let select = sql!(
                "SELECT invoice_id, payment_id, allocations.amount_cents AS cents, debit_date,
                    kind = 'credit' AND entry_key IS NULL AS is_imported
                 FROM allocations JOIN payments ON payments.id = payment_id
                 WHERE allocations.amount_cents > 0 AND (state = 'approved' OR state = 'settled') AND invoice_id IN "
            );
            for row in self.rows(select.list(ids).push(" ORDER BY debit_date, payment_id")).await? {
                shares.entry(row.get("invoice_id")?).or_default().push(Share::from_row(&row)?);
            }
        }
        for tracked in &mut found {
            tracked.shares = shares.remove(&tracked.invoice.id).unwrap_or_default();
        }
        Ok(found)
    }

    /// The next ids of invoices that an export has listed, and that owe something or that a credit is covering.
    pub async fn tracked_open_after(&mut self, id: &str) -> Result<Vec<String>> {
        let select = sql!(
            "SELECT id AS value FROM invoices WHERE id > $1 AND stated_cents IS NOT NULL AND NOT is_void
                AND (balance_cents > 0 OR paid_cents > 0 AND id IN
                    (SELECT invoice_id FROM credit_notes JOIN allocations USING (payment_id)))",
            id
        );
        self.values(select.push(SHOWN).push(" ORDER BY id LIMIT ").bind(IDS_AT_ONCE)).await
    }
}

impl Tx {
    pub async fn restate_invoices(&mut self, invoices: &[Restated]) -> Result<()> {
        let update = (
            "WITH restated (invoice_id, credited, stated, doubted, overrun) AS (",
            ") UPDATE invoices SET credited_cents = credited, stated_cents = stated, doubted_cents = doubted,
                is_overrun = overrun
             FROM restated WHERE id = invoice_id",
        );
        self.change_many(update, invoices, |sql: Sql, Restated { id, credited, stated, doubted, is_overrun, .. }| {
            sql.bind(id).and(credited).and(stated).and(doubted).and(is_overrun)
        })
        .await?;
        // Apart, because few change, and setting a due date rewrites every index that holds it.
        let postpone = (
            "WITH later (invoice_id, due) AS (",
            ") UPDATE invoices SET due_date = due FROM later WHERE id = invoice_id",
        );
        let later = Vec::from_iter(invoices.iter().filter(|invoice| invoice.due_date.is_some()));
        self.change_many(postpone, &later, |sql: Sql, invoice| sql.bind(&invoice.id).and(invoice.due_date)).await
    }
}

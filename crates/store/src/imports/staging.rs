//! Writing an import's new rows a piece at a time, and then showing them together.
//!
//! Each row has the import's batch number. The views that every other query reads leave out a batch until
//! [`Imported::shown_batch`] reaches it.

use std::collections::{BTreeMap, HashMap};

use jiff::Timestamp;
use jiff::civil::Date;
use settlemate_domain::Cents;
use settlemate_domain::books::{Customer, Invoice, Payment, number_key};
use settlemate_domain::ledger::Posting;

use crate::db::{Record, Sql, ToValue, row_struct, sql, values};
use crate::{Db, Result, Tx};

/// Deleting a row reads the tables that could refer to it, so this is slower than writing.
const SWEPT_AT_ONCE: i64 = 200;

row_struct! {
    /// How far imports have brought the books.
    pub struct Imported in "imported" {
        /// The number of the latest batch that is in the books.
        pub shown_batch: i64,
        /// Set while unseen rows may exist. Their ids, less their prefix, sort after it.
        pub staged_from: Option<String>,
        /// The day that the books are taken to be right for.
        pub as_at: Option<Date>,
        pub newest_invoice_on: Option<Date>,
        /// The day of the latest open-items report.
        pub reported_on: Option<Date>,
    }
}

/// What a batch adds to the running totals, which the triggers leave to it.
#[derive(Clone, Default)]
pub struct BatchTotals {
    /// By whether they owe anything, and their due date.
    days: BTreeMap<(bool, Date), (i64, Cents)>,
    balances: HashMap<String, Cents>,
    pub new_customers: i64,
}

impl BatchTotals {
    /// A new customer is staged with their balance, so only an earlier one's is added to.
    pub fn add(&mut self, invoice: &Invoice, is_earlier_customer: bool) {
        let owing = invoice.balance();
        let (count, sum) = self.days.entry((owing.is_positive(), invoice.due_date)).or_default();
        (*count, *sum) = (*count + 1, *sum + owing);
        if is_earlier_customer && owing.is_positive() {
            *self.balances.entry(invoice.customer_id.to_string()).or_default() += owing;
        }
    }
}

impl Db {
    pub async fn imported(&mut self) -> Result<Imported> {
        self.one(sql!("SELECT * FROM imported")).await
    }

    /// The number keys of the invoices that the owner has raised since then.
    pub async fn numbers_raised_since(&mut self, since: Timestamp) -> Result<Vec<String>> {
        let select = sql!("SELECT number FROM invoices WHERE origin = 'owner' AND created_at >= $1", since);
        Ok(self.all::<String>(select).await?.iter().map(|number| number_key(number)).collect())
    }
}

impl Tx {
    pub async fn save_imported(&mut self, imported: &Imported) -> Result<()> {
        self.update("imported", 1, imported.columns()).await
    }

    /// Writes new customers, and a posting that has nothing but new rows.
    pub async fn stage(&mut self, batch: i64, customers: &[Customer], posting: &Posting) -> Result<()> {
        let invoices: Vec<&Invoice> = posting.invoices.iter().map(|change| &change.after).collect();
        let payments: Vec<&Payment> = posting.payments.iter().map(|change| &change.after).collect();
        self.insert_in_batch(customers, batch).await?;
        self.insert_in_batch(&invoices, batch).await?;
        self.insert_in_batch(&payments, batch).await?;
        let mut entries = posting.entries.clone();
        self.link_reversed_entries(&mut entries).await?;
        self.insert_in_batch(&entries, batch).await?;
        self.insert_in_batch(&posting.shares, batch).await
    }

    async fn insert_in_batch<T: Record>(&mut self, records: &[T], batch: i64) -> Result<()> {
        let insert = Sql::insert_into(T::TABLE, &[T::COLUMNS, &["batch"]].concat());
        self.change_many(insert, "", records, |it| it.values().into_iter().chain([batch.to_value()]).collect()).await
    }

    /// Adds a batch to the running totals. Call it in the transaction that raises [`Imported::shown_batch`].
    pub async fn add_batch_totals(&mut self, totals: &BatchTotals) -> Result<()> {
        let add_count = "UPDATE row_counts SET count = count + $1 WHERE name = 'customers'";
        self.change(sql!(add_count, totals.new_customers)).await?;
        let add_days = " ON CONFLICT (standing, due_date) DO UPDATE SET count = invoice_totals.count + excluded.count,
            balance_cents = invoice_totals.balance_cents + excluded.balance_cents,
            collectable_cents = invoice_totals.collectable_cents + excluded.collectable_cents";
        let days = Vec::from_iter(&totals.days);
        self.change_many(sql!("INSERT INTO invoice_totals"), add_days, &days, |((is_owing, day), (count, sum))| {
            values![if *is_owing { "collectable" } else { "closed" }, day, count, sum, sum]
        })
        .await?;
        let add_balances = ") UPDATE all_customers SET balance_cents = balance_cents + cents,
            collectable_cents = collectable_cents + cents FROM added WHERE id = customer_id";
        let mut balances = Vec::from_iter(&totals.balances);
        balances.sort_unstable();
        let added = sql!("WITH added (customer_id, cents) AS (");
        self.change_many(added, add_balances, &balances, |(id, cents)| values![id, cents]).await
    }

    /// Deletes some of what an import left unseen. Returns whether any may remain.
    pub async fn sweep_staged(&mut self) -> Result<bool> {
        let imported = self.imported().await?;
        let Some(from) = &imported.staged_from else { return Ok(false) };
        // In this order, no row is deleted before those that refer to it.
        for (table, id_prefix) in [("all_payments", "pay"), ("all_invoices", "inv"), ("all_customers", "cus")] {
            let select = sql!("SELECT id FROM ", format!("{id_prefix}{from}"), imported.shown_batch, SWEPT_AT_ONCE);
            let ids: Vec<String> =
                self.all(select.push(table).push(" WHERE id > $1 AND batch > $2 ORDER BY id LIMIT $3")).await?;
            if ids.is_empty() {
                continue;
            }
            if table == "all_payments" {
                self.change(sql!("DELETE FROM all_allocations WHERE payment_id IN ").list(&ids)).await?;
            } else if table == "all_invoices" {
                let entries = "DELETE FROM all_entries WHERE batch > $1
                    AND customer_id IN (SELECT customer_id FROM all_invoices WHERE id IN ";
                self.change(sql!(entries, imported.shown_batch).list(&ids).push(")")).await?;
            }
            self.change(sql!("DELETE FROM ").push(table).push(" WHERE id IN ").list(&ids)).await?;
            return Ok(true);
        }
        self.save_imported(&Imported { staged_from: None, ..imported }).await?;
        Ok(false)
    }
}

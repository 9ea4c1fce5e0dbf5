//! An import's new customers and invoices are written a piece at a time, unseen, and then shown together.

use std::collections::{BTreeMap, HashMap};

use jiff::Timestamp;
use jiff::civil::Date;
use settlemate_domain::Cents;
use settlemate_domain::books::{Customer, Invoice, Payment, number_key};
use settlemate_domain::ledger::Posting;

use crate::record::from_row;
use crate::sql::{Sql, sql};
use crate::{Db, Result, Tx};

/// Deleting a row reads the tables that could refer to it, so this is slower than writing.
const SWEPT_AT_ONCE: i64 = 200;

/// The start and the end of a statement, to go round a list of ids.
type Delete = (&'static str, &'static str);

/// Each table that has staged rows, the start of their ids, and what has to be deleted before some of them are.
const STAGED: [(&str, &str, &[Delete]); 3] = [
    ("payments", "pay", &[("DELETE FROM allocations WHERE payment_id IN ", "")]),
    (
        "invoices",
        "inv",
        &[(
            "DELETE FROM entries WHERE batch > (SELECT shown_batch FROM imported)
                AND customer_id IN (SELECT customer_id FROM invoices WHERE id IN ",
            ")",
        )],
    ),
    ("customers", "cus", &[]),
];

/// How far imports have brought the books.
#[derive(Clone, Debug)]
pub struct Imported {
    pub shown_batch: i64,
    /// Set while unseen rows may exist. Their ids, less their prefix, sort after it.
    pub staged_from: Option<String>,
    /// The day that the books are taken to be right for.
    pub as_at: Option<Date>,
    pub newest_invoice_on: Option<Date>,
    /// The day of the latest open-items report.
    pub reported_on: Option<Date>,
}

from_row!(Imported { shown_batch, staged_from, as_at, newest_invoice_on, reported_on });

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
            *self.balances.entry(invoice.customer_id.clone()).or_default() += owing;
        }
    }
}

impl Db {
    pub async fn imported(&mut self) -> Result<Imported> {
        self.one(sql!("SELECT * FROM imported")).await
    }

    /// The keys of their numbers.
    pub async fn numbers_raised_since(&mut self, since: Timestamp) -> Result<Vec<String>> {
        let select = sql!("SELECT number AS value FROM invoices WHERE origin = 'owner' AND created_at >= $1", since);
        Ok(self.values::<String>(select).await?.iter().map(|number| number_key(number)).collect())
    }
}

impl Tx {
    pub async fn save_imported(&mut self, imported: &Imported) -> Result<()> {
        self.change(sql!(
            "UPDATE imported SET shown_batch = $1, staged_from = $2, as_at = $3, newest_invoice_on = $4, reported_on = $5",
            imported.shown_batch,
            imported.staged_from,
            imported.as_at,
            imported.newest_invoice_on,
            imported.reported_on,
        ))
        .await
    }

    /// Writes new customers, and a posting that has nothing but new rows.
    pub async fn stage(&mut self, batch: i64, customers: &[Customer], posting: &Posting) -> Result<()> {
        let invoices: Vec<&Invoice> = posting.invoices.iter().map(|change| &change.after).collect();
        let payments: Vec<&Payment> = posting.payments.iter().map(|change| &change.after).collect();
        self.insert_in_batch(customers, Some(batch)).await?;
        self.insert_in_batch(&invoices, Some(batch)).await?;
        self.insert_in_batch(&payments, Some(batch)).await?;
        let mut entries = posting.entries.clone();
        self.link_undoings(&mut entries).await?;
        self.insert_in_batch(&entries, Some(batch)).await?;
        self.insert(&posting.shares).await
    }

    /// Goes with raising [`Imported::shown_batch`].
    pub async fn add_batch_totals(&mut self, totals: &BatchTotals) -> Result<()> {
        let add_count = "UPDATE row_counts SET count = count + $1 WHERE name = 'customers'";
        self.change(sql!(add_count, totals.new_customers)).await?;
        let add_days = (
            "INSERT INTO invoice_totals",
            " ON CONFLICT (standing, due_date) DO UPDATE SET count = invoice_totals.count + excluded.count,
                balance_cents = invoice_totals.balance_cents + excluded.balance_cents,
                collectable_cents = invoice_totals.collectable_cents + excluded.collectable_cents",
        );
        self.change_many(add_days, &Vec::from_iter(&totals.days), |sql: Sql, ((is_owing, day), (count, sum))| {
            sql.bind(if *is_owing { "collectable" } else { "closed" }).and(day).and(count).and(sum).and(sum)
        })
        .await?;
        let add_balances = (
            "WITH added (customer_id, cents) AS (",
            ") UPDATE customers SET balance_cents = balance_cents + cents, collectable_cents = collectable_cents + cents
             FROM added WHERE id = customer_id",
        );
        let mut balances = Vec::from_iter(&totals.balances);
        balances.sort_unstable();
        self.change_many(add_balances, &balances, |sql: Sql, (id, cents)| sql.bind(id).and(cents)).await
    }

    /// Deletes some of what an import left unseen. Returns whether any may remain.
    pub async fn sweep_staged(&mut self) -> Result<bool> {
        let imported = self.imported().await?;
        let Some(from) = &imported.staged_from else { return Ok(false) };
        for (table, prefix, deletes) in STAGED {
            let select =
                sql!("SELECT id AS value FROM ").push(table).push(" WHERE id > ").bind(format!("{prefix}{from}"));
            let select = select.push(" AND batch > ").bind(imported.shown_batch).push(" ORDER BY id LIMIT ");
            let ids: Vec<String> = self.values(select.bind(SWEPT_AT_ONCE)).await?;
            if ids.is_empty() {
                continue;
            }
            for (start, end) in deletes {
                self.change(sql!(*start).list(&ids).push(end)).await?;
            }
            self.change(sql!("DELETE FROM ").push(table).push(" WHERE id IN ").list(&ids)).await?;
            return Ok(true);
        }
        self.save_imported(&Imported { staged_from: None, ..imported }).await?;
        Ok(false)
    }
}

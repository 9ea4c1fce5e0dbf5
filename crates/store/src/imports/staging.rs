//! An import's new customers and invoices are written a piece at a time, unseen, and then shown together.

use std::collections::{BTreeMap, HashMap};

use jiff::Timestamp;
use jiff::civil::Date;
use settlemate_domain::Cents;
use settlemate_domain::books::{Customer, Invoice, number_key};

use crate::record::{Record, from_row};
use crate::sql::{Sql, ToValue, Value, sql};
use crate::{Db, Result, Tx};

/// Deleting a row reads the tables that could refer to it, so this is slower than writing.
const SWEPT_AT_ONCE: i64 = 200;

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

/// With the balances that its invoices will give it.
pub struct StagedCustomer(pub Customer, pub i64);
pub struct StagedInvoice(pub Invoice, pub i64);

const fn with_more<const N: usize>(columns: &[&'static str], more: &[&'static str]) -> [&'static str; N] {
    let mut all = [""; N];
    let (start, end) = all.split_at_mut(columns.len());
    start.copy_from_slice(columns);
    end.copy_from_slice(more);
    all
}

impl Record for StagedCustomer {
    const TABLE: &'static str = Customer::TABLE;
    const COLUMNS: &'static [&'static str] =
        &with_more::<{ Customer::COLUMNS.len() + 1 }>(Customer::COLUMNS, &["batch"]);

    fn values(&self) -> Vec<Value> {
        self.0.values().into_iter().chain([self.1.to_value()]).collect()
    }
}

impl Record for StagedInvoice {
    const TABLE: &'static str = Invoice::TABLE;
    const COLUMNS: &'static [&'static str] =
        &with_more::<{ Invoice::COLUMNS.len() + 2 }>(Invoice::COLUMNS, &["batch", "stated_cents"]);

    fn values(&self) -> Vec<Value> {
        self.0.values().into_iter().chain([self.1.to_value(), self.0.balance().to_value()]).collect()
    }
}

/// What a batch adds to the running totals, which the triggers leave to it.
#[derive(Clone, Default)]
pub struct BatchTotals {
    /// By whether they owe anything, and their due date.
    days: BTreeMap<(bool, Date), (i64, Cents)>,
    earlier_customers: HashMap<String, Cents>,
    pub new_customers: i64,
}

impl BatchTotals {
    pub fn add(&mut self, due_date: Date, owing: Cents, earlier_customer: Option<&str>) {
        let (count, sum) = self.days.entry((owing.is_positive(), due_date)).or_default();
        (*count, *sum) = (*count + 1, *sum + owing);
        if let Some(id) = earlier_customer.filter(|_| owing.is_positive()) {
            *self.earlier_customers.entry(id.to_owned()).or_default() += owing;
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

    pub async fn stage_customers(&mut self, customers: &[StagedCustomer]) -> Result<()> {
        self.insert(customers).await
    }

    pub async fn stage_invoices(&mut self, invoices: &[StagedInvoice]) -> Result<()> {
        self.insert(invoices).await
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
        let mut balances = Vec::from_iter(&totals.earlier_customers);
        balances.sort_unstable();
        self.change_many(add_balances, &balances, |sql: Sql, (id, cents)| sql.bind(id).and(cents)).await
    }

    /// Deletes some of what an import left unseen. Returns whether any may remain.
    pub async fn sweep_staged(&mut self) -> Result<bool> {
        let imported = self.imported().await?;
        let Some(from) = &imported.staged_from else { return Ok(false) };
        for (delete, prefix) in [
            (
                "DELETE FROM invoices WHERE id IN (SELECT id FROM invoices WHERE id > $1 AND batch > $2 ORDER BY id LIMIT $3)",
                "inv",
            ),
            (
                "DELETE FROM customers WHERE id IN (SELECT id FROM customers WHERE id > $1 AND batch > $2 ORDER BY id LIMIT $3)",
                "cus",
            ),
        ] {
            if self.count_changed(sql!(delete, format!("{prefix}{from}"), imported.shown_batch, SWEPT_AT_ONCE)).await?
                > 0
            {
                return Ok(true);
            }
        }
        self.save_imported(&Imported { staged_from: None, ..imported }).await?;
        Ok(false)
    }

    /// Gives customers the details that they lack. What is there already stays.
    pub async fn fill_customers(&mut self, customers: &[Customer]) -> Result<()> {
        let fill = (
            "WITH given (customer_id, new_email, new_mobile, new_state, new_postcode) AS (",
            ") UPDATE customers SET email = coalesce(email, new_email), mobile = coalesce(mobile, new_mobile),
                state = coalesce(state, new_state), postcode = coalesce(postcode, new_postcode)
             FROM given WHERE id = customer_id",
        );
        self.change_many(fill, customers, |sql: Sql, Customer { id, email, mobile, state, postcode, .. }| {
            sql.bind(id).and(email).and(mobile).and(state).and(postcode)
        })
        .await
    }
}

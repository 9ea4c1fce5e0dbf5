//! Invoices.

use std::collections::{BTreeSet, HashMap};

use jiff::civil::Date;
use settlemate_domain::Cents;
use settlemate_domain::books::{Invoice, InvoiceFilter, InvoiceRow, InvoiceTotals, number_key};
use settlemate_domain::contact::name_key;
use settlemate_domain::decision::OpenInvoice;
use settlemate_domain::id::{CustomerId, InvoiceId};
use settlemate_domain::page::{Page, PageRequest};

use crate::db::{FromRow, Order, Row, Sql, containing, from_row, record, sql};
use crate::{Db, Result};

record!(Invoice => "all_invoices" {
    id, number, customer_id, description, issued_on, due_date, amount_cents, credited_cents, paid_cents, pending_cents,
    written_off_cents, doubt_cents, is_void, origin, stated_total_cents, stated_owing_cents, stated_customer_id,
    net_as_at, merged_from, created_at
}, number_key = |invoice: &Invoice| number_key(&invoice.number));
from_row!(OpenInvoice { id, number, due_date, amount, balance, collectable, is_imported, merged_from });
from_row!(InvoiceTotals { count, balance_cents, collectable_cents });

pub(crate) const SELECT_OPEN: &str = "SELECT id, number, due_date, amount_cents AS amount, balance_cents AS balance,
    collectable_cents AS collectable, stated_total_cents IS NOT NULL AS is_imported, merged_from FROM invoices
    WHERE customer_id = $1 AND is_open = TRUE";

/// Keeps a query off the closed invoices, which grow with history. SQLite uses the indexes only for this spelling.
pub(crate) const OPEN: &str = " AND is_open = TRUE";

impl Db {
    pub async fn invoice(&mut self, id: &InvoiceId) -> Result<Option<Invoice>> {
        self.optional(sql!("SELECT * FROM invoices WHERE id = $1", id)).await
    }

    pub async fn invoices_by_id(&mut self, ids: &[InvoiceId]) -> Result<Vec<Invoice>> {
        self.all_in(sql!("SELECT * FROM invoices WHERE id"), ids, "").await
    }

    /// What is in doubt, of one customer's debts or of all.
    pub async fn doubt(&mut self, customer_id: Option<&CustomerId>) -> Result<Cents> {
        let select = sql!("SELECT CAST(coalesce(sum(doubt_cents), 0) AS BIGINT) FROM invoices WHERE doubt_cents > 0");
        self.one(select.when(" AND customer_id = ", customer_id)).await
    }

    /// The invoices with any of these numbers, whatever the case and leading zeros.
    pub async fn invoices_numbered(&mut self, numbers: &[&str]) -> Result<Vec<Invoice>> {
        let keys = Vec::from_iter(BTreeSet::from_iter(numbers.iter().map(|number| number_key(number))));
        self.all_in(sql!("SELECT * FROM invoices WHERE number_key"), &keys, "").await
    }

    /// A customer's invoices that have a balance, oldest first.
    pub async fn open_invoices(&mut self, customer_id: &CustomerId) -> Result<Vec<OpenInvoice>> {
        self.all(sql!(SELECT_OPEN, customer_id).push(" ORDER BY due_date, id")).await
    }

    /// A page of invoices, oldest first, with totals that cover every page. `scope` is as for [`Self::customer_page`].
    pub async fn invoice_page(
        &mut self,
        filter: &InvoiceFilter,
        scope: Option<&str>,
        today: Date,
        request: &PageRequest,
    ) -> Result<(Page<InvoiceRow>, InvoiceTotals)> {
        let select = sql!(
            "SELECT *, (SELECT name FROM customers WHERE customers.id = customer_id) AS payer_name
             FROM invoices WHERE TRUE"
        );
        let select = matching(open_if_possible(select, filter), filter, scope, today);
        let totals = self.invoice_totals(filter, scope, today).await?;
        let read = |row: &Row| Ok(Invoice::from_row(row)?.row(row.get("payer_name")?, today));
        Ok((self.page(select, Order::<Date>::ascending("due_date", "id"), totals.count, request, read).await?, totals))
    }

    pub async fn invoice_totals(
        &mut self,
        filter: &InvoiceFilter,
        scope: Option<&str>,
        today: Date,
    ) -> Result<InvoiceTotals> {
        self.one(totals(filter, scope, today)).await
    }

    /// What is overdue from one customer, and the description and due date of the oldest invoice in that.
    pub async fn overdue_of(
        &mut self,
        customer_id: &CustomerId,
        today: Date,
    ) -> Result<(Cents, Option<(String, Date)>)> {
        let select = sql!(
            "SELECT description, due_date, CAST(sum(collectable_cents) OVER () AS BIGINT) AS total FROM invoices
             WHERE customer_id = $1 AND due_date < $2 AND collectable_cents > 0",
            customer_id,
            today
        );
        Ok(match self.rows(select.push(OPEN).push(" ORDER BY due_date, id LIMIT 1")).await?.first() {
            Some(row) => (row.get("total")?, Some((row.get("description")?, row.get("due_date")?))),
            None => (Cents::ZERO, None),
        })
    }

    /// What is overdue from each of these customers, leaving out those with nothing.
    pub async fn overdue_by_customer(
        &mut self,
        customer_ids: &[&CustomerId],
        today: Date,
    ) -> Result<HashMap<CustomerId, Cents>> {
        let select = "SELECT customer_id, CAST(sum(collectable_cents) AS BIGINT) FROM invoices
            WHERE due_date < $1 AND collectable_cents > 0";
        let select = sql!(select, today).push(OPEN).push(" AND customer_id");
        Ok(HashMap::from_iter(self.all_in(select, customer_ids, " GROUP BY customer_id").await?))
    }
}

fn totals(filter: &InvoiceFilter, scope: Option<&str>, today: Date) -> Sql {
    let sums = sql!(
        "SELECT CAST(coalesce(sum(balance_cents), 0) AS BIGINT) AS balance_cents,
                CAST(coalesce(sum(collectable_cents), 0) AS BIGINT) AS collectable_cents, "
    );
    let sums = if filter.payer_id.is_some() || filter.search.is_some() || scope.is_some() {
        open_if_possible(sums.push("count(*) AS count FROM invoices WHERE TRUE"), filter)
    } else {
        sums.push("CAST(coalesce(sum(count), 0) AS BIGINT) AS count FROM invoice_totals WHERE TRUE")
    };
    matching(sums, filter, scope, today)
}

/// Keeps to open invoices where the filter allows it. The running totals have no such column.
fn open_if_possible(sql: Sql, filter: &InvoiceFilter) -> Sql {
    let is_open_only = [filter.overdue, filter.open, filter.collectable].contains(&Some(true));
    sql.push(if is_open_only { OPEN } else { "" })
}

fn matching(sql: Sql, filter: &InvoiceFilter, scope: Option<&str>, today: Date) -> Sql {
    let sql = sql.when(" AND customer_id = ", filter.payer_id.as_ref());
    let sql = sql.within_grant(" AND customer_id", scope);
    let sql = sql.when(" AND due_date >= ", filter.due_from).when(" AND due_date <= ", filter.due_to);
    let sql = sql.push(match filter.collectable {
        Some(true) => " AND standing = 'collectable'",
        Some(false) => " AND standing <> 'collectable'",
        None => "",
    });
    let sql = match &filter.search {
        Some(search) => {
            let (words, name) = (containing(&search.to_lowercase()), containing(&name_key(search)));
            let sql =
                sql.push(" AND (lower(number) LIKE ").bind(&words).push(" ESCAPE '!' OR lower(description) LIKE ");
            let sql =
                sql.bind(&words).push(" ESCAPE '!' OR customer_id IN (SELECT id FROM customers WHERE name_key LIKE ");
            sql.bind(name).push(" ESCAPE '!'))")
        }
        None => sql,
    };
    let sql = match filter.overdue {
        Some(true) => sql.push(" AND standing = 'collectable' AND due_date < ").bind(today),
        Some(false) => sql.push(" AND (standing <> 'collectable' OR due_date >= ").bind(today).push(")"),
        None => sql,
    };
    sql.push(match filter.open {
        Some(true) => " AND standing <> 'closed'",
        Some(false) => " AND standing = 'closed'",
        None => "",
    })
}

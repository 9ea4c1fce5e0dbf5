//! Reading the ledger's entries, and a customer's statement.

use std::collections::HashMap;

use jiff::civil::Date;
use settlemate_domain::Cents;
use settlemate_domain::books::PaymentKind;
use settlemate_domain::id::{CustomerId, InvoiceId};
use settlemate_domain::ledger::{Entry, EntryKind, StatementLine};
use settlemate_domain::page::{Page, PageRequest};

use crate::db::{FromRow, Order, Sql, into_page, record, sql};
use crate::{Db, Result};

record!(Entry => "all_entries" {
    customer_id, id, kind, amount_cents, invoice_id, payment_id, date, actor, source, source_id, undoes, note, created_at
});

/// Allocations change no total, so a statement leaves them out.
fn on_statement(select: Sql, customer_id: &CustomerId) -> Sql {
    let select = select.push(" FROM entries WHERE customer_id = ").bind(customer_id);
    select.push(" AND kind <> 'allocated' AND kind <> 'unallocated'")
}

impl Db {
    /// Each customer's entries, in the order in which they were made.
    pub async fn entries_of(&mut self, customer_ids: &[&CustomerId]) -> Result<HashMap<CustomerId, Vec<Entry>>> {
        let mut found: HashMap<CustomerId, Vec<Entry>> = HashMap::new();
        let select = sql!("SELECT * FROM entries WHERE customer_id");
        for entry in self.all_in::<Entry>(select, customer_ids, " ORDER BY customer_id, id").await? {
            found.entry(entry.customer_id.clone()).or_default().push(entry);
        }
        Ok(found)
    }

    /// Whether an invoice's total has ever been `amount`.
    pub async fn invoice_ever_totalled(
        &mut self,
        customer_id: &CustomerId,
        invoice_id: &InvoiceId,
        amount: Cents,
    ) -> Result<bool> {
        let select = sql!(
            "SELECT CAST(sum(amount_cents) OVER (ORDER BY id) AS BIGINT) FROM entries
             WHERE customer_id = $1 AND invoice_id = $2 AND payment_id IS NULL",
            customer_id,
            invoice_id
        );
        Ok(self.all::<Cents>(select).await?.contains(&amount))
    }

    /// A page of a customer's statement, latest first.
    pub async fn statement_page(
        &mut self,
        customer_id: &CustomerId,
        request: &PageRequest,
    ) -> Result<Page<StatementLine>> {
        let (order, mut count, mut balance) = (Order::<Date>::descending("date", "id"), 0, Cents::ZERO);
        let sums =
            sql!("SELECT kind, count(*) AS count, CAST(coalesce(sum(CASE WHEN TRUE").after_cursor(&order, request)?;
        let sums = on_statement(sums.push(" THEN amount_cents END), 0) AS BIGINT) AS cents"), customer_id);
        for row in self.rows(sums.push(" GROUP BY kind")).await? {
            balance += row.get::<EntryKind>("kind")?.effect(row.get("cents")?);
            count += row.get::<i64>("count")?;
        }

        let select = sql!(
            "SELECT *, (SELECT number FROM invoices WHERE invoices.id = invoice_id) AS number,
                (SELECT kind FROM payments WHERE payments.id = payment_id) AS payment_kind FROM (SELECT *"
        );
        let select = on_statement(select, customer_id).page(&order, request)?;
        let mut lines: Vec<StatementLine> = Vec::new();
        for row in self.rows(select.push(") AS page").order_by(&order)).await? {
            let entry = Entry::from_row(&row)?;
            let invoice = row.get::<Option<String>>("number")?.map(|number| format!("Invoice {number}"));
            let payment = row.get::<Option<PaymentKind>>("payment_kind")?.map(|kind| kind.label().to_owned());
            let (description, change_cents) = (invoice.or(payment), entry.kind.effect(entry.amount_cents));
            let description = description.unwrap_or_else(|| "An answer to a question".to_owned());
            lines.push(StatementLine { entry, description, change_cents, balance_cents: balance });
            balance -= change_cents;
        }
        Ok(into_page(lines, count, request, |line: &StatementLine| (line.entry.date, line.entry.id.clone())))
    }
}

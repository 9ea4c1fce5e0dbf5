//! Checking the running totals against the rows that they sum. Each check is one statement, so it sees one moment.

use settlemate_domain::id::CustomerId;

use crate::db::sql;
use crate::{Db, Result};

const CUSTOMERS_AT_ONCE: i64 = 500;

/// Queries that give a sentence for each wrong total.
const CHECKS: [&str; 3] = [
    "SELECT 'The balance of ' || name || ' is not that of their invoices.' FROM customers
     WHERE (balance_cents, collectable_cents) <> (
        SELECT coalesce(sum(balance_cents), 0), coalesce(sum(collectable_cents), 0) FROM invoices
        WHERE customer_id = customers.id)",
    "SELECT 'The total of the ' || standing || ' invoices due on ' || due_date || ' is wrong.' FROM (
        SELECT standing, due_date, count, balance_cents, collectable_cents FROM invoice_totals
        UNION ALL SELECT standing, due_date, -1, -balance_cents, -collectable_cents FROM invoices
     ) AS both_sides GROUP BY standing, due_date
     HAVING sum(count) <> 0 OR sum(balance_cents) <> 0 OR sum(collectable_cents) <> 0",
    "SELECT 'The total of the ' || state || ' payments of ' || agent_id || ' is wrong.' FROM (
        SELECT state, settled_on, agent_id, count, total_cents FROM payment_totals
        UNION ALL SELECT state, coalesce(settled_on, ''), agent_id, -1, refunded_cents - amount_cents FROM payments WHERE is_ours
     ) AS both_sides GROUP BY state, settled_on, agent_id HAVING sum(count) <> 0 OR sum(total_cents) <> 0",
];

impl Db {
    /// A sentence for each running total that is wrong.
    pub async fn wrong_totals(&mut self) -> Result<Vec<String>> {
        let mut problems: Vec<String> = Vec::new();
        for check in CHECKS {
            problems.extend(self.all::<String>(sql!(check)).await?);
        }
        Ok(problems)
    }

    /// The next few customers' ids, merged ones included.
    pub async fn customer_ids_after(&mut self, id: &CustomerId) -> Result<Vec<CustomerId>> {
        self.all(sql!("SELECT id FROM customers WHERE id > $1 ORDER BY id LIMIT $2", id, CUSTOMERS_AT_ONCE)).await
    }
}

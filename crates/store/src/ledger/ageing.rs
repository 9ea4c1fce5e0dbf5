//! What was owed at the end of a day, from the entries.

use jiff::civil::Date;
use settlemate_domain::Cents;
use settlemate_domain::id::CustomerId;
use settlemate_domain::ledger::EntryKind;

use crate::db::{Sql, row_struct, sql};
use crate::{Db, Result};

row_struct! {
    /// A share of one customer's account: the unpaid invoices with one due date or, with none, all the rest.
    pub struct AgedBalance {
        pub customer_id: CustomerId,
        pub name: String,
        pub due_date: Option<Date>,
        pub unpaid_cents: Cents,
        /// The shares of a customer add up to what they owed.
        pub total_cents: Cents,
    }
}

/// What an entry adds to the debt.
fn effect(sql: Sql) -> Sql {
    let with_effect = |sign: i64| Vec::from_iter(EntryKind::ALL.iter().filter(|kind| kind.effect(Cents(1)).0 == sign));
    let sql = sql.push("CASE WHEN kind IN ").list(&with_effect(1)).push(" THEN amount_cents WHEN kind IN ");
    sql.list(&with_effect(-1)).push(" THEN -amount_cents ELSE 0 END")
}

impl Db {
    /// What each customer owed at the end of a day, by due date. Customers are in the order of their names.
    pub async fn aged_balances(&mut self, as_at: Date) -> Result<Vec<AgedBalance>> {
        let select = sql!(
            "SELECT customer_id, name, due_date, unpaid_cents, total_cents FROM (
                SELECT customer_id, due_date, CAST(sum(unpaid) AS BIGINT) AS unpaid_cents, CAST(sum(total) AS BIGINT) AS total_cents
                FROM (SELECT *, CASE WHEN unpaid > 0 THEN (SELECT due_date FROM invoices WHERE id = invoice_id) END AS due_date
                FROM (SELECT customer_id, invoice_id, sum(",
            as_at
        );
        let select = effect(select).push(
            ") AS total, sum(CASE WHEN kind = 'allocated' THEN -amount_cents WHEN kind = 'unallocated' THEN amount_cents
                WHEN invoice_id IS NULL THEN 0 ELSE ",
        );
        self.all(effect(select).push(
            " END) AS unpaid FROM entries WHERE date <= $1
                GROUP BY customer_id, invoice_id) AS by_invoice) AS dated GROUP BY customer_id, due_date
            ) AS shares JOIN customers ON customers.id = customer_id
            WHERE due_date IS NOT NULL OR total_cents <> 0 ORDER BY name_key, customer_id",
        ))
        .await
    }
}

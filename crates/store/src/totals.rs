//! Sums over the books, read from the running totals wherever they cover the question.

use std::collections::HashMap;
use std::fmt::Display;

use jiff::civil::Date;
use settlemate_domain::Cents;
use settlemate_domain::audit::Outcome;
use settlemate_domain::books::{DueTotal, PaymentTotal};
use settlemate_domain::id::CustomerId;

use crate::db::{Sql, from_row, row_struct, sql};
use crate::{Db, Result};

row_struct! {
    /// What one agent's payments paid out on one day.
    pub struct SettledTotal {
        pub settled_on: Date,
        pub agent_id: String,
        pub total_cents: Cents,
    }
}

from_row!(DueTotal { due_date, count, collectable_cents });
from_row!(PaymentTotal { status, count, total_cents });

/// Counts the rows of a table that `row_counts` follows, or one customer's among them.
pub(crate) fn count_of(table: &'static str, customer_id: Option<&CustomerId>) -> Sql {
    match customer_id {
        Some(id) => sql!("SELECT count(*) FROM ").push(table).push(" WHERE customer_id = ").bind(id),
        None => sql!("SELECT count FROM row_counts WHERE name = $1", table),
    }
}

/// Counts such a table's rows in one state.
pub(crate) fn count_in_state(table: &'static str, state: impl Display) -> Sql {
    sql!("SELECT coalesce(max(count), 0) FROM row_counts WHERE name = $1", format!("{table} {state}"))
}

impl Db {
    pub async fn due_totals(&mut self) -> Result<Vec<DueTotal>> {
        self.all(sql!("SELECT * FROM invoice_totals WHERE standing = 'collectable' AND count > 0")).await
    }

    /// Payments through Pinch by status, commonest first.
    pub async fn payment_totals(&mut self, customer_id: Option<&CustomerId>) -> Result<Vec<PaymentTotal>> {
        self.all(match customer_id {
            Some(id) => sql!(
                "SELECT state AS status, count(*) AS count,
                    CAST(sum(amount_cents - refunded_cents) AS BIGINT) AS total_cents
                 FROM payments WHERE customer_id = $1 AND is_ours GROUP BY state ORDER BY 2 DESC, 1",
                id
            ),
            None => sql!(
                "SELECT state AS status, CAST(sum(count) AS BIGINT) AS count,
                    CAST(sum(total_cents) AS BIGINT) AS total_cents
                 FROM payment_totals GROUP BY state HAVING sum(count) > 0 ORDER BY 2 DESC, 1"
            ),
        })
        .await
    }

    /// How many audit entries have each outcome, leaving out those with none.
    pub async fn audit_counts(&mut self) -> Result<HashMap<Outcome, i64>> {
        let select = "SELECT outcome, CAST(sum(count) AS BIGINT) AS count FROM audit_totals WHERE day = '' GROUP BY 1";
        Ok(HashMap::from_iter(self.all(sql!(select)).await?))
    }

    pub async fn settled_totals(&mut self, since: Date) -> Result<Vec<SettledTotal>> {
        self.all(sql!("SELECT * FROM payment_totals WHERE state = 'settled' AND settled_on >= $1 AND count > 0", since))
            .await
    }
}

//! What imports keep, and how a large one is written without holding up other changes.

mod records;
mod staging;
mod tracked;

pub use records::{Import, ImportState};
pub use staging::{BatchTotals, Imported, StagedCustomer, StagedInvoice};
pub use tracked::{Restated, Share, Tracked};

use crate::sql::Sql;
use crate::{Result, Tx};

/// Leaves out the customers or invoices of an import that has not finished. Every list, sum and search needs it.
pub(crate) const SHOWN: &str = " AND batch <= (SELECT shown_batch FROM imported)";

const ROWS_A_STATEMENT: usize = 64;

impl Tx {
    /// Runs `start`, a list of values that `bind` makes of `rows`, and `end`, as many times as it takes.
    async fn change_many<T>(
        &mut self,
        (start, end): (&'static str, &'static str),
        rows: &[T],
        bind: impl Fn(Sql, &T) -> Sql,
    ) -> Result<()> {
        for rows in rows.chunks(ROWS_A_STATEMENT) {
            let mut sql = Sql { text: start.into(), values: Vec::new() };
            for (index, row) in rows.iter().enumerate() {
                sql = bind(sql.push(if index == 0 { " VALUES (" } else { ", (" }), row).push(")");
            }
            self.change(sql.push(end)).await?;
        }
        Ok(())
    }
}

impl Sql {
    fn and(self, value: impl crate::sql::ToValue) -> Self {
        self.push(", ").bind(value)
    }
}

//! What a money call reads of a customer's account.

use jiff::civil::Date;
use settlemate_domain::books::Authority;
use settlemate_domain::decision::{LaterDebit, OpenInvoice};

use crate::invoices::SELECT_OPEN;
use crate::sql::sql;
use crate::{Db, Result};

pub struct AccountFront {
    /// Newest first, withdrawn ones included.
    pub authorities: Vec<Authority>,
    /// The oldest invoice that has something left to collect.
    pub oldest_collectable: Option<OpenInvoice>,
    /// The debits that a new charge or plan could replace, earliest first.
    pub later_debits: Vec<LaterDebit>,
}

impl Db {
    pub async fn account_front(&mut self, customer_id: &str, today: Date) -> Result<AccountFront> {
        let oldest = sql!(SELECT_OPEN, customer_id).push(" AND collectable_cents > 0 ORDER BY due_date, id LIMIT 1");
        let later = sql!(
            "SELECT id, debit_date, amount_cents FROM payments
             WHERE customer_id = $1 AND is_pending = TRUE AND debit_date > $2 AND kind = 'debit'
                AND state = 'scheduled' AND cancel_reason IS NULL AND replaced_by IS NULL AND lower_to_cents IS NULL
             ORDER BY debit_date, id",
            customer_id,
            today
        );
        let (authorities, oldest_collectable) = (self.authorities(customer_id).await?, self.optional(oldest).await?);
        let mut later_debits: Vec<LaterDebit> = Vec::new();
        for row in self.rows(later).await? {
            let payment_id: String = row.get("id")?;
            let allocations = self.allocations(&payment_id).await?;
            later_debits.push(LaterDebit {
                payment_id,
                date: row.get("debit_date")?,
                amount: row.get("amount_cents")?,
                allocations,
            });
        }
        Ok(AccountFront { authorities, oldest_collectable, later_debits })
    }
}

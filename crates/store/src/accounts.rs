//! What a money call reads of a customer's account.

use jiff::civil::Date;
use settlemate_domain::books::Authority;
use settlemate_domain::decision::{LaterDebit, OpenInvoice};
use settlemate_domain::id::CustomerId;

use crate::db::{from_row, sql};
use crate::invoices::SELECT_OPEN;
use crate::{Db, Result};

/// The part of a customer's account that a charge or a plan is decided on.
pub struct DebitContext {
    /// Newest first, withdrawn ones included.
    pub authorities: Vec<Authority>,
    /// The oldest invoice that has something left to collect.
    pub oldest_collectable: Option<OpenInvoice>,
    /// The debits that a new charge or plan could replace, earliest first.
    pub later_debits: Vec<LaterDebit>,
}

from_row!(LaterDebit { payment_id, date, amount }, _row => allocations: Vec::new());

impl Db {
    pub async fn debit_context(&mut self, customer_id: &CustomerId, today: Date) -> Result<DebitContext> {
        let oldest = sql!(SELECT_OPEN, customer_id).push(" AND collectable_cents > 0 ORDER BY due_date, id LIMIT 1");
        let later = sql!(
            "SELECT id AS payment_id, debit_date AS date, amount_cents AS amount FROM payments
             WHERE customer_id = $1 AND is_pending = TRUE AND debit_date > $2 AND kind = 'debit'
                AND state = 'scheduled' AND cancel_reason IS NULL AND replaced_by IS NULL AND lower_to_cents IS NULL
             ORDER BY debit_date, id",
            customer_id,
            today
        );
        let (authorities, oldest_collectable) = (self.authorities(customer_id).await?, self.optional(oldest).await?);
        let mut later_debits: Vec<LaterDebit> = self.all(later).await?;
        for debit in &mut later_debits {
            debit.allocations = self.allocations(&debit.payment_id).await?;
        }
        Ok(DebitContext { authorities, oldest_collectable, later_debits })
    }
}

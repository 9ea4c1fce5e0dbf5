//! Which invoices each payment covers.

use settlemate_domain::books::Allocation;
use settlemate_domain::id::PaymentId;

use crate::db::{from_row, sql};
use crate::{Db, Result};

from_row!(Allocation { invoice_id, amount_cents });

impl Db {
    /// Oldest invoice first. A payment that has failed keeps these, as a record of what it was for.
    pub async fn allocations(&mut self, payment_id: &PaymentId) -> Result<Vec<Allocation>> {
        self.all(sql!(
            "SELECT invoice_id, allocations.amount_cents FROM allocations JOIN invoices ON invoices.id = invoice_id
             WHERE payment_id = $1 AND allocations.amount_cents > 0 ORDER BY due_date, invoice_id",
            payment_id
        ))
        .await
    }

    /// The numbers of the first few invoices that a payment covers.
    pub async fn first_invoice_numbers(&mut self, payment_id: &PaymentId) -> Result<Vec<String>> {
        self.all(sql!(
            "SELECT number FROM allocations JOIN invoices ON invoices.id = invoice_id
             WHERE payment_id = $1 AND allocations.amount_cents > 0 ORDER BY due_date, invoice_id LIMIT 3",
            payment_id
        ))
        .await
    }

    /// What is collectable now of each invoice that a payment has ever covered, oldest first.
    pub async fn collectable_under_payment(&mut self, payment_id: &PaymentId) -> Result<Vec<Allocation>> {
        self.all(sql!(
            "SELECT invoice_id, collectable_cents AS amount_cents FROM allocations
             JOIN invoices ON invoices.id = invoice_id WHERE payment_id = $1
                AND customer_id = (SELECT customer_id FROM payments WHERE payments.id = $1)
             ORDER BY due_date, invoice_id",
            payment_id
        ))
        .await
    }
}

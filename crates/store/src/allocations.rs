//! Which invoices each payment covers.

use settlemate_domain::Cents;
use settlemate_domain::books::{Allocation, Payment};

use crate::record::{FromRow, from_row};
use crate::sql::sql;
use crate::{Db, Result, Tx};

from_row!(Allocation { invoice_id, amount_cents });

impl Db {
    /// Oldest invoice first. A payment that has failed keeps these, as a record of what it was for.
    pub async fn allocations(&mut self, payment_id: &str) -> Result<Vec<Allocation>> {
        self.all(sql!(
            "SELECT invoice_id, allocations.amount_cents FROM allocations JOIN invoices ON invoices.id = invoice_id
             WHERE payment_id = $1 AND allocations.amount_cents > 0 ORDER BY due_date, invoice_id",
            payment_id
        ))
        .await
    }

    /// What is collectable now of each invoice that a payment has ever covered, oldest first.
    pub async fn room_under(&mut self, payment_id: &str) -> Result<Vec<Allocation>> {
        self.all(sql!(
            "SELECT invoice_id, collectable_cents AS amount_cents FROM allocations
             JOIN invoices ON invoices.id = invoice_id WHERE payment_id = $1 ORDER BY due_date, invoice_id",
            payment_id
        ))
        .await
    }

    /// Each payment that has been allocated to an invoice, with its share of it, oldest first.
    pub async fn invoice_shares(&mut self, invoice_id: &str) -> Result<Vec<(Payment, Cents)>> {
        let select = sql!(
            "SELECT payments.*, allocations.amount_cents AS share FROM allocations JOIN payments ON payments.id = payment_id
             WHERE invoice_id = $1 AND allocations.amount_cents > 0 ORDER BY debit_date, id",
            invoice_id
        );
        self.rows(select).await?.iter().map(|row| Ok((Payment::from_row(row)?, row.get("share")?))).collect()
    }
}

impl Tx {
    pub async fn add_allocation(&mut self, payment_id: &str, allocation: &Allocation) -> Result<()> {
        self.change(sql!(
            "INSERT INTO allocations VALUES ($1, $2, $3) ON CONFLICT (payment_id, invoice_id)
             DO UPDATE SET amount_cents = allocations.amount_cents + excluded.amount_cents",
            payment_id,
            allocation.invoice_id,
            allocation.amount_cents,
        ))
        .await
    }

    pub async fn reduce_allocation(&mut self, payment_id: &str, allocation: &Allocation) -> Result<()> {
        self.change(sql!(
            "UPDATE allocations SET amount_cents = amount_cents - $3 WHERE payment_id = $1 AND invoice_id = $2",
            payment_id,
            allocation.invoice_id,
            allocation.amount_cents,
        ))
        .await
    }
}

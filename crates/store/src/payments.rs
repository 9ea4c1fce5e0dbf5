//! Payments.

use jiff::civil::Date;
use settlemate_domain::books::Payment;
use settlemate_domain::page::{Page, PageRequest};

use crate::paging::into_page;
use crate::record::record;
use crate::sql::{Sql, sql};
use crate::totals::count_of;
use crate::{Db, Result, Tx};

record!(Payment => "payments" {
    id, customer_id, kind, state, amount_cents, unallocated_cents, description, debit_date, authority_id, request_id,
    plan_id, agent_id, counted_on, pinch_id, dishonour_code, retry_until, settled_on, cancel_reason, replaced_by,
    refunded_cents, set_aside_cents, entry_key, version, created_at
});

pub(crate) fn payments_of(request_id: &str) -> Sql {
    sql!("SELECT * FROM payments WHERE request_id = $1 ORDER BY id", request_id)
}

impl Db {
    /// By our id or by Pinch's.
    pub async fn payment(&mut self, id: &str) -> Result<Option<Payment>> {
        let by_pinch_id = "SELECT * FROM payments WHERE pinch_id = $1";
        self.optional(sql!(
            if id.starts_with("pmt_") { by_pinch_id } else { "SELECT * FROM payments WHERE id = $1" },
            id
        ))
        .await
    }

    pub async fn payment_with_key(&mut self, entry_key: &str) -> Result<Option<Payment>> {
        self.optional(sql!("SELECT * FROM payments WHERE entry_key = $1", entry_key)).await
    }

    /// In the order in which they were made, which for a plan is the order of its instalments.
    pub async fn request_payments(&mut self, request_id: &str) -> Result<Vec<Payment>> {
        self.all(payments_of(request_id)).await
    }

    /// A customer's payments that may yet be taken, latest first.
    pub async fn pending_payments(&mut self, customer_id: &str) -> Result<Vec<Payment>> {
        self.all(sql!(
            "SELECT * FROM payments WHERE customer_id = $1 AND is_pending = TRUE ORDER BY debit_date DESC, id DESC",
            customer_id
        ))
        .await
    }

    /// A customer's payments that are more than the invoices have room for, oldest first.
    pub async fn payments_in_excess(&mut self, customer_id: &str) -> Result<Vec<Payment>> {
        let mut payments: Vec<Payment> = self
            .all(sql!("SELECT * FROM payments WHERE customer_id = $1 AND unallocated_cents > 0", customer_id))
            .await?;
        payments.sort_by(|first, second| first.id.cmp(&second.id));
        Ok(payments)
    }

    pub async fn customers_in_excess(&mut self) -> Result<Vec<String>> {
        self.values(sql!("SELECT DISTINCT customer_id AS value FROM payments WHERE unallocated_cents > 0")).await
    }

    /// A customer's payments, latest first.
    pub async fn payment_page(&mut self, customer_id: &str, request: &PageRequest) -> Result<Page<Payment>> {
        let count = self.value(count_of("payments", Some(customer_id))).await?;
        let order = " ORDER BY debit_date DESC, id DESC";
        // The index keeps pending payments apart from past ones, so a page is the latest of a page of each.
        let page_of = |sql: Sql, is_pending: &'static str| {
            let select = sql.push("(SELECT * FROM payments WHERE customer_id = $1 AND is_pending = ").push(is_pending);
            select.page::<Date, String>(request, " AND (debit_date, id) <", order)
        };
        let pending = page_of(sql!("SELECT * FROM ", customer_id), "TRUE")?;
        let both = page_of(pending.push(") AS pending UNION ALL SELECT * FROM "), "FALSE")?;
        let payments = self.all(both.push(") AS past").push(order)).await?;
        Ok(into_page(payments, count, request, |payment: &Payment| (payment.debit_date, payment.id.clone())))
    }
}

impl Tx {
    pub async fn add_payments(&mut self, payments: &[Payment]) -> Result<()> {
        self.insert(payments).await
    }

    /// Saves the fields that can change, and raises the payment's version.
    pub async fn save_payment(&mut self, payment: &mut Payment) -> Result<()> {
        payment.version += 1;
        self.change(sql!(
            "UPDATE payments SET state = $2, unallocated_cents = $3, debit_date = $4, pinch_id = $5,
                dishonour_code = $6, retry_until = $7, settled_on = $8, cancel_reason = $9, replaced_by = $10,
                version = $11, refunded_cents = $12, set_aside_cents = $13
             WHERE id = $1",
            payment.id,
            payment.state,
            payment.unallocated_cents,
            payment.debit_date,
            payment.pinch_id,
            payment.dishonour_code,
            payment.retry_until,
            payment.settled_on,
            payment.cancel_reason,
            payment.replaced_by,
            payment.version,
            payment.refunded_cents,
            payment.set_aside_cents,
        ))
        .await
    }
}

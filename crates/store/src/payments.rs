//! Payments.

use jiff::Timestamp;
use jiff::civil::Date;
use settlemate_domain::Cents;
use settlemate_domain::books::{Allocation, Payment};
use settlemate_domain::page::{Page, PageRequest};
use settlemate_domain::report::Tally;

use crate::paging::into_page;
use crate::record::{Row, record};
use crate::sql::{Sql, sql};
use crate::totals::count_of;
use crate::{Db, Result, Tx};

record!(Payment => "payments" {
    id, customer_id, kind, state, amount_cents, unallocated_cents, description, debit_date, authority_id, request_id,
    plan_id, agent_id, counted_on, pinch_id, dishonour_code, retry_until, settled_on, cancel_reason, replaced_by,
    received_cents, refunded_cents, moved_cents, refunding_cents, counted_cents, unreversed_cents, shown_on, is_ruled_out,
    origin_id,
    lower_to_cents, set_aside_cents, entry_key, version, created_at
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

    /// A customer's money that is waiting for an invoice.
    pub async fn credit(&mut self, customer_id: &str) -> Result<Cents> {
        let select = "SELECT CAST(coalesce(sum(unallocated_cents), 0) AS BIGINT) AS value FROM payments
            WHERE customer_id = $1 AND unallocated_cents > 0 AND (state = 'approved' OR state = 'settled')";
        self.value(sql!(select, customer_id)).await
    }

    /// A customer's refunds that will be owing again once they have gone through.
    pub async fn being_refunded(&mut self, customer_id: &str) -> Result<Cents> {
        let select = "SELECT CAST(coalesce(sum(refunding_cents), 0) AS BIGINT) AS value FROM payments
            WHERE customer_id = $1 AND refunding_cents > 0";
        self.value(sql!(select, customer_id)).await
    }

    /// The debits that a request is taking the place of, or has, earliest first.
    pub async fn payments_replaced_by(&mut self, request_id: &str) -> Result<Vec<Payment>> {
        self.all(sql!("SELECT * FROM payments WHERE replaced_by = $1 ORDER BY debit_date, id", request_id)).await
    }

    /// What is reserved by debits that bounced and that Pinch may try again, and when the first such wait ends.
    pub async fn bounces_being_retried(&mut self) -> Result<Option<(Tally, Timestamp)>> {
        let select = sql!(
            "SELECT count(*) AS count, CAST(sum(amount_cents - set_aside_cents - unallocated_cents) AS BIGINT) AS cents,
                min(retry_until) AS until
             FROM payments WHERE retry_until IS NOT NULL AND unallocated_cents < amount_cents - set_aside_cents
             HAVING count(*) > 0"
        );
        let tally = |row: Row| Ok((Tally { count: row.get("count")?, cents: row.get("cents")? }, row.get("until")?));
        Ok(self.collect(select, tally).await?.pop())
    }

    /// Those with credit, or with a debit that has less to reserve than it may take.
    pub async fn customers_in_excess(&mut self) -> Result<Vec<String>> {
        let select = sql!("SELECT DISTINCT customer_id AS value FROM payments WHERE unallocated_cents > 0");
        self.values(select.push(crate::imports::SHOWN)).await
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
    /// Adds a debit with what it reserves of each invoice. That is no entry, since nothing is received yet.
    pub async fn add_debit(&mut self, debit: &Payment, reserved: &[Allocation]) -> Result<()> {
        self.insert(std::slice::from_ref(debit)).await?;
        for Allocation { invoice_id, amount_cents } in reserved {
            self.change(sql!("INSERT INTO allocations VALUES ($1, $2, $3)", debit.id, invoice_id, amount_cents))
                .await?;
            let reserve = "UPDATE invoices SET pending_cents = pending_cents + $2 WHERE id = $1";
            self.change(sql!(reserve, invoice_id, amount_cents)).await?;
        }
        Ok(())
    }

    /// Saves how far a payment has got, and raises its version. Its amounts change only with a posting.
    pub async fn save_payment(&mut self, payment: &mut Payment) -> Result<()> {
        payment.version += 1;
        self.change(sql!(
            "UPDATE payments SET state = $2, debit_date = $3, pinch_id = $4, dishonour_code = $5, retry_until = $6,
                settled_on = $7, cancel_reason = $8, replaced_by = $9, lower_to_cents = $10, version = $11
             WHERE id = $1",
            payment.id,
            payment.state,
            payment.debit_date,
            payment.pinch_id,
            payment.dishonour_code,
            payment.retry_until,
            payment.settled_on,
            payment.cancel_reason,
            payment.replaced_by,
            payment.lower_to_cents,
            payment.version,
        ))
        .await
    }
}

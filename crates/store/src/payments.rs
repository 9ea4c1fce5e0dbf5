//! Payments.

use jiff::Timestamp;
use jiff::civil::Date;
use settlemate_domain::Cents;
use settlemate_domain::books::{Allocation, Payment, PaymentFilter};
use settlemate_domain::id::{CustomerId, PaymentId, RequestId};
use settlemate_domain::page::{Page, PageRequest};
use settlemate_domain::report::Tally;

use crate::db::{FromRow, Order, Row, Sql, columns, into_page, record, sql};
use crate::totals::count_of;
use crate::{Db, Result, Tx};

record!(Payment => "all_payments" {
    id, customer_id, kind, state, amount_cents, unallocated_cents, description, debit_date, authority_id, request_id,
    plan_id, agent_id, counted_on, pinch_id, dishonour_code, retry_until, settled_on, cancel_reason, replaced_by,
    received_cents, refunded_cents, moved_cents, refunding_cents, counted_cents, unreversed_cents, shown_on, is_ruled_out,
    origin_id, lower_to_cents, set_aside_cents, entry_key, version, created_at
});

impl Db {
    /// A payment, by our id or by Pinch's.
    pub async fn payment(&mut self, id: &PaymentId) -> Result<Option<Payment>> {
        let (by_id, by_pinch_id) =
            ("SELECT * FROM payments WHERE id = $1", "SELECT * FROM payments WHERE pinch_id = $1");
        self.optional(sql!(if id.starts_with("pmt_") { by_pinch_id } else { by_id }, id)).await
    }

    pub async fn payment_with_key(&mut self, entry_key: &str) -> Result<Option<Payment>> {
        self.optional(sql!("SELECT * FROM payments WHERE entry_key = $1", entry_key)).await
    }

    /// A request's payments in the order in which they were made, which for a plan is the order of its instalments.
    pub async fn request_payments(&mut self, request_id: &RequestId) -> Result<Vec<Payment>> {
        self.all(sql!("SELECT * FROM payments WHERE request_id = $1 ORDER BY id", request_id)).await
    }

    /// A customer's payments that may yet be taken, latest first.
    pub async fn pending_payments(&mut self, customer_id: &CustomerId) -> Result<Vec<Payment>> {
        self.all(sql!(
            "SELECT * FROM payments WHERE customer_id = $1 AND is_pending = TRUE ORDER BY debit_date DESC, id DESC",
            customer_id
        ))
        .await
    }

    /// A customer's money that is waiting for an invoice.
    pub async fn credit(&mut self, customer_id: &CustomerId) -> Result<Cents> {
        let select = "SELECT CAST(coalesce(sum(unallocated_cents), 0) AS BIGINT) FROM payments
            WHERE customer_id = $1 AND unallocated_cents > 0 AND (state = 'approved' OR state = 'settled')";
        self.one(sql!(select, customer_id)).await
    }

    /// A customer's refunds that will be owing again once they have gone through.
    pub async fn being_refunded(&mut self, customer_id: &CustomerId) -> Result<Cents> {
        let select = "SELECT CAST(coalesce(sum(refunding_cents), 0) AS BIGINT) FROM payments
            WHERE customer_id = $1 AND refunding_cents > 0";
        self.one(sql!(select, customer_id)).await
    }

    /// The debits that a request is taking the place of, or has, earliest first.
    pub async fn payments_replaced_by(&mut self, request_id: &RequestId) -> Result<Vec<Payment>> {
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

    /// The customers with credit, or with a debit that is for more than the debt that it reserves.
    pub async fn customers_in_excess(&mut self) -> Result<Vec<CustomerId>> {
        self.all(sql!("SELECT DISTINCT customer_id FROM payments WHERE unallocated_cents > 0")).await
    }

    /// Every customer's payments, with the last to be made first.
    pub async fn filtered_payments(&mut self, filter: &PaymentFilter, request: &PageRequest) -> Result<Page<Payment>> {
        let matching = |select: Sql| {
            select
                .push(" FROM payments WHERE TRUE")
                .when(" AND customer_id = ", filter.payer_id.as_ref())
                .when(" AND state = ", filter.status)
                .when(" AND kind = ", filter.kind)
                .when(" AND debit_date >= ", filter.from)
                .when(" AND debit_date <= ", filter.to)
        };
        let (count, order) = (self.one(matching(sql!("SELECT count(*)"))).await?, Order::descending("id", "id"));
        self.page::<String, Payment>(matching(sql!("SELECT *")), order, count, request, Payment::from_row).await
    }

    /// A customer's payments, latest first.
    pub async fn payment_page(&mut self, customer_id: &CustomerId, request: &PageRequest) -> Result<Page<Payment>> {
        let count = self.one(count_of("payments", Some(customer_id))).await?;
        let order = Order::<Date>::descending("debit_date", "id");
        // The index keeps pending payments apart from past ones, so a page is the latest of a page of each.
        let page_of = |sql: Sql, is_pending: &'static str| {
            let select = sql.push("(SELECT * FROM payments WHERE customer_id = $1 AND is_pending = ").push(is_pending);
            select.page(&order, request)
        };
        let pending = page_of(sql!("SELECT * FROM ", customer_id), "TRUE")?;
        let both = page_of(pending.push(") AS pending UNION ALL SELECT * FROM "), "FALSE")?;
        let payments = self.all(both.push(") AS past").order_by(&order)).await?;
        Ok(into_page(payments, count, request, |payment: &Payment| (payment.debit_date, payment.id.clone())))
    }
}

impl Tx {
    /// Adds a debit with what it reserves of each invoice. That is no entry, since nothing is received yet.
    pub async fn add_debit(&mut self, debit: &Payment, reserved: &[Allocation]) -> Result<()> {
        self.insert(&[debit]).await?;
        for Allocation { invoice_id, amount_cents } in reserved {
            let allocate = "INSERT INTO all_allocations (payment_id, invoice_id, amount_cents) VALUES ($1, $2, $3)";
            self.change(sql!(allocate, debit.id, invoice_id, amount_cents)).await?;
            let reserve = "UPDATE all_invoices SET pending_cents = pending_cents + $2 WHERE id = $1";
            self.change(sql!(reserve, invoice_id, amount_cents)).await?;
        }
        Ok(())
    }

    /// Saves how far a payment has got, and raises its version. Its amounts change only with a posting.
    pub async fn save_payment(&mut self, payment: &mut Payment) -> Result<()> {
        payment.version += 1;
        let columns = columns!(payment => state, debit_date, pinch_id, dishonour_code, retry_until, settled_on,
            cancel_reason, replaced_by, lower_to_cents, version);
        self.update("all_payments", &payment.id, columns).await
    }
}

//! How one customer is chased: the channels that they refuse, their exemptions, their progress and their bounces.

use jiff::civil::Date;
use settlemate_domain::books::Customer;
use settlemate_domain::chase::{Channel, Progress};
use settlemate_domain::id::{CustomerId, InvoiceId, PaymentId};

use crate::db::{Columns, Sql, columns, sql, to_json};
use crate::{Db, Result, Tx};

impl Db {
    pub async fn exempt_invoices(&mut self, customer_id: &CustomerId) -> Result<Vec<InvoiceId>> {
        let select = "SELECT id FROM invoices JOIN exempt_invoices ON invoice_id = id WHERE customer_id = $1";
        self.all(sql!(select, customer_id)).await
    }

    pub async fn customers_with_number(&mut self, number: &str) -> Result<Vec<Customer>> {
        self.all(sql!("SELECT * FROM customers WHERE mobile = $1 AND merged_into IS NULL ORDER BY id", number)).await
    }

    /// How many times in a row the debit had failed, counting this one.
    pub async fn bounce_failures(&mut self, payment_id: &PaymentId) -> Result<i64> {
        let select = sql!("SELECT failures FROM bounces WHERE payment_id = $1", payment_id);
        Ok(self.optional(select).await?.unwrap_or_default())
    }
}

impl Tx {
    pub async fn save_refused_channels(&mut self, customer_id: &CustomerId, channels: &[Channel]) -> Result<()> {
        self.save_chase(customer_id, columns!(refused_channels = to_json(&channels)?)).await
    }

    pub async fn add_wrong_address(&mut self, customer_id: &CustomerId, address: &str) -> Result<()> {
        self.change(sql!("INSERT INTO wrong_addresses VALUES ($1, lower($2))", customer_id, address)).await
    }

    pub async fn exempt_customer(&mut self, customer_id: &CustomerId, is_exempt: bool) -> Result<()> {
        self.save_chase(customer_id, columns!(is_exempt = is_exempt)).await
    }

    pub async fn exempt_invoice(&mut self, invoice_id: &InvoiceId, is_exempt: bool) -> Result<()> {
        let add = "INSERT INTO exempt_invoices VALUES ($1) ON CONFLICT DO NOTHING";
        self.change(sql!(if is_exempt { add } else { "DELETE FROM exempt_invoices WHERE invoice_id = $1" }, invoice_id))
            .await
    }

    pub async fn stop_number(&mut self, number: &str, is_stopped: bool) -> Result<()> {
        let add = "INSERT INTO stopped_numbers VALUES ($1) ON CONFLICT DO NOTHING";
        self.change(sql!(if is_stopped { add } else { "DELETE FROM stopped_numbers WHERE number = $1" }, number)).await
    }

    /// Saves how far the autopilot has got. With `None`, it starts again from its first step.
    pub async fn save_progress(&mut self, customer_id: &CustomerId, progress: Option<Progress>) -> Result<()> {
        let columns = columns!(
            began_on = progress.map(|it| it.began_on),
            step_days = progress.map(|it| it.step_days),
            stepped_on = progress.map(|it| it.stepped_on),
            is_handed_over = progress.is_some_and(|it| it.is_handed_over)
        );
        self.save_chase(customer_id, columns).await
    }

    async fn save_chase(&mut self, customer_id: &CustomerId, columns: Columns) -> Result<()> {
        self.change(Sql::upsert("chases", columns!(customer_id = customer_id), columns)).await
    }

    /// Records a bounce. A second under one id means that someone else retried the debit, so we do not.
    pub async fn add_bounce(&mut self, payment_id: &PaymentId, failures: i64, may_retry: bool) -> Result<()> {
        self.change(sql!(
            "INSERT INTO bounces (payment_id, released_on, failures, may_retry) VALUES ($1, $2, $3, $4)
             ON CONFLICT (payment_id) DO UPDATE SET released_on = $2, may_retry = FALSE",
            payment_id,
            self.today(),
            failures,
            may_retry,
        ))
        .await
    }

    /// Sets the day on which a bounced debit is retried. With `None`, it never is again.
    pub async fn set_retry(&mut self, payment_id: &PaymentId, on: Option<Date>) -> Result<()> {
        let update = "UPDATE bounces SET retry_on = $2, may_retry = $3 WHERE payment_id = $1";
        self.change(sql!(update, payment_id, on, on.is_some())).await
    }
}

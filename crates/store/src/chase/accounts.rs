//! Changes to how one customer is chased.

use jiff::civil::Date;
use serde_json::json;
use settlemate_domain::books::Customer;
use settlemate_domain::chase::{Channel, Progress};

use crate::imports::SHOWN;
use crate::sql::sql;
use crate::{Db, Result, Tx};

impl Db {
    pub async fn exempt_invoices(&mut self, customer_id: &str) -> Result<Vec<String>> {
        let select = "SELECT id AS value FROM invoices JOIN exempt_invoices ON invoice_id = id WHERE customer_id = $1";
        self.values(sql!(select, customer_id)).await
    }

    pub async fn customers_with_number(&mut self, number: &str) -> Result<Vec<Customer>> {
        self.all(
            sql!("SELECT * FROM customers WHERE mobile = $1 AND merged_into IS NULL", number)
                .push(SHOWN)
                .push(" ORDER BY id"),
        )
        .await
    }

    /// How many times in a row the debit had failed, counting this one.
    pub async fn bounce_failures(&mut self, payment_id: &str) -> Result<i64> {
        let select = sql!("SELECT failures AS value FROM bounces WHERE payment_id = $1", payment_id);
        Ok(self.values(select).await?.pop().unwrap_or_default())
    }
}

impl Tx {
    pub async fn save_refused_channels(&mut self, customer_id: &str, channels: &[Channel]) -> Result<()> {
        self.change(sql!(
            "INSERT INTO chases (customer_id, refused_channels) VALUES ($1, $2)
             ON CONFLICT (customer_id) DO UPDATE SET refused_channels = $2",
            customer_id,
            json!(channels).to_string(),
        ))
        .await
    }

    pub async fn add_wrong_address(&mut self, customer_id: &str, address: &str) -> Result<()> {
        self.change(sql!("INSERT INTO wrong_addresses VALUES ($1, lower($2))", customer_id, address)).await
    }

    pub async fn exempt_customer(&mut self, customer_id: &str, is_exempt: bool) -> Result<()> {
        self.change(sql!(
            "INSERT INTO chases (customer_id, is_exempt) VALUES ($1, $2)
             ON CONFLICT (customer_id) DO UPDATE SET is_exempt = $2",
            customer_id,
            is_exempt,
        ))
        .await
    }

    pub async fn exempt_invoice(&mut self, invoice_id: &str, is_exempt: bool) -> Result<()> {
        let add = "INSERT INTO exempt_invoices VALUES ($1) ON CONFLICT DO NOTHING";
        self.change(sql!(if is_exempt { add } else { "DELETE FROM exempt_invoices WHERE invoice_id = $1" }, invoice_id))
            .await
    }

    pub async fn stop_number(&mut self, number: &str, is_stopped: bool) -> Result<()> {
        let add = "INSERT INTO stopped_numbers VALUES ($1) ON CONFLICT DO NOTHING";
        self.change(sql!(if is_stopped { add } else { "DELETE FROM stopped_numbers WHERE number = $1" }, number)).await
    }

    /// With `None`, the autopilot starts again from its first step.
    pub async fn save_progress(&mut self, customer_id: &str, progress: Option<Progress>) -> Result<()> {
        self.change(sql!(
            "INSERT INTO chases (customer_id, began_on, step_days, stepped_on, is_handed_over)
             VALUES ($1, $2, $3, $4, $5) ON CONFLICT (customer_id)
             DO UPDATE SET began_on = $2, step_days = $3, stepped_on = $4, is_handed_over = $5",
            customer_id,
            progress.map(|progress| progress.began_on),
            progress.map(|progress| progress.step_days),
            progress.map(|progress| progress.stepped_on),
            progress.is_some_and(|progress| progress.is_handed_over),
        ))
        .await
    }

    /// A debit that bounces a second time under one id was retried by someone else, so it is not ours to retry.
    pub async fn add_bounce(&mut self, payment_id: &str, failures: i64, may_retry: bool) -> Result<()> {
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

    /// With `None`, it is never retried again.
    pub async fn set_retry(&mut self, payment_id: &str, on: Option<Date>) -> Result<()> {
        let update = "UPDATE bounces SET retry_on = $2, may_retry = $3 WHERE payment_id = $1";
        self.change(sql!(update, payment_id, on, on.is_some())).await
    }
}

//! What was pulled from a Pinch account that the business already had.

use settlemate_domain::books::{Customer, FoundAccount, Invoice, Payment};

use crate::imports::SHOWN;
use crate::record::record;
use crate::sql::sql;
use crate::{Db, Result, Tx};

record!(FoundAccount => "found_accounts" { pinch_source_id, customer_id, account_name, account, agreed_on });

impl Db {
    pub async fn customers_with_email(&mut self, email: &str) -> Result<Vec<Customer>> {
        self.all(sql!("SELECT * FROM customers WHERE lower(email) = lower($1) AND NOT is_demo", email).push(SHOWN))
            .await
    }

    pub async fn customer_sharing(&mut self, payer_id: &str) -> Result<Option<Customer>> {
        let select = "SELECT * FROM customers WHERE id = (SELECT customer_id FROM shared_payers WHERE id = $1)";
        self.optional(sql!(select, payer_id)).await
    }

    pub async fn shared_payers(&mut self, customer_id: &str) -> Result<Vec<String>> {
        self.values(sql!("SELECT id AS value FROM shared_payers WHERE customer_id = $1 ORDER BY id", customer_id)).await
    }

    pub async fn has_shared_payers(&mut self) -> Result<bool> {
        self.value(sql!("SELECT EXISTS (SELECT 1 FROM shared_payers) AS value")).await
    }

    /// How many payers have been pulled, and how many of those are still to be read.
    pub async fn pull_progress(&mut self) -> Result<(i64, i64)> {
        let waiting = "SELECT count(*) AS value FROM jobs WHERE kind = 'read_payer'";
        Ok((self.value(sql!("SELECT count(*) AS value FROM shared_payers")).await?, self.value(sql!(waiting)).await?))
    }

    /// Those with no authority.
    pub async fn found_accounts(&mut self, customer_id: &str) -> Result<Vec<FoundAccount>> {
        self.all(sql!(
            "SELECT * FROM found_accounts WHERE customer_id = $1
                AND pinch_source_id NOT IN (SELECT pinch_source_id FROM authorities WHERE customer_id = $1)
             ORDER BY pinch_source_id",
            customer_id
        ))
        .await
    }

    pub async fn all_payments(&mut self, customer_id: &str) -> Result<Vec<Payment>> {
        self.all(sql!("SELECT * FROM payments WHERE customer_id = $1", customer_id)).await
    }

    pub async fn all_invoices(&mut self, customer_id: &str) -> Result<Vec<Invoice>> {
        self.all(
            sql!("SELECT * FROM invoices WHERE customer_id = $1", customer_id)
                .push(SHOWN)
                .push(" ORDER BY due_date, id"),
        )
        .await
    }

    /// Debts made from bounced payments, of customers whose invoices have since been imported.
    pub async fn superseded_invoices(&mut self) -> Result<Vec<Invoice>> {
        self.all(sql!(
            "SELECT * FROM invoices AS bounced WHERE origin = 'pinch' AND NOT is_void AND balance_cents > 0
                AND EXISTS (SELECT 1 FROM invoices WHERE customer_id = bounced.customer_id AND origin = 'import')"
        ))
        .await
    }
}

impl Tx {
    pub async fn share_payer(&mut self, payer_id: &str, customer_id: &str) -> Result<()> {
        self.change(sql!("INSERT INTO shared_payers VALUES ($1, $2) ON CONFLICT DO NOTHING", payer_id, customer_id))
            .await?;
        self.change(sql!("UPDATE customers SET shares_pinch = TRUE WHERE id = $1", customer_id)).await
    }

    pub async fn replace_found_accounts(&mut self, customer_id: &str, accounts: &[FoundAccount]) -> Result<()> {
        self.change(sql!("DELETE FROM found_accounts WHERE customer_id = $1", customer_id)).await?;
        self.insert(accounts).await
    }

    /// Asks for every pulled payer that owes anything to be read again.
    pub async fn enqueue_shared_payers(&mut self) -> Result<()> {
        let now = self.now();
        self.change(sql!(
            "INSERT INTO jobs (kind, subject, run_at)
             SELECT 'read_payer', shared_payers.id, $1 FROM shared_payers JOIN customers ON customers.id = customer_id
             WHERE balance_cents > 0 ON CONFLICT DO NOTHING",
            now
        ))
        .await
    }
}

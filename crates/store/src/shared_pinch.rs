//! Payers whom Pinch may be debiting without the books' knowledge: those pulled from an account that the business
//! already had, and all of them after a restore.

use std::ops::RangeInclusive;

use jiff::civil::Date;
use settlemate_domain::books::{Customer, FoundAccount, Invoice, Payment};
use settlemate_domain::id::{CustomerId, RequestId};

use crate::db::{record, sql};
use crate::{Db, Result, Tx};

record!(FoundAccount => "found_accounts" { pinch_source_id, customer_id, account_name, account, agreed_on });

impl Db {
    /// For each restore, the days on which Pinch may have taken payments that the backup did not know of.
    pub async fn lost_days(&mut self) -> Result<Vec<RangeInclusive<Date>>> {
        let spans: Vec<(Date, Date)> = self.all(sql!("SELECT first_day, last_day FROM lost_days")).await?;
        Ok(spans.into_iter().map(|(first, last)| first..=last).collect())
    }

    /// The last day that the audit log knows of.
    pub async fn last_audited_day(&mut self) -> Result<Option<Date>> {
        self.optional(sql!("SELECT day FROM audit ORDER BY seq DESC LIMIT 1")).await
    }

    pub async fn was_pulled(&mut self, customer_id: &CustomerId) -> Result<bool> {
        self.exists(sql!("SELECT 1 FROM shared_payers WHERE customer_id = $1 AND is_pulled", customer_id)).await
    }

    pub async fn customers_with_email(&mut self, email: &str) -> Result<Vec<Customer>> {
        let select = "SELECT * FROM customers WHERE lower(email) = lower($1) AND NOT is_demo AND merged_into IS NULL";
        self.all(sql!(select, email)).await
    }

    /// The customer whom one of Pinch's payers stands for.
    pub async fn customer_sharing(&mut self, payer_id: &str) -> Result<Option<Customer>> {
        let select = "SELECT * FROM customers WHERE id = (SELECT customer_id FROM shared_payers WHERE id = $1)";
        self.optional(sql!(select, payer_id)).await
    }

    pub async fn shared_payers(&mut self, customer_id: &CustomerId) -> Result<Vec<String>> {
        self.all(sql!("SELECT id FROM shared_payers WHERE customer_id = $1 ORDER BY id", customer_id)).await
    }

    pub async fn has_shared_payers(&mut self) -> Result<bool> {
        self.exists(sql!("SELECT 1 FROM shared_payers")).await
    }

    /// How many payers have been pulled, and how many of those are still to be read.
    pub async fn pull_progress(&mut self) -> Result<(i64, i64)> {
        let waiting = "SELECT count(*) FROM jobs WHERE kind = 'read_payer'";
        let pulled = "SELECT count(*) FROM shared_payers WHERE is_pulled";
        Ok((self.one(sql!(pulled)).await?, self.one(sql!(waiting)).await?))
    }

    /// The requests for which Pinch may have payments whose ids we have not learned.
    pub async fn unconfirmed_requests(&mut self, customer_id: &CustomerId) -> Result<Vec<RequestId>> {
        self.all(sql!(
            "SELECT DISTINCT request_id FROM payments JOIN requests ON requests.id = request_id
             WHERE payments.customer_id = $1 AND pinch_id IS NULL AND (is_pending OR step = 'abandoned')",
            customer_id
        ))
        .await
    }

    /// The customers with a waiting debit that is for more than is left to collect.
    pub async fn customers_overbooked(&mut self) -> Result<Vec<CustomerId>> {
        self.all(sql!("SELECT DISTINCT customer_id FROM payments WHERE unallocated_cents > 0 AND is_pending")).await
    }

    /// The customer's bank accounts at Pinch that have no authority here.
    pub async fn found_accounts(&mut self, customer_id: &CustomerId) -> Result<Vec<FoundAccount>> {
        self.all(sql!(
            "SELECT * FROM found_accounts WHERE customer_id = $1
                AND pinch_source_id NOT IN (SELECT pinch_source_id FROM authorities WHERE customer_id = $1)
             ORDER BY pinch_source_id",
            customer_id
        ))
        .await
    }

    pub async fn all_payments(&mut self, customer_id: &CustomerId) -> Result<Vec<Payment>> {
        self.all(sql!("SELECT * FROM payments WHERE customer_id = $1", customer_id)).await
    }

    pub async fn all_invoices(&mut self, customer_id: &CustomerId) -> Result<Vec<Invoice>> {
        self.all(sql!("SELECT * FROM invoices WHERE customer_id = $1 ORDER BY due_date, id", customer_id)).await
    }

    /// Debts made from bounced payments, of customers whose invoices have since been imported. One that has been paid
    /// is among them only while the accounts show something owing that could be it.
    pub async fn superseded_invoices(&mut self) -> Result<Vec<Invoice>> {
        self.all(sql!(
            "SELECT * FROM invoices AS bounced WHERE origin = 'pinch' AND NOT is_void
                AND EXISTS (SELECT 1 FROM invoices WHERE customer_id = bounced.customer_id AND origin = 'import'
                    AND (bounced.is_open OR (is_open AND coalesce(issued_on, '') <= bounced.due_date)))"
        ))
        .await
    }
}

impl Tx {
    pub async fn share_payer(&mut self, payer_id: &str, customer_id: &CustomerId, is_pulled: bool) -> Result<()> {
        let insert = "INSERT INTO shared_payers VALUES ($1, $2, $3)
            ON CONFLICT (id) DO UPDATE SET is_pulled = shared_payers.is_pulled OR $3";
        self.change(sql!(insert, payer_id, customer_id, is_pulled)).await?;
        self.change(sql!("UPDATE all_customers SET shares_pinch = TRUE WHERE id = $1", customer_id)).await
    }

    /// Marks every payer as one whom Pinch may have debited on these days, and asks for every payment in flight and
    /// every account to be read again.
    pub async fn record_restore_gap(&mut self, days: RangeInclusive<Date>) -> Result<()> {
        let now = self.now();
        self.change(sql!("INSERT INTO lost_days VALUES ($1, $2) ON CONFLICT DO NOTHING", days.start(), days.end()))
            .await?;
        self.change(sql!(
            "INSERT INTO shared_payers SELECT pinch_payer_id, coalesce(merged_into, id), FALSE FROM customers
             WHERE pinch_payer_id IS NOT NULL AND NOT is_demo ON CONFLICT DO NOTHING"
        ))
        .await?;
        self.change(sql!(
            "UPDATE all_customers SET shares_pinch = TRUE WHERE id IN (SELECT customer_id FROM shared_payers)"
        ))
        .await?;
        self.change(sql!(
            "INSERT INTO jobs (kind, subject, run_at) SELECT 'sync_payment', id, $1 FROM payments
             WHERE is_pending AND pinch_id IS NOT NULL ON CONFLICT DO NOTHING",
            now
        ))
        .await?;
        self.change(sql!(
            "INSERT INTO jobs (kind, queue, subject, run_at) SELECT DISTINCT 'sync_agreement', 'sending', customer_id, $1
             FROM authorities WHERE withdrawn_at IS NULL ON CONFLICT (kind, subject) DO UPDATE SET run_at = $1",
            now
        ))
        .await
    }

    pub async fn replace_found_accounts(&mut self, customer_id: &CustomerId, accounts: &[FoundAccount]) -> Result<()> {
        self.change(sql!("DELETE FROM found_accounts WHERE customer_id = $1", customer_id)).await?;
        self.insert(accounts).await
    }

    /// Asks for every shared payer that owes anything to be read again.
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

//! The records that are to be read again, and the customers who are to be compared with the accounts.

use jiff::civil::Date;
use settlemate_domain::accounting::RecordKind;
use settlemate_domain::id::CustomerId;

use crate::db::{LIST_CHUNK, sql, values};
use crate::{Db, Result, Tx};

impl Db {
    pub async fn rereads(&mut self, kind: RecordKind, limit: i64) -> Result<Vec<String>> {
        self.all(sql!("SELECT id FROM accounting_rereads WHERE kind = $1 ORDER BY id LIMIT $2", kind, limit)).await
    }

    /// The next queued customers after one, of those with or without a write, and how many documents each has.
    pub async fn queued_customers(
        &mut self,
        has_write: bool,
        after: &CustomerId,
        limit: i64,
    ) -> Result<Vec<(CustomerId, i64)>> {
        self.all(sql!(
            "SELECT customer_id, (SELECT count(*) FROM accounting_contacts AS contacts
                JOIN accounting_documents ON contact_id = contacts.id WHERE contacts.customer_id = queue.customer_id)
             FROM (SELECT customer_id FROM accounting_queue WHERE has_write = $1 AND customer_id > $2
                ORDER BY customer_id LIMIT $3) AS queue ORDER BY customer_id",
            has_write,
            after,
            limit
        ))
        .await
    }

    /// Those of these customers who are waiting to be compared.
    pub async fn queued_among(&mut self, ids: &[&CustomerId]) -> Result<Vec<CustomerId>> {
        self.all_in(sql!("SELECT customer_id FROM accounting_queue WHERE NOT has_write AND customer_id"), ids, "").await
    }

    /// The contacts of the customers with a debit that may go to the bank by `day`.
    pub async fn contacts_with_debits_by(&mut self, day: Date) -> Result<Vec<String>> {
        let select = "SELECT id FROM accounting_contacts WHERE customer_id IN (
            SELECT customer_id FROM payments WHERE state = 'scheduled' AND debit_date <= $1 AND cancel_reason IS NULL)";
        self.all(sql!(select, day)).await
    }
}

impl Tx {
    pub async fn add_rereads(&mut self, records: &[(RecordKind, String)]) -> Result<()> {
        let insert = sql!("INSERT INTO accounting_rereads");
        self.change_many(insert, " ON CONFLICT DO NOTHING", records, |(kind, id)| values![kind, id]).await
    }

    /// Asks for every open document to be read again. A sweep then crosses off those that it finds.
    pub async fn reread_open_documents(&mut self) -> Result<()> {
        let insert = "INSERT INTO accounting_rereads SELECT kind, id FROM accounting_documents WHERE open_cents > 0
            ON CONFLICT DO NOTHING";
        self.change(sql!(insert)).await
    }

    pub async fn drop_rereads(&mut self, kind: RecordKind, ids: &[&str]) -> Result<()> {
        for ids in ids.chunks(LIST_CHUNK) {
            self.change(sql!("DELETE FROM accounting_rereads WHERE kind = $1 AND id IN ", kind).list(ids)).await?;
        }
        Ok(())
    }

    /// Queues customers, each of whom is given once.
    pub async fn queue_customers(&mut self, ids: &[&CustomerId], has_write: bool) -> Result<()> {
        let update = " ON CONFLICT (customer_id) DO UPDATE SET has_write = excluded.has_write";
        self.change_many(sql!("INSERT INTO accounting_queue"), update, ids, |id| values![id, has_write]).await
    }

    pub async fn unqueue_customers(&mut self, ids: &[&CustomerId]) -> Result<()> {
        for ids in ids.chunks(LIST_CHUNK) {
            self.change(sql!("DELETE FROM accounting_queue WHERE customer_id IN ").list(ids)).await?;
        }
        Ok(())
    }

    /// Queues every contact and every customer, as a link begins.
    pub async fn queue_everyone(&mut self) -> Result<()> {
        self.change(sql!("UPDATE accounting_contacts SET is_changed = TRUE WHERE NOT is_changed")).await?;
        let insert = "INSERT INTO accounting_queue SELECT id, FALSE FROM customers WHERE merged_into IS NULL
            ON CONFLICT DO NOTHING";
        self.change(sql!(insert)).await
    }

    /// Queues the customers whose balances differ. Something of theirs may have been waiting only for time to pass.
    pub async fn queue_differing(&mut self) -> Result<()> {
        let insert = "INSERT INTO accounting_queue SELECT customer_id, FALSE FROM (
                SELECT customer_id FROM accounting_differences
                UNION SELECT customer_id FROM payments WHERE kind = 'goodwill' AND counted_cents < received_cents
                UNION SELECT customer_id FROM payments WHERE pinch_id IS NOT NULL AND counted_cents = 0
                    AND received_cents > 0 AND pinch_id NOT IN (SELECT pinch_id FROM accounting_marks WHERE is_closed)
            ) AS differing WHERE TRUE ON CONFLICT DO NOTHING";
        self.change(sql!(insert)).await
    }
}

//! The journal of changes to the accounts, and what is not to be posted.

use std::collections::HashMap;

use jiff::Timestamp;
use settlemate_domain::accounting::Write;
use settlemate_domain::id::{CustomerId, PaymentId};

use crate::db::{Sql, columns, from_row, row_struct, sql, word_columns};
use crate::{Db, Result, Tx, to_json};

settlemate_domain::words! {
    pub enum WriteState {
        /// A note that has not been tried yet.
        Waiting,
        /// It may have been sent.
        Sending,
        Done,
        /// Refused once, perhaps only because our copy of its document was old.
        Rebuffed,
        /// Refused again, so the owner has been asked.
        Refused,
    }
}
word_columns!(WriteState);

#[derive(Clone, Debug)]
pub struct StoredWrite {
    pub id: String,
    /// A customer's id, a payout's, or [`Self::NOTE`].
    pub subject: String,
    pub pinch_id: Option<String>,
    pub write: Write,
    pub state: WriteState,
    pub created_at: Timestamp,
}

impl StoredWrite {
    pub const NOTE: &str = "note";
}

from_row!(StoredWrite { id, subject, pinch_id, state, created_at }, row => write: row.json("write")?);

row_struct! {
    /// What is known of a payment or a payout, as far as posting it goes.
    #[derive(Default)]
    pub struct Mark {
        pub pinch_id: String,
        /// It is from before the link.
        pub is_earlier: bool,
        /// Nothing more is to be posted for it.
        pub is_closed: bool,
    }
}

const UNPOSTED_PAYOUTS: &str = " FROM payouts WHERE status IN ('processing', 'complete', 'negative-balance')
    AND NOT EXISTS (SELECT 1 FROM accounting_marks WHERE pinch_id = payouts.id AND is_closed)";

impl Db {
    pub async fn accounting_write(&mut self, id: &str) -> Result<Option<StoredWrite>> {
        self.optional(sql!("SELECT * FROM accounting_writes WHERE id = $1", id)).await
    }

    /// The writes about these subjects, oldest first.
    pub async fn accounting_writes(&mut self, subjects: &[&str]) -> Result<Vec<StoredWrite>> {
        self.all_in(sql!("SELECT * FROM accounting_writes WHERE subject"), subjects, " ORDER BY id").await
    }

    pub async fn next_note(&mut self) -> Result<Option<StoredWrite>> {
        self.optional(sql!("SELECT * FROM accounting_writes WHERE subject = 'note' ORDER BY id LIMIT 1")).await
    }

    pub async fn marks(&mut self, pinch_ids: &[&str]) -> Result<HashMap<String, Mark>> {
        let marks: Vec<Mark> =
            self.all_in(sql!("SELECT * FROM accounting_marks WHERE pinch_id"), pinch_ids, "").await?;
        Ok(marks.into_iter().map(|mark| (mark.pinch_id.clone(), mark)).collect())
    }

    /// The ids of the payouts that are still to be posted, oldest first.
    pub async fn unposted_payouts(&mut self) -> Result<Vec<String>> {
        self.all(sql!("SELECT id").push(UNPOSTED_PAYOUTS).push(" ORDER BY date, id")).await
    }

    /// Of these payments through Pinch, those that are left to the bookkeeper: by the owner's choice, or because they
    /// are from before the link and were entered by hand.
    pub async fn payments_left_to_bookkeeper(&mut self, ids: &[&PaymentId]) -> Result<Vec<PaymentId>> {
        let select = sql!(
            "SELECT id FROM payments JOIN accounting_marks AS marks ON marks.pinch_id = payments.pinch_id
             WHERE (is_closed OR (is_earlier
                AND EXISTS (SELECT 1 FROM accounting_links WHERE record_id = payments.id AND paired_cents > 0))) AND id"
        );
        self.all_in(select, ids, "").await
    }

    /// Whether the owner has yet to say if some receipt in the accounts is a payment of ours.
    pub async fn has_unclear_receipts(&mut self) -> Result<bool> {
        self.exists(sql!("SELECT 1 FROM question_lines WHERE kind = 'same_money'")).await
    }

    /// The documents of a customer's unpaid invoices, each with its due date.
    pub async fn unpaid_linked_invoices(
        &mut self,
        customer_id: &CustomerId,
    ) -> Result<Vec<(String, jiff::civil::Date)>> {
        let select = "SELECT document_id, due_date FROM invoices JOIN accounting_links ON record_id = invoices.id
            WHERE customer_id = $1 AND is_open = TRUE ORDER BY due_date, invoices.id";
        self.all(sql!(select, customer_id)).await
    }
}

impl Tx {
    pub async fn save_accounting_write(&mut self, stored: &StoredWrite) -> Result<()> {
        let columns = columns!(stored => subject, pinch_id, state, created_at; write = to_json(&stored.write)?);
        self.change(Sql::upsert("accounting_writes", columns!(stored => id), columns)).await
    }

    pub async fn drop_accounting_write(&mut self, id: &str) -> Result<()> {
        self.change(sql!("DELETE FROM accounting_writes WHERE id = $1", id)).await
    }

    pub async fn drop_notes_before(&mut self, at: Timestamp) -> Result<()> {
        self.change(sql!("DELETE FROM accounting_writes WHERE subject = 'note' AND created_at < $1", at)).await
    }

    /// Posts nothing more for a payment or a payout.
    pub async fn close_mark(&mut self, pinch_id: &str) -> Result<()> {
        let insert = "INSERT INTO accounting_marks VALUES ($1, FALSE, TRUE)
            ON CONFLICT (pinch_id) DO UPDATE SET is_closed = TRUE";
        self.change(sql!(insert, pinch_id)).await
    }

    /// Marks what Pinch has collected and paid out so far, and that no earlier link has posted, as from before the link.
    pub async fn mark_earlier(&mut self, are_posted: bool) -> Result<()> {
        let insert = "INSERT INTO accounting_marks SELECT id, TRUE, $1 FROM (
                SELECT pinch_id AS id FROM payments WHERE pinch_id IS NOT NULL AND received_cents + refunded_cents > 0
                UNION SELECT id FROM payouts
            ) AS earlier WHERE id NOT IN (SELECT pinch_id FROM accounting_writes WHERE pinch_id IS NOT NULL)
            ON CONFLICT DO NOTHING";
        self.change(sql!(insert, !are_posted)).await
    }
}

//! What the bookkeeper's export is made from: the ledger's entries about payments, and Pinch's payouts.

use std::ops::Range;

use jiff::Timestamp;
use jiff::civil::Date;
use settlemate_domain::Cents;
use settlemate_domain::books::PaymentKind;
use settlemate_domain::id::{InvoiceId, PaymentId};
use settlemate_domain::ledger::{EntryKind, Source};

use crate::db::{row_struct, sql};
use crate::{Db, Result};

row_struct! {
    /// An entry about a payment, with that payment's details.
    pub struct PaymentEntry {
        pub id: String,
        pub kind: EntryKind,
        pub amount_cents: Cents,
        pub source: Source,
        pub note: Option<String>,
        pub created_at: Timestamp,
        pub customer_name: String,
        pub invoice_id: Option<InvoiceId>,
        pub number: Option<String>,
        pub payment_id: PaymentId,
        pub payment_kind: PaymentKind,
        pub paid_on: Date,
        pub description: String,
        pub pinch_id: Option<String>,
        /// A refund that the owner sent, and not Pinch.
        pub is_sent_directly: bool,
    }
}

row_struct! {
    /// An item of a payout, with our payment if it is one.
    pub struct PaidOutItem {
        pub id: String,
        pub payout_id: String,
        pub date: Date,
        pub kind: String,
        pub pinch_id: Option<String>,
        pub fees_cents: Cents,
        pub total_cents: Cents,
        pub payment_id: Option<PaymentId>,
        pub customer_name: Option<String>,
        /// When the refund that it names was made.
        pub refunded_at: Option<Timestamp>,
    }
}

row_struct! {
    /// Money that a payout moved, or did not, apart from its items.
    pub struct PayoutDifference {
        pub payout_id: String,
        pub date: Date,
        pub amount_cents: Cents,
        /// The payout failed, or went through after all. Otherwise its items do not explain it.
        pub is_return: bool,
    }
}

/// The items of the payouts from `$1` to before `$2`.
const ITEMS: &str = "SELECT item.*, payouts.date,
        coalesce((SELECT id FROM payments WHERE pinch_id = item.pinch_id),
            (SELECT payment_id FROM reversals WHERE pinch_id = item.pinch_id)) AS payment_id,
        (SELECT created_at FROM reversals WHERE pinch_id = item.pinch_id) AS refunded_at
    FROM payouts JOIN payout_items AS item ON payout_id = payouts.id WHERE date >= $1 AND date < $2";

impl Db {
    /// Every entry of each payment that was paid out on these days, or that has an entry made at these times. They are
    /// by payment, oldest first.
    pub async fn payment_entries(&mut self, days: &Range<Date>, times: &Range<Timestamp>) -> Result<Vec<PaymentEntry>> {
        let select = sql!(
            "SELECT entry.*, customers.name AS customer_name, payments.kind AS payment_kind, debit_date AS paid_on,
                payments.description, pinch_id, (SELECT number FROM invoices WHERE invoices.id = invoice_id) AS number,
                entry.kind = 'refunded' AND EXISTS (
                    SELECT 1 FROM reversals WHERE reversals.payment_id = entry.payment_id AND reversals.kind = 'refund_elsewhere'
                        AND reversals.created_at = entry.created_at AND reversals.amount_cents = entry.amount_cents
                ) AS is_sent_directly
             FROM (SELECT * FROM entries WHERE payment_id IN (
                SELECT payment_id FROM entries WHERE payment_id IS NOT NULL AND created_at >= $3 AND created_at < $4
                UNION SELECT payment_id FROM (",
            days.start,
            days.end,
            times.start,
            times.end
        );
        self.all(select.push(ITEMS).push(
            ") AS items)) AS entry
             JOIN payments ON payments.id = entry.payment_id JOIN customers ON customers.id = entry.customer_id
             WHERE payments.kind <> 'unidentified' ORDER BY entry.payment_id, entry.created_at, entry.id",
        ))
        .await
    }

    pub async fn paid_out_items(&mut self, days: &Range<Date>) -> Result<Vec<PaidOutItem>> {
        let select = "SELECT *, (SELECT name FROM payments JOIN customers ON customers.id = customer_id
            WHERE payments.id = payment_id) AS customer_name FROM (";
        self.all(sql!(select, days.start, days.end).push(ITEMS).push(") AS items ORDER BY payout_id, id")).await
    }

    pub async fn payout_differences(&mut self, days: &Range<Date>) -> Result<Vec<PayoutDifference>> {
        let select = "SELECT * FROM (
                SELECT id AS payout_id, date, amount_cents - items_cents AS amount_cents, FALSE AS is_return FROM payouts
                UNION ALL SELECT payout_id, date, amount_cents, TRUE FROM payout_returns
            ) AS differences WHERE date >= $1 AND date < $2 AND amount_cents <> 0 ORDER BY payout_id, is_return, amount_cents";
        self.all(sql!(select, days.start, days.end)).await
    }

    /// When the first payment was made, and the dates of the first and last payouts.
    pub async fn cashbook_span(&mut self) -> Result<(Option<Timestamp>, Option<Date>, Option<Date>)> {
        let first_entry = self.one(sql!("SELECT min(created_at) FROM payments")).await?;
        let first = self.one(sql!("SELECT min(date) FROM payouts")).await?;
        Ok((first_entry, first, self.one(sql!("SELECT max(date) FROM payouts")).await?))
    }
}

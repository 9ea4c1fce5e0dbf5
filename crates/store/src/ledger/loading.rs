//! Reading as much of an account as an event needs.

use std::collections::{BTreeSet, HashMap, HashSet};

use settlemate_domain::books::{Invoice, Payment};
use settlemate_domain::id::{CustomerId, InvoiceId, PaymentId};
use settlemate_domain::ledger::{Accounts, CreditNote, QuestionLine, Share};

use super::questions::SELECT_LINES;
use crate::db::{FromRow, LIST_CHUNK, Row, record, sql};
use crate::invoices::OPEN;
use crate::{Db, Result};

record!(Share => "all_allocations" { payment_id, invoice_id, amount_cents });
record!(CreditNote => "credit_notes" { customer_id, number, remaining_cents });

impl Db {
    /// Each customer's whole account, by their id.
    pub async fn accounts(&mut self, customer_ids: &[&CustomerId]) -> Result<HashMap<CustomerId, Accounts>> {
        let mut all: HashMap<CustomerId, Accounts> =
            customer_ids.iter().map(|&id| (id.to_owned(), Accounts::default())).collect();
        for ids in customer_ids.chunks(LIST_CHUNK) {
            let theirs = |select: &'static str| sql!(select).push(" WHERE customer_id IN ").list(ids);
            for invoice in self.all::<Invoice>(theirs("SELECT * FROM invoices")).await? {
                all.entry(invoice.customer_id.clone()).or_default().invoices.push(invoice);
            }
            for payment in self.all::<Payment>(theirs("SELECT * FROM payments")).await? {
                all.entry(payment.customer_id.clone()).or_default().payments.push(payment);
            }
            // An invoice that has gone to another customer leaves an empty share behind.
            let shares = theirs("SELECT allocations.*, customer_id FROM payments JOIN allocations ON payment_id = id")
                .push(
                    " AND (allocations.amount_cents > 0
                    OR customer_id = (SELECT customer_id FROM invoices WHERE invoices.id = invoice_id))",
                );
            let share = |row: Row| Ok((row.get::<CustomerId>("customer_id")?, Share::from_row(&row)?));
            for (customer_id, share) in self.collect(shares, share).await? {
                all.entry(customer_id).or_default().shares.push(share);
            }
            for note in self.all::<CreditNote>(theirs("SELECT * FROM credit_notes")).await? {
                all.entry(note.customer_id.clone()).or_default().credit_notes.push(note);
            }
            for line in self.all::<QuestionLine>(theirs(SELECT_LINES).push(" ORDER BY id")).await? {
                all.entry(line.customer_id.clone()).or_default().questions.push(line);
            }
        }
        Ok(all)
    }

    /// A customer's open invoices, and the payments that are pending, in credit or being refunded, with `payment`.
    /// `None` if a question is open, since that can be about any of their history.
    pub async fn open_account(
        &mut self,
        customer_id: &CustomerId,
        payment: Option<&Payment>,
    ) -> Result<Option<Accounts>> {
        if !self.question_lines_of(customer_id).await?.is_empty() {
            return Ok(None);
        }
        let live = sql!(
            "SELECT * FROM payments WHERE customer_id = $1 AND is_pending = TRUE
             UNION ALL SELECT * FROM payments WHERE customer_id = $1 AND unallocated_cents > 0
             UNION ALL SELECT * FROM payments WHERE customer_id = $1 AND refunding_cents > 0",
            customer_id
        );
        let (mut payments, mut seen): (Vec<Payment>, HashSet<PaymentId>) = (self.all(live).await?, HashSet::new());
        payments.extend(payment.cloned());
        payments.retain(|payment| seen.insert(payment.id.clone()));
        let open = sql!("SELECT * FROM invoices WHERE customer_id = $1", customer_id).push(OPEN);
        let invoices = self.all(open).await?;
        self.with_shares(Accounts { invoices, payments, ..Accounts::default() }).await.map(Some)
    }

    /// Adds the payments' shares, and the invoices that those are on.
    pub async fn with_shares(&mut self, mut account: Accounts) -> Result<Accounts> {
        let mut known: HashSet<InvoiceId> = account.invoices.iter().map(|invoice| invoice.id.clone()).collect();
        let ids: Vec<&PaymentId> = account.payments.iter().map(|payment| &payment.id).collect();
        let select = sql!(
            "SELECT invoices.*, payment_id, allocations.amount_cents AS share FROM allocations
             JOIN invoices ON invoices.id = invoice_id
             WHERE customer_id = (SELECT customer_id FROM payments WHERE payments.id = payment_id) AND payment_id IN "
        );
        for ids in ids.chunks(LIST_CHUNK) {
            for row in self.rows(select.clone().list(ids)).await? {
                let (payment_id, invoice_id): (PaymentId, InvoiceId) = (row.get("payment_id")?, row.get("id")?);
                if known.insert(invoice_id.clone()) {
                    account.invoices.push(Invoice::from_row(&row)?);
                }
                account.shares.push(Share { payment_id, invoice_id, amount_cents: row.get("share")? });
            }
        }
        Ok(account)
    }

    /// The customers of the payment that this one came out of, and of all that came out of this one.
    pub async fn customers_downstream(&mut self, payment: &Payment) -> Result<BTreeSet<CustomerId>> {
        let mut customers: BTreeSet<CustomerId> = BTreeSet::new();
        if let Some(id) = &payment.origin_id {
            customers.extend(self.payment(id).await?.map(|origin| origin.customer_id));
        }
        let mut origins: Vec<PaymentId> = vec![payment.id.clone()];
        while let Some(id) = origins.pop() {
            for (id, customer_id) in
                self.all(sql!("SELECT id, customer_id FROM payments WHERE origin_id = $1", id)).await?
            {
                origins.push(id);
                customers.insert(customer_id);
            }
        }
        Ok(customers)
    }
}

//! Writing a posting.

use std::collections::HashMap;

use settlemate_domain::Cents;
use settlemate_domain::books::{Invoice, Payment, number_key};
use settlemate_domain::ledger::{Change, Entry, EntryKind, Posting};

use crate::sql::{Sql, sql};
use crate::{Result, Tx};

fn added<Row: Clone>(changes: &[Change<Row>]) -> Vec<Row> {
    changes.iter().filter(|change| change.before.is_none()).map(|change| change.after.clone()).collect()
}

/// The invoices of which `part` has changed.
fn changed<'a, Part: PartialEq>(
    changes: &'a [Change<Invoice>],
    part: impl Fn(&'a Invoice) -> Part,
) -> Vec<&'a Invoice> {
    let has_changed =
        |change: &&'a Change<Invoice>| change.before.as_ref().is_some_and(|it| part(it) != part(&change.after));
    changes.iter().filter(has_changed).map(|change| &change.after).collect()
}

impl Tx {
    /// Also raises the version of each payment that it changes, and says which entry each of its own undoes.
    pub async fn save_posting(&mut self, posting: &mut Posting) -> Result<()> {
        self.change_invoices(&posting.invoices).await?;
        self.insert(&added(&posting.invoices)).await?;
        for change in posting.payments.iter_mut().filter(|change| change.before.is_some()) {
            self.change_payment(&mut change.after).await?;
        }
        self.insert(&added(&posting.payments)).await?;

        let shares = (
            "INSERT INTO allocations",
            " ON CONFLICT (payment_id, invoice_id) DO UPDATE SET amount_cents = excluded.amount_cents",
        );
        self.change_many(shares, &posting.shares, |sql: Sql, it| {
            sql.bind(&it.payment_id).and(&it.invoice_id).and(it.amount_cents)
        })
        .await?;
        let notes = (
            "INSERT INTO credit_notes",
            " ON CONFLICT (customer_id, number) DO UPDATE SET remaining_cents = excluded.remaining_cents",
        );
        self.change_many(notes, &posting.credit_notes, |sql: Sql, it| {
            sql.bind(&it.customer_id).and(&it.number).and(it.remaining_cents)
        })
        .await?;
        self.save_questions(&posting.asked, &posting.closed).await?;
        self.link_undoings(&mut posting.entries).await?;
        self.insert(&posting.entries).await
    }

    async fn change_invoices(&mut self, changes: &[Change<Invoice>]) -> Result<()> {
        let amounts = (
            "WITH new (invoice_id, amount, void, paid, credited, written_off, pending, doubt, total, owing, listed_under, net) AS (",
            ") UPDATE invoices SET amount_cents = amount, is_void = void, paid_cents = paid, credited_cents = credited,
                written_off_cents = written_off, pending_cents = pending, doubt_cents = doubt, stated_total_cents = total,
                stated_owing_cents = owing, stated_customer_id = listed_under, net_as_at = net
             FROM new WHERE id = invoice_id",
        );
        self.change_many(amounts, &changed(changes, |invoice| invoice), |sql: Sql, it| {
            let sql = sql.bind(&it.id).and(it.amount_cents).and(it.is_void).and(it.paid_cents).and(it.credited_cents);
            let sql = sql.and(it.written_off_cents).and(it.pending_cents).and(it.doubt_cents);
            sql.and(it.stated_total_cents).and(it.stated_owing_cents).and(&it.stated_customer_id).and(it.net_as_at)
        })
        .await?;
        // Apart, because these seldom change, and setting one rewrites every index that holds it.
        let details = (
            "WITH new (invoice_id, new_number, key, customer, merged, text, due) AS (",
            ") UPDATE invoices SET number = new_number, number_key = key, customer_id = customer, merged_from = merged,
                description = text, due_date = due
             FROM new WHERE id = invoice_id",
        );
        let reworded = changed(changes, |it| (&it.number, &it.customer_id, &it.description, it.due_date));
        self.change_many(details, &reworded, |sql: Sql, it| {
            let sql = sql.bind(&it.id).and(&it.number).and(number_key(&it.number)).and(&it.customer_id);
            sql.and(&it.merged_from).and(&it.description).and(it.due_date)
        })
        .await
    }

    async fn change_payment(&mut self, payment: &mut Payment) -> Result<()> {
        self.save_payment(payment).await?;
        self.change(sql!(
            "UPDATE payments SET amount_cents = $2, unallocated_cents = $3, received_cents = $4, refunded_cents = $5,
                moved_cents = $6, set_aside_cents = $7, refunding_cents = $8, counted_cents = $9, unreversed_cents = $10,
                customer_id = $11, shown_on = $12, is_ruled_out = $13
             WHERE id = $1",
            payment.id,
            payment.amount_cents,
            payment.unallocated_cents,
            payment.received_cents,
            payment.refunded_cents,
            payment.moved_cents,
            payment.set_aside_cents,
            payment.refunding_cents,
            payment.counted_cents,
            payment.unreversed_cents,
            payment.customer_id,
            payment.shown_on,
payment.is_ruled_out,
        ))
        .await
    }

    /// An entry undoes the latest of the undone kind about the same invoice and payment.
    pub(crate) async fn link_undoings(&mut self, entries: &mut [Entry]) -> Result<()> {
        if entries.iter().all(|entry| entry.kind.undone(entry.amount_cents).is_none()) {
            return Ok(());
        }
        let mut latest: HashMap<(EntryKind, Option<String>, Option<String>), String> = HashMap::new();
        for entry in entries {
            let about = |kind: EntryKind| (kind, entry.invoice_id.clone(), entry.payment_id.clone());
            let undoes = match entry.kind.undone(entry.amount_cents) {
                None => None,
                Some(kind) if let Some(id) = latest.get(&about(kind)) => Some(id.clone()),
                Some(kind) => {
                    let select = sql!(
                        "SELECT id AS value FROM entries WHERE customer_id = $1 AND kind = $2 AND amount_cents > 0",
                        entry.customer_id,
                        kind
                    );
                    let select = select.when(" AND invoice_id = ", entry.invoice_id.as_ref());
                    let select = select.when(" AND payment_id = ", entry.payment_id.as_ref());
                    self.values(select.push(" ORDER BY id DESC LIMIT 1")).await?.pop()
                }
            };
            if entry.amount_cents > Cents::ZERO {
                latest.insert(about(entry.kind), entry.id.clone());
            }
            entry.undoes = undoes;
        }
        Ok(())
    }
}

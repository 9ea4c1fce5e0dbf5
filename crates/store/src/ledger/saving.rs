//! Writing a posting.

use std::collections::HashMap;

use settlemate_domain::Cents;
use settlemate_domain::books::{Invoice, Payment, number_key};
use settlemate_domain::id::{InvoiceId, PaymentId};
use settlemate_domain::ledger::{Change, Entry, EntryKind, Posting};

use crate::db::{columns, sql, values};
use crate::{Result, Tx};

fn added<T>(changes: &[Change<T>]) -> Vec<&T> {
    changes.iter().filter(|change| change.before.is_none()).map(|change| &change.after).collect()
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
    /// Writes a posting. It raises the version of each payment that it changes, and fills in each entry's `undoes`.
    pub async fn save_posting(&mut self, posting: &mut Posting) -> Result<()> {
        self.change_invoices(&posting.invoices).await?;
        self.insert(&added(&posting.invoices)).await?;
        for change in posting.payments.iter_mut().filter(|change| change.before.is_some()) {
            self.change_payment(&mut change.after).await?;
        }
        self.insert(&added(&posting.payments)).await?;

        let set_share = " ON CONFLICT (payment_id, invoice_id) DO UPDATE SET amount_cents = excluded.amount_cents";
        self.insert_or(&posting.shares, set_share).await?;
        let set_remaining =
            " ON CONFLICT (customer_id, number) DO UPDATE SET remaining_cents = excluded.remaining_cents";
        self.insert_or(&posting.credit_notes, set_remaining).await?;
        self.save_questions(&posting.asked, &posting.closed).await?;
        self.save_links(&posting.links).await?;
        self.link_reversed_entries(&mut posting.entries).await?;
        self.insert(&posting.entries).await
    }

    async fn change_invoices(&mut self, changes: &[Change<Invoice>]) -> Result<()> {
        let new = sql!(
            "WITH new (invoice_id, amount, void, paid, credited, written_off, pending, doubt, total, owing, listed_under,
                net) AS ("
        );
        let amounts = ") UPDATE all_invoices SET amount_cents = amount, is_void = void, paid_cents = paid,
            credited_cents = credited, written_off_cents = written_off, pending_cents = pending, doubt_cents = doubt,
            stated_total_cents = total, stated_owing_cents = owing, stated_customer_id = listed_under, net_as_at = net
            FROM new WHERE id = invoice_id";
        self.change_many(new, amounts, &changed(changes, |invoice| invoice), |it| {
            values![it => id, amount_cents, is_void, paid_cents, credited_cents, written_off_cents, pending_cents,
                doubt_cents, stated_total_cents, stated_owing_cents, stated_customer_id, net_as_at]
        })
        .await?;
        // Apart, because these seldom change, and setting one rewrites every index that holds it.
        let new = sql!("WITH new (invoice_id, new_number, key, customer, merged, text, due) AS (");
        let details = ") UPDATE all_invoices SET number = new_number, number_key = key, customer_id = customer,
            merged_from = merged, description = text, due_date = due FROM new WHERE id = invoice_id";
        let reworded = changed(changes, |it| (&it.number, &it.customer_id, &it.description, it.due_date));
        self.change_many(new, details, &reworded, |it| {
            let key = number_key(&it.number);
            values![it.id, it.number, key, it.customer_id, it.merged_from, it.description, it.due_date]
        })
        .await
    }

    async fn change_payment(&mut self, payment: &mut Payment) -> Result<()> {
        self.save_payment(payment).await?;
        let columns = columns!(payment => amount_cents, unallocated_cents, received_cents, refunded_cents, moved_cents,
            set_aside_cents, refunding_cents, counted_cents, unreversed_cents, customer_id, shown_on, is_ruled_out);
        self.update("all_payments", &payment.id, columns).await
    }

    /// Fills in `undoes`. An entry undoes the latest of the undone kind about the same invoice and payment.
    pub(crate) async fn link_reversed_entries(&mut self, entries: &mut [Entry]) -> Result<()> {
        if entries.iter().all(|entry| entry.kind.undone(entry.amount_cents).is_none()) {
            return Ok(());
        }
        let mut latest: HashMap<(EntryKind, Option<InvoiceId>, Option<PaymentId>), String> = HashMap::new();
        for entry in entries {
            let about = |kind: EntryKind| (kind, entry.invoice_id.clone(), entry.payment_id.clone());
            let undoes = match entry.kind.undone(entry.amount_cents) {
                None => None,
                Some(kind) if let Some(id) = latest.get(&about(kind)) => Some(id.clone()),
                Some(kind) => {
                    let select = sql!(
                        "SELECT id FROM entries WHERE customer_id = $1 AND kind = $2 AND amount_cents > 0",
                        entry.customer_id,
                        kind
                    );
                    let select = select.when(" AND invoice_id = ", entry.invoice_id.as_ref());
                    let select = select.when(" AND payment_id = ", entry.payment_id.as_ref());
                    self.optional(select.push(" ORDER BY id DESC LIMIT 1")).await?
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

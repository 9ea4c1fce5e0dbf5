//! What the rest of the engine owes a link to the accounts. Without one, none of this does anything.

use std::collections::BTreeSet;

use settlemate_domain::accounting::{Action, Write};
use settlemate_domain::id::CustomerId;
use settlemate_domain::{Cents, Error};
use settlemate_store::accounting::{StoredWrite, WriteState};
use settlemate_store::{JobKind, Tx};

use crate::Result;
use crate::ids::new_id;

/// The most invoices that one note goes on, since each costs a call.
const MOST_NOTED: usize = 10;

/// Has these customers compared with the accounts, and anything else that is waiting posted.
pub(crate) async fn tell_accounts(tx: &mut Tx, customer_ids: impl IntoIterator<Item = &CustomerId>) -> Result<()> {
    if tx.snapshot().business.is_linked {
        tx.queue_customers(&Vec::from_iter(BTreeSet::from_iter(customer_ids)), false).await?;
        tx.enqueue_now(JobKind::SyncAccounts, "").await?;
    }
    Ok(())
}

/// Leaves a note on a customer's overdue invoices in the accounts or, if none is overdue, on their unpaid ones.
pub(crate) async fn leave_note(tx: &mut Tx, customer_id: &CustomerId, what: &str) -> Result<()> {
    if !tx.snapshot().business.is_linked {
        return Ok(());
    }
    let (mut invoices, today, now) = (tx.unpaid_linked_invoices(customer_id).await?, tx.today(), tx.now());
    if invoices.iter().any(|(_, due)| *due < today) {
        invoices.retain(|(_, due)| *due < today);
    }
    // The time also tells this note from an earlier one like it.
    let when = tx.snapshot().zone.to_datetime(now).strftime("%-d %B %Y, %-I:%M %P").to_string();
    for (invoice_id, _) in invoices.into_iter().take(MOST_NOTED) {
        let action = Action::Note { invoice_id, text: format!("SettleMate, {when}: {what}") };
        let write = Write { action, amount: Cents::ZERO, date: today, reference: String::new() };
        let (id, subject, state) = (new_id("wr"), StoredWrite::NOTE.to_owned(), WriteState::Waiting);
        tx.save_accounting_write(&StoredWrite { id, subject, pinch_id: None, write, state, created_at: now }).await?;
    }
    tell_accounts(tx, []).await
}

/// The refusal of a change to something that the linked accounts own.
pub(crate) fn owned_by_accounts(what: &str) -> Error {
    Error::conflict(format!("{what} comes from Xero. Change it there, and SettleMate will follow."))
}

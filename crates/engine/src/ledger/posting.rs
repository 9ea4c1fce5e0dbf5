//! Putting an event to the ledger: load the accounts, work out what follows, save it, and act on it.

use std::collections::BTreeSet;

use jiff::{SignedDuration, Timestamp};
use settlemate_domain::audit::{PINCH, SYSTEM};
use settlemate_domain::books::{AlertKind, Claim, Payment, PaymentState};
use settlemate_domain::calendar::Moment;
use settlemate_domain::id::{CustomerId, PaymentId};
use settlemate_domain::ledger;
use settlemate_domain::ledger::{Accounts, Change, Context, Event, Posting, Source};
use settlemate_store::{BusinessSnapshot, Tx};

use super::{alert, present, stop, tell_accounts};
use crate::Result;
use crate::attempt::Attempt;
use crate::ids::new_id;

/// Who is behind an event, and where it came from.
#[derive(Clone)]
pub(crate) struct Origin {
    actor: String,
    source: Source,
    source_id: Option<String>,
}

impl Origin {
    pub fn of(attempt: &Attempt) -> Self {
        let source = if attempt.actor.is_agent() { Source::Agent } else { Source::Owner };
        Self::named(attempt.entry.actor_name.as_deref().unwrap_or(attempt.actor.id()), source)
    }

    pub fn named(actor: &str, source: Source) -> Self {
        Self { actor: actor.to_owned(), source, source_id: None }
    }

    pub fn system(source: Source) -> Self {
        Self::named(SYSTEM, source)
    }

    pub fn pinch(id: Option<&str>) -> Self {
        Self { source_id: id.map(str::to_owned), ..Self::named(PINCH, Source::Pinch) }
    }

    /// The same actor, with the source and its record's id, such as a bank line's.
    pub fn through(self, source: Source, id: &str) -> Self {
        Self { source, source_id: Some(id.to_owned()), ..self }
    }

    pub fn context(&self, snapshot: &BusinessSnapshot) -> Context {
        let Self { actor, source, source_id } = self.clone();
        let id_seed = new_id::<String>("").split_off(1);
        // A report counts from the end of its day, which is the first instant of the next.
        let imported_on = |at: Timestamp| snapshot.zone.to_datetime(at - SignedDuration::from_millis(1)).date();
        let books_as_at = snapshot.business.imported_at.map_or(snapshot.moment.today, imported_on);
        let (Moment { today, now, .. }, file_hides_paid) = (snapshot.moment, snapshot.business.import_hides_paid);
        let (awaits_review, is_linked) = (snapshot.business.awaits_review, snapshot.business.is_linked);
        Context {
            today,
            books_as_at,
            file_hides_paid,
            is_linked,
            awaits_review,
            now,
            actor,
            source,
            source_id,
            id_seed,
        }
    }
}

/// Enters an event in one customer's account, and in any other that it reaches.
pub(crate) async fn post(tx: &mut Tx, origin: &Origin, customer_id: &CustomerId, event: Event) -> Result<Posting> {
    let mut posting = preview_posting(tx, origin, customer_id, event).await?;
    save(tx, &mut posting).await?;
    Ok(posting)
}

/// What [`post`] would do.
pub(crate) async fn preview_posting(
    tx: &mut Tx,
    origin: &Origin,
    customer_id: &CustomerId,
    event: Event,
) -> Result<Posting> {
    let accounts = load(tx, customer_id, &event).await?;
    Ok(ledger::post(event, accounts, &origin.context(tx.snapshot()))?)
}

async fn load(tx: &mut Tx, customer_id: &CustomerId, event: &Event) -> Result<Accounts> {
    let payment = match event {
        Event::DebitChanged { before, .. } => Some(Payment::clone(before)),
        Event::Reversed { payment_id, .. } => tx.payment(payment_id).await?,
        Event::RefundEnded { refund, .. } => tx.payment(&refund.payment_id).await?,
        _ => None,
    };
    if event.is_self_contained() {
        return Ok(tx.with_shares(Accounts { payments: Vec::from_iter(payment), ..Accounts::default() }).await?);
    }
    let mut others: BTreeSet<CustomerId> = match (event, &payment) {
        (_, Some(payment)) => tx.customers_downstream(payment).await?,
        (Event::PaymentMoved { invoice_ids, .. }, _) => {
            tx.invoices_by_id(invoice_ids).await?.into_iter().map(|invoice| invoice.customer_id).collect()
        }
        (Event::Readdressed { customer_id: other, .. } | Event::Merged { into_id: other, .. }, _) => {
            [other.clone()].into()
        }
        _ => BTreeSet::new(),
    };
    if others.is_empty()
        && !event.needs_history()
        && let Some(account) = tx.open_account(customer_id, payment.as_ref()).await?
    {
        return Ok(account);
    }
    others.insert(customer_id.to_owned());
    let mut all = Accounts::default();
    for account in tx.accounts(&Vec::from_iter(&others)).await?.into_values() {
        all.append(account);
    }
    Ok(all)
}

/// Saves a posting, stops or lowers its debits at Pinch, and tells the owner what they need to know.
pub(crate) async fn save(tx: &mut Tx, posting: &mut Posting) -> Result<()> {
    tx.save_posting(posting).await?;
    if !posting.entries.is_empty() {
        tell_accounts(tx, posting.entries.iter().map(|entry| &entry.customer_id)).await?;
    }
    for cut in &posting.debit_cuts {
        stop::execute(tx, cut).await?;
    }
    for Change { before, after } in &posting.payments {
        let (was, is) = (before.as_ref().and_then(surplus), surplus(after));
        if was.is_some() && was != is {
            tx.clear_alert(AlertKind::Overpaid, &after.id).await?;
        }
        if let Some(message) = is.filter(|is| was.as_ref() != Some(is)) {
            alert(tx, AlertKind::Overpaid, &after.id, Some(&after.customer_id), message).await?;
        }
    }
    Ok(())
}

/// What to tell the owner of a payment that is more than the customer owes.
fn surplus(payment: &Payment) -> Option<String> {
    let (amount, over) = (payment.amount_cents, payment.unallocated_cents);
    let what = match payment.state {
        _ if !over.is_positive() || !payment.kind.is_money() || payment.is_from_accounts() => return None,
        PaymentState::Processing => format!("A debit of {amount} that is already with the bank"),
        _ if payment.claim() == Claim::Paid => format!("A payment of {amount}"),
        _ => return None,
    };
    Some(format!(
        "{what} is {over} more than this customer owes. It will go towards their next invoice, unless you refund it."
    ))
}

/// A payment as it is now.
pub(crate) async fn current(tx: &mut Tx, id: &PaymentId) -> Result<Payment> {
    present(tx.payment(id).await?)
}

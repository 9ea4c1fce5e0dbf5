//! The owner's answer to an exception. It adds entries, and changes none of the evidence.

use settlemate_domain::books::{
    Invoice, Payment, PaymentKind, PayoutItem, Resolution, ResolutionAction as Act, ReversalKind,
};
use settlemate_domain::id::CustomerId;
use settlemate_domain::input::Text;
use settlemate_domain::ledger::Event;
use settlemate_domain::schedule::Debit;
use settlemate_domain::{Cents, Error, input};
use settlemate_store::{JobKind, Tx};

use super::rows;
use crate::attempt::{Access, Attempt};
use crate::books::Books;
use crate::collecting::payouts;
use crate::ids::new_id;
use crate::ledger::{Origin, present};
use crate::operation::{Operation, Route};
use crate::{Result, ledger};

enum Exception {
    /// An exception that can only be accepted, since no money is held.
    Plain,
    /// Payments that have money left over.
    Held(Vec<Payment>),
    /// A payment in a payout that the books do not have.
    Unknown(Box<PayoutItem>, jiff::civil::Date),
}

struct Found {
    exception: Exception,
    at_stake: Cents,
    is_resolved: bool,
    payout_id: Option<String>,
}

input! {
    /// Resolve an exception, with a note.
    pub struct Resolve {
        /// A row's id, a payoutId, or the itemId of a payout's item.
        pub id: String,
        pub action: Act,
        pub note: Text<500>,
        /// For match: an invoice's id or number.
        pub invoice_id: Option<String>,
        /// The amount that you saw. If it has changed, nothing is done.
        #[schemars(range(max = Cents::MAX_TOTAL.0))]
        pub at_stake_cents: Option<Cents>,
    }
}

impl Operation for Resolve {
    type Area = Books;
    type Output = Resolution;
    const ACCESS: Access = Access::Bookkeeper("admin_resolve");
    const ROUTE: Route = Route::Post("/reconciliation/{id}/resolve");

    async fn run(self, books: &Books, attempt: &Attempt) -> Result<Resolution> {
        let (resolution, paid_for) = attempt.commit(&books.store, self, resolve).await?;
        if let Some(customer_id) = paid_for {
            books.collecting.confirm_stops(&customer_id).await?;
        }
        Ok(resolution)
    }
}

async fn find(tx: &mut Tx, attempt: &mut Attempt, id: &str) -> Result<Option<Found>> {
    let payout_id = tx.payouts_with(id).await?.pop().unwrap_or_else(|| id.to_owned());
    if let Some(detail) = payouts::detail(tx, &payout_id).await? {
        let found = |exception: Exception, at_stake: Cents, resolution: &Option<Resolution>| Found {
            exception,
            at_stake,
            is_resolved: resolution.is_some(),
            payout_id: Some(payout_id.clone()),
        };
        if payout_id == id {
            return Ok(detail
                .payout
                .problem()
                .map(|(_, at_stake)| found(Exception::Plain, at_stake, &detail.resolution)));
        }
        return Ok(detail.items.into_iter().find(|item| item.id == id && item.problem.is_some()).map(|item| {
            let exception = if item.is_orphan() {
                Exception::Unknown(item.clone().into(), detail.payout.date)
            } else {
                Exception::Plain
            };
            found(exception, item.at_stake(), &item.resolution)
        }));
    }
    let today = tx.today();
    let Some(row) = rows::judged(tx, &[id], today).await?.pop().filter(|row| row.escalation_required) else {
        return Ok(None);
    };
    attempt.entry.customer_id = Some(row.payer_id);
    row.number.inspect(|number| attempt.note("number", number));
    let exception = tx.evidence(&[id]).await?.excess.remove(id).map_or(Exception::Plain, Exception::Held);
    let at_stake = row.owed_cents + row.held_cents;
    let is_resolved = row.resolution.is_some_and(|resolution| resolution.at_stake_cents == at_stake);
    Ok(Some(Found { exception, at_stake, is_resolved, payout_id: None }))
}

/// The invoice that the owner named.
async fn named_invoice(tx: &mut Tx, resolve: &Resolve) -> Result<Invoice> {
    let named = resolve.invoice_id.as_ref().ok_or_else(|| Error::invalid_field("invoiceId", "is required"))?;
    let invoice = ledger::invoice_by_id_or_number(tx, named, "invoiceId").await?;
    if !invoice.balance().is_positive() {
        return Err(Error::invalid_field("invoiceId", "has nothing left to pay").into());
    }
    Ok(invoice)
}

/// Carries out the owner's action. Returns the customer whose invoice was paid, if one was.
async fn act(tx: &mut Tx, origin: &Origin, resolve: &Resolve, found: Found) -> Result<Option<CustomerId>> {
    let note = &*resolve.note;
    match (found.exception, resolve.action) {
        (Exception::Held(payments), Act::Accept) => {
            // A payment that was set up in Pinch may not be for any invoice here, so what is left of it is set aside.
            for payment in payments.into_iter().filter(|payment| payment.kind == PaymentKind::External) {
                let event = Event::SetAside { amount: payment.credit(), payment_id: payment.id };
                ledger::post(tx, origin, &payment.customer_id, event).await?;
            }
        }
        (Exception::Held(payments), Act::Refunded) => {
            for payment in payments {
                let refund =
                    ledger::new_reversal(tx, &payment, ReversalKind::RefundElsewhere, payment.unallocated_cents, note);
                ledger::refund(tx, origin, &payment, refund).await?;
            }
        }
        (Exception::Held(payments), Act::Match) => {
            let invoice = named_invoice(tx, resolve).await?;
            for payment in payments {
                let (invoice_ids, amount) = (vec![invoice.id.clone()], payment.credit());
                let moved = ledger::new_reversal(tx, &payment, ReversalKind::Move, amount, note);
                tx.add_reversal(&moved).await?;
                let event = Event::PaymentMoved { payment_id: payment.id, invoice_ids, amount: Some(amount) };
                ledger::post(tx, origin, &payment.customer_id, event).await?;
            }
            return Ok(Some(invoice.customer_id));
        }
        (Exception::Unknown(item, date), Act::Match) if item.gross_cents.is_positive() => {
            let (invoice, debit) = (named_invoice(tx, resolve).await?, Debit { date, amount: item.gross_cents });
            let payment = ledger::paid(tx, &invoice.customer_id, PaymentKind::External, debit, "");
            let payment = Payment { pinch_id: item.pinch_id.clone(), settled_on: Some(date), ..payment };
            let payment = ledger::receive(tx, origin, payment, vec![invoice.id]).await?;
            // It may have bounced since it was paid out.
            tx.enqueue_now(JobKind::SyncPayment, &payment.id).await?;
            payouts::check_again(tx, payment.pinch_id.as_deref().unwrap_or_default()).await?;
            return Ok(Some(payment.customer_id));
        }
        (Exception::Plain, Act::Accept) | (Exception::Unknown(..), Act::Accept | Act::Refunded) => {}
        _ => return Err(Error::invalid_field("action", "can only be accept, since no money is held").into()),
    }
    Ok(None)
}

fn resolution(tx: &Tx, attempt: &mut Attempt, resolve: &Resolve, at_stake_cents: Cents) -> Result<Resolution> {
    let id = attempt.entry.result_id.insert(new_id("res")).clone();
    Ok(Resolution {
        id,
        subject: resolve.id.clone(),
        at_stake_cents,
        action: resolve.action,
        note: resolve.note.to_string(),
        resolved_by: present(attempt.actor.name())?,
        resolved_on: tx.today(),
    })
}

async fn resolve(tx: &mut Tx, attempt: &mut Attempt, resolve: &Resolve) -> Result<(Resolution, Option<CustomerId>)> {
    let id = resolve.id.as_str();
    if resolve.invoice_id.is_some() && resolve.action != Act::Match {
        return Err(
            Error::invalid_field("invoiceId", "is only for a match. Choose to match it, or leave this blank").into()
        );
    }
    let found = find(tx, attempt, id).await?;
    let latest = tx.resolutions(&[id]).await?.remove(id).and_then(|mut all| all.pop());
    if let Some(latest) =
        latest.filter(|latest| latest.action == resolve.action && found.as_ref().is_none_or(|it| it.is_resolved))
    {
        if latest.note == *resolve.note {
            attempt.is_a_repeat_of(&latest.id);
            return Ok((latest, None));
        }
        // The same action has been taken already, so only the new note is recorded.
        let noted = resolution(tx, attempt, resolve, latest.at_stake_cents)?;
        tx.add_resolution(&noted).await?;
        return Ok((noted, None));
    }
    let found = found.ok_or_else(|| Error::not_found("exception"))?;
    attempt.entry.amount_cents = found.at_stake;
    if resolve.at_stake_cents.is_some_and(|seen| seen != found.at_stake) {
        return Err(
            Error::conflict(format!("The amount is now {}, so nothing was done. Look again.", found.at_stake)).into()
        );
    }
    let resolution = resolution(tx, attempt, resolve, found.at_stake)?;
    let payout_id = found.payout_id.clone();
    let paid_for = act(tx, &Origin::of(attempt), resolve, found).await?;
    tx.add_resolution(&resolution).await?;
    if let Some(payout_id) = payout_id {
        payouts::count_exceptions(tx, &payout_id).await?;
    }
    attempt.entry.customer_id = attempt.entry.customer_id.take().or(paid_for.clone());
    Ok((resolution, paid_for))
}

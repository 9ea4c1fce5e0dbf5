//! Paying by card, on Pinch's hosted page. What was paid is only ever learned by asking Pinch.

use jiff::{SignedDuration, Timestamp};
use serde_json::json;
use settlemate_connectors::pinch;
use settlemate_connectors::pinch::{Metadata, NewPaymentLink, PaymentMethod, PaymentStatus, PinchError};
use settlemate_domain::audit::CUSTOMER;
use settlemate_domain::books::{Customer, Payment, PaymentKind, PaymentState};
use settlemate_domain::business::Mode;
use settlemate_domain::chase::Sender;
use settlemate_domain::id::CustomerId;
use settlemate_domain::input::Email;
use settlemate_domain::ledger::Event;
use settlemate_domain::schedule::Debit;
use settlemate_domain::{Cents, Error, input};
use settlemate_store::{Checkout, JobKind, NewAuditEntry, Tx};

use super::statement::payable;
use super::{Portal, paying_account};
use crate::actor::dead_link;
use crate::attempt::{Access, Attempt, audit_refusal, system_entry};
use crate::background::Next;
use crate::collecting::upstream::{CHECKOUT, upstream};
use crate::ids::{digest, new_id, new_secret};
use crate::ledger::{Origin, present};
use crate::operation::Operation;
use crate::{Result, ledger};

const LEAST: Cents = Cents(100);
const LASTS: SignedDuration = SignedDuration::from_hours(1);
/// A checkout with less time left than this is not handed out again.
const TIME_TO_PAY: SignedDuration = SignedDuration::from_mins(15);
const POLL_EVERY: SignedDuration = SignedDuration::from_mins(1);
/// How long a closed checkout is still polled, since someone may have had the page open as its link was deleted.
const WATCH_FOR: SignedDuration = SignedDuration::from_hours(24);

/// What is shown to someone who comes back from Pinch. It says nothing of whose account it is.
pub struct Returned {
    pub sender: Sender,
    pub mode: Option<Mode>,
    /// `None` if no payment is known, and Pinch could not be asked or has yet to decide.
    pub paid: Option<Cents>,
}

input! {
    /// Get the address of Pinch's page for paying this amount.
    pub struct StartCheckout {
        pub amount_cents: Cents,
        pub email: Option<Email>,
    }
}

impl Operation for StartCheckout {
    type Area = Portal;
    type Output = String;
    const ACCESS: Access = Access::Customer("customer_checkout");

    async fn run(self, portal: &Portal, attempt: &Attempt) -> Result<String> {
        // Sync first: a checkout that they paid, and never came back from, has to count before the amount is checked.
        let customer_id =
            attempt.actor.linked_customer(&mut portal.store.read().await?, portal.store.clock().now()).await?.id;
        let earlier = portal.sync_checkouts(&customer_id).await?;
        let (customer, amount, entry) = attempt.commit(&portal.store, self, check).await?;
        if let Some(same) = earlier.into_iter().find(|earlier| is_good_for(earlier, amount, portal.store.clock().now()))
        {
            return Ok(same.url);
        }
        match Box::pin(portal.new_checkout(customer, amount)).await {
            Ok(url) => Ok(url),
            Err(refusal) => Err(audit_refusal(&portal.store, entry, refusal).await),
        }
    }
}

async fn check(tx: &mut Tx, attempt: &mut Attempt, pay: &StartCheckout) -> Result<(Customer, Cents, NewAuditEntry)> {
    attempt.entry.amount_cents = pay.amount_cents;
    let customer = paying_account(tx, attempt, pay.email.as_deref()).await?;
    let most = payable(&customer, &tx.pending_payments(&customer.id).await?);
    if !most.is_positive() {
        return Err(Error::conflict("There is nothing to pay: it is all paid, or on its way from your bank.").into());
    }
    if !(LEAST.min(most)..=most).contains(&pay.amount_cents) {
        return Err(Error::invalid_field("amountCents", format!("must be from {} to {most}", LEAST.min(most))).into());
    }
    Ok((customer, pay.amount_cents, attempt.entry.clone()))
}

fn is_good_for(checkout: &Checkout, amount: Cents, now: Timestamp) -> bool {
    checkout.amount_cents == amount && checkout.paid_cents == Cents::ZERO && checkout.expires_at > now + TIME_TO_PAY
}

/// Saves a checkout, and expires all but one of the customer's. Returns that one, which is an earlier checkout if a
/// double click made two.
async fn open(tx: &mut Tx, new: &Checkout) -> Result<Checkout> {
    let (now, others) = (tx.now(), tx.open_checkouts(&new.customer_id).await?);
    let kept = others.iter().find(|other| is_good_for(other, new.amount_cents, now)).unwrap_or(new).clone();
    tx.add_checkout(new).await?;
    for checkout in others.iter().chain([new]) {
        if checkout.id != kept.id {
            tx.save_checkout(&Checkout { expires_at: now, ..checkout.clone() }).await?;
        }
        tx.enqueue(JobKind::SyncCheckout, &checkout.id, now + POLL_EVERY, None).await?;
    }
    Ok(kept)
}

/// Records a card payment, which has been taken whatever the books now say. It pays the oldest invoices, stops the
/// debits that are no longer needed, and leaves any excess as credit.
async fn receive(tx: &mut Tx, checkout: &Checkout, seen: &pinch::Payment) -> Result<()> {
    if let Some(known) = tx.payment(&seen.id.as_str().into()).await? {
        // Read the payment again, since the list that showed it was read before this transaction began.
        if known.state == PaymentState::Processing && seen.status != PaymentStatus::Processing {
            tx.enqueue_now(JobKind::SyncPayment, &known.id).await?;
        }
        return Ok(());
    }
    let (debit, customer_id) = (Debit { date: tx.today(), amount: seen.amount }, &checkout.customer_id);
    let new = Payment::new(new_id("pay"), customer_id, CUSTOMER, PaymentKind::Link, debit, "Paid online", tx.now());
    let payment = Payment { state: PaymentState::Processing, pinch_id: Some(seen.id.clone()), ..new };
    let event = Event::DebitFound { payment: payment.clone().into(), invoice_ids: Vec::new() };
    ledger::post(tx, &Origin::pinch(Some(&seen.id)), customer_id, event).await?;
    let payment = ledger::current(tx, &payment.id).await?;
    tx.audit(NewAuditEntry {
        agent_id: CUSTOMER.to_owned(),
        amount_cents: seen.amount,
        result_id: Some(payment.id.to_string()),
        ..system_entry("customer_paid", Some(customer_id), json!({ "checkoutId": checkout.id }))
    });
    ledger::observe(tx, &payment, Some(seen), None).await.map(drop)
}

impl Portal {
    async fn new_checkout(&self, customer: Customer, amount: Cents) -> Result<String> {
        let snapshot = self.store.read_with_snapshot().await?.1;
        let (id, customer_id) = (new_id::<String>("checkout"), customer.id.clone());
        let secret = snapshot.business.tagged(new_secret(""));
        let expires_at = snapshot.moment.now + LASTS;
        let link = NewPaymentLink {
            payer_id: self.collecting.payer_at_pinch(customer).await?,
            amount,
            description: format!("Payment to {}", present(Sender::of(&snapshot.business))?.name),
            // Cards only: a bank account here would be a debit with no authority in our books.
            methods: vec![PaymentMethod::CreditCard],
            // A secret of its own, and not the customer's link, which Pinch has no need to hold.
            return_url: format!("{}paid/{secret}", self.chasing.messaging()?.public_url),
            expires_at: Some(expires_at),
            metadata: Metadata::default().with(CHECKOUT, &id),
        };
        let link = self.collecting.pinch()?.create_payment_link(&link).await.map_err(upstream)?;
        let new = Checkout {
            id,
            customer_id,
            amount_cents: amount,
            return_hash: digest(&secret),
            pinch_link_id: link.id,
            url: link.url,
            paid_cents: Cents::ZERO,
            expires_at,
            closed_at: None,
        };
        let kept = self.store.write(async move |tx: &mut Tx| open(tx, &new).await).await?;
        // Delete the links of expired checkouts now. If that fails, their jobs keep trying.
        let _ = self.sync_checkouts(&kept.customer_id).await;
        Ok(kept.url)
    }

    /// Syncs each of a customer's open checkouts with Pinch, and returns those that are still open.
    async fn sync_checkouts(&self, customer_id: &CustomerId) -> Result<Vec<Checkout>> {
        let open = self.store.read().await?.open_checkouts(customer_id).await?;
        for checkout in open {
            self.sync_checkout(&checkout.id).await?;
        }
        Ok(self.store.read().await?.open_checkouts(customer_id).await?)
    }

    /// What to show a customer who returns from Pinch's page. The URL's query is ignored, since anyone can write one.
    pub async fn return_from_checkout(&self, secret: &str) -> Result<Returned> {
        let found = self.store.read().await?.checkout_with_return(&digest(secret)).await?;
        let Checkout { id, paid_cents, .. } = found.ok_or_else(dead_link)?;
        let may_ask = paid_cents == Cents::ZERO && super::FORMS.count(&self.store, &id).await.is_ok();
        let (portal, key) = (self.clone(), id.clone());
        let has_asked = may_ask && self.tasks.detach(async move { portal.sync_checkout(&key).await }).await.is_ok();
        let (mut db, snapshot) = self.store.read_with_snapshot().await?;
        let Checkout { paid_cents: paid, customer_id, .. } = present(db.checkout(&id).await?)?;
        let has_asked =
            has_asked && db.pending_payments(&customer_id).await?.iter().all(|it| it.kind != PaymentKind::Link);
        let (sender, mode) = (present(Sender::of(&snapshot.business))?, snapshot.business.mode);
        Ok(Returned { sender, mode, paid: (has_asked || paid.is_positive()).then_some(paid) })
    }

    /// Records what Pinch has taken through a checkout, and deletes its link once it should take no more.
    pub(crate) async fn sync_checkout(&self, id: &str) -> Result<Next> {
        let checkout = self.record_checkout(id).await?;
        let now = self.store.clock().now();
        if let Some(age) = checkout.closed_at.map(|closed_at| now.duration_since(closed_at)) {
            return Ok(if age > WATCH_FOR { Next::Done } else { Next::At(now + (age * 3).max(POLL_EVERY)) });
        }
        let mut db = self.store.read().await?;
        let customer = present(db.customer(&checkout.customer_id).await?)?;
        let most = payable(&customer, &db.pending_payments(&customer.id).await?);
        drop(db);
        let is_spent = checkout.paid_cents.is_positive() || now >= checkout.expires_at;
        if !is_spent && checkout.amount_cents <= most {
            return Ok(Next::At(now + POLL_EVERY));
        }
        match self.collecting.pinch()?.delete_payment_link(&checkout.pinch_link_id).await {
            Ok(()) | Err(PinchError::NotFound { .. }) => {}
            Err(PinchError::Rejected { .. }) if is_spent => {}
            Err(error) => return Err(upstream(error)),
        }
        // Check once more: it may have been paid just before its link was deleted, and the autopilot waits only while
        // it is open.
        let id = self.record_checkout(id).await?.id;
        let close = async move |tx: &mut Tx| -> Result<()> {
            let checkout = present(tx.checkout(&id).await?)?;
            let closed_at = checkout.closed_at.or(Some(tx.now()));
            Ok(tx.save_checkout(&Checkout { closed_at, ..checkout }).await?)
        };
        self.store.write(close).await?;
        Ok(Next::At(now + POLL_EVERY))
    }

    async fn record_checkout(&self, id: &str) -> Result<Checkout> {
        let mut db = self.store.read().await?;
        let checkout = present(db.checkout(id).await?)?;
        let payer_id = present(present(db.customer(&checkout.customer_id).await?)?.pinch_payer_id)?;
        drop(db);
        let mut taken = self.collecting.pinch()?.payer_payments(&payer_id).await.map_err(upstream)?;
        taken.retain(|seen| {
            let has_failed =
                matches!(seen.status, PaymentStatus::Dishonoured | PaymentStatus::Cancelled | PaymentStatus::Returned);
            seen.metadata.get(CHECKOUT) == Some(id) && seen.amount.is_positive() && !has_failed
        });
        if taken.is_empty() {
            return Ok(checkout);
        }
        let record = async move |tx: &mut Tx| -> Result<Checkout> {
            // A payment that awaits the cardholder or their bank is not paid yet, and only reserves the debt.
            let is_paid =
                |seen: &&pinch::Payment| matches!(seen.status, PaymentStatus::Approved | PaymentStatus::Settled);
            let paid_cents = taken.iter().filter(is_paid).map(|seen| seen.amount).sum();
            let checkout = Checkout { paid_cents, ..present(tx.checkout(&checkout.id).await?)? };
            for seen in &taken {
                receive(tx, &checkout, seen).await?;
            }
            tx.save_checkout(&checkout).await?;
            Ok(checkout)
        };
        let checkout = self.store.write(record).await?;
        self.collecting.confirm_stops(&checkout.customer_id).await?;
        Ok(checkout)
    }
}

//! Sends refunds to Pinch and follows them to their end, and records those that were made in Pinch.

use jiff::SignedDuration;
use serde_json::json;
use settlemate_connectors::pinch;
use settlemate_connectors::pinch::{NewRefund, PinchError, RefundStatus};
use settlemate_domain::audit::Outcome;
use settlemate_domain::books::{AlertKind, Claim, PaymentState, Reversal, ReversalKind, ReversalState as State};
use settlemate_domain::id::ReversalId;
use settlemate_store::{JobKind, NewAuditEntry, Tx};

use super::upstream::{pinch_error, upstream};
use super::{Collecting, payouts};
use crate::attempt::system_entry;
use crate::background::Next;
use crate::ledger::{Origin, present};
use crate::{Result, ledger};

const FIRST_LOOK: SignedDuration = SignedDuration::from_secs(5);
const LOOK_EVERY: SignedDuration = SignedDuration::from_hours(12);
/// How long until a refund that Pinch has never shown can be failed, since its request cannot still be in transit.
const GIVE_UP_AFTER: SignedDuration = SignedDuration::from_mins(30);
const TELL_OWNER_AFTER: SignedDuration = SignedDuration::from_hours(1);

fn is_over(refund: &Reversal) -> bool {
    matches!(refund.state, State::Completed | State::Failed)
}

/// Saves a new state, with what it does to the books.
async fn move_to(tx: &mut Tx, before: &Reversal, after: Reversal) -> Result<Reversal> {
    tx.save_reversal(&after).await?;
    if before.state == after.state || after.state == State::Unknown {
        return Ok(after);
    }
    let payment = ledger::current(tx, &after.payment_id).await?;
    let customer_id = payment.customer_id.clone();
    tx.clear_alert(AlertKind::OutcomeUnknown, &after.id).await?;
    ledger::tell_accounts(tx, [&customer_id]).await?;
    let outcome = match after.state {
        State::Failed => {
            // Pinch had returned the payment for this refund, so it counts as collected again unless Pinch says
            // otherwise.
            if payment.state == PaymentState::Cancelled {
                ledger::move_to(tx, &payment, PaymentState::Approved).await?;
                tx.enqueue_now(JobKind::SyncPayment, &payment.id).await?;
            }
            ledger::end_refund(tx, &customer_id, &after).await?;
            if before.state != State::Held {
                let message = format!("A refund of {} failed, so the customer has not had it.", after.amount_cents);
                ledger::alert(tx, AlertKind::DiffersAtPinch, &after.id, Some(&customer_id), message).await?;
            }
            Outcome::Failed
        }
        State::Completed if after.reopens => {
            ledger::end_refund(tx, &customer_id, &after).await.map(|()| Outcome::Settled)?
        }
        State::Completed => Outcome::Settled,
        State::Held | State::Unknown | State::Accepted => Outcome::Processing,
    };
    let entry = system_entry(
        "refund_status",
        Some(&customer_id),
        json!({ "status": after.state, "paymentId": after.payment_id }),
    );
    let (amount_cents, result_id) = (after.amount_cents, Some(after.id.to_string()));
    tx.audit(NewAuditEntry { outcome, amount_cents, result_id, reason: after.failure.clone(), ..entry });
    Ok(after)
}

async fn observe(tx: &mut Tx, before: Reversal, seen: &pinch::Refund) -> Result<Reversal> {
    if is_over(&before) {
        return Ok(before);
    }
    let (state, failure) = match seen.status {
        RefundStatus::Pending | RefundStatus::Other(_) => (State::Accepted, None),
        RefundStatus::Completed => (State::Completed, None),
        RefundStatus::Failed => (State::Failed, Some("Pinch declined the refund.".to_owned())),
    };
    let after =
        move_to(tx, &before, Reversal { state, failure, pinch_id: Some(seen.id.clone()), ..before.clone() }).await?;
    payouts::check_again(tx, &seen.id).await?;
    Ok(after)
}

async fn fail(tx: &mut Tx, before: Reversal, error: &PinchError) -> Result<Reversal> {
    move_to(tx, &before, Reversal { state: State::Failed, failure: Some(pinch_error(error).message), ..before.clone() })
        .await
}

async fn mark_unknown(tx: &mut Tx, refund: Reversal) -> Result<Reversal> {
    if refund.state != State::Held {
        return Ok(refund);
    }
    move_to(tx, &refund, Reversal { state: State::Unknown, ..refund.clone() }).await
}

impl Collecting {
    /// Runs `step` on the refund as it is now.
    async fn advance_refund(
        &self,
        refund: &Reversal,
        step: impl AsyncFn(&mut Tx, Reversal) -> Result<Reversal> + Send + 'static,
    ) -> Result<Reversal> {
        let id = refund.id.clone();
        let advance = async move |tx: &mut Tx| {
            let current = present(tx.reversal(&id).await?)?;
            step(tx, current).await
        };
        self.store.write(advance).await
    }

    pub(super) async fn send_refund(&self, refund: Reversal) -> Result<Reversal> {
        let pinch = self.pinch()?;
        let (mut db, snapshot) = self.store.read_with_snapshot().await?;
        let payment = present(db.payment(&refund.payment_id).await?)?;
        drop(db);
        let new = NewRefund {
            payment_id: present(payment.pinch_id)?,
            amount: refund.amount_cents,
            reason: refund.reason.clone(),
            nonce: refund.id.to_string(),
        };
        // A refund from before a restore is looked for but not resent: the customer may have been repaid another way
        // since.
        let sent = match snapshot.business.restored_at {
            Some(at) if refund.created_at < at => {
                Err(PinchError::Rejected { status: 404, message: "it has no such refund".to_owned() })
            }
            _ => pinch.create_refund(&new).await,
        };
        let answer = match sent {
            // A refusal applies only to this send, so check whether an earlier one worked.
            Err(error @ PinchError::Rejected { .. }) if refund.state == State::Unknown => {
                pinch.refund_by_nonce(&new.nonce).await.map_err(upstream)?.ok_or(error)
            }
            answer => answer,
        };
        self.advance_refund(&refund, async move |tx: &mut Tx, refund: Reversal| match (&answer, refund.state) {
            (Ok(seen), _) => observe(tx, refund, seen).await,
            (Err(PinchError::Unknown { .. }), State::Held) => {
                let soon = tx.now() + FIRST_LOOK;
                tx.enqueue(JobKind::SyncRefund, &refund.id, soon, None).await?;
                mark_unknown(tx, refund).await
            }
            (Err(error), State::Held) => fail(tx, refund, error).await,
            (Err(error @ PinchError::Rejected { .. }), State::Unknown)
                if tx.now() > refund.created_at + GIVE_UP_AFTER =>
            {
                fail(tx, refund, error).await
            }
            (Err(_), State::Unknown) if tx.now() > refund.created_at + TELL_OWNER_AFTER => {
                let customer_id = present(tx.payment(&refund.payment_id).await?)?.customer_id;
                let message = format!(
                    "Pinch has not confirmed a refund of {}. Do not refund it another way.",
                    refund.amount_cents
                );
                ledger::alert(tx, AlertKind::OutcomeUnknown, &refund.id, Some(&customer_id), message).await?;
                Ok(refund)
            }
            (Err(_), _) => Ok(refund),
        })
        .await
    }

    /// The job that brings a refund up to date. `id` is ours, or Pinch's for a refund that may have been made there.
    pub(crate) async fn sync_refund(&self, id: &ReversalId) -> Result<Next> {
        let found = self.store.read().await?.reversal(id).await?;
        let refund = match found {
            Some(refund) if is_over(&refund) => refund,
            Some(refund) => match &refund.pinch_id {
                Some(pinch_id) => {
                    let seen = self.pinch()?.refund(pinch_id).await.map_err(upstream)?;
                    self.advance_refund(&refund, async move |tx: &mut Tx, it: Reversal| observe(tx, it, &seen).await)
                        .await?
                }
                None => self.send_refund(self.advance_refund(&refund, mark_unknown).await?).await?,
            },
            None => {
                let seen = self.pinch()?.refund(id).await.map_err(upstream)?;
                return self.store.write(async move |tx: &mut Tx| take_in(tx, &seen).await).await;
            }
        };
        Ok(match refund.state {
            State::Held | State::Unknown => Next::Later,
            State::Accepted => Next::At(self.store.clock().now() + LOOK_EVERY),
            State::Completed | State::Failed => Next::Done,
        })
    }
}

/// Records a refund of one of our payments that was made in Pinch. Its invoices stay closed.
async fn take_in(tx: &mut Tx, seen: &pinch::Refund) -> Result<Next> {
    let Some(payment) = tx.payment(&seen.payment_id.clone().unwrap_or_default().into()).await? else {
        return Ok(Next::Done);
    };
    let ours = tx.reversals_of(&[&payment.id]).await?;
    // It may be one of ours, whose answer has not been recorded yet.
    if ours
        .iter()
        .any(|ours| matches!(ours.state, State::Held | State::Unknown) || ours.pinch_id.as_ref() == Some(&seen.id))
    {
        return Ok(Next::Later);
    }
    let amount = seen.amount.min(payment.value());
    if seen.status == RefundStatus::Failed || payment.claim() != Claim::Paid || !amount.is_positive() {
        return Ok(Next::Done);
    }
    let message = format!("{amount} of a payment was refunded in Pinch. The invoices that it paid stay closed.");
    ledger::alert(tx, AlertKind::DiffersAtPinch, &seen.id, Some(&payment.customer_id), message).await?;
    let new = ledger::new_reversal(tx, &payment, ReversalKind::Refund, amount, "Made in Pinch");
    let refund =
        ledger::refund(tx, &Origin::pinch(Some(&seen.id)), &payment, Reversal { state: State::Unknown, ..new }).await?;
    Ok(if is_over(&observe(tx, refund, seen).await?) { Next::Done } else { Next::At(tx.now() + LOOK_EVERY) })
}

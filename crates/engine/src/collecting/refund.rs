//! Asking for a refund. Like a debit, it is held and committed before Pinch hears of it.

use jiff::SignedDuration;
use settlemate_domain::books::{Claim, Payment, Reversal, ReversalKind, ReversalState};
use settlemate_domain::id::PaymentId;
use settlemate_domain::input::Text;
use settlemate_domain::{Cents, Error, ErrorCode, input};
use settlemate_store::{JobKind, Tx};

use super::Collecting;
use crate::attempt::{Access, Attempt};
use crate::idempotency::key_conflict;
use crate::ledger::Origin;
use crate::operation::{Operation, Route};
use crate::{Result, ledger};

/// How long the task that made a refund has to send it. After that, a job takes it over.
const FIRST_TRY: SignedDuration = SignedDuration::from_mins(2);
const REPEAT_WITHIN: SignedDuration = SignedDuration::from_mins(10);

input! {
    /// Refund all or part of a payment through Pinch.
    ///
    /// If Pinch does not answer, its status is unknown, and SettleMate sees it through.
    pub struct Refund {
        pub payment_id: PaymentId,
        pub amount_cents: Cents,
        pub reason: Text<300>,
        /// Whether the invoices that it paid are owing again. They are not, unless true.
        #[serde(default)]
        pub reopen: bool,
        /// Sending the same key again does nothing more.
        pub idempotency_key: Option<String>,
    }
}

impl Operation for Refund {
    type Area = Collecting;
    type Output = Reversal;
    const ACCESS: Access = Access::Owner("admin_refund");
    const ROUTE: Route = Route::Post("/payments/{paymentId}/refund");

    async fn run(self, collecting: &Collecting, attempt: &Attempt) -> Result<Reversal> {
        let pinch = collecting.pinch().map(drop);
        let work = async move |tx: &mut Tx, attempt: &mut Attempt, asked: &Self| hold(tx, attempt, asked, &pinch).await;
        let (refund, is_new) = attempt.commit(&collecting.store, self, work).await?;
        let refund = if is_new { collecting.send_refund(refund).await? } else { refund };
        match &refund.failure {
            Some(why) => Err(Error::new(ErrorCode::PinchError, format!("Nothing was refunded. {why}")).into()),
            None => Ok(refund),
        }
    }
}

/// The refund that this request repeats. With no key, that is one of the same amount that is unanswered or less than
/// ten minutes old.
async fn earlier(tx: &mut Tx, payment: &Payment, asked: &Refund) -> Result<Option<Reversal>> {
    let is_alike = |first: &Reversal| first.payment_id == payment.id && first.amount_cents == asked.amount_cents;
    if let Some(key) = &asked.idempotency_key {
        let first = tx.reversal_with_key(key).await?;
        return first.map(|first| if is_alike(&first) { Ok(first) } else { Err(key_conflict()) }).transpose();
    }
    let since = tx.now() - REPEAT_WITHIN;
    let is_live = |first: &Reversal| match first.state {
        ReversalState::Held | ReversalState::Unknown => true,
        ReversalState::Accepted | ReversalState::Completed => first.created_at > since,
        ReversalState::Failed => false,
    };
    let all = tx.reversals_of(&[&payment.id]).await?;
    Ok(all.into_iter().find(|first| first.kind == ReversalKind::Refund && is_alike(first) && is_live(first)))
}

/// Records the refund as held, or finds the one that it repeats. Returns it, and whether it is new.
async fn hold(tx: &mut Tx, attempt: &mut Attempt, asked: &Refund, pinch: &Result<()>) -> Result<(Reversal, bool)> {
    attempt.entry.amount_cents = asked.amount_cents;
    let found = tx.payment(&asked.payment_id).await?;
    let payment = attempt.authorise_for(tx, "payment", found, |payment| &payment.customer_id).await?;
    if let Some(first) = earlier(tx, &payment, asked).await? {
        attempt.is_a_repeat_of(&first.id);
        return Ok((first, false));
    }
    if payment.pinch_id.is_none() || payment.claim() != Claim::Paid {
        return Err(Error::conflict("Only a payment that Pinch has collected can be refunded through it.").into());
    }
    pinch.clone()?;
    let refund = Reversal {
        state: ReversalState::Held,
        reopens: asked.reopen,
        entry_key: asked.idempotency_key.clone(),
        ..ledger::new_reversal(tx, &payment, ReversalKind::Refund, asked.amount_cents, &asked.reason)
    };
    let (refund, later) = (ledger::refund(tx, &Origin::of(attempt), &payment, refund).await?, tx.now() + FIRST_TRY);
    tx.enqueue(JobKind::SyncRefund, &refund.id, later, None).await?;
    attempt.entry.result_id = Some(refund.id.to_string());
    Ok((refund, true))
}

//! Asking for a refund. Like a debit, it is held and committed before Pinch hears of it.

use jiff::SignedDuration;
use serde::Deserialize;
use settlemate_domain::books::{Claim, Payment, Reversal, ReversalKind, ReversalState};
use settlemate_domain::fields::{Arguments, Field, Kind, optional, required};
use settlemate_domain::{Cents, Error, ErrorCode};
use settlemate_store::{JobKind, Tx};

use super::{KEY, PAYMENT, REASON, key_conflict};
use crate::attempt::{Action, Attempt};
use crate::ledger::Origin;
use crate::{Actor, Engine, Result, ledger};

pub const REFUND: &[Field] = &[
    PAYMENT,
    required("amountCents", Kind::Cents),
    REASON,
    optional("reopen", Kind::Flag)
        .about("Whether the invoices that it paid are owing again. They are not, unless true."),
    KEY,
];
/// How long the task that holds a refund has it to itself.
const FIRST_TRY: SignedDuration = SignedDuration::from_mins(2);
const REPEAT_WITHIN: SignedDuration = SignedDuration::from_mins(10);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Refund {
    payment_id: String,
    amount_cents: Cents,
    reason: String,
    #[serde(default)]
    reopen: bool,
    idempotency_key: Option<String>,
}

/// With no key, the same amount again is a repeat while the first is unanswered and for ten minutes after.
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

/// Returns the refund, and whether it is new.
async fn hold(tx: &mut Tx, attempt: &mut Attempt, asked: &Refund, pinch: &Result<()>) -> Result<(Reversal, bool)> {
    attempt.entry.amount_cents = asked.amount_cents;
    let found = tx.payment(&asked.payment_id).await?;
    let payment = attempt.admit_to(tx, "payment", found, |payment| &payment.customer_id).await?;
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
    attempt.entry.result_id = Some(refund.id.clone());
    Ok((refund, true))
}

impl Engine {
    /// If Pinch does not answer, the refund is returned as `unknown`, and a job sends it again under the same nonce.
    pub async fn refund(&self, actor: &Actor, arguments: &Arguments) -> Result<Reversal> {
        let (engine, actor, arguments) = (self.clone(), actor.clone(), arguments.clone());
        self.detached(async move {
            let pinch = engine.pinch().map(drop);
            let work =
                async move |tx: &mut Tx, attempt: &mut Attempt, asked: &Refund| hold(tx, attempt, asked, &pinch).await;
            let (refund, is_new) =
                engine.attempt(&actor, Action::Owner("admin_refund", REFUND), &arguments, work).await?;
            let refund = if is_new { engine.send_refund(refund).await? } else { refund };
            match &refund.failure {
                Some(why) => Err(Error::new(ErrorCode::PinchError, format!("Nothing was refunded. {why}")).into()),
                None => Ok(refund),
            }
        })
        .await
    }
}

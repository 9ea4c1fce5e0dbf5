//! Call tokens, and what being on a call lets an agent reach.

use jiff::{SignedDuration, Timestamp};
use settlemate_domain::call::{Call, CallState};
use settlemate_domain::decision::{OnCall, Reach};
use settlemate_domain::sensitive::mask;
use settlemate_domain::{Error, ErrorCode};
use settlemate_store::{Db, JobKind, Tx};

use crate::actor::{CallProof, DemoProof};
use crate::ids::{SECRET_DIGITS, digest, new_id, new_secret};
use crate::ledger::present;
use crate::{Actor, Engine, Result};

/// A token is `sm_`, its call's id and a secret, so that no index of tokens has to be kept.
pub(super) const TOKEN_PREFIX: &str = "sm_call_";
/// Time to ring, and then the longest call that the agent is set up to hold.
const TOKEN_LASTS: SignedDuration = SignedDuration::from_mins(20);
/// How soon a call is first looked up, in case its webhook never comes.
pub(super) const POLL_EVERY: SignedDuration = SignedDuration::from_secs(20);

fn bad_token() -> Error {
    Error::new(ErrorCode::Unauthorized, "That is not the token of a call in progress.")
}

/// An outbound call that is about to be dialled.
pub(super) fn new_call(customer_id: Option<&str>, agent_id: &str, number: &str, now: Timestamp) -> Call {
    Call {
        id: new_id("call"),
        customer_id: customer_id.map(str::to_owned),
        agent_id: agent_id.to_owned(),
        is_inbound: false,
        number: mask(number),
        state: CallState::Dialling,
        is_verified: false,
        needs_code: false,
        conversation_id: None,
        call_sid: None,
        summary: None,
        duration_secs: None,
        started_at: now,
        open_until: now + TOKEN_LASTS,
    }
}

/// Records the call with the job that will learn how it ended, and returns its token. Only the hash is kept.
pub(super) async fn open_call(tx: &mut Tx, call: &Call) -> Result<String> {
    let (token, first_look) = (new_secret(&format!("sm_{}", call.id)), tx.now() + POLL_EVERY);
    tx.open_call(call, &digest(&token)).await?;
    tx.enqueue(JobKind::SyncCall, &call.id, first_look, None).await?;
    Ok(token)
}

impl Engine {
    /// Who a request to the voice routes is from. A token that is shown must be good: it never falls back to the demo.
    pub async fn voice_caller(&self, token: Option<&str>) -> Result<Actor> {
        let Some(token) = token else { return Ok(Actor::DemoCall(DemoProof(()))) };
        let token_hash = digest(token);
        let look_up = async {
            let call_id = token.get("sm_".len()..token.len().saturating_sub(SECRET_DIGITS)).ok_or_else(bad_token)?;
            let call = self
                .store()
                .read_briefly()
                .await?
                .call_with_token(call_id, &token_hash)
                .await?
                .ok_or_else(bad_token)?;
            Ok(Actor::OnCall(CallProof { call_id: call.id, agent_id: call.agent_id, customer_id: call.customer_id }))
        };
        self.inner.keys.recognise(format!("token {token_hash}"), look_up).await
    }
}

impl Actor {
    /// This actor's call as it is now, if it has one. A call that has ended is refused.
    pub(crate) async fn live_call(&self, db: &mut Db, now: Timestamp) -> Result<Option<Call>> {
        let Self::OnCall(proof) = self else { return Ok(None) };
        let call = present(db.call(&proof.call_id).await?)?;
        if call.state.has_ended() || now >= call.open_until { Err(bad_token().into()) } else { Ok(Some(call)) }
    }

    /// What the decision needs to know of this actor's call, or of the demo's stand-in for one.
    pub(crate) async fn on_call(&self, db: &mut Db, call: Option<&Call>, reach: Reach<'_>) -> Result<Option<OnCall>> {
        let reached = if let Reach::Customer(id) = reach { Some(id) } else { None };
        if !matches!(self, Self::DemoCall(_)) {
            let is_with_them = |call: &Call| reached.is_some() && reached == call.customer_id.as_deref();
            return Ok(call.map(|call| OnCall { is_with_them: is_with_them(call), is_verified: call.is_verified }));
        }
        let customer = match reached {
            Some(id) => db.customer(id).await?.filter(|customer| customer.is_demo),
            None => None,
        };
        Ok(Some(OnCall {
            is_with_them: customer.is_some(),
            is_verified: customer.is_some_and(|found| found.identity_waived),
        }))
    }
}

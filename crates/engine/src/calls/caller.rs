//! Opening a call, and the token that its agent shows.

use jiff::{SignedDuration, Timestamp};
use settlemate_domain::call::{Call, CallState};
use settlemate_domain::id::CustomerId;
use settlemate_domain::sensitive::mask;
use settlemate_store::{JobKind, Tx};

use super::Calls;
use crate::actor::{CallProof, bad_token};
use crate::ids::{SECRET_DIGITS, digest, new_id, new_secret};
use crate::{Actor, Result};

/// How every call token starts. A token is `sm_`, its call's id and a secret, so that tokens need no index.
pub(super) const TOKEN_PREFIX: &str = "sm_call_";
/// How long a token lasts: time to ring, and then the longest call that the agent is set up to hold.
const TOKEN_LASTS: SignedDuration = SignedDuration::from_mins(20);
/// How often a call is looked up at ElevenLabs, in case its webhook never comes.
pub(super) const POLL_EVERY: SignedDuration = SignedDuration::from_secs(20);

/// An outbound call that is about to be dialled.
pub(super) fn new_call(customer_id: Option<&CustomerId>, agent_id: &str, number: &str, now: Timestamp) -> Call {
    Call {
        id: new_id("call"),
        customer_id: customer_id.cloned(),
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

impl Calls {
    /// The agent on the call that this token is for.
    pub async fn agent_with_token(&self, token: &str) -> Result<Actor> {
        let token_hash = digest(token);
        let look_up = async {
            let call_id = token.get("sm_".len()..token.len().saturating_sub(SECRET_DIGITS)).ok_or_else(bad_token)?;
            let call = self
                .store
                .read_briefly()
                .await?
                .call_with_token(&call_id.into(), &token_hash)
                .await?
                .ok_or_else(bad_token)?;
            Ok(Actor::OnCall(CallProof { call_id: call.id, agent_id: call.agent_id, customer_id: call.customer_id }))
        };
        self.tokens.or_look_up(&token_hash, look_up).await
    }
}

//! How a call ended, by webhook or by poll.

use jiff::SignedDuration;
use serde_json::json;
use settlemate_connectors::elevenlabs;
use settlemate_connectors::elevenlabs::{Conversation, Ending};
use settlemate_domain::call::{Call, CallState, Turn};
use settlemate_domain::id::CallId;
use settlemate_domain::sensitive::mask_spoken_numbers;
use settlemate_store::{JobKind, NewAuditEntry, Tx};

use super::caller::{POLL_EVERY, TOKEN_PREFIX};
use super::{Calls, voice_error};
use crate::Result;
use crate::attempt::system_entry;
use crate::background::Next;
use crate::ledger::{leave_note, present};

/// How long after its token expires a call is still looked for. A webhook is accepted later than that.
const LOOK_FOR: SignedDuration = SignedDuration::from_hours(1);

/// What was said, without any call token or long number.
pub(super) fn scrubbed(text: &str) -> String {
    let mut parts = text.split(TOKEN_PREFIX);
    let start = parts.next().unwrap_or_default().to_owned();
    let after_token =
        |part: &str| format!("[token]{}", part.trim_start_matches(|character: char| character.is_ascii_hexdigit()));
    mask_spoken_numbers(&parts.map(after_token).fold(start, |text, part| text + &part))
}

pub(super) fn scrubbed_turns(turns: &[elevenlabs::Turn]) -> Vec<Turn> {
    turns.iter().map(|turn| Turn { is_agent: turn.is_agent, text: scrubbed(&turn.text) }).collect()
}

impl Calls {
    /// Records a conversation whose webhook the caller has verified. Returns false if it is not one of our calls, or
    /// is recorded already.
    pub async fn receive_conversation(&self, conversation: Conversation) -> Result<bool> {
        let record = async move |tx: &mut Tx| {
            let by_attempt = tx.call(&conversation.attempt_id.clone().unwrap_or_default().into()).await?;
            let is_same = |call: &Call| call.conversation_id.as_ref().is_none_or(|id| *id == conversation.id);
            match tx.call_with_conversation(&conversation.id).await?.or(by_attempt.filter(is_same)) {
                Some(call) => update(tx, call, &conversation).await,
                None => Ok(false),
            }
        };
        self.store.write(record).await
    }

    /// The job that asks ElevenLabs how a call ended. It never dials: a call whose request got no answer is looked up
    /// by our id.
    pub(crate) async fn sync_call(&self, id: &CallId) -> Result<Next> {
        let call = present(self.store.read_briefly().await?.call(id).await?)?;
        if call.state.has_ended() {
            return Ok(Next::Done);
        }
        let found = self.find(&call).await;
        let id = call.id.clone();
        if let Ok(Some(conversation)) = found.clone() {
            let id = id.clone();
            let record = async move |tx: &mut Tx| {
                let call = present(tx.call(&id).await?)?;
                update(tx, call, &conversation).await
            };
            self.store.write(record).await?;
        }
        if self.store.clock().now() < call.open_until + LOOK_FOR {
            return found.map(|_| Next::At(self.store.clock().now() + POLL_EVERY));
        }
        let give_up = async move |tx: &mut Tx| -> Result<Next> {
            let call = present(tx.call(&id).await?)?;
            if !call.state.has_ended() {
                tx.save_call(&Call { state: CallState::Unknown, ..call }).await?;
            }
            Ok(Next::Done)
        };
        self.store.write(give_up).await
    }

    async fn find(&self, call: &Call) -> Result<Option<Conversation>> {
        let client = &self.phone()?.client;
        let id = match &call.conversation_id {
            Some(id) => Some(id.clone()),
            None => client.find_conversation(&call.id).await.map_err(voice_error)?,
        };
        let Some(id) = id else { return Ok(None) };
        client.conversation(&id).await.map(Some).map_err(voice_error)
    }
}

async fn update(tx: &mut Tx, before: Call, conversation: &Conversation) -> Result<bool> {
    if before.state.has_ended() {
        return Ok(false);
    }
    let state = match conversation.ending {
        None => CallState::InProgress,
        Some(Ending::Answered) => CallState::Answered,
        Some(Ending::Voicemail) => CallState::Voicemail,
        Some(Ending::Busy) => CallState::Busy,
        Some(Ending::NoAnswer) => CallState::NoAnswer,
        Some(Ending::Failed) => CallState::Failed,
    };
    let mut call = Call { state, conversation_id: Some(conversation.id.clone()), ..before };
    if state.has_ended() {
        call.open_until = call.open_until.min(tx.now());
        call.summary = conversation.summary.as_deref().map(scrubbed);
        call.duration_secs = conversation.duration_secs;
        tx.save_transcript(&call.id, &scrubbed_turns(&conversation.transcript)).await?;
        tx.drop_job(JobKind::SyncCall, &call.id).await?;
        if let Some(customer_id) = call.customer_id.as_ref().filter(|_| !call.is_inbound || call.is_verified) {
            let how = if call.is_inbound { "took a call from" } else { "rang" };
            leave_note(tx, customer_id, &format!("{how} the customer ({}).", state.as_str().replace('_', " "))).await?;
        }
        let entry =
            system_entry("call_ended", call.customer_id.as_ref(), json!({ "status": state, "summary": call.summary }));
        tx.audit(NewAuditEntry { result_id: Some(call.id.to_string()), ..entry });
    }
    tx.save_call(&call).await?;
    Ok(true)
}

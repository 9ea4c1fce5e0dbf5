//! `/voice/init`: the variables for a call that SettleMate did not start.

use serde::Deserialize;
use serde_json::json;
use settlemate_domain::call::{Call, CallState};
use settlemate_domain::contact;
use settlemate_domain::json::Object;
use settlemate_store::{NewAuditEntry, Tx};

use super::Calls;
use super::caller::{new_call, open_call};
use super::dial::call_agent;
use super::variables::Opening;
use crate::Result;
use crate::attempt::system_entry;

const MAX_ID_BYTES: usize = 200;

/// What ElevenLabs says of a call that is ringing. With none of it, the request is the demo's.
#[derive(Default, Deserialize)]
pub struct Caller {
    caller_id: Option<String>,
    conversation_id: Option<String>,
    call_sid: Option<String>,
}

impl Caller {
    pub(crate) fn is_blank(&self) -> bool {
        self.caller_id.is_none() && self.conversation_id.is_none() && self.call_sid.is_none()
    }
}

impl Calls {
    pub(crate) async fn answer(&self, caller: Caller) -> Result<Object> {
        self.store.write(async move |tx: &mut Tx| answer(tx, &caller).await).await
    }
}

/// Opens an inbound call, and returns its variables. A number can be faked, so a caller is always checked, waiver or
/// not. An unknown number still gets a token, which reaches no one; with none, the call would be taken for the demo's.
async fn answer(tx: &mut Tx, caller: &Caller) -> Result<Object> {
    let id = |id: &Option<String>| id.clone().filter(|id| (1..=MAX_ID_BYTES).contains(&id.len()));
    let number = caller.caller_id.as_deref().and_then(contact::phone).unwrap_or_default();
    let conversation_id = id(&caller.conversation_id);
    // A number that several customers share says nothing of who is calling.
    let mut with_number = tx.customers_with_number(&number).await?;
    let customer =
        with_number.pop().filter(|_| with_number.is_empty() && !tx.snapshot().business.withholds_from_agents);
    let earlier = tx.call_with_conversation(conversation_id.as_deref().unwrap_or_default()).await?;
    let snapshot = tx.snapshot().clone();
    let agent_id = call_agent(&snapshot, customer.as_ref()).unwrap_or(settlemate_domain::audit::SYSTEM);
    let new = Call {
        is_inbound: true,
        needs_code: true,
        state: CallState::InProgress,
        conversation_id,
        call_sid: id(&caller.call_sid),
        ..new_call(customer.as_ref().map(|customer| &customer.id), agent_id, &number, tx.now())
    };

    let is_a_retry = |call: &Call| call.is_inbound && !call.is_verified && call.customer_id == new.customer_id;
    let call = match earlier {
        Some(earlier) if is_a_retry(&earlier) => earlier,
        earlier => {
            let entry = system_entry("call_received", new.customer_id.as_ref(), json!({ "fromNumber": new.number }));
            tx.audit(NewAuditEntry { result_id: Some(new.id.to_string()), ..entry });
            Call { conversation_id: new.conversation_id.filter(|_| earlier.is_none()), ..new }
        }
    };
    let token = open_call(tx, &call).await?;
    let grant = if customer.is_some() { tx.grant(&call.agent_id).await? } else { None };
    Ok(Opening { customer: customer.as_ref(), debt: None, grant, call_id: &call.id, token: &token }
        .variables(&snapshot))
}

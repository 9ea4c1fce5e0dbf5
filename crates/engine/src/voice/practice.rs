//! Practice calls: the owner plays the customer, against the simulator's scripted agent.

use serde::Deserialize;
use settlemate_connectors::elevenlabs::{IdentityAnswer, PracticeReply, VoiceError};
use settlemate_domain::Error;
use settlemate_domain::call::{Call, Practice};
use settlemate_domain::fields::{Arguments, Field, Kind, required};
use settlemate_store::{Db, Tx};

use super::ending::scrubbed_turns;
use super::voice_error;
use crate::attempt::{Action, Attempt};
use crate::{Actor, Engine, Result};

const SAY: &[Field] = &[required("callId", Kind::Id), required("choice", Kind::Slug)];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Said {
    call_id: String,
    choice: String,
}

impl Engine {
    /// Whether calls go to the simulator, and so can be played out with [`Engine::practise`].
    pub fn has_practice_calls(&self) -> bool {
        self.phone().is_ok_and(|phone| phone.client.is_simulator())
    }

    /// Where the call has got to, if it is a practice call that is under way.
    pub async fn practice_so_far(&self, actor: &Actor, call: &Call) -> Result<Option<Practice>> {
        actor.may_read_books()?;
        let Some(conversation_id) = self.practice_id(call) else { return Ok(None) };
        match self.phone()?.client.practice_call(conversation_id, None).await {
            Ok(practice) => {
                let choices = practice.choices.into_iter().map(|choice| (choice.id, choice.label)).collect();
                Ok(Some(Practice { transcript: scrubbed_turns(&practice.transcript), choices }))
            }
            // The simulator has no agent for it.
            Err(VoiceError::Refused { .. }) => Ok(None),
            Err(error) => Err(voice_error(error)),
        }
    }

    fn practice_id<'a>(&self, call: &'a Call) -> Option<&'a str> {
        call.conversation_id
            .as_deref()
            .filter(|_| self.has_practice_calls() && !call.is_inbound && !call.state.has_ended())
    }

    /// Says one of the choices, as the customer.
    pub async fn practise(&self, actor: &Actor, arguments: &Arguments) -> Result<()> {
        let find = async |tx: &mut Tx, _: &mut Attempt, said: &Said| {
            let call = tx.call(&said.call_id).await?.ok_or_else(|| Error::not_found("call"))?;
            let answer = right_answer(tx, call.customer_id.as_deref().unwrap_or_default()).await?;
            Ok((call, PracticeReply { choice: said.choice.clone(), answer }))
        };
        let (call, reply) = self.attempt(actor, Action::Owner("admin_practise", SAY), arguments, find).await?;
        let Some(conversation_id) = self.practice_id(&call) else { return Ok(()) };
        if self.phone()?.client.practice_call(conversation_id, Some(&reply)).await.map_err(voice_error)?.has_ended {
            self.sync_call(&call.id).await?;
        }
        Ok(())
    }
}

/// Something that the real customer would know.
async fn right_answer(db: &mut Db, customer_id: &str) -> Result<Option<IdentityAnswer>> {
    let Some(customer) = db.customer(customer_id).await? else { return Ok(None) };
    let number = db.open_invoices(customer_id).await?.into_iter().next().map(|invoice| invoice.number);
    let known = [("postcode", customer.postcode), ("emailAddress", customer.email), ("invoiceNumber", number)];
    Ok(known.into_iter().find_map(|(field, value)| Some(IdentityAnswer { field: field.to_owned(), value: value? })))
}

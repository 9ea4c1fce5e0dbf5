//! Practice calls: the owner plays the customer, against the simulator's scripted agent.

use settlemate_connectors::elevenlabs::{IdentityAnswer, PracticeReply, VoiceError};
use settlemate_domain::call::{Call, Practice};
use settlemate_domain::id::{CallId, CustomerId};
use settlemate_domain::input::Slug;
use settlemate_domain::{Error, input};
use settlemate_store::{Db, Tx};

use super::ending::scrubbed_turns;
use super::{Calls, voice_error};
use crate::attempt::{Access, Attempt};
use crate::operation::Operation;
use crate::{Actor, Result};

input! {
    /// Say one of the choices, as the customer.
    pub struct Practise {
        pub call_id: CallId,
        pub choice: Slug,
    }
}

impl Operation for Practise {
    type Area = Calls;
    type Output = ();
    const ACCESS: Access = Access::Owner("admin_practise");

    async fn run(self, calls: &Calls, attempt: &Attempt) -> Result<()> {
        let find = async |tx: &mut Tx, _: &mut Attempt, said: &Self| {
            let call = tx.call(&said.call_id).await?.ok_or_else(|| Error::not_found("call"))?;
            let answer = right_answer(tx, &call.customer_id.clone().unwrap_or_default()).await?;
            Ok((call, PracticeReply { choice: said.choice.to_string(), answer }))
        };
        let (call, reply) = attempt.commit(&calls.store, self, find).await?;
        let Some(conversation_id) = calls.practice_id(&call) else { return Ok(()) };
        if calls.phone()?.client.practice_call(conversation_id, Some(&reply)).await.map_err(voice_error)?.has_ended {
            calls.sync_call(&call.id).await?;
        }
        Ok(())
    }
}

impl Calls {
    /// Whether calls go to the simulator, and so can be played out with [`Practise`].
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
            // The simulator has no scripted agent for this call.
            Err(VoiceError::Refused { .. }) => Ok(None),
            Err(error) => Err(voice_error(error)),
        }
    }

    fn practice_id<'a>(&self, call: &'a Call) -> Option<&'a str> {
        call.conversation_id
            .as_deref()
            .filter(|_| self.has_practice_calls() && !call.is_inbound && !call.state.has_ended())
    }
}

/// An answer that passes the identity check, for the owner to give while playing the customer.
async fn right_answer(db: &mut Db, customer_id: &CustomerId) -> Result<Option<IdentityAnswer>> {
    let Some(customer) = db.customer(customer_id).await? else { return Ok(None) };
    let number = db.open_invoices(customer_id).await?.into_iter().next().map(|invoice| invoice.number);
    let known = [("postcode", customer.postcode), ("emailAddress", customer.email), ("invoiceNumber", number)];
    Ok(known.into_iter().find_map(|(field, value)| Some(IdentityAnswer { field: field.to_owned(), value: value? })))
}

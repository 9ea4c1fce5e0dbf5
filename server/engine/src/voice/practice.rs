//! Practice calls: the owner plays the customer, against the simulator's scripted agent.

use settlemate_connectors::elevenlabs::{IdentityAnswer, PracticeReply};
use settlemate_domain::call::Practice;
use settlemate_domain::{Error, ErrorCode};
use settlemate_store::Db;

use super::ending::scrubbed_turns;
use super::voice_error;
use crate::ledger::present;
use crate::{Actor, Engine, Result};

impl Engine {
    /// Whether calls go to the simulator, and so can be played out with [`Engine::practise`].
    pub fn has_practice_calls(&self) -> bool {
        self.phone().is_ok_and(|phone| phone.client.is_simulator())
    }

    /// Says `choice` as the customer or, with none, only shows where the call has got to.
    pub async fn practise(&self, actor: &Actor, call_id: &str, choice: Option<&str>) -> Result<Practice> {
        if choice.is_some() {
            actor.may_change_books()?;
        }
        let (mut db, _) = self.books(actor).await?;
        let call = db.call(call_id).await?.ok_or_else(|| Error::not_found("call"))?;
        let (true, Some(conversation_id), Some(customer_id)) = (self.has_practice_calls(), &call.conversation_id, &call.customer_id)
        else {
            return Err(Error::new(ErrorCode::Forbidden, "This is not a practice call.").into());
        };
        let answer = right_answer(&mut db, customer_id).await?;
        drop(db);
        let reply = choice.map(|choice| PracticeReply { choice: choice.to_owned(), answer });
        let practice = self.phone()?.client.practice_call(conversation_id, reply.as_ref()).await.map_err(voice_error)?;
        if practice.has_ended {
            self.sync_call(call_id).await?;
        }
        let choices = practice.choices.into_iter().map(|choice| (choice.id, choice.label)).collect();
        Ok(Practice { transcript: scrubbed_turns(&practice.transcript), choices })
    }
}

/// Something that the real customer would know.
async fn right_answer(db: &mut Db, customer_id: &str) -> Result<Option<IdentityAnswer>> {
    let customer = present(db.customer(customer_id).await?)?;
    let number = db.open_invoices(customer_id).await?.into_iter().next().map(|invoice| invoice.number);
    let known = [("postcode", customer.postcode), ("emailAddress", customer.email), ("invoiceNumber", number)];
    Ok(known.into_iter().find_map(|(field, value)| Some(IdentityAnswer { field: field.to_owned(), value: value? })))
}

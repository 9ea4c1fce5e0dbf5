//! Outbound calls. ElevenLabs has no idempotency key, so a call is recorded first and dialled at most once.

use settlemate_connectors::elevenlabs::{NewCall, VoiceError};
use settlemate_domain::audit::DEMO_AGENT;
use settlemate_domain::books::Customer;
use settlemate_domain::business::Mode;
use settlemate_domain::call::{Call, CallState};
use settlemate_domain::chase::Channel;
use settlemate_domain::grant::Lapse;
use settlemate_domain::id::{CallId, CustomerId};
use settlemate_domain::input::{NumberToDial, Slug};
use settlemate_domain::json::Object;
use settlemate_domain::{Decline, DeclineReason, Error, Refusal, input, replies};
use settlemate_store::{BusinessSnapshot, Db, JobKind, NewAuditEntry, StoredGrant, Tx};

use super::caller::{new_call, open_call};
use super::variables::{Debt, Opening};
use super::{Calls, voice_error};
use crate::attempt::{Access, Attempt, refused};
use crate::ledger::present;
use crate::operation::{Operation, Route};
use crate::{Actor, Result, contact};

const ACTION: &str = "admin_trigger_call";

/// A call that every rule allows.
struct Cleared {
    grant: StoredGrant,
    debt: Debt,
    number: String,
}

/// The grant that the owner chose for calls. A demo customer can do without one.
pub(super) fn call_agent<'a>(snapshot: &'a BusinessSnapshot, customer: Option<&Customer>) -> Option<&'a str> {
    snapshot
        .business
        .call_agent_id
        .as_deref()
        .or(customer.is_some_and(|customer| customer.is_demo).then_some(DEMO_AGENT))
}

fn decline(reason: DeclineReason, why: &str) -> Refusal {
    Decline::new(reason, ACTION, why).into()
}

input! {
    /// Phone a customer, if the contact rules allow it.
    ///
    /// If ElevenLabs does not answer, its status is unknown until SettleMate has looked it up.
    #[derive(Default)]
    pub struct PlaceCall {
        pub payer_id: Option<CustomerId>,
        pub agent_id: Option<Slug>,
        pub to_number: Option<NumberToDial>,
    }
}

replies! {
    pub struct PlacedCall {
        pub call_id: CallId,
        pub status: CallState,
        conversation_id: Option<String>,
        call_sid: Option<String>,
        target_payer_id: Option<CustomerId>,
    }
}

impl Operation for PlaceCall {
    type Area = Calls;
    type Output = PlacedCall;
    const ACCESS: Access = Access::Owner(ACTION);
    const ROUTE: Route = Route::Create("/call");

    async fn run(self, calls: &Calls, attempt: &Attempt) -> Result<PlacedCall> {
        let Call { id, state, conversation_id, call_sid, customer_id, .. } =
            calls.dial(attempt, self, async |_: &mut Tx| Ok(())).await?;
        Ok(PlacedCall { call_id: id, status: state, conversation_id, call_sid, target_payer_id: customer_id })
    }
}

async fn clear(db: &mut Db, snapshot: &BusinessSnapshot, customer: &Customer, dial: &PlaceCall) -> Result<Cleared> {
    let today = snapshot.moment.today;
    snapshot.business.check_sharing(ACTION)?;
    let debt = Debt::of(db, &customer.id, today).await?;
    let debtor = db.debtor(&customer.id, snapshot.moment).await?;
    let allowed = contact::contact_restriction(&debtor, snapshot, ACTION)?.map_or(Ok(()), Err);
    if debtor.preferences.refuses(Channel::Call) {
        return Err(contact::refused_channel(Channel::Call, ACTION).into());
    }
    // Refusals that will not lapse come first, so that no one waits for a time at which the call is refused anyway.
    if let Err(restriction) = &allowed
        && restriction.figures.next_allowed_at.is_none()
    {
        return Err(restriction.clone().into());
    }
    if customer.is_identity_locked() {
        return Err(decline(
            DeclineReason::AccountOnHold,
            "The identity check has been failed three times. Allow more tries first.",
        ));
    }
    // A sandbox rings the business's own phone, because its customers are real people.
    let (on_file, lack) = match snapshot.business.mode {
        Some(Mode::Sandbox) => {
            (&snapshot.business.phone, "a sandbox rings the business's own phone, and it has none on file")
        }
        _ => (&customer.mobile, "this customer has no phone number on file"),
    };
    let no_number = || Error::invalid_field("toNumber", format!("is required, because {lack}"));
    let number = dial.to_number.clone().map(String::from).or_else(|| on_file.clone()).ok_or_else(no_number)?;
    let grant = grant_for(db, snapshot, customer, dial).await?;
    allowed?;
    Ok(Cleared { grant, debt, number })
}

async fn grant_for(
    db: &mut Db,
    snapshot: &BusinessSnapshot,
    customer: &Customer,
    dial: &PlaceCall,
) -> Result<StoredGrant> {
    let none = || decline(DeclineReason::NoGrant, "No agent has been chosen to make calls.");
    let agent_id = dial.agent_id.as_deref().or(call_agent(snapshot, Some(customer))).ok_or_else(none)?;
    let stored = db.grant_on(agent_id, snapshot.moment.today).await?.ok_or_else(none)?;
    let grant = &stored.grant;
    let is_out_of_scope = !grant.reaches(&customer.id);
    match grant.lapse(snapshot.business.agents_stopped, snapshot.moment.now) {
        Some(Lapse::Paused) => Err(decline(DeclineReason::GrantInactive, "The agent that makes calls is paused.")),
        Some(Lapse::Expired) => Err(decline(DeclineReason::GrantExpired, "The agent that makes calls has expired.")),
        None if is_out_of_scope => Err(decline(
            DeclineReason::PayerOutOfScope,
            "The agent that makes calls is not allowed to reach this customer.",
        )),
        None => Ok(stored),
    }
}

async fn record(
    tx: &mut Tx,
    attempt: &mut Attempt,
    dial: &PlaceCall,
    phone: &Result<()>,
) -> Result<(Call, String, Object, NewAuditEntry)> {
    let snapshot = tx.snapshot().clone();
    let payer_id = dial.payer_id.as_ref().or(snapshot.business.target_payer_id.as_ref());
    let customer =
        attempt.customer(tx, payer_id.ok_or_else(|| Error::invalid_field("payerId", "is required"))?).await?;
    let Cleared { grant, debt, number } = clear(tx, &snapshot, &customer, dial).await?;
    phone.clone()?;

    let call = new_call(Some(&customer.id), &grant.grant.agent_id, &number, tx.now());
    let needs_code = !customer.is_demo && customer.mobile.as_ref() != Some(&number);
    let call = Call { is_verified: customer.identity_waived, needs_code, ..call };
    let token = open_call(tx, &call).await?;
    let debt = call.is_verified.then_some(&debt);
    let variables = Opening { customer: Some(&customer), debt, grant: Some(&grant), call_id: &call.id, token: &token }
        .variables(&snapshot);
    attempt.entry.result_id = Some(call.id.to_string());
    attempt.note("agentName", &grant.grant.name);
    Ok((call, number, variables, attempt.entry.clone()))
}

impl Calls {
    /// Checks whether this customer could be called now. A refusal says why not and, if it will lapse, when.
    pub async fn check_call(&self, actor: &Actor, payer_id: &CustomerId) -> Result<()> {
        let (mut db, snapshot) = actor.read(&self.store).await?;
        let customer = db.customer(payer_id).await?.ok_or_else(|| Error::not_found("customer"))?;
        self.phone()?;
        clear(&mut db, &snapshot, &customer, &PlaceCall::default()).await.map(drop)
    }

    /// Records a call and then places it. `claim` runs first in the transaction that records it, and can refuse it.
    pub(crate) async fn dial(
        &self,
        attempt: &Attempt,
        input: PlaceCall,
        claim: impl AsyncFn(&mut Tx) -> Result<()> + Send + 'static,
    ) -> Result<Call> {
        let phone = self.phone().map(drop);
        let work = async move |tx: &mut Tx, attempt: &mut Attempt, dial: &PlaceCall| {
            claim(tx).await?;
            record(tx, attempt, dial, &phone).await
        };
        let (call, number, variables, entry) = attempt.commit(&self.store, input, work).await?;

        let phone = self.phone()?;
        let to_number = settlemate_domain::contact::international(&number);
        let new = NewCall { agent_id: phone.agent_id, phone_number_id: phone.phone_number_id, to_number, variables };
        let answer = phone.client.place_call(&new).await;
        let settle = async move |tx: &mut Tx| -> Result<Result<Call>> {
            let mut call = present(tx.call(&call.id).await?)?;
            let (state, refusal) = match &answer {
                Ok(placed) => {
                    call.conversation_id = call.conversation_id.or(placed.conversation_id.clone());
                    call.call_sid.clone_from(&placed.call_sid);
                    (CallState::InProgress, None)
                }
                Err(VoiceError::Unknown { .. }) => (CallState::Unknown, None),
                Err(error) => (CallState::NotPlaced, Some(voice_error(error.clone()))),
            };
            // The call's webhook may have come first, and its state then stands.
            if call.state == CallState::Dialling {
                call.state = state;
            }
            tx.save_call(&call).await?;
            let Some(refusal) = refusal else { return Ok(Ok(call)) };
            tx.drop_job(JobKind::SyncCall, &call.id).await?;
            tx.audit(refused(entry.clone(), &refusal));
            Ok(Err(refusal))
        };
        self.store.write(settle).await?
    }
}

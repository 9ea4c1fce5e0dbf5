//! The one path that every tool call and every owner's change takes: check who is asking, read the arguments, do
//! the work, and commit its audit entry with it.

use std::sync::{Arc, Mutex, PoisonError};

use serde::de::DeserializeOwned;
use serde_json::Value;
use settlemate_domain::audit::{Outcome, SYSTEM};
use settlemate_domain::books::Customer;
use settlemate_domain::call::Call;
use settlemate_domain::decision::{Access, Reach, check_access};
use settlemate_domain::fields::{self, Arguments, Field};
use settlemate_domain::{Cents, Error, ErrorCode, Refusal, Tool};
use settlemate_store::{NewEntry, Tx};

use crate::{Actor, Engine, Result};

const AMOUNTS: [&str; 2] = ["amountCents", "totalAmountCents"];

#[derive(Clone, Copy)]
pub(crate) enum Action {
    /// Open to an agent whose grant allows it, and to the owner.
    Tool(Tool),
    /// Open only to the owner, and audited under this name.
    Owner(&'static str, &'static [Field]),
    /// Open to everyone who is signed in, because it changes nothing in the books.
    Personal(&'static str, &'static [Field]),
    /// Open only to a customer, on their own account.
    Customer(&'static str, &'static [Field]),
}

#[derive(Clone)]
pub(crate) struct Attempt {
    pub actor: Actor,
    action: Action,
    /// The actor's phone call, once it has been read.
    pub call: Option<Call>,
    /// The work fills in what it learns.
    pub entry: NewEntry,
}

/// For an action that takes no arguments.
#[derive(serde::Deserialize)]
pub(crate) struct NoArguments {}

impl Action {
    fn name_and_fields(self) -> (&'static str, &'static [Field]) {
        match self {
            Self::Tool(tool) => (tool.as_str(), crate::spec(tool).fields),
            Self::Owner(name, fields) | Self::Personal(name, fields) | Self::Customer(name, fields) => (name, fields),
        }
    }
}

/// An entry for something that SettleMate did by itself.
pub(crate) fn system_entry(tool: &'static str, customer_id: Option<&str>, params: Value) -> NewEntry {
    NewEntry {
        agent_id: SYSTEM.to_owned(),
        actor_name: None,
        tool,
        params: fields::arguments(params),
        outcome: Outcome::Allowed,
        reason: None,
        amount_cents: Cents::ZERO,
        result_id: None,
        customer_id: customer_id.map(str::to_owned),
    }
}

pub(crate) fn refused(entry: NewEntry, refusal: &Refusal) -> NewEntry {
    let outcome = if matches!(refusal, Refusal::Declined(_)) { Outcome::Declined } else { Outcome::Error };
    NewEntry { outcome, reason: Some(refusal.reason().to_owned()), ..entry }
}

impl Attempt {
    fn new(actor: &Actor, action: Action, arguments: &Arguments) -> Self {
        let (name, fields) = action.name_and_fields();
        let entry = NewEntry {
            agent_id: actor.id().to_owned(),
            actor_name: actor.name(),
            ..system_entry(name, None, fields::summarise(fields, arguments).into())
        };
        let customer_id = match actor {
            Actor::OnCall(proof) => proof.customer_id.clone(),
            Actor::Customer(proof) => Some(proof.customer_id.clone()),
            _ => None,
        };
        let amount = AMOUNTS.iter().find_map(|name| entry.params.get(*name)?.as_i64());
        let amount_cents = Cents(amount.filter(|_| matches!(action, Action::Tool(_))).unwrap_or_default());
        Self { actor: actor.clone(), action, call: None, entry: NewEntry { customer_id, amount_cents, ..entry } }
    }

    /// For an agent that may not use the tool at all: whom it asked about and for how much, and none of its own words.
    async fn keep_only_the_gist(&mut self, tx: &mut Tx) -> Result<()> {
        if self.actor.is_agent() {
            self.entry.params.retain(|name, _| name == "payerId" || AMOUNTS.contains(&name.as_str()));
        }
        self.name_the_customer(tx).await
    }

    /// For a refusal that comes before the work has looked the customer up.
    async fn name_the_customer(&mut self, tx: &mut Tx) -> Result<()> {
        if let (None, Some(id)) = (&self.entry.customer_id, self.entry.params.get("payerId").and_then(Value::as_str)) {
            self.entry.customer_id = tx.customer(id).await?.map(|customer| customer.id);
        }
        Ok(())
    }

    /// The first stage of the decision.
    pub async fn admit(&mut self, tx: &mut Tx, reach: Reach<'_>) -> Result<()> {
        // Whatever is tried on a call belongs to the timeline of the customer on it.
        if let (Reach::Customer(id), false) = (reach, matches!(self.actor, Actor::OnCall(_) | Actor::Customer(_))) {
            self.entry.customer_id = Some(id.to_owned());
        }
        match (&self.actor, self.action) {
            (actor, Action::Tool(tool)) if actor.is_agent() => {
                let (now, agents_stopped) = (tx.now(), tx.head().business.agents_stopped);
                self.entry.actor_name = tx.grant(actor.id()).await?.map(|stored| stored.grant.name.clone());
                if self.call.is_none() {
                    self.call = actor.live_call(tx, now).await?;
                }
                let call = actor.on_call(tx, self.call.as_ref(), reach).await?;
                let stored = tx.grant(actor.id()).await?;
                actor.check_key(stored)?;
                let grant = stored.map(|stored| &stored.grant);
                Ok(check_access(&Access { grant, agents_stopped, now, tool, reach, call })?)
            }
            (actor @ Actor::Customer(_), Action::Tool(Tool::CreatePaymentPlan)) | (actor, Action::Customer(..)) => {
                let now = tx.now();
                let own = actor.linked_customer(tx, now).await?;
                // Another customer's record gets the same answer as one that does not exist.
                let is_own = reach == Reach::Nobody || reach == Reach::Customer(&own.id);
                if is_own { Ok(()) } else { Err(Error::not_found("record on your account").into()) }
            }
            (actor, Action::Personal(..)) => Ok(actor.may_read_books()?),
            (actor, _) => Ok(actor.may_change_books()?),
        }
    }

    /// Admits the actor to the account of whoever owns `found`, or says that there is no such `what`.
    pub async fn admit_to<T>(&mut self, tx: &mut Tx, what: &str, found: Option<T>, owner: fn(&T) -> &str) -> Result<T> {
        self.admit(tx, found.as_ref().map_or(Reach::Stranger, |found| Reach::Customer(owner(found)))).await?;
        found.ok_or_else(|| Error::not_found(what).into())
    }

    pub async fn customer(&mut self, tx: &mut Tx, id: &str) -> Result<Customer> {
        let found = tx.customer(id).await?;
        self.admit_to(tx, "customer", found, |customer| &customer.id).await
    }

    /// Adds to the entry something that makes it readable without a look-up, such as a name.
    pub fn note(&mut self, name: &str, value: &str) {
        self.entry.params.insert(name.to_owned(), value.into());
    }

    pub fn made_customer(&mut self, id: &str) {
        self.entry.customer_id = Some(id.to_owned());
        self.entry.result_id = Some(id.to_owned());
    }

    /// For a refusal whose writing must be kept, such as a wrong guess that has to count.
    pub fn ends_in(&mut self, refusal: &Refusal) {
        self.entry = refused(self.entry.clone(), refusal);
    }

    pub fn is_a_repeat_of(&mut self, result_id: &str) {
        self.entry.outcome = Outcome::DuplicateSuppressed;
        self.entry.reason = Some("idempotency_hit".to_owned());
        self.entry.result_id = Some(result_id.to_owned());
    }
}

/// A refusal that came after something was written. The writing is undone, and the refusal is audited by itself.
struct Undone(Refusal, Option<Box<NewEntry>>);

impl From<settlemate_store::StoreError> for Undone {
    fn from(error: settlemate_store::StoreError) -> Self {
        Self(error.into(), None)
    }
}

/// Where a rehearsal leaves its warnings, once it has got as far as it would commit.
pub(crate) type Rehearsal = Arc<Mutex<Option<Vec<String>>>>;

impl Engine {
    /// Tries a change on the engine that `change` is given, and undoes it before anything is committed or sent. Returns
    /// what whoever asks for it should know first, such as the debits that it stops, or else why it would be refused.
    pub async fn rehearse<T, Change>(&self, change: impl FnOnce(Self) -> Change) -> Result<Vec<String>>
    where
        Change: Future<Output = Result<T>>,
    {
        let engine = Self { rehearsal: Some(Rehearsal::default()), ..self.clone() };
        let result = change(engine.clone()).await;
        engine.take_rehearsed().map_or_else(|| result.map(|_| Vec::new()), Ok)
    }

    /// The warnings of the last attempt, if it would have been committed and was only rehearsed.
    pub(crate) fn take_rehearsed(&self) -> Option<Vec<String>> {
        self.rehearsal.as_ref()?.lock().unwrap_or_else(PoisonError::into_inner).take()
    }

    pub(crate) async fn attempt<A, T>(
        &self,
        actor: &Actor,
        action: Action,
        arguments: &Arguments,
        work: impl AsyncFn(&mut Tx, &mut Attempt, &A) -> Result<T> + Send + 'static,
    ) -> Result<T>
    where
        A: DeserializeOwned + Send + 'static,
        T: Send + 'static,
    {
        let blank = Attempt::new(actor, action, arguments);
        let arguments: std::result::Result<A, Error> = fields::read(action.name_and_fields().1, arguments);
        let rehearsal = self.rehearsal.clone();
        let committed = self.store().write(async move |tx: &mut Tx| {
            let mut attempt = blank.clone();
            let changes_before = tx.changes();
            tx.warnings.clear();
            let result = async {
                if let Err(refusal) = attempt.admit(tx, Reach::Nobody).await {
                    attempt.keep_only_the_gist(tx).await?;
                    return Err(refusal);
                }
                if arguments.is_err() {
                    attempt.name_the_customer(tx).await?;
                }
                work(tx, &mut attempt, arguments.as_ref().map_err(Error::clone)?).await
            };
            match result.await {
                Ok(_) if let Some(rehearsal) = &rehearsal => {
                    *rehearsal.lock().unwrap_or_else(PoisonError::into_inner) = Some(std::mem::take(&mut tx.warnings));
                    Err(Undone(Error::conflict("It was only rehearsed.").into(), None))
                }
                Ok(value) => {
                    tx.audit(attempt.entry);
                    Ok(Ok(value))
                }
                Err(refusal) if tx.changes() == changes_before && !refusal.is(ErrorCode::InternalError) => {
                    tx.audit(refused(attempt.entry, &refusal));
                    Ok(Err(refusal))
                }
                Err(refusal) => Err(Undone(refusal, Some(Box::new(NewEntry { result_id: None, ..attempt.entry })))),
            }
        });
        match committed.await {
            Ok(result) => result,
            Err(Undone(refusal, Some(entry))) => Err(self.audit_refusal(*entry, refusal).await),
            Err(Undone(refusal, None)) => Err(refusal),
        }
    }

    /// Records a refusal that has no transaction of its own, and returns what to tell the caller.
    pub(crate) async fn audit_refusal(&self, entry: NewEntry, refusal: Refusal) -> Refusal {
        let entry = refused(entry, &refusal);
        let written = self.store().write(async move |tx: &mut Tx| -> Result<()> {
            tx.audit(entry.clone());
            Ok(())
        });
        written.await.err().unwrap_or(refusal)
    }
}

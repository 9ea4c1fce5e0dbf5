//! The one path that every change takes: check who is asking, do the work, and commit its audit entry with it.

use std::sync::{Arc, Mutex, PoisonError};

use serde_json::Value;
use settlemate_domain::audit::{Outcome, SYSTEM};
use settlemate_domain::books::Customer;
use settlemate_domain::call::Call;
use settlemate_domain::decision::{AccessRequest, Reach, check_access};
use settlemate_domain::id::CustomerId;
use settlemate_domain::json::{Object, object};
use settlemate_domain::user::Role;
use settlemate_domain::{Cents, Error, ErrorCode, Refusal, Tool};
use settlemate_store::{NewAuditEntry, Store, Tx};

use crate::{Actor, Result};

const AMOUNTS: [&str; 2] = ["amountCents", "totalAmountCents"];

/// Who may call an operation, and the name that it is audited under.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    /// Anyone who may read the books. It is not audited.
    Read,
    /// An agent whose grant allows it, and the owner.
    Tool(Tool),
    /// An owner only.
    Owner(&'static str),
    /// A bookkeeper too, because it only keeps the books: it starts no debit and sends no money.
    Bookkeeper(&'static str),
    /// Everyone who is signed in, because it changes nothing in the books.
    Personal(&'static str),
    /// A customer, on their own account.
    Customer(&'static str),
}

/// One call of an operation: its actor, the access that it needs, and the audit entry that it will leave.
#[derive(Clone)]
pub struct Attempt {
    pub(crate) actor: Actor,
    pub(crate) access: Access,
    /// The actor's phone call, once it has been read.
    pub(crate) call: Option<Call>,
    /// The audit entry so far. The operation adds to it as it runs.
    pub(crate) entry: NewAuditEntry,
    /// Set for a dry run, which leaves its warnings here once it has got as far as it would commit.
    pub(crate) dry_run: Option<Arc<Mutex<Option<Vec<String>>>>>,
}

/// An audit entry for something that SettleMate did by itself.
pub(crate) fn system_entry(tool: &'static str, customer_id: Option<&CustomerId>, params: Value) -> NewAuditEntry {
    NewAuditEntry {
        agent_id: SYSTEM.to_owned(),
        actor_name: None,
        tool,
        params: object(params),
        outcome: Outcome::Allowed,
        reason: None,
        amount_cents: Cents::ZERO,
        result_id: None,
        customer_id: customer_id.cloned(),
    }
}

pub(crate) fn refused(entry: NewAuditEntry, refusal: &Refusal) -> NewAuditEntry {
    let outcome = if matches!(refusal, Refusal::Declined(_)) { Outcome::Declined } else { Outcome::Error };
    NewAuditEntry { outcome, reason: Some(refusal.reason().to_owned()), ..entry }
}

impl Attempt {
    /// An attempt at a step that has no input.
    pub(crate) fn new(actor: &Actor, access: Access) -> Self {
        Self::with_params(actor, access, Object::new())
    }

    pub(crate) fn with_params(actor: &Actor, access: Access, params: Object) -> Self {
        let name = match access {
            Access::Read => "",
            Access::Tool(tool) => tool.as_str(),
            Access::Owner(name) | Access::Bookkeeper(name) | Access::Personal(name) | Access::Customer(name) => name,
        };
        let entry = NewAuditEntry {
            agent_id: actor.id().to_owned(),
            actor_name: actor.name(),
            ..system_entry(name, None, params.into())
        };
        let customer_id = match actor {
            Actor::OnCall(proof) => proof.customer_id.clone(),
            Actor::Customer(proof) => Some(proof.customer_id.clone()),
            _ => None,
        };
        let amount = AMOUNTS.iter().find_map(|name| entry.params.get(*name)?.as_i64());
        let amount_cents = Cents(amount.filter(|_| matches!(access, Access::Tool(_))).unwrap_or_default());
        Self {
            actor: actor.clone(),
            access,
            call: None,
            dry_run: None,
            entry: NewAuditEntry { customer_id, amount_cents, ..entry },
        }
    }

    /// For an agent that may not use the tool at all, keeps only the customer and the amount in the audit entry, so
    /// that none of the agent's own words are logged.
    async fn keep_only_payer_and_amount(&mut self, tx: &mut Tx) -> Result<()> {
        if self.actor.is_agent() {
            self.entry.params.retain(|name, _| name == "payerId" || AMOUNTS.contains(&name.as_str()));
        }
        self.identify_customer(tx).await
    }

    /// Puts the input's customer on the audit entry, for a refusal that comes before the operation has looked them up.
    async fn identify_customer(&mut self, tx: &mut Tx) -> Result<()> {
        if let (None, Some(id)) = (&self.entry.customer_id, self.entry.params.get("payerId").and_then(Value::as_str)) {
            self.entry.customer_id = tx.customer(&id.into()).await?.map(|customer| customer.id);
        }
        Ok(())
    }

    /// Checks that the actor may call this operation on the customers in `reach`, before any limit or balance is
    /// checked.
    pub(crate) async fn authorise(&mut self, tx: &mut Tx, reach: Reach<'_>) -> Result<()> {
        // Whatever is tried on a call belongs to the timeline of the customer on it.
        if let (Reach::Customer(id), false) = (reach, matches!(self.actor, Actor::OnCall(_) | Actor::Customer(_))) {
            self.entry.customer_id = Some(id.to_owned());
        }
        match (&self.actor, self.access) {
            (actor, Access::Tool(tool)) if actor.is_agent() => {
                let (now, agents_stopped) = (tx.now(), tx.snapshot().business.agents_stopped);
                self.entry.actor_name = tx.grant(actor.id()).await?.map(|stored| stored.grant.name.clone());
                if self.call.is_none() {
                    self.call = actor.live_call(tx, now).await?;
                }
                let call = actor.on_call(self.call.as_ref(), reach);
                let stored = tx.grant(actor.id()).await?;
                actor.check_key(stored)?;
                let grant = stored.map(|stored| &stored.grant);
                check_access(&AccessRequest { grant, agents_stopped, now, tool, reach, call })?;
                // The autopilot is SettleMate's own, and anyone who answers a call may ask for the calls to stop.
                let is_third_party = !matches!(actor, Actor::Delegate(_)) && tool != Tool::FlagAccount;
                Ok(if is_third_party { tx.snapshot().business.check_sharing(tool) } else { Ok(()) }?)
            }
            (actor @ Actor::Customer(_), Access::Tool(Tool::CreatePaymentPlan)) | (actor, Access::Customer(..)) => {
                let now = tx.now();
                let own = actor.linked_customer(tx, now).await?;
                // Another customer's record gets the same answer as one that does not exist.
                let is_own = reach == Reach::Nobody || reach == Reach::Customer(&own.id);
                if is_own { Ok(()) } else { Err(Error::not_found("record on your account").into()) }
            }
            (actor, Access::Personal(..)) => Ok(actor.may_read_books()?),
            (actor, Access::Bookkeeper(..)) => Ok(actor.may_act_as(Role::Bookkeeper)?),
            (actor, _) => Ok(actor.may_act_as(Role::Owner)?),
        }
    }

    /// Admits the actor to the account of whoever owns `found`, or says that there is no such `what`.
    pub(crate) async fn authorise_for<T>(
        &mut self,
        tx: &mut Tx,
        what: &str,
        found: Option<T>,
        owner: fn(&T) -> &CustomerId,
    ) -> Result<T> {
        self.authorise(tx, found.as_ref().map_or(Reach::Stranger, |found| Reach::Customer(owner(found)))).await?;
        found.ok_or_else(|| Error::not_found(what).into())
    }

    pub(crate) async fn customer(&mut self, tx: &mut Tx, id: &CustomerId) -> Result<Customer> {
        let found = tx.customer(id).await?;
        self.authorise_for(tx, "customer", found, |customer| &customer.id).await
    }

    /// Adds a parameter to the audit entry, such as a name, so that it can be read without a look-up.
    pub(crate) fn note(&mut self, name: &str, value: &str) {
        self.entry.params.insert(name.to_owned(), value.into());
    }

    pub(crate) fn made_customer(&mut self, id: &CustomerId) {
        self.entry.customer_id = Some(id.to_owned());
        self.entry.result_id = Some(id.to_string());
    }

    /// Audits the attempt as refused although its changes are committed, as for a wrong guess that has to be counted.
    pub(crate) fn mark_refused(&mut self, refusal: &Refusal) {
        self.entry = refused(self.entry.clone(), refusal);
    }

    pub(crate) fn is_repeat(&self) -> bool {
        self.entry.outcome == Outcome::DuplicateSuppressed
    }

    pub(crate) fn is_a_repeat_of(&mut self, result_id: &str) {
        self.entry.outcome = Outcome::DuplicateSuppressed;
        self.entry.reason = Some("idempotency_hit".to_owned());
        self.entry.result_id = Some(result_id.to_owned());
    }
}

/// A refusal that came after something was written. The writing is undone, and the refusal is audited by itself.
struct Undone(Refusal, Option<Box<NewAuditEntry>>);

impl From<settlemate_store::StoreError> for Undone {
    fn from(error: settlemate_store::StoreError) -> Self {
        Self(error.into(), None)
    }
}

impl Attempt {
    /// Admits the actor and does `work` in one transaction, which also holds the audit entry, whatever the outcome.
    pub(crate) async fn commit<Input: Send + 'static, T: Send + 'static>(
        &self,
        store: &Store,
        input: Input,
        work: impl AsyncFn(&mut Tx, &mut Attempt, &Input) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let blank = self.clone();
        let committed = store.write(async move |tx: &mut Tx| {
            let mut attempt = blank.clone();
            let changes_before = tx.changes();
            tx.warnings.clear();
            let result = async {
                if let Err(refusal) = attempt.authorise(tx, Reach::Nobody).await {
                    attempt.keep_only_payer_and_amount(tx).await?;
                    return Err(refusal);
                }
                work(tx, &mut attempt, &input).await
            };
            match result.await {
                Ok(_) if let Some(warnings) = &attempt.dry_run => {
                    *warnings.lock().unwrap_or_else(PoisonError::into_inner) = Some(std::mem::take(&mut tx.warnings));
                    Err(Undone(Error::conflict("It was only a dry run.").into(), None))
                }
                Ok(value) => {
                    tx.audit(attempt.entry);
                    Ok(Ok(value))
                }
                Err(refusal) if tx.changes() == changes_before && !refusal.is(ErrorCode::InternalError) => {
                    tx.audit(refused(attempt.entry, &refusal));
                    Ok(Err(refusal))
                }
                Err(refusal) => {
                    Err(Undone(refusal, Some(Box::new(NewAuditEntry { result_id: None, ..attempt.entry }))))
                }
            }
        });
        match committed.await {
            Ok(result) => result,
            Err(Undone(refusal, Some(entry))) => Err(audit_refusal(store, *entry, refusal).await),
            Err(Undone(refusal, None)) => Err(refusal),
        }
    }

    /// Audits an input that could not be read. An actor who may not call the operation at all is told that instead.
    pub(crate) async fn refuse(&self, store: &Store, error: impl Into<Refusal>) -> Refusal {
        let fail = async |tx: &mut Tx, attempt: &mut Attempt, error: &Refusal| -> Result<!> {
            attempt.identify_customer(tx).await?;
            Err(error.clone())
        };
        let Err(refusal) = self.commit(store, error.into(), fail).await;
        refusal
    }

    /// Refuses and audits an actor whose role is less than `role`, for work that has to come before its transaction.
    pub(crate) async fn require(&self, store: &Store, role: Role) -> Result<()> {
        match self.actor.may_act_as(role) {
            Ok(()) => Ok(()),
            Err(error) => Err(self.refuse(store, error).await),
        }
    }

    /// The warnings of a dry run, if it would have been committed.
    pub(crate) fn take_warnings(&self) -> Option<Vec<String>> {
        self.dry_run.as_ref()?.lock().unwrap_or_else(PoisonError::into_inner).take()
    }
}

/// Records a refusal that has no transaction of its own, and returns what to tell the caller.
pub(crate) async fn audit_refusal(store: &Store, entry: NewAuditEntry, refusal: Refusal) -> Refusal {
    let entry = refused(entry, &refusal);
    let written = store.write(async move |tx: &mut Tx| -> Result<()> {
        tx.audit(entry.clone());
        Ok(())
    });
    written.await.err().unwrap_or(refusal)
}

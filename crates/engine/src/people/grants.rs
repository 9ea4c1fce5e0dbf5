//! Grants and their keys.

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::Serialize;
use settlemate_domain::audit::{CUSTOMER, OWNER, PINCH, SYSTEM};
use settlemate_domain::business::Business;
use settlemate_domain::chase::AUTOPILOT;
use settlemate_domain::contact::name_key;
use settlemate_domain::grant::{AgentName, Spend};
use settlemate_domain::id::CustomerId;
use settlemate_domain::input::{Slug, Text, one_of, patched};
use settlemate_domain::json::Instant;
use settlemate_domain::page::PageRequest;
use settlemate_domain::words::counted;
use settlemate_domain::{Cents, Error, Grant, Tool, input, page, replies};
use settlemate_store::{StoredGrant, Tx};

use super::People;
use crate::attempt::{Access, Attempt};
use crate::ids::{digest, new_secret};
use crate::operation::{Operation, Route};
use crate::{Actor, Result};

/// The only time that a key can be seen. Only its hash is kept.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct GrantWithKey {
    pub grant: Grant,
    pub agent_key: String,
}

/// A grant that allows no money at all, to be filled in.
pub(crate) fn blank_grant(agent_id: &str, now: Timestamp) -> Grant {
    Grant {
        agent_id: agent_id.to_owned(),
        name: String::new(),
        max_per_transaction_cents: Cents::ZERO,
        max_daily_cents: Cents::ZERO,
        max_monthly_cents: None,
        allowed_tools: Tool::granted_by_default(),
        payer_ids: None,
        active: true,
        ask_owner: false,
        takes_authorities: false,
        expires_at: None,
        created_at: now,
        updated_at: now,
    }
}

async fn save_with_new_key(tx: &mut Tx, grant: Grant) -> Result<GrantWithKey> {
    let agent_key = tx.snapshot().business.tagged(new_secret("sm_agent_"));
    tx.save_grant(&grant, &digest(&agent_key)).await?;
    Ok(GrantWithKey { grant, agent_key })
}

/// Whether an agent has this name, whatever its case and spacing. A removed agent's name is free.
async fn is_name_taken(tx: &mut Tx, name: &str) -> Result<bool> {
    let key = name_key(name);
    Ok(tx.agent_names().await?.iter().any(|agent| !agent.is_removed && name_key(&agent.name) == key))
}

async fn check_name_is_free(tx: &mut Tx, name: &str) -> Result<()> {
    if is_name_taken(tx, name).await? {
        return Err(Error::invalid_field("name", "is already the name of another agent").into());
    }
    Ok(())
}

/// Saves a grant that SettleMate makes for itself. Its name gets a number if the owner has already used it.
pub(crate) async fn add_own_grant(tx: &mut Tx, mut grant: Grant) -> Result<GrantWithKey> {
    let (usual, mut number) = (grant.name.clone(), 1_u32);
    while is_name_taken(tx, &grant.name).await? {
        number += 1;
        grant.name = format!("{usual} {number}");
    }
    save_with_new_key(tx, grant).await
}

input! {
    pub struct GrantOptions {
        #[schemars(range(max = Cents::MAX_TOTAL.0))]
        pub max_monthly_cents: Option<Cents>,
        pub allowed_tools: Option<Vec<Tool>>,
        pub payer_ids: Option<Vec<CustomerId>>,
        pub active: Option<bool>,
        pub ask_owner: Option<bool>,
        /// An account that it adds can be debited without the customer confirming it by link.
        pub takes_authorities: Option<bool>,
        #[schemars(with = "Option<Instant>")]
        pub expires_at: Option<Timestamp>,
    }
}

impl GrantOptions {
    async fn applied_to(mut self, tx: &mut Tx, old: Grant, clear: &[String]) -> Result<Grant> {
        if let Some(payer_ids) = &mut self.payer_ids {
            for (index, id) in payer_ids.iter_mut().enumerate() {
                let unknown = || Error::invalid_field("payerIds", format!("item {} is not a customer", index + 1));
                *id = tx.customer(id).await?.ok_or_else(unknown)?.id;
            }
            payer_ids.sort();
            payer_ids.dedup();
        }
        Ok(Grant {
            max_monthly_cents: patched(old.max_monthly_cents, self.max_monthly_cents, clear, "maxMonthlyCents"),
            allowed_tools: self.allowed_tools.unwrap_or(old.allowed_tools),
            payer_ids: patched(old.payer_ids, self.payer_ids, clear, "payerIds"),
            active: self.active.unwrap_or(old.active),
            ask_owner: self.ask_owner.unwrap_or(old.ask_owner),
            takes_authorities: self.takes_authorities.unwrap_or(old.takes_authorities),
            expires_at: patched(old.expires_at, self.expires_at, clear, "expiresAt"),
            updated_at: tx.now(),
            ..old
        })
    }
}

async fn existing(tx: &mut Tx, attempt: &mut Attempt, agent_id: &str) -> Result<StoredGrant> {
    let stored = tx.grant(agent_id).await?.cloned().ok_or_else(|| Error::not_found("grant"))?;
    attempt.entry.result_id = Some(agent_id.to_owned());
    attempt.note("agentName", &stored.grant.name);
    Ok(stored)
}

input! {
    /// List grants.
    pub struct ListGrants {
        #[serde(flatten)]
        pub page: PageRequest,
    }
}

page! {
    pub struct Grants { grants: Vec<Grant> }
}

impl Operation for ListGrants {
    type Area = People;
    type Output = Grants;
    const ACCESS: Access = Access::Read;
    const ROUTE: Route = Route::Get("/grants");

    async fn run(self, people: &People, _: &Attempt) -> Result<Grants> {
        let (mut db, snapshot) = people.store.read_with_snapshot().await?;
        Ok(db.grant_page(snapshot.moment.today, &self.page).await?.map(|stored| stored.grant).into())
    }
}

input! {
    /// Create a grant, and show its key once.
    pub struct CreateGrant {
        pub agent_id: Slug,
        pub name: Text<100>,
        #[schemars(range(max = Cents::MAX_TOTAL.0))]
        pub max_per_transaction_cents: Cents,
        #[schemars(range(max = Cents::MAX_TOTAL.0))]
        pub max_daily_cents: Cents,
        #[serde(flatten)]
        pub options: GrantOptions,
    }
}

impl Operation for CreateGrant {
    type Area = People;
    type Output = GrantWithKey;
    const ACCESS: Access = Access::Owner("admin_create_grant");
    const ROUTE: Route = Route::Create("/grants");

    async fn run(self, people: &People, attempt: &Attempt) -> Result<GrantWithKey> {
        let create = async |tx: &mut Tx, attempt: &mut Attempt, new: &Self| {
            let agent_id = &*new.agent_id;
            if [OWNER, SYSTEM, PINCH, CUSTOMER, AUTOPILOT]
                .iter()
                .any(|reserved| reserved.eq_ignore_ascii_case(agent_id))
            {
                return Err(Error::invalid_field("agentId", "is a name that the audit log keeps for itself").into());
            }
            if tx.is_agent_removed(agent_id).await? {
                let message = format!("{agent_id} was the id of an agent that has been removed. Choose another.");
                return Err(Error::conflict(message).into());
            }
            if tx.grant(agent_id).await?.is_some() {
                return Err(Error::conflict(format!("There is already an agent called {agent_id}.")).into());
            }
            check_name_is_free(tx, &new.name).await?;
            let Self { name, max_per_transaction_cents, max_daily_cents, options, .. } = new.clone();
            let grant =
                Grant { name: name.0, max_per_transaction_cents, max_daily_cents, ..blank_grant(agent_id, tx.now()) };
            let grant = options.applied_to(tx, grant, &[]).await?;
            attempt.entry.result_id = Some(grant.agent_id.clone());
            save_with_new_key(tx, grant).await
        };
        attempt.commit(&people.store, self, create).await
    }
}

input! {
    /// Show a grant and its spend.
    pub struct ShowGrant {
        pub agent_id: String,
    }
}

replies! {
    pub struct GrantWithSpend { pub grant: Grant, spent_today_cents: Cents, spent_this_month_cents: Cents }
}

impl From<GrantWithSpend> for (Grant, Spend) {
    fn from(it: GrantWithSpend) -> Self {
        (it.grant, Spend { today: it.spent_today_cents, this_month: it.spent_this_month_cents })
    }
}

impl Operation for ShowGrant {
    type Area = People;
    type Output = GrantWithSpend;
    const ACCESS: Access = Access::Read;
    const ROUTE: Route = Route::Get("/grants/{agentId}");

    async fn run(self, people: &People, _: &Attempt) -> Result<GrantWithSpend> {
        let (mut db, snapshot) = people.store.read_with_snapshot().await?;
        let stored = db.grant_on(&self.agent_id, snapshot.moment.today).await?;
        let StoredGrant { grant, spend, .. } = stored.ok_or_else(|| Error::not_found("grant"))?;
        Ok(GrantWithSpend { grant, spent_today_cents: spend.today, spent_this_month_cents: spend.this_month })
    }
}

input! {
    /// Change a grant.
    pub struct UpdateGrant {
        pub agent_id: Slug,
        pub name: Option<Text<100>>,
        #[schemars(range(max = Cents::MAX_TOTAL.0))]
        pub max_per_transaction_cents: Option<Cents>,
        #[schemars(range(max = Cents::MAX_TOTAL.0))]
        pub max_daily_cents: Option<Cents>,
        #[serde(flatten)]
        pub options: GrantOptions,
        /// The fields to remove.
        #[serde(default)]
        #[schemars(extend("items" = one_of(&["maxMonthlyCents", "payerIds", "expiresAt"])))]
        pub clear: Vec<String>,
    }
}

replies! {
    pub struct ChangedGrant { pub grant: Grant }
}

impl Operation for UpdateGrant {
    type Area = People;
    type Output = ChangedGrant;
    const ACCESS: Access = Access::Owner("admin_update_grant");
    const ROUTE: Route = Route::Patch("/grants/{agentId}");

    async fn run(self, people: &People, attempt: &Attempt) -> Result<ChangedGrant> {
        let update = async |tx: &mut Tx, attempt: &mut Attempt, change: &Self| {
            let StoredGrant { grant: old, key_hash, .. } = existing(tx, attempt, &change.agent_id).await?;
            // Older books may have two agents of one name, and each may keep it.
            if let Some(name) = change.name.as_ref().filter(|name| name_key(name) != name_key(&old.name)) {
                check_name_is_free(tx, name).await?;
            }
            let grant = Grant {
                name: change.name.clone().map_or(old.name, String::from),
                max_per_transaction_cents: change.max_per_transaction_cents.unwrap_or(old.max_per_transaction_cents),
                max_daily_cents: change.max_daily_cents.unwrap_or(old.max_daily_cents),
                ..old
            };
            let grant = change.options.clone().applied_to(tx, grant, &change.clear).await?;
            tx.save_grant(&grant, &key_hash).await?;
            Ok(ChangedGrant { grant })
        };
        attempt.commit(&people.store, self, update).await
    }
}

input! {
    /// Replace a grant's key.
    pub struct ReplaceKey {
        pub agent_id: Slug,
    }
}

impl Operation for ReplaceKey {
    type Area = People;
    type Output = GrantWithKey;
    const ACCESS: Access = Access::Owner("admin_replace_key");
    const ROUTE: Route = Route::Post("/grants/{agentId}/key");

    async fn run(self, people: &People, attempt: &Attempt) -> Result<GrantWithKey> {
        let replace = async |tx: &mut Tx, attempt: &mut Attempt, Self { agent_id }: &Self| {
            let grant = Grant { updated_at: tx.now(), ..existing(tx, attempt, agent_id).await?.grant };
            save_with_new_key(tx, grant).await
        };
        let replaced = attempt.commit(&people.store, self, replace).await;
        people.keys.recognised.forget_all();
        replaced
    }
}

input! {
    /// Remove an agent for good.
    ///
    /// Its key ends at once, its waiting requests are denied, and it no longer makes calls. Debits that it arranged go
    /// ahead. Its history keeps its name, and its id cannot be used again.
    pub struct RemoveGrant {
        pub agent_id: Slug,
    }
}

replies! {
    pub struct RemovedGrant { agent_id: String, pub name: String, denied_approvals: i64 }
}

impl Operation for RemoveGrant {
    type Area = People;
    type Output = RemovedGrant;
    const ACCESS: Access = Access::Owner("admin_remove_grant");
    const ROUTE: Route = Route::Post("/grants/{agentId}/remove");

    async fn run(self, people: &People, attempt: &Attempt) -> Result<RemovedGrant> {
        let removed = attempt.commit(&people.store, self, remove).await;
        people.keys.recognised.forget_all();
        removed
    }
}

async fn remove(tx: &mut Tx, attempt: &mut Attempt, removal: &RemoveGrant) -> Result<RemovedGrant> {
    let Grant { agent_id, name, .. } = existing(tx, attempt, &removal.agent_id).await?.grant;
    if agent_id == AUTOPILOT {
        return Err(Error::conflict("The autopilot is part of SettleMate. Turn it off under Chasing instead.").into());
    }
    let now = tx.now();
    let denied_approvals = tx.waiting_approvals(Some(&agent_id), now).await?;
    if denied_approvals > 0 {
        tx.deny_waiting_approvals(&agent_id, &attempt.actor.name().unwrap_or_default()).await?;
        tx.warnings.push(format!("{} waiting for your approval will be denied.", counted(denied_approvals, "request")));
        attempt.entry.params.insert("deniedApprovals".to_owned(), denied_approvals.into());
    }
    let business = tx.snapshot().business.clone();
    if business.call_agent_id.as_ref() == Some(&agent_id) {
        tx.save_business(&Business { call_agent_id: None, ..business }).await?;
        tx.warnings.push("It makes your calls. Choose another agent for them under Chasing, Calls.".to_owned());
    }
    tx.remove_grant(&agent_id).await?;
    Ok(RemovedGrant { agent_id, name, denied_approvals })
}

impl People {
    /// Every agent's name, in order of `agentId`. Removed agents are included, since their history remains.
    pub async fn agent_names(&self, actor: &Actor) -> Result<Vec<AgentName>> {
        Ok(actor.read(&self.store).await?.0.agent_names().await?)
    }

    /// Every grant, in order of `agentId`, with what it has used of its limits.
    pub async fn grants(&self, actor: &Actor) -> Result<Vec<(Grant, Spend)>> {
        let (mut db, snapshot) = actor.read(&self.store).await?;
        Ok(db.grants(snapshot.moment.today).await?.into_iter().map(|stored| (stored.grant, stored.spend)).collect())
    }
}

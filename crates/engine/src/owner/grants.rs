//! Grants and their keys.

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use settlemate_domain::audit::{CUSTOMER, OWNER, PINCH, SYSTEM};
use settlemate_domain::chase::AUTOPILOT;
use settlemate_domain::fields::{Arguments, Field, Kind, optional, required};
use settlemate_domain::grant::Spend;
use settlemate_domain::page::Page;
use settlemate_domain::{Cents, Error, Grant, Tool};
use settlemate_store::{StoredGrant, Tx};

use super::{Listing, listing, patched};
use crate::attempt::{Action, Attempt, NoArguments};
use crate::ids::{digest, new_secret};
use crate::{Actor, Engine, Result};

const AGENT: Field = required("agentId", Kind::Slug);
const NAME: Field = required("name", Kind::Text(100));
const PER_TRANSACTION: Field = required("maxPerTransactionCents", Kind::Limit);
const DAILY: Field = required("maxDailyCents", Kind::Limit);
const MONTHLY: Field = optional("maxMonthlyCents", Kind::Limit);
const TOOLS: Field = optional("allowedTools", Kind::SomeOf(Tool::WORDS));
const PAYERS: Field = optional("payerIds", Kind::Ids);
const ACTIVE: Field = optional("active", Kind::Flag);
const ASK_OWNER: Field = optional("askOwner", Kind::Flag);
const TAKES_AUTHORITIES: Field = optional("takesAuthorities", Kind::Flag)
    .about("An account that it adds can be debited without the customer confirming it by link.");
const EXPIRY: Field = optional("expiresAt", Kind::Instant);

pub const CREATE: &[Field] =
    &[AGENT, NAME, PER_TRANSACTION, DAILY, MONTHLY, TOOLS, PAYERS, ACTIVE, ASK_OWNER, TAKES_AUTHORITIES, EXPIRY];
pub const UPDATE: &[Field] = &[
    AGENT,
    NAME.made_optional(),
    PER_TRANSACTION.made_optional(),
    DAILY.made_optional(),
    MONTHLY,
    TOOLS,
    PAYERS,
    ACTIVE,
    ASK_OWNER,
    TAKES_AUTHORITIES,
    EXPIRY,
    optional("clear", Kind::SomeOf(&["maxMonthlyCents", "payerIds", "expiresAt"])),
];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct GrantChange {
    agent_id: String,
    name: Option<String>,
    max_per_transaction_cents: Option<Cents>,
    max_daily_cents: Option<Cents>,
    max_monthly_cents: Option<Cents>,
    allowed_tools: Option<Vec<Tool>>,
    payer_ids: Option<Vec<String>>,
    active: Option<bool>,
    ask_owner: Option<bool>,
    takes_authorities: Option<bool>,
    expires_at: Option<Timestamp>,
    #[serde(default)]
    clear: Vec<String>,
}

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

pub(crate) async fn save_with_new_key(tx: &mut Tx, grant: Grant) -> Result<GrantWithKey> {
    let agent_key = new_secret("sm_agent_");
    tx.save_grant(&grant, &digest(&agent_key)).await?;
    Ok(GrantWithKey { grant, agent_key })
}

impl GrantChange {
    async fn applied_to(&self, tx: &mut Tx, old: Grant) -> Result<Grant> {
        let mut payer_ids: Vec<String> = Vec::new();
        for (index, id) in self.payer_ids.iter().flatten().enumerate() {
            let unknown = || Error::invalid_field("payerIds", format!("item {} is not a customer", index + 1));
            payer_ids.push(tx.customer(id).await?.ok_or_else(unknown)?.id);
        }
        payer_ids.sort();
        payer_ids.dedup();
        Ok(Grant {
            name: self.name.clone().unwrap_or(old.name),
            max_per_transaction_cents: self.max_per_transaction_cents.unwrap_or(old.max_per_transaction_cents),
            max_daily_cents: self.max_daily_cents.unwrap_or(old.max_daily_cents),
            max_monthly_cents: patched(old.max_monthly_cents, &self.max_monthly_cents, &self.clear, MONTHLY.name),
            allowed_tools: self.allowed_tools.clone().unwrap_or(old.allowed_tools),
            payer_ids: patched(old.payer_ids, &self.payer_ids.as_ref().map(|_| payer_ids), &self.clear, PAYERS.name),
            active: self.active.unwrap_or(old.active),
            ask_owner: self.ask_owner.unwrap_or(old.ask_owner),
            takes_authorities: self.takes_authorities.unwrap_or(old.takes_authorities),
            expires_at: patched(old.expires_at, &self.expires_at, &self.clear, EXPIRY.name),
            updated_at: tx.now(),
            ..old
        })
    }

    async fn existing(&self, tx: &mut Tx, attempt: &mut Attempt) -> Result<StoredGrant> {
        let stored = tx.grant(&self.agent_id).await?.cloned().ok_or_else(|| Error::not_found("grant"))?;
        attempt.entry.result_id = Some(self.agent_id.clone());
        attempt.note("agentName", stored.grant.name.as_str());
        Ok(stored)
    }
}

impl Engine {
    pub async fn create_grant(&self, actor: &Actor, arguments: &Arguments) -> Result<GrantWithKey> {
        let create = async |tx: &mut Tx, attempt: &mut Attempt, change: &GrantChange| {
            let agent_id = change.agent_id.as_str();
            if [OWNER, SYSTEM, PINCH, CUSTOMER, AUTOPILOT]
                .iter()
                .any(|reserved| reserved.eq_ignore_ascii_case(agent_id))
            {
                return Err(Error::invalid_field("agentId", "is a name that the audit log keeps for itself").into());
            }
            if tx.grant(agent_id).await?.is_some() {
                return Err(Error::conflict(format!("There is already an agent called {agent_id}.")).into());
            }
            let grant = change.applied_to(tx, blank_grant(agent_id, tx.now())).await?;
            attempt.entry.result_id = Some(grant.agent_id.clone());
            save_with_new_key(tx, grant).await
        };
        self.attempt(actor, Action::Owner("admin_create_grant", CREATE), arguments, create).await
    }

    pub async fn update_grant(&self, actor: &Actor, arguments: &Arguments) -> Result<Grant> {
        let update = async |tx: &mut Tx, attempt: &mut Attempt, change: &GrantChange| {
            let stored = change.existing(tx, attempt).await?;
            let grant = change.applied_to(tx, stored.grant).await?;
            tx.save_grant(&grant, &stored.key_hash).await?;
            Ok(grant)
        };
        self.attempt(actor, Action::Owner("admin_update_grant", UPDATE), arguments, update).await
    }

    pub async fn replace_key(&self, actor: &Actor, arguments: &Arguments) -> Result<GrantWithKey> {
        let replace = async |tx: &mut Tx, attempt: &mut Attempt, change: &GrantChange| {
            let grant = Grant { updated_at: tx.now(), ..change.existing(tx, attempt).await?.grant };
            save_with_new_key(tx, grant).await
        };
        let replaced = self.attempt(actor, Action::Owner("admin_replace_key", &[AGENT]), arguments, replace).await;
        self.inner.keys.forget_all();
        replaced
    }

    /// By `agentId`, each with what it has used of its limits.
    pub async fn grants(&self, actor: &Actor) -> Result<Vec<(Grant, Spend)>> {
        let (mut db, head) = self.books(actor).await?;
        Ok(db.grants(head.moment.today).await?.into_iter().map(|stored| (stored.grant, stored.spend)).collect())
    }

    pub async fn grant_page(&self, actor: &Actor, arguments: &Arguments) -> Result<Page<Grant>> {
        let (mut db, head) = self.books(actor).await?;
        let Listing::<NoArguments> { page, .. } = listing(&[], arguments)?;
        Ok(db.grant_page(head.moment.today, &page).await?.map(|stored| stored.grant))
    }

    pub async fn grant(&self, actor: &Actor, agent_id: &str) -> Result<(Grant, Spend)> {
        let (mut db, head) = self.books(actor).await?;
        let stored = db.grant_on(agent_id, head.moment.today).await?.ok_or_else(|| Error::not_found("grant"))?;
        Ok((stored.grant, stored.spend))
    }
}

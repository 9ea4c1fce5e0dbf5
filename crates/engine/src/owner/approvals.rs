//! The owner's inbox of requests that are over an agent's limits.

use serde::Deserialize;
use serde_json::Value;
use settlemate_domain::Error;
use settlemate_domain::approval::{Approval, ApprovalState};
use settlemate_domain::fields::{self, Arguments, Field, Kind, optional, required};
use settlemate_domain::page::Page;
use settlemate_store::Tx;

use super::{Listing, listing};
use crate::attempt::{Action, Attempt};
use crate::money::{Leave, decide, usable_approval};
use crate::{Actor, Engine, Result};

const DECIDE: &[Field] = &[required("approvalId", Kind::Id)];
pub const APPROVALS: &[Field] = &[optional("status", Kind::OneOf(ApprovalState::WORDS))];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Decide {
    approval_id: String,
}

#[derive(Deserialize)]
struct Filter {
    status: Option<ApprovalState>,
}

async fn find(tx: &mut Tx, attempt: &mut Attempt, id: &str) -> Result<Approval> {
    let now = tx.now();
    let found = tx.approval(id, now).await?;
    let approval = attempt.admit_to(tx, "approval", found, |approval| &approval.customer_id).await?;
    attempt.entry.amount_cents = approval.amount_cents;
    attempt.entry.result_id = Some(approval.id.clone());
    attempt.note("agentName", &approval.agent_name);
    Ok(approval)
}

impl Engine {
    /// Latest first.
    pub async fn approvals(&self, actor: &Actor, arguments: &Arguments) -> Result<Page<Approval>> {
        let (mut db, head) = self.books(actor).await?;
        let Listing::<Filter> { filter, page } = listing(APPROVALS, arguments)?;
        Ok(db.approval_page(filter.status, head.moment.now, &page).await?)
    }

    pub async fn approval(&self, actor: &Actor, id: &str) -> Result<Approval> {
        let (mut db, head) = self.books(actor).await?;
        Ok(db.approval(id, head.moment.now).await?.ok_or_else(|| Error::not_found("approval"))?)
    }

    pub async fn waiting_approvals(&self, actor: &Actor) -> Result<i64> {
        actor.may_read_books()?;
        Ok(self.store().read_briefly().await?.waiting_approvals(None, self.now()).await?)
    }

    /// Runs the request as its agent, with every check but the limits that it was over. If one of those checks refuses
    /// it, it goes on waiting. A second yes gets the first one's result.
    pub async fn approve(&self, actor: &Actor, asked: &Arguments) -> Result<Value> {
        let (engine, actor, asked) = (self.clone(), actor.clone(), asked.clone());
        self.detached(async move {
            let check = async |tx: &mut Tx, attempt: &mut Attempt, decide: &Decide| {
                let id = find(tx, attempt, &decide.approval_id).await?.id;
                let approval = usable_approval(tx, &id).await?;
                if approval.request_id.is_some() {
                    attempt.is_a_repeat_of(&id);
                }
                Ok(approval)
            };
            let checked = engine.attempt(&actor, Action::Owner("admin_approve", DECIDE), &asked, check).await;
            // A rehearsal goes on past that check, since it is the request that may replace a debit.
            let approval = match engine.take_rehearsed() {
                Some(_) => engine.approval(&actor, &fields::read::<Decide>(DECIDE, &asked)?.approval_id).await?,
                None => checked?,
            };
            let Approval { id, agent_id, tool, .. } = &approval;
            match &approval.request_id {
                Some(request_id) => engine.outcome_of(request_id).await,
                None => {
                    let leave = Leave::Approval { id: id.clone(), by: actor.name().unwrap_or_default() };
                    engine.collect_with(&Actor::delegate(agent_id), *tool, &approval.arguments, leave).await
                }
            }
        })
        .await
    }

    pub async fn deny(&self, actor: &Actor, arguments: &Arguments) -> Result<Approval> {
        let deny = async |tx: &mut Tx, attempt: &mut Attempt, asked: &Decide| {
            let approval = find(tx, attempt, &asked.approval_id).await?;
            match approval.state {
                ApprovalState::Pending => decide(tx, approval, &attempt.actor.name().unwrap_or_default(), None).await,
                ApprovalState::Denied | ApprovalState::Expired => {
                    attempt.is_a_repeat_of(&approval.id);
                    Ok(approval)
                }
                ApprovalState::Approved => {
                    let message = "That request has been approved already. Cancel its debit or plan instead.";
                    Err(Error::conflict(message).into())
                }
            }
        };
        self.attempt(actor, Action::Owner("admin_deny", DECIDE), arguments, deny).await
    }
}

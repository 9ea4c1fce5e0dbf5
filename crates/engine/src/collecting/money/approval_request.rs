//! Asking the owner to approve a request that is over an agent's limits.

use settlemate_domain::approval::{APPROVAL_LASTS, Approval, ApprovalState, MOST_WAITING_APPROVALS};
use settlemate_domain::books::Customer;
use settlemate_domain::id::{ApprovalId, RequestId};
use settlemate_domain::json::Object;
use settlemate_domain::{Decline, Error};
use settlemate_store::Tx;

use super::{Instruction, Order, repeat};
use crate::Result;
use crate::ids::{digest, new_id};
use crate::ledger::present;

/// What became of asking the owner.
pub(super) enum ApprovalOutcome {
    Declined(Decline),
    /// The owner has already approved this very request, and it has run.
    Done(Box<Order>),
}

/// An approval that is waiting, or that has led to a request. Any other is refused.
pub(crate) async fn usable_approval(tx: &mut Tx, id: &ApprovalId) -> Result<Approval> {
    let now = tx.now();
    let approval = tx.approval(id, now).await?.ok_or_else(|| Error::not_found("approval"))?;
    let message = match approval.state {
        ApprovalState::Pending | ApprovalState::Approved => return Ok(approval),
        ApprovalState::Denied => "That request has been denied. Nothing was done.",
        ApprovalState::Expired => "That request has expired, so nothing was done. The agent has to ask again.",
    };
    Err(Error::conflict(message).into())
}

/// Records the owner's decision: approved if there is a `request_id`, and otherwise denied. Its expiry starts again, so
/// that a late retry gets the same answer.
pub(crate) async fn decide(
    tx: &mut Tx,
    approval: Approval,
    by: &str,
    request_id: Option<&RequestId>,
) -> Result<Approval> {
    let approval = Approval {
        state: if request_id.is_some() { ApprovalState::Approved } else { ApprovalState::Denied },
        decided_by: Some(by.to_owned()),
        request_id: request_id.cloned(),
        expires_at: tx.now() + APPROVAL_LASTS,
        ..approval
    };
    tx.save_decision(&approval).await?;
    Ok(approval)
}

pub(super) struct ApprovalRequest<'a> {
    pub agent_id: &'a str,
    pub customer: &'a Customer,
    pub instruction: &'a Instruction<'a>,
    pub arguments: &'a Object,
    pub fingerprint: &'a str,
    /// A decline for each limit that the request is over.
    pub exceeded: Vec<Decline>,
}

impl ApprovalRequest<'_> {
    /// Puts the request in the owner's inbox, unless it is there already.
    pub async fn submit(self, tx: &mut Tx) -> Result<ApprovalOutcome> {
        let (now, tool, decline) = (tx.now(), self.instruction.requested.kind.tool(), present(self.exceeded.first())?);
        let identity =
            digest(&format!("{} {}", self.fingerprint, self.instruction.idempotency_key.unwrap_or_default()));
        if let Some(earlier) = tx.approval_like(&identity, now).await? {
            let Some(request_id) = &earlier.request_id else {
                return Ok(ApprovalOutcome::Declined(naming(decline, &earlier)));
            };
            let order = Order::load(tx, request_id).await?;
            if repeat::still_stands(&order) {
                return Ok(ApprovalOutcome::Done(Box::new(order)));
            }
        }
        if tx.waiting_approvals(Some(self.agent_id), now).await? >= MOST_WAITING_APPROVALS {
            return Ok(ApprovalOutcome::Declined(decline.clone()));
        }
        let approval = Approval {
            id: new_id("approval"),
            agent_id: self.agent_id.to_owned(),
            agent_name: String::new(),
            tool,
            customer_id: self.customer.id.clone(),
            customer_name: self.customer.name.clone(),
            amount_cents: self.instruction.requested.total(),
            arguments: self.arguments.clone(),
            limits: self.exceeded.iter().map(|decline| decline.reason).collect(),
            state: ApprovalState::Pending,
            decided_by: None,
            request_id: None,
            created_at: now,
            expires_at: now + APPROVAL_LASTS,
        };
        tx.add_approval(&approval, &identity).await?;
        Ok(ApprovalOutcome::Declined(naming(decline, &approval)))
    }
}

fn naming(decline: &Decline, approval: &Approval) -> Decline {
    let mut decline = decline.clone();
    (decline.figures.approval_id, decline.figures.approval_status) = (Some(approval.id.clone()), Some(approval.state));
    let amount = approval.amount_cents;
    decline.message = match approval.state {
        ApprovalState::Pending => format!(
            "{amount} is over my limit, so I have asked the business to approve it. If they do, it will go ahead as \
             it stands, so there is no need to arrange it again."
        ),
        _ => {
            format!("{amount} is over my limit, and the business has not approved it. I can arrange a smaller amount.")
        }
    };
    decline
}

//! The owner's inbox of requests that are over an agent's limits.

use serde_json::json;
use settlemate_domain::approval::{Approval, ApprovalState};
use settlemate_domain::id::ApprovalId;
use settlemate_domain::json::{Object, object};
use settlemate_domain::page::PageRequest;
use settlemate_domain::{Error, Tool, input, page, replies};
use settlemate_store::Tx;

use super::Collecting;
use super::debits::{ChargeNow, CreateInvoice, CreatePaymentPlan, SchedulePayment};
use super::money::{MoneyTool, Override, Receipt, decide, usable_approval};
use crate::attempt::{Access, Attempt};
use crate::operation::{Operation, Route};
use crate::{Actor, Result};

async fn find(tx: &mut Tx, attempt: &mut Attempt, id: &ApprovalId) -> Result<Approval> {
    let now = tx.now();
    let found = tx.approval(id, now).await?;
    let approval = attempt.authorise_for(tx, "approval", found, |approval| &approval.customer_id).await?;
    attempt.entry.amount_cents = approval.amount_cents;
    attempt.entry.result_id = Some(approval.id.to_string());
    attempt.note("agentName", &approval.agent_name);
    Ok(approval)
}

input! {
    /// List requests that were over an agent's limits, latest first.
    pub struct ListApprovals {
        pub status: Option<ApprovalState>,
        #[serde(flatten)]
        pub page: PageRequest,
    }
}

page! {
    pub struct Approvals { approvals: Vec<Approval> }
}

impl Operation for ListApprovals {
    type Area = Collecting;
    type Output = Approvals;
    const ACCESS: Access = Access::Read;
    const ROUTE: Route = Route::Get("/approvals");

    async fn run(self, collecting: &Collecting, _: &Attempt) -> Result<Approvals> {
        let (mut db, snapshot) = collecting.store.read_with_snapshot().await?;
        let Self { status, page } = self;
        Ok(db.approval_page(status, snapshot.moment.now, &page).await?.into())
    }
}

input! {
    /// Show one.
    pub struct ShowApproval {
        pub approval_id: ApprovalId,
    }
}

impl Operation for ShowApproval {
    type Area = Collecting;
    type Output = Approval;
    const ACCESS: Access = Access::Read;
    const ROUTE: Route = Route::Get("/approvals/{approvalId}");

    async fn run(self, collecting: &Collecting, _: &Attempt) -> Result<Approval> {
        let (mut db, snapshot) = collecting.store.read_with_snapshot().await?;
        Ok(db.approval(&self.approval_id, snapshot.moment.now).await?.ok_or_else(|| Error::not_found("approval"))?)
    }
}

input! {
    /// Run it once, and give its tool's result.
    ///
    /// It runs as its agent, with every check but the limits that it was over. If a check refuses it, it goes on
    /// waiting.
    pub struct Approve {
        pub approval_id: ApprovalId,
    }
}

replies! {
    pub struct Approved { approval_id: ApprovalId, #[serde(flatten)] pub result: Object }
}

impl Operation for Approve {
    type Area = Collecting;
    type Output = Approved;
    const ACCESS: Access = Access::Owner("admin_approve");
    const ROUTE: Route = Route::Post("/approvals/{approvalId}/approve");

    async fn run(self, collecting: &Collecting, attempt: &Attempt) -> Result<Approved> {
        let check = async |tx: &mut Tx, attempt: &mut Attempt, approve: &Self| {
            let id = find(tx, attempt, &approve.approval_id).await?.id;
            let approval = usable_approval(tx, &id).await?;
            if approval.request_id.is_some() {
                attempt.is_a_repeat_of(&id);
            }
            Ok(approval)
        };
        let checked = attempt.commit(&collecting.store, self.clone(), check).await;
        // A dry run goes on past that check, since it is the request itself that may replace a debit.
        let approval = match attempt.take_warnings() {
            Some(_) => ShowApproval { approval_id: self.approval_id }.run(collecting, attempt).await?,
            None => checked?,
        };
        let receipt = match (&approval.request_id, approval.tool) {
            (Some(request_id), _) => collecting.repeat_request(request_id).await,
            (None, Tool::ChargeNow) => run_approved::<ChargeNow>(collecting, attempt, &approval).await,
            (None, Tool::SchedulePayment) => run_approved::<SchedulePayment>(collecting, attempt, &approval).await,
            (None, Tool::CreateInvoice) => run_approved::<CreateInvoice>(collecting, attempt, &approval).await,
            (None, Tool::CreatePaymentPlan) => run_approved::<CreatePaymentPlan>(collecting, attempt, &approval).await,
            (None, _) => Err(Error::not_found("money tool").into()),
        }?;
        let result = if receipt.order.plan.is_some() { json!(receipt.of_plan()?) } else { json!(receipt.of_debit()) };
        Ok(Approved { approval_id: approval.id, result: object(result) })
    }
}

async fn run_approved<Op: MoneyTool>(
    collecting: &Collecting,
    owners: &Attempt,
    approval: &Approval,
) -> Result<Receipt> {
    let (input, by) = (Op::read(&approval.arguments)?, owners.actor.name().unwrap_or_default());
    let agents = owners.handed_to(&Actor::delegate(&approval.agent_id), &input);
    collecting.collect(&agents, input, Override::Approval { id: approval.id.clone(), by }).await
}

input! {
    /// Refuse it.
    pub struct Deny {
        pub approval_id: ApprovalId,
    }
}

impl Operation for Deny {
    type Area = Collecting;
    type Output = Approval;
    const ACCESS: Access = Access::Owner("admin_deny");
    const ROUTE: Route = Route::Post("/approvals/{approvalId}/deny");

    async fn run(self, collecting: &Collecting, attempt: &Attempt) -> Result<Approval> {
        let deny = async |tx: &mut Tx, attempt: &mut Attempt, asked: &Self| {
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
        attempt.commit(&collecting.store, self, deny).await
    }
}

impl Collecting {
    pub async fn waiting_approvals(&self, actor: &Actor) -> Result<i64> {
        actor.may_read_books()?;
        Ok(self.store.read_briefly().await?.waiting_approvals(None, self.store.clock().now()).await?)
    }
}

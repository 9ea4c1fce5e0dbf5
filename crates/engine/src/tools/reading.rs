//! The tools that only read, all from our own tables.

use serde::Deserialize;
use serde_json::{Value, json};
use settlemate_domain::books::{CustomerFilter, InvoiceFilter};
use settlemate_domain::decision::{Access, Reach, check_standing};
use settlemate_domain::fields::Arguments;
use settlemate_domain::page::PageRequest;
use settlemate_domain::report::CustomerRow;
use settlemate_domain::{Error, ErrorCode, Tool};
use settlemate_store::{Head, StoredGrant, Tx};

use super::receipt::payment_with_summary;
use super::results::{Limits, MonthlyLimit, Overdue, PayerFound, PayersFound};
use crate::attempt::{Action, Attempt};
use crate::owner::customer_rows;
use crate::{Actor, Engine, Result};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct CheckPayment {
    payment_id: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct ListOverdue {
    payer_id: Option<String>,
    #[serde(flatten)]
    page: PageRequest,
}

#[derive(Clone, Deserialize)]
struct FindPayer {
    query: String,
    #[serde(flatten)]
    page: PageRequest,
}

async fn is_scoped(tx: &mut Tx, attempt: &Attempt) -> Result<bool> {
    Ok(tx.grant(attempt.actor.id()).await?.is_some_and(|stored| stored.grant.payer_ids.is_some()))
}

impl Engine {
    pub(super) async fn payment_status(&self, actor: &Actor, arguments: &Arguments) -> Result<Value> {
        let find = async |tx: &mut Tx, attempt: &mut Attempt, check: &CheckPayment| {
            let found = tx.payment(&check.payment_id).await?;
            let payment = attempt.admit_to(tx, "payment", found, |payment| &payment.customer_id).await?;
            attempt.entry.result_id = Some(payment.id.clone());
            Ok(payment)
        };
        Ok(payment_with_summary(&self.attempt(actor, Action::Tool(Tool::CheckPaymentStatus), arguments, find).await?))
    }

    /// The list is read after its audit entry is committed, so that a long page keeps no write waiting.
    pub(crate) async fn list_overdue(&self, actor: &Actor, arguments: &Arguments) -> Result<Value> {
        let admit = async |tx: &mut Tx, attempt: &mut Attempt, list: &ListOverdue| {
            let payer_id = match &list.payer_id {
                Some(id) => Some(attempt.customer(tx, id).await?.id),
                None => attempt.admit(tx, Reach::Everyone).await.map(|()| None)?,
            };
            Ok((payer_id, is_scoped(tx, attempt).await?, list.page.clone(), tx.today()))
        };
        let (payer_id, is_scoped, request, today) =
            self.attempt(actor, Action::Tool(Tool::ListOverdue), arguments, admit).await?;

        let scope = payer_id.as_ref().map_or(json!("all-scheduled"), |id| json!({ "payerId": id }));
        let filter = InvoiceFilter { payer_id, overdue: Some(true), ..InvoiceFilter::default() };
        // A grant can list a thousand customers, whose invoices would all have to be summed.
        let is_long = is_scoped && filter.payer_id.is_none();
        let mut db = if is_long { self.store().read().await } else { self.store().read_briefly().await }?;
        let (page, totals) = db.invoice_page(&filter, is_scoped.then(|| actor.id()), today, &request).await?;
        Ok(json!(Overdue {
            count: page.count,
            scope,
            as_of: today,
            total_overdue_cents: totals.collectable_cents,
            total_overdue_display: totals.collectable_cents.to_string(),
            overdue: page.items,
            next_cursor: page.next_cursor,
        }))
    }

    pub(super) async fn find_payer(&self, actor: &Actor, arguments: &Arguments) -> Result<Value> {
        let admit = async |tx: &mut Tx, attempt: &mut Attempt, find: &FindPayer| {
            attempt.admit(tx, Reach::Everyone).await?;
            Ok((find.clone(), is_scoped(tx, attempt).await?, tx.today()))
        };
        let (find, is_scoped, today) = self.attempt(actor, Action::Tool(Tool::FindPayer), arguments, admit).await?;
        let filter = CustomerFilter { search: Some(find.query), sort: None, archived: None };
        let page =
            customer_rows(&mut self.store().read().await?, &filter, is_scoped.then(|| actor.id()), today, &find.page)
                .await?;
        let page = page.map(|row: CustomerRow| PayerFound {
            on_hold: row.customer.pause_reason().is_some(),
            payer_id: row.customer.id,
            name: row.customer.name,
            total_overdue_cents: row.overdue_cents,
            total_overdue_display: row.overdue_cents.to_string(),
        });
        Ok(json!(PayersFound { count: page.count, payers: page.items, next_cursor: page.next_cursor }))
    }

    /// The tools that this agent's grant allows.
    pub async fn tools_for(&self, actor: &Actor) -> Result<Vec<Tool>> {
        let (stored, _) = self.own_grant(actor).await?;
        let is_allowed = |tool: &Tool| stored.as_ref().is_some_and(|stored| stored.grant.allows(*tool));
        Ok(Tool::grantable().filter(is_allowed).collect())
    }

    /// Always allowed, and not audited: it tells an agent only about itself.
    pub(super) async fn agent_limits(&self, actor: &Actor) -> Result<Value> {
        let (stored, head) = self.own_grant(actor).await?;
        let access = Access {
            grant: stored.as_ref().map(|stored| &stored.grant),
            agents_stopped: head.business.agents_stopped,
            now: head.moment.now,
            tool: Tool::GetAgentLimits,
            reach: Reach::Nobody,
            call: None,
        };
        let grant = match check_standing(&access) {
            Ok(grant) => grant,
            Err(decline) => return Ok(json!({ "agentId": actor.id(), "active": false, "message": decline.message })),
        };
        let spend = stored.as_ref().map(|stored| stored.spend).unwrap_or_default();
        let monthly = grant.max_monthly_cents.zip(grant.remaining_this_month(spend)).map(|(most, left)| MonthlyLimit {
            max_monthly_cents: most,
            max_monthly_display: most.to_string(),
            spent_this_month_cents: spend.this_month,
            spent_this_month_display: spend.this_month.to_string(),
            remaining_this_month_cents: left,
            remaining_this_month_display: left.to_string(),
        });
        let left_today = grant.remaining_today(spend);
        Ok(json!(Limits {
            agent_id: &grant.agent_id,
            active: true,
            allowed_tools: &grant.allowed_tools,
            today: head.moment.today,
            max_per_transaction_cents: grant.max_per_transaction_cents,
            max_per_transaction_display: grant.max_per_transaction_cents.to_string(),
            max_daily_cents: grant.max_daily_cents,
            max_daily_display: grant.max_daily_cents.to_string(),
            spent_today_cents: spend.today,
            spent_today_display: spend.today.to_string(),
            remaining_today_cents: left_today,
            remaining_today_display: left_today.to_string(),
            monthly,
            expires_at: grant.expires_at,
            payer_ids: grant.payer_ids.as_deref(),
        }))
    }

    async fn own_grant(&self, actor: &Actor) -> Result<(Option<StoredGrant>, Head)> {
        if !actor.is_agent() {
            return Err(Error::new(ErrorCode::Forbidden, "Only an agent has a grant.").into());
        }
        let (mut db, head) = self.store().read_briefly_with_head().await?;
        actor.live_call(&mut db, head.moment.now).await?;
        let stored = db.grant_on(actor.id(), head.moment.today).await?;
        actor.check_key(stored.as_ref())?;
        Ok((stored, head))
    }
}

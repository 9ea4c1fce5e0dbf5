//! `/voice/init`, `/voice/context` and `/voice/payers`. The last two are `list_overdue` in other shapes, so they are
//! checked and audited as it is.

use serde_json::{Value, json};
use settlemate_domain::books::{Customer, InvoiceRow};
use settlemate_domain::calendar::full_date;
use settlemate_domain::id::CustomerId;
use settlemate_domain::json::{Object, object};
use settlemate_domain::page::MAX_LIMIT;
use settlemate_domain::{Cents, Tool, replies};

use super::tools::TARGET;
use crate::books::finding::{ListOverdue, Overdue};
use crate::calls::inbound::Caller;
use crate::ledger::present;
use crate::people::limits::GetAgentLimits;
use crate::{Actor, Engine, Result};

replies! {
    pub struct VoiceContext {
        payer_name: String,
        #[serde(rename = "todayAU")]
        today: String,
        invoices: Vec<InvoiceRow>,
        count: i64,
        next_cursor: Option<String>,
        total_overdue_display: String,
        agent_limits: VoiceLimits,
    }
    struct VoiceLimits { max_per_transaction_display: Option<String>, remaining_today_display: Option<String> }
    pub struct VoicePayers { count: usize, payers: Vec<VoicePayer> }
    struct VoicePayer { id: CustomerId, name: String, total_overdue_cents: Cents, total_overdue_display: String }
}

impl Engine {
    /// The variables that a call starts with, when SettleMate did not place it.
    pub async fn start_conversation(&self, caller: Caller) -> Result<Object> {
        if caller.is_blank() { self.demo_variables().await } else { self.calls.answer(caller).await }
    }

    async fn overdue_on_call(&self, actor: &Actor, payer_id: &str, limit: i64) -> Result<(Customer, Overdue)> {
        let asked = object(json!({ "payerId": payer_id, "limit": limit }));
        let overdue =
            self.call::<ListOverdue>(actor, &self.with_caller_as_payer(actor, Tool::ListOverdue, asked).await?).await?;
        let id = present(overdue.scope.get("payerId").and_then(Value::as_str))?;
        Ok((present(self.store.read_briefly().await?.customer(&id.into()).await?)?, overdue))
    }

    pub async fn voice_context(&self, actor: &Actor, payer_id: &str) -> Result<VoiceContext> {
        let (customer, overdue) = self.overdue_on_call(actor, payer_id, MAX_LIMIT).await?;
        let allowance = self.run(actor, GetAgentLimits {}).await?.allowance;
        let (max_per_transaction_display, remaining_today_display) =
            allowance.map(|it| (it.max_per_transaction_display, it.remaining_today_display)).unzip();
        Ok(VoiceContext {
            payer_name: customer.name,
            today: full_date(overdue.as_of),
            invoices: overdue.overdue,
            count: overdue.count,
            next_cursor: overdue.next_cursor,
            total_overdue_display: overdue.total_overdue_display,
            agent_limits: VoiceLimits { max_per_transaction_display, remaining_today_display },
        })
    }

    /// The customers whose debts this call may be told.
    pub async fn voice_payers(&self, actor: &Actor) -> Result<VoicePayers> {
        let ids: Vec<&str> = match actor {
            Actor::WithoutToken(scope) => {
                scope.customers.iter().filter(|it| it.identity_waived).map(|it| &*it.id).collect()
            }
            _ => vec![TARGET],
        };
        let mut payers: Vec<VoicePayer> = Vec::new();
        for id in ids {
            let (Customer { id, name, .. }, Overdue { total_overdue_cents, total_overdue_display, .. }) =
                self.overdue_on_call(actor, id, 1).await?;
            payers.push(VoicePayer { id, name, total_overdue_cents, total_overdue_display });
        }
        Ok(VoicePayers { count: payers.len(), payers })
    }
}

//! `/voice/context`, `/voice/payers` and the demo's target. The first two are `list_overdue` in other shapes, so they
//! are checked and audited as it is.

use serde::Deserialize;
use serde_json::{Value, json};
use settlemate_domain::books::Customer;
use settlemate_domain::business::Business;
use settlemate_domain::calendar::full_date;
use settlemate_domain::fields::{Arguments, Field, Kind, arguments, required};
use settlemate_domain::page::MAX_LIMIT;
use settlemate_domain::{Error, Tool};
use settlemate_store::{Db, Head, Tx};

use crate::attempt::{Action, Attempt};
use crate::ledger::present;
use crate::{Actor, Engine, Result};

pub const SET_TARGET: &[Field] = &[required("payerId", Kind::Id)];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct SetTarget {
    payer_id: String,
}

/// The chosen demo customer, or else the first.
pub(super) async fn demo_target(db: &mut Db, head: &Head) -> Result<Option<Customer>> {
    let customers = db.demo_customers().await?;
    let chosen = customers.iter().find(|customer| head.business.target_payer_id.as_ref() == Some(&customer.id));
    Ok(chosen.or(customers.first()).cloned())
}

fn field(value: &Value, name: &str) -> Value {
    value.get(name).cloned().unwrap_or_default()
}

impl Engine {
    async fn overdue_on_call(&self, actor: &Actor, payer_id: &str, limit: i64) -> Result<(Customer, Value)> {
        let asked =
            self.aimed(actor, Tool::ListOverdue, arguments(json!({ "payerId": payer_id, "limit": limit }))).await?;
        let overdue = self.list_overdue(actor, &asked).await?;
        let id = present(overdue.pointer("/scope/payerId").and_then(Value::as_str))?;
        Ok((present(self.store().read_briefly().await?.customer(id).await?)?, overdue))
    }

    pub async fn voice_context(&self, actor: &Actor, payer_id: &str) -> Result<Value> {
        let (customer, overdue) = self.overdue_on_call(actor, payer_id, MAX_LIMIT).await?;
        let limits = self.call_tool(actor, Tool::GetAgentLimits, Arguments::new()).await?;
        let today = self.store().clock().today();
        Ok(json!({
            "payerName": customer.name,
            "todayAU": full_date(today),
            "invoices": field(&overdue, "overdue"),
            "count": field(&overdue, "count"),
            "nextCursor": field(&overdue, "nextCursor"),
            "totalOverdueDisplay": field(&overdue, "totalOverdueDisplay"),
            "agentLimits": {
                "maxPerTransactionDisplay": field(&limits, "maxPerTransactionDisplay"),
                "remainingTodayDisplay": field(&limits, "remainingTodayDisplay"),
            },
        }))
    }

    /// The customer on the call or, without a token, the demo customers.
    pub async fn voice_payers(&self, actor: &Actor) -> Result<Value> {
        let ids: Vec<String> = match actor {
            Actor::DemoCall(_) => {
                let demo = self.store().read_briefly().await?.demo_customers().await?;
                demo.into_iter().filter(|customer| customer.identity_waived).map(|customer| customer.id).collect()
            }
            _ => vec![String::new()],
        };
        let mut payers: Vec<Value> = Vec::new();
        for id in &ids {
            let (customer, overdue) = self.overdue_on_call(actor, id, 1).await?;
            payers.push(json!({
                "id": customer.id,
                "name": customer.name,
                "totalOverdueCents": field(&overdue, "totalOverdueCents"),
                "totalOverdueDisplay": field(&overdue, "totalOverdueDisplay"),
            }));
        }
        Ok(json!({ "count": payers.len(), "payers": payers }))
    }

    /// A real call never uses the target: its token says who it is with.
    pub async fn set_demo_target(&self, actor: &Actor, arguments: &Arguments) -> Result<String> {
        let set = async |tx: &mut Tx, attempt: &mut Attempt, target: &SetTarget| {
            let customer = attempt.customer(tx, &target.payer_id).await?;
            if !customer.is_demo {
                return Err(Error::invalid_field("payerId", "must be one of the demo customers").into());
            }
            let business = Business { target_payer_id: Some(customer.id.clone()), ..tx.head().business.clone() };
            tx.save_business(&business).await?;
            Ok(customer.id)
        };
        self.attempt(actor, Action::Owner("admin_set_target", SET_TARGET), arguments, set).await
    }
}

//! The tools: one registry, and one way in for every surface.

mod bank_account;
mod cancel_plan;
mod collect;
mod flag;
mod identity;
mod payer;
mod promise;
mod reading;
mod receipt;
mod registry;
pub mod results;

pub use registry::{ToolSpec, spec};
use serde_json::{Value, json};
use settlemate_domain::fields::Arguments;
use settlemate_domain::sensitive::mask_digit_runs;
use settlemate_domain::{Error, ErrorCode, Refusal, Tool};
use settlemate_store::NewEntry;

use crate::attempt::system_entry;
use crate::money::Leave;
use crate::{Actor, Engine, Result};

const MAX_AUDITED_NAME_CHARS: usize = 64;

impl Engine {
    /// The owner may call a tool too. No grant limits them; the balance, the hold and the authority still do.
    pub async fn call_tool(&self, actor: &Actor, tool: Tool, arguments: Arguments) -> Result<Value> {
        if tool == Tool::GetAgentLimits {
            return self.agent_limits(actor).await;
        }
        let (engine, actor) = (self.clone(), actor.clone());
        self.detached(async move {
            let (actor, arguments) = (&actor, &arguments);
            // Boxed, so that each call allocates the state of its own tool and not of the largest.
            match tool {
                Tool::CreatePayer => Box::pin(engine.create_payer(actor, arguments)).await,
                Tool::AddBankAccount => Box::pin(engine.add_bank_account(actor, arguments)).await,
                Tool::CreateInvoice | Tool::ChargeNow | Tool::SchedulePayment | Tool::CreatePaymentPlan => {
                    engine.collect_with(actor, tool, arguments, Leave::None).await
                }
                Tool::CancelPaymentPlan => Box::pin(engine.cancel_plan(actor, arguments)).await,
                Tool::CheckPaymentStatus => Box::pin(engine.payment_status(actor, arguments)).await,
                Tool::ListOverdue => Box::pin(engine.list_overdue(actor, arguments)).await,
                Tool::FindPayer => Box::pin(engine.find_payer(actor, arguments)).await,
                Tool::ExplainInvoice => Box::pin(engine.explain_invoice(actor, arguments)).await,
                Tool::RecordPromiseToPay => Box::pin(engine.record_promise(actor, arguments)).await,
                Tool::FlagAccount => Box::pin(engine.flag_account(actor, arguments)).await,
                Tool::VerifyIdentity => Box::pin(engine.verify_identity(actor, arguments)).await,
                Tool::SendPaymentLink => Box::pin(engine.send_payment_link(actor, arguments)).await,
                Tool::GetAgentLimits => Box::pin(engine.agent_limits(actor)).await,
            }
        })
        .await
    }

    /// Audits a request in which an agent claimed to be another, and returns its refusal.
    pub async fn refuse_impersonation(&self, actor: &Actor) -> Refusal {
        let error =
            Error::new(ErrorCode::Forbidden, "The request names an agent other than the one whose key it shows.");
        self.refuse(actor, "claimed_another_agent", json!({}), error).await
    }

    /// Audits a call to a tool that does not exist, and returns its refusal.
    pub async fn refuse_unknown_tool(&self, actor: &Actor, name: &str) -> Refusal {
        let name = mask_digit_runs(&name.chars().take(MAX_AUDITED_NAME_CHARS).collect::<String>());
        let error = Error::new(ErrorCode::UnknownTool, format!("There is no tool named {name}."));
        self.refuse(actor, "unknown_tool", json!({ "name": name }), error).await
    }

    /// Audits a call that its protocol could not read. Its arguments are not kept, since they cannot be masked by name.
    pub async fn refuse_unreadable_call(&self, actor: &Actor, name: &str) -> Refusal {
        let Ok(tool) = name.parse::<Tool>() else { return self.refuse_unknown_tool(actor, name).await };
        self.refuse(actor, tool.as_str(), Value::Null, Error::invalid_field("arguments", "must be an object")).await
    }

    /// Audits a call that never reached a tool.
    pub(crate) async fn refuse(&self, actor: &Actor, tool: &'static str, params: Value, error: Error) -> Refusal {
        let entry = NewEntry { agent_id: actor.id().to_owned(), ..system_entry(tool, None, params) };
        self.audit_refusal(entry, error.into()).await
    }
}

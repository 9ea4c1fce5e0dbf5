//! Calls of tools by name, as MCP and the voice routes make them.

use serde_json::{Value, json};
use settlemate_domain::input::Unknown;
use settlemate_domain::json::Object;
use settlemate_domain::sensitive::masked_name;
use settlemate_domain::{Error, ErrorCode, Refusal, Tool};
use settlemate_store::NewAuditEntry;

use crate::attempt::{audit_refusal, system_entry};
use crate::{Actor, Engine, Result, catalogue};

impl Engine {
    /// Runs a tool with JSON arguments. The owner may call one too: no grant limits them, but the balance, a hold and
    /// the authority still do.
    pub async fn call_tool(&self, actor: &Actor, tool: Tool, arguments: Object) -> Result<Value> {
        Ok(catalogue::tool(tool)?.call(self, actor, &arguments, Unknown::Refused).await?.to_value())
    }

    /// Audits a request in which an agent claimed to be another, and returns its refusal.
    pub async fn refuse_impersonation(&self, actor: &Actor) -> Refusal {
        let error =
            Error::new(ErrorCode::Forbidden, "The request names an agent other than the one whose key it shows.");
        self.refuse(actor, "claimed_another_agent", json!({}), error).await
    }

    /// Audits a call to a tool that does not exist, and returns its refusal.
    pub async fn refuse_unknown_tool(&self, actor: &Actor, name: &str) -> Refusal {
        let name = masked_name(name);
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
        let entry = NewAuditEntry { agent_id: actor.id().to_owned(), ..system_entry(tool, None, params) };
        audit_refusal(&self.store, entry, error.into()).await
    }
}

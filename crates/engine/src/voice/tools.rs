//! `/voice/tool`: the tools, for the customer on the call, each with a line to say.

use serde_json::Value;
use settlemate_domain::json::Object;
use settlemate_domain::{Decline, DeclineReason, Error, ErrorCode, Tool};

use super::speech;
use crate::attempt::{audit_refusal, system_entry};
use crate::{Actor, Engine, Result, catalogue};

const PAYER: &str = "payerId";
/// The `payerId` that stands for the customer on the call.
pub(super) const TARGET: &str = "TARGET";

/// A tool's outcome, with the line for the phone agent to say.
pub struct Spoken {
    pub outcome: Result<Value>,
    pub speech: String,
}

impl Engine {
    /// Who a request to the voice routes is from. A token that is shown must be good: it never falls back to the demo.
    pub async fn voice_caller(&self, token: Option<&str>) -> Result<Actor> {
        match token {
            Some(token) => self.calls.agent_with_token(token).await,
            None => self.demo_caller().await,
        }
    }

    /// Runs a tool for a call, and gives a line to say. `claimed_agent` is who the request says it is: that proves
    /// nothing, but a false claim is refused.
    pub async fn voice_tool(
        &self,
        token: Option<&str>,
        claimed_agent: Option<&str>,
        name: &str,
        arguments: Object,
    ) -> Spoken {
        let tool = name.parse::<Tool>().ok();
        let outcome = async {
            let actor = self.voice_caller(token).await?;
            match (tool, claimed_agent.filter(|claimed| *claimed != actor.id())) {
                (Some(tool), None) => {
                    self.call_tool(&actor, tool, self.with_caller_as_payer(&actor, tool, arguments).await?).await
                }
                (None, None) => Err(self.refuse_unknown_tool(&actor, name).await),
                (_, Some(_)) if token.is_some() => Err(self.refuse_impersonation(&actor).await),
                (_, Some(_)) => {
                    let name = tool.map_or("unknown_tool", Tool::as_str);
                    let decline = Decline::new(
                        DeclineReason::NoGrant,
                        name,
                        "Without a call token, only the demo agent can act.",
                    );
                    Err(audit_refusal(&self.store, system_entry(name, None, Value::Null), decline.into()).await)
                }
            }
        };
        let outcome = outcome.await;
        let speech = match (&outcome, tool) {
            (Ok(result), Some(tool)) => speech::result(tool, result, self.store.clock().today()),
            (Err(refusal), _) => speech::refusal(refusal, tool),
            (Ok(_), None) => String::new(),
        };
        Spoken { outcome, speech }
    }

    /// Fills in the customer on the call wherever the request names no other.
    pub(super) async fn with_caller_as_payer(
        &self,
        actor: &Actor,
        tool: Tool,
        mut arguments: Object,
    ) -> Result<Object> {
        let is_open =
            |named: &Value| named.is_null() || named.as_str().is_some_and(|id| matches!(id.trim(), "" | TARGET));
        if !catalogue::tool(tool)?.input.has(PAYER) || !arguments.get(PAYER).is_none_or(is_open) {
            return Ok(arguments);
        }
        let Some(payer_id) = actor.customer_called() else {
            let error = Error::new(ErrorCode::NoTargetPayer, "This call is not with a known customer.");
            return Err(self.refuse(actor, tool.as_str(), Value::Null, error).await);
        };
        arguments.insert(PAYER.to_owned(), payer_id.into());
        Ok(arguments)
    }
}

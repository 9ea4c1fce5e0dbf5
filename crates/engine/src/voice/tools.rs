//! `/voice/tool`: the registry's tools, for the customer on the call, each with a line to say.

use serde_json::Value;
use settlemate_domain::fields::Arguments;
use settlemate_domain::{Decline, DeclineReason, Error, ErrorCode, Tool};

use super::speech;
use crate::attempt::system_entry;
use crate::{Actor, Engine, Result, spec};

const PAYER: &str = "payerId";
/// Stands for the customer on the call.
const TARGET: &str = "TARGET";

pub struct Spoken {
    pub outcome: Result<Value>,
    pub speech: String,
}

impl Engine {
    /// `claimed_agent` is whoever the request says it is. That proves nothing, but it must not be a lie.
    pub async fn voice_tool(
        &self,
        token: Option<&str>,
        claimed_agent: Option<&str>,
        name: &str,
        arguments: Arguments,
    ) -> Spoken {
        let tool = name.parse::<Tool>().ok();
        let outcome = async {
            let actor = self.voice_caller(token).await?;
            match (tool, claimed_agent.filter(|claimed| *claimed != actor.id())) {
                (Some(tool), None) => self.call_tool(&actor, tool, self.aimed(&actor, tool, arguments).await?).await,
                (None, None) => Err(self.refuse_unknown_tool(&actor, name).await),
                (_, Some(_)) if token.is_some() => Err(self.refuse_impersonation(&actor).await),
                (_, Some(_)) => {
                    let name = tool.map_or("unknown_tool", Tool::as_str);
                    let decline = Decline::new(
                        DeclineReason::NoGrant,
                        name,
                        "Without a call token, only the demo agent can act.",
                    );
                    Err(self.audit_refusal(system_entry(name, None, Value::Null), decline.into()).await)
                }
            }
        };
        let outcome = outcome.await;
        let speech = match (&outcome, tool) {
            (Ok(result), Some(tool)) => speech::result(tool, result, self.store().clock().today()),
            (Err(refusal), _) => speech::refusal(refusal, tool),
            (Ok(_), None) => String::new(),
        };
        Spoken { outcome, speech }
    }

    /// Fills in the customer on the call wherever the request names no other.
    pub(super) async fn aimed(&self, actor: &Actor, tool: Tool, mut arguments: Arguments) -> Result<Arguments> {
        let is_open =
            |named: &Value| named.is_null() || named.as_str().is_some_and(|id| matches!(id.trim(), "" | TARGET));
        if !spec(tool).fields.iter().any(|field| field.name == PAYER) || !arguments.get(PAYER).is_none_or(is_open) {
            return Ok(arguments);
        }
        let Some(payer_id) = self.customer_on_call(actor).await? else {
            let error = Error::new(ErrorCode::NoTargetPayer, "This call is not with a known customer.");
            return Err(self.refuse(actor, tool.as_str(), Value::Null, error).await);
        };
        arguments.insert(PAYER.to_owned(), payer_id.into());
        Ok(arguments)
    }

    async fn customer_on_call(&self, actor: &Actor) -> Result<Option<String>> {
        if let Actor::OnCall(proof) = actor {
            return Ok(proof.customer_id.clone());
        }
        let (mut db, head) = self.store().read_briefly_with_head().await?;
        Ok(super::context::demo_target(&mut db, &head).await?.map(|customer| customer.id))
    }
}

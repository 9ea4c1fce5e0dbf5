//! Turns an agent's key into an [`Actor`], and limits how fast each agent may call.

use std::time::Duration;

use serde_json::json;
use settlemate_domain::{Error, ErrorCode};
use settlemate_store::NewAuditEntry;

use super::People;
use crate::actor::{AgentProof, bad_key};
use crate::attempt::{audit_refusal, system_entry};
use crate::ids::digest;
use crate::{Actor, Result};

impl People {
    /// Audits a rate-limited call. One entry covers a second's worth, so that a flood cannot fill the log.
    fn count_too_fast(&self, agent_id: &str) {
        let (people, agent_id) = (self.clone(), agent_id.to_owned());
        let so_far = *self.keys.too_fast().entry(agent_id.clone()).and_modify(|count| *count += 1).or_insert(1);
        if so_far == 1 {
            self.tasks.spawn(async move {
                tokio::time::sleep(Duration::from_secs(1)).await;
                let params = json!({ "count": people.keys.too_fast().remove(&agent_id) });
                let entry = NewAuditEntry { agent_id, ..system_entry("rate_limited", None, params) };
                audit_refusal(&people.store, entry, Error::new(ErrorCode::RateLimited, "").into()).await
            });
        }
    }

    /// The agent whose key this is, unless it is calling too fast.
    pub async fn agent_with_key(&self, key: &str) -> Result<Actor> {
        let keys = &self.keys;
        let key_hash = digest(key);
        let look_up = async {
            let agent_id = self.store.read_briefly().await?.agent_with_key(&key_hash).await?.ok_or_else(bad_key)?;
            Ok(Actor::Agent(AgentProof { agent_id, key_hash: key_hash.clone() }))
        };
        let actor = keys.recognised.or_look_up(&key_hash, look_up).await?;
        if keys.limiter.check_key(&actor.id().to_owned()).is_err() {
            self.count_too_fast(actor.id());
            let message = "This agent is calling too fast. Nothing was done; wait a second and try again.";
            return Err(Error::new(ErrorCode::RateLimited, message).into());
        }
        Ok(actor)
    }
}

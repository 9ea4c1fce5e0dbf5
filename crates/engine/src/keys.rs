//! Turns an agent's key into an [`Actor`], and limits how fast each agent may call.

use std::collections::HashMap;
use std::num::NonZeroU32;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use serde_json::json;
use settlemate_domain::{Error, ErrorCode};
use settlemate_store::{NewEntry, StoredGrant};

use crate::actor::AgentProof;
use crate::attempt::system_entry;
use crate::ids::digest;
use crate::{Actor, Engine, Result};

/// How long a key or a call's token is recognised without a look-up. This only gets a request through the door: the transaction that
/// serves it checks the key, or the call, again.
const RECOGNISED_FOR: Duration = Duration::from_secs(1);

/// Past this many, the stale ones are cleared out.
const MOST_RECOGNISED: usize = 1000;

pub(crate) struct Keys {
    recognised: Mutex<HashMap<String, (Actor, Instant)>>,
    limiter: DefaultKeyedRateLimiter<String>,
    /// How many of each agent's calls have been refused for their rate, and not yet audited.
    too_fast: Mutex<HashMap<String, i64>>,
}

impl Keys {
    pub fn new(rate: NonZeroU32) -> Self {
        let burst = rate.saturating_add(rate.get());
        Self {
            recognised: Mutex::default(),
            too_fast: Mutex::default(),
            limiter: RateLimiter::keyed(Quota::per_second(rate).allow_burst(burst)),
        }
    }

    fn recognised(&self) -> MutexGuard<'_, HashMap<String, (Actor, Instant)>> {
        self.recognised.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn too_fast(&self) -> MutexGuard<'_, HashMap<String, i64>> {
        self.too_fast.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Who `name` stood for a moment ago, or else who `look_up` says it stands for.
    pub async fn recognise(&self, name: String, look_up: impl Future<Output = Result<Actor>>) -> Result<Actor> {
        let is_fresh = |(_, at): &(Actor, Instant)| at.elapsed() < RECOGNISED_FOR;
        if let Some((actor, _)) = self.recognised().get(&name).filter(|entry| is_fresh(entry)) {
            return Ok(actor.clone());
        }
        let actor = look_up.await?;
        let mut recognised = self.recognised();
        if recognised.len() >= MOST_RECOGNISED {
            recognised.retain(|_, entry| is_fresh(entry));
        }
        recognised.insert(name, (actor.clone(), Instant::now()));
        Ok(actor)
    }

    pub fn forget_all(&self) {
        self.recognised().clear();
    }
}

fn bad_key() -> Error {
    Error::new(ErrorCode::Unauthorized, "That is not a current agent key.")
}

impl Actor {
    /// Refuses a key that has been replaced since it was recognised.
    pub(crate) fn check_key(&self, stored: Option<&StoredGrant>) -> std::result::Result<(), Error> {
        match (self, stored) {
            (Self::Agent(proof), Some(stored)) if stored.key_hash != proof.key_hash => Err(bad_key()),
            _ => Ok(()),
        }
    }
}

impl Engine {
    /// One entry stands for a second's worth, so that a flood cannot fill the log.
    fn count_too_fast(&self, agent_id: &str) {
        let (engine, agent_id) = (self.clone(), agent_id.to_owned());
        let so_far = *self.inner.keys.too_fast().entry(agent_id.clone()).and_modify(|count| *count += 1).or_insert(1);
        if so_far == 1 {
            self.inner.tasks.spawn(async move {
                tokio::time::sleep(Duration::from_secs(1)).await;
                let params = json!({ "count": engine.inner.keys.too_fast().remove(&agent_id) });
                let entry = NewEntry { agent_id, ..system_entry("rate_limited", None, params) };
                engine.audit_refusal(entry, Error::new(ErrorCode::RateLimited, "").into()).await
            });
        }
    }

    pub async fn agent_with_key(&self, key: &str) -> Result<Actor> {
        let keys = &self.inner.keys;
        let key_hash = digest(key);
        let name = format!("key {key_hash}");
        let look_up = async {
            let agent_id = self.store().read_briefly().await?.agent_with_key(&key_hash).await?.ok_or_else(bad_key)?;
            Ok(Actor::Agent(AgentProof { agent_id, key_hash }))
        };
        let actor = keys.recognise(name, look_up).await?;
        if keys.limiter.check_key(&actor.id().to_owned()).is_err() {
            self.count_too_fast(actor.id());
            let message = "This agent is calling too fast. Nothing was done; wait a second and try again.";
            return Err(Error::new(ErrorCode::RateLimited, message).into());
        }
        Ok(actor)
    }
}

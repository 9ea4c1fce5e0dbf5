//! Turns an agent's key into an [`Actor`], and limits how fast each agent may call.

use std::collections::HashMap;
use std::num::NonZeroU32;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use settlemate_domain::{Error, ErrorCode};
use settlemate_store::StoredGrant;

use crate::actor::AgentProof;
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
}

impl Keys {
    pub fn new(rate: NonZeroU32) -> Self {
        let burst = rate.saturating_add(rate.get());
        Self { recognised: Mutex::default(), limiter: RateLimiter::keyed(Quota::per_second(rate).allow_burst(burst)) }
    }

    fn recognised(&self) -> MutexGuard<'_, HashMap<String, (Actor, Instant)>> {
        self.recognised.lock().unwrap_or_else(PoisonError::into_inner)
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
            let message = "This agent is calling too fast. Nothing was done; wait a second and try again.";
            return Err(Error::new(ErrorCode::RateLimited, message).into());
        }
        Ok(actor)
    }
}

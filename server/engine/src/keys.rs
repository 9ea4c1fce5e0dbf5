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

/// How long a key is recognised without a look-up. This only gets a request through the door: the transaction that
/// serves it checks the key again.
const RECOGNISED_FOR: Duration = Duration::from_secs(1);

pub(crate) struct Keys {
    recognised: Mutex<HashMap<String, (String, Instant)>>,
    limiter: DefaultKeyedRateLimiter<String>,
}

impl Keys {
    pub fn new(rate: NonZeroU32) -> Self {
        let burst = rate.saturating_add(rate.get());
        Self { recognised: Mutex::default(), limiter: RateLimiter::keyed(Quota::per_second(rate).allow_burst(burst)) }
    }

    fn recognised(&self) -> MutexGuard<'_, HashMap<String, (String, Instant)>> {
        self.recognised.lock().unwrap_or_else(PoisonError::into_inner)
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
        let recent = keys.recognised().get(&key_hash).filter(|(_, at)| at.elapsed() < RECOGNISED_FOR).cloned();
        let agent_id = match recent {
            Some((agent_id, _)) => agent_id,
            None => {
                let agent_id = self.store().read().await?.agent_with_key(&key_hash).await?.ok_or_else(bad_key)?;
                keys.recognised().insert(key_hash.clone(), (agent_id.clone(), Instant::now()));
                agent_id
            }
        };
        if keys.limiter.check_key(&agent_id).is_err() {
            let message = "This agent is calling too fast. Nothing was done; wait a second and try again.";
            return Err(Error::new(ErrorCode::RateLimited, message).into());
        }
        Ok(Actor::Agent(AgentProof { agent_id, key_hash }))
    }
}

//! Who may do what: the business's people, and the agents that have grants and keys.

use std::collections::HashMap;
use std::num::NonZeroU32;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use settlemate_store::Store;

use crate::actor::ActorCache;
use crate::background::Tasks;

pub mod grants;
mod keys;
pub mod limits;
pub mod users;

pub(crate) struct Keys {
    pub recognised: ActorCache,
    limiter: DefaultKeyedRateLimiter<String>,
    /// How many of each agent's calls have been refused for their rate, and not yet audited.
    too_fast: Mutex<HashMap<String, i64>>,
}

impl Keys {
    pub fn new(rate: NonZeroU32) -> Self {
        let burst = rate.saturating_add(rate.get());
        Self {
            recognised: ActorCache::default(),
            too_fast: Mutex::default(),
            limiter: RateLimiter::keyed(Quota::per_second(rate).allow_burst(burst)),
        }
    }

    fn too_fast(&self) -> MutexGuard<'_, HashMap<String, i64>> {
        self.too_fast.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The handle for users, grants and agents' keys.
#[derive(Clone)]
pub struct People {
    store: Store,
    tasks: Tasks,
    keys: Arc<Keys>,
}

impl People {
    pub(crate) fn new(store: Store, tasks: Tasks, agent_rate: NonZeroU32) -> Self {
        Self { store, tasks, keys: Arc::new(Keys::new(agent_rate)) }
    }
}

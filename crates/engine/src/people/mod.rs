//! Who may do what: the people who sign in, and the agents that have grants and keys.

use std::collections::HashMap;
use std::num::NonZeroU32;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use governor::{DefaultDirectRateLimiter, DefaultKeyedRateLimiter, Quota, RateLimiter};
use settlemate_store::Store;

use crate::actor::ActorCache;
use crate::background::{OneAtATime, Tasks};

pub mod grants;
mod keys;
pub mod limits;
mod passwords;
pub mod sessions;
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

/// The handle for users, sessions, grants and agents' keys.
#[derive(Clone)]
pub struct People {
    store: Store,
    tasks: Tasks,
    keys: Arc<Keys>,
    /// Allows one password hash at a time, since each takes 19 MB and a core.
    hashing: OneAtATime,
    sign_ins: Arc<DefaultDirectRateLimiter>,
}

impl People {
    pub(crate) fn new(store: Store, tasks: Tasks, agent_rate: NonZeroU32) -> Self {
        let (keys, sign_ins) = (Arc::new(Keys::new(agent_rate)), Arc::new(sign_in_limiter()));
        Self { store, tasks, keys, hashing: OneAtATime::default(), sign_ins }
    }
}

/// Each try at signing in costs a write and a hash, so all addresses together get only so many.
const TRIES_A_SECOND: NonZeroU32 = NonZeroU32::MIN.saturating_add(1);

const TRIES_AT_ONCE: NonZeroU32 = NonZeroU32::MIN.saturating_add(39);

pub(crate) fn sign_in_limiter() -> DefaultDirectRateLimiter {
    RateLimiter::direct(Quota::per_second(TRIES_A_SECOND).allow_burst(TRIES_AT_ONCE))
}

//! Who may do what: the people who sign in, and the agents that have grants and keys.

use std::num::NonZeroU32;
use std::sync::Arc;

use governor::DefaultDirectRateLimiter;
use settlemate_store::Store;

use crate::background::{Queue, Tasks};

pub mod grants;
mod keys;
pub mod limits;
mod passwords;
pub mod sessions;
pub mod users;

#[derive(Clone)]
pub struct People {
    store: Store,
    tasks: Tasks,
    keys: Arc<keys::Keys>,
    /// Each hash of a password takes 19 MB and a core.
    hashing: Queue,
    sign_ins: Arc<DefaultDirectRateLimiter>,
}

impl People {
    pub(crate) fn new(store: Store, tasks: Tasks, agent_rate: NonZeroU32) -> Self {
        let (keys, sign_ins) = (Arc::new(keys::Keys::new(agent_rate)), Arc::new(sessions::sign_in_limiter()));
        Self { store, tasks, keys, hashing: Queue::default(), sign_ins }
    }
}

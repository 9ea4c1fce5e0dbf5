//! A short-lived cache of which actor each key or token belongs to, which saves a look-up for every request.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::{Actor, Result};

/// How long an entry is used. A stale one is harmless: the transaction that serves the request checks the key, or the
/// call, again.
const RECOGNISED_FOR: Duration = Duration::from_secs(1);
/// The size of the cache at which stale entries are cleared out.
const MOST_RECOGNISED: usize = 1000;

#[derive(Clone, Default)]
pub(crate) struct ActorCache(Arc<Mutex<HashMap<String, (Actor, Instant)>>>);

impl ActorCache {
    fn by_hash(&self) -> MutexGuard<'_, HashMap<String, (Actor, Instant)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The cached actor for a secret's hash, or else the result of `look_up`, which is then cached.
    pub async fn or_look_up(&self, hash: &str, look_up: impl Future<Output = Result<Actor>>) -> Result<Actor> {
        let is_fresh = |(_, at): &(Actor, Instant)| at.elapsed() < RECOGNISED_FOR;
        if let Some((actor, _)) = self.by_hash().get(hash).filter(|entry| is_fresh(entry)) {
            return Ok(actor.clone());
        }
        let actor = look_up.await?;
        let mut by_hash = self.by_hash();
        if by_hash.len() >= MOST_RECOGNISED {
            by_hash.retain(|_, entry| is_fresh(entry));
        }
        by_hash.insert(hash.to_owned(), (actor.clone(), Instant::now()));
        Ok(actor)
    }

    pub fn forget_all(&self) {
        self.by_hash().clear();
    }
}

//! Keeps every business running: opens each so that its jobs run, and closes the connections of those that are idle.

use std::collections::HashMap;
use std::sync::atomic::Ordering;
use std::time::Duration;

use settlemate_domain::id::BusinessId;
use settlemate_store::directory::Listing;
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

use super::Host;
use crate::Result;
use crate::background::off_thread;

/// How soon a business that another server or a command has added, replaced or removed is noticed.
const LIST_EVERY: Duration = Duration::from_secs(5);
/// The pause after opening each business, so that a start does not have every file open at once.
const OPENING_PAUSE: Duration = Duration::from_millis(20);
/// How long a business that is alone keeps idle connections. Each of many keeps them for its share of this.
const IDLE_TIME: Duration = Duration::from_secs(60);
const SHORTEST_IDLE_TIME: Duration = Duration::from_millis(500);

impl Host {
    /// Runs every business's jobs until `stop` is cancelled. [`Host::shut_down`] waits for those in hand.
    pub fn start_jobs(&self, stop: &CancellationToken) {
        *self.running.lock() = Some(stop.clone());
        for (_, engine) in self.open_businesses() {
            engine.start_jobs(stop.clone(), self.count.clone());
        }
        self.tasks.spawn(stop.clone().run_until_cancelled_owned(self.clone().follow_directory()));
        self.tasks.spawn(stop.clone().run_until_cancelled_owned(self.clone().close_idle_connections()));
    }

    async fn follow_directory(self) {
        loop {
            if let Err(error) = self.match_directory().await {
                tracing::debug!(%error, "the directory could not be read");
            }
            sleep(LIST_EVERY).await;
        }
    }

    async fn match_directory(&self) -> Result<()> {
        // In this order, so that whatever is open and not listed has been replaced or removed, and is not just new.
        let (open, listings) = (self.open_businesses(), self.registry.listings().await?);
        self.count.store(listings.len().try_into().unwrap_or(u32::MAX), Ordering::Relaxed);
        let mut unopened: HashMap<&BusinessId, &Listing> = listings.iter().map(|it| (&it.id, it)).collect();
        for (listing, engine) in open {
            if unopened.get(&listing.id).is_some_and(|listed| listed.books == listing.books) {
                unopened.remove(&listing.id);
            } else {
                self.close(&listing.id, &engine);
            }
        }
        for id in unopened.into_keys() {
            // One that cannot be opened has been logged, and must not hold up the rest.
            drop(self.business(id).await);
            sleep(OPENING_PAUSE).await;
        }
        Ok(())
    }

    async fn close_idle_connections(self) {
        let mut waited = Duration::ZERO;
        loop {
            sleep(SHORTEST_IDLE_TIME).await;
            waited += SHORTEST_IDLE_TIME;
            if waited >= IDLE_TIME / self.business_count().max(1) {
                let host = self.clone();
                let close = move || {
                    let places: Vec<_> = host.places.read().values().cloned().collect();
                    places.iter().filter_map(|place| place.get()).for_each(|open| open.engine.store.close_if_idle());
                };
                (_, waited) = (off_thread(close).await, Duration::ZERO);
            }
        }
    }
}

//! The [`Host`]: one server's businesses, and the people who sign in to them.
//!
//! Each business has an [`Engine`] and books of its own. The directory says only where to look: what a person or a key
//! may do is decided in the business's books.

pub mod authenticator;
mod businesses;
mod going_live;
mod hosting;
pub mod joining;
mod keeping;
mod passwords;
pub mod portfolio;
mod registry;
pub mod resets;
pub mod sessions;

use std::collections::HashMap;
use std::ops::Deref;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
pub use businesses::{AddBusiness, RemoveBusiness};
pub use going_live::GoLive;
use governor::DefaultDirectRateLimiter;
pub(crate) use hosting::Hosted;
pub use hosting::{Hosting, ServersOwn};
use jiff::Timestamp;
use parking_lot::{Mutex, RwLock};
pub use registry::{Registry, announce_backup};
use settlemate_domain::id::BusinessId;
use settlemate_domain::{Error, ErrorCode, Refusal};
use settlemate_store::directory::Listing;
use tokio::sync::OnceCell;
use tokio_util::sync::CancellationToken;

use crate::background::Tasks;
use crate::{Engine, Result};

/// How long a business is served before its books are asked whether another server has changed or replaced them.
const TRUSTED_FOR: Duration = Duration::from_secs(1);

/// It is cheap to clone.
#[derive(Clone)]
pub struct Host(Arc<Shared>);

pub struct Shared {
    pub registry: Registry,
    pub hosting: Arc<Hosting>,
    /// A place for each business that has been asked for, which whoever asks first fills.
    places: RwLock<HashMap<BusinessId, Arc<OnceCell<Open>>>>,
    /// How many businesses the directory last listed.
    count: Arc<AtomicU32>,
    /// Set once jobs have been started.
    running: Mutex<Option<CancellationToken>>,
    tasks: Tasks,
    sign_ins: DefaultDirectRateLimiter,
}

/// A business that this server has opened.
struct Open {
    engine: Engine,
    listing: Listing,
    checked_at: Mutex<Instant>,
}

impl Deref for Host {
    type Target = Shared;

    fn deref(&self) -> &Shared {
        &self.0
    }
}

fn no_such_business() -> Refusal {
    Error::not_found("business").into()
}

impl Host {
    /// Opens the first business, if there still is one. `clock` sets its time, if it is simulated. The others are
    /// opened when they are asked for.
    pub async fn open(registry: Registry, hosting: Hosting, clock: Option<Timestamp>) -> anyhow::Result<Self> {
        let listings = registry.directory.read().await?.listings().await?;
        let host = Self(Arc::new(Shared {
            registry,
            hosting: Arc::new(hosting),
            places: RwLock::default(),
            count: Arc::new(AtomicU32::new(listings.len().try_into()?)),
            running: Mutex::default(),
            tasks: Tasks::default(),
            sign_ins: sessions::sign_in_limiter(),
        }));
        if let Some(first) = listings.into_iter().find(|listing| listing.id == BusinessId::first()) {
            host.open_listed(first, clock).await?;
        }
        Ok(host)
    }

    /// The business with this id, or `NotFound`.
    pub async fn business(&self, id: &BusinessId) -> Result<Engine> {
        let place = self.places.read().get(id).cloned();
        if let Some(open) = place.as_deref().and_then(OnceCell::get) {
            if !open.is_due_a_check() || open.engine.catch_up().await {
                return Ok(open.engine.clone());
            }
            self.close(id, &open.engine);
        }
        let listing = self.registry.directory.read().await?.listing(id).await?.ok_or_else(no_such_business)?;
        let host = self.clone();
        let open = async move {
            let id = listing.id.clone();
            host.open_listed(listing, None).await.map_err(|error| {
                tracing::error!(business = %id, error = format!("{error:#}"), "a business could not be opened");
                Error::new(
                    ErrorCode::SurfaceClosed,
                    "This business's books cannot be opened. The server's log says why.",
                )
            })
        };
        self.tasks.detach(Box::pin(async move { Ok(open.await?) })).await
    }

    pub async fn first(&self) -> Result<Engine> {
        self.business(&BusinessId::first()).await
    }

    /// The business that a key or a link says it is from. If there is none, `unknown` is the answer, as for any other
    /// credential that is wrong.
    pub async fn business_of(&self, credential: &str, unknown: fn() -> Error) -> Result<Engine> {
        let found = self.business(&BusinessId::of_credential(credential)).await;
        found.map_err(|refusal| if refusal.is(ErrorCode::NotFound) { unknown().into() } else { refusal })
    }

    /// Each business that is open, with where the directory says its books are.
    pub fn open_businesses(&self) -> Vec<(Listing, Engine)> {
        let places = self.places.read();
        places
            .values()
            .filter_map(|place| place.get())
            .map(|open| (open.listing.clone(), open.engine.clone()))
            .collect()
    }

    /// The first business's time, which may be simulated. It asks no database.
    pub fn now(&self) -> Timestamp {
        let places = self.places.read();
        let first = places.get(&BusinessId::first()).and_then(|place| place.get());
        first.map_or_else(|| self.real_now(), |open| open.engine.now())
    }

    /// Checks that the database takes writes: the first business's books, or without those, the directory.
    pub async fn try_writing(&self) -> Result<()> {
        match self.first().await {
            Err(refusal) if refusal.is(ErrorCode::NotFound) => {
                Ok(self.registry.directory.write().await?.commit().await?)
            }
            first => first?.books.try_writing().await,
        }
    }

    pub fn business_count(&self) -> u32 {
        self.count.load(Ordering::Relaxed)
    }

    async fn open_listed(&self, listing: Listing, clock: Option<Timestamp>) -> anyhow::Result<Engine> {
        let place = self.places.write().entry(listing.id.clone()).or_default().clone();
        let open = async || -> anyhow::Result<Open> {
            let engine = self.start_engine(&listing, clock).await?;
            Ok(Open { engine, listing, checked_at: Mutex::new(Instant::now()) })
        };
        let engine = place.get_or_try_init(open).await?.engine.clone();
        self.running.lock().iter().for_each(|stop| engine.start_jobs(stop.clone(), self.count.clone()));
        Ok(engine)
    }

    async fn start_engine(&self, listing: &Listing, clock: Option<Timestamp>) -> anyhow::Result<Engine> {
        let crash_hook = self.hosting.crash_hook.clone().filter(|_| listing.books.is_none());
        let store = self.registry.open_books(listing, self.hosting.clock.another(), crash_hook).await?;
        let hosted = Hosted::new(self, listing);
        let engine = Engine::on_host(store.clone(), self.hosting.agent_rate, Some(hosted));
        let start = async {
            let stamp = engine.books.mode().await?.filter(|_| listing.books.is_some());
            let mode = stamp.unwrap_or(self.hosting.mode);
            let fits = mode.is_simulated() == self.hosting.mode.is_simulated();
            ensure!(fits, "it holds {mode} data, so it cannot be served in {} mode", self.hosting.mode);
            engine.start_in(&listing.id, mode, clock).await?;
            self.registry.list_members(listing, &store).await.context("its people could not be listed")
        };
        if let Err(error) = start.await {
            engine.shut_down().await;
            return Err(error);
        }
        Ok(engine)
    }

    /// Stops serving `engine`, whose books have been replaced or removed.
    fn close(&self, id: &BusinessId, engine: &Engine) {
        let mut places = self.places.write();
        if places.get(id).and_then(|place| place.get()).is_some_and(|open| open.engine.is(engine)) {
            places.remove(id);
            let engine = engine.clone();
            self.tasks.spawn(async move { engine.shut_down().await });
        }
    }

    /// Waits for the work in flight, then closes the database.
    pub async fn shut_down(&self) {
        self.tasks.finish().await;
        let open = self.open_businesses();
        futures::future::join_all(open.iter().map(|(_, engine)| engine.shut_down())).await;
        self.registry.close().await;
    }
}

impl Open {
    fn is_due_a_check(&self) -> bool {
        let mut checked_at = self.checked_at.lock();
        let is_due = checked_at.elapsed() > TRUSTED_FOR;
        if is_due {
            *checked_at = Instant::now();
        }
        is_due
    }
}

impl Engine {
    /// Takes up what another server has changed. False if these books are no longer the business's. Books that cannot
    /// be read are left for the request to report.
    async fn catch_up(&self) -> bool {
        let Ok((_, snapshot)) = self.store.read_briefly_with_snapshot().await.map(|(db, it)| (drop(db), it)) else {
            return true;
        };
        if !snapshot.business.is_retired {
            drop(self.follow_connections(&snapshot.business).await);
        }
        !snapshot.business.is_retired
    }
}

//! Everything that SettleMate does, as methods of [`Engine`]. MCP, REST, the dashboard and the command line are thin
//! adapters over it, so each rule is enforced in one place.

mod actor;
mod attempt;
pub mod bank;
mod blocking;
mod chase;
mod creations;
pub mod entries;
mod ids;
pub mod import;
pub mod inputs;
mod jobs;
mod keys;
mod ledger;
mod mode;
mod money;
mod owner;
mod payouts;
mod people;
mod portal;
pub mod reconciling;
pub mod shared_pinch;
mod simulation;
mod throttle;
mod tools;
mod upload;
mod upstream;
mod vitals;
mod voice;

use std::num::NonZeroU32;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};

pub use actor::Actor;
pub use chase::{ChaseStanding, Mail, Post};
pub use ids::new_secret;
pub use owner::{BooksVerdict, DEMO_AGENT, GrantWithKey};
pub use people::{BROWSER_KNOWN_FOR, SESSION_LIFETIME, Session};
pub use portal::{PlanRequest, Returned, Statement};
use settlemate_connectors::pinch::Pinch;
use settlemate_domain::{Error, ErrorCode, Refusal};
use settlemate_store::Store;
use tokio::sync::Mutex;
use tokio_util::task::TaskTracker;
pub use tools::{ToolSpec, results, spec};
use tracing::Instrument;
pub use vitals::Vitals;
pub use voice::{CallDetail, Caller, Phone, Spoken};

pub type Result<T> = std::result::Result<T, Refusal>;

#[derive(Clone)]
pub struct Engine {
    inner: Arc<Inner>,
    /// Set on the copy that [`Engine::rehearse`] makes.
    rehearsal: Option<attempt::Rehearsal>,
}

struct Inner {
    store: Store,
    pinch: Option<Pinch>,
    phone: OnceLock<Phone>,
    post: OnceLock<chase::Post>,
    keys: keys::Keys,
    upload: upload::Upload,
    statement: upload::Upload,
    tasks: TaskTracker,
    workers: jobs::Workers,
    /// Whether the books have ever been restored, so that Pinch may know of requests that they do not.
    was_restored: AtomicBool,
    /// A run of the reconciler takes every core, and its report much memory.
    reconciling: blocking::Queue,
    /// Each hash of a password takes 19 MB and a core.
    hashing: blocking::Queue,
    sign_ins: governor::DefaultDirectRateLimiter,
    chain_check: Mutex<Option<owner::CheckedChain>>,
}

impl Engine {
    /// Without `pinch`, everything works but what would reach it. `agent_rate` is calls a second for one key.
    pub fn new(store: Store, pinch: Option<Pinch>, agent_rate: NonZeroU32) -> Self {
        let inner = Inner {
            store,
            pinch,
            phone: OnceLock::new(),
            post: OnceLock::new(),
            keys: keys::Keys::new(agent_rate),
            upload: upload::Upload::default(),
            statement: upload::Upload::default(),
            tasks: TaskTracker::new(),
            workers: jobs::Workers::default(),
            was_restored: AtomicBool::new(false),
            reconciling: blocking::Queue::default(),
            hashing: blocking::Queue::default(),
            sign_ins: people::sign_in_limiter(),
            chain_check: Mutex::new(None),
        };
        Self { inner: Arc::new(inner), rehearsal: None }
    }

    /// The business's time.
    pub fn now(&self) -> jiff::Timestamp {
        self.store().clock().now()
    }

    /// Waits for the work in flight, then closes the database.
    pub async fn shut_down(&self) {
        self.inner.tasks.close();
        self.inner.tasks.wait().await;
        self.store().close().await;
    }

    fn store(&self) -> &Store {
        &self.inner.store
    }

    fn pinch(&self) -> Result<&Pinch> {
        let message = "SettleMate is not connected to Pinch, so it cannot take payments yet.";
        self.inner.pinch.as_ref().ok_or_else(|| Error::new(ErrorCode::SurfaceClosed, message).into())
    }

    /// Runs `work` to its end, even if the client that asked for it hangs up.
    async fn detached<T: Send + 'static>(&self, work: impl Future<Output = Result<T>> + Send + 'static) -> Result<T> {
        let interrupted =
            || Error::new(ErrorCode::InternalError, "The request was interrupted; its outcome is not known.");
        self.inner.tasks.spawn(work.in_current_span()).await.unwrap_or_else(|_| Err(interrupted().into()))
    }
}

//! The [`Engine`], which holds a handle for each area and runs any operation on them.

use std::num::NonZeroU32;
use std::ops::Deref;
use std::sync::Arc;

use jiff::Timestamp;
use settlemate_domain::input::Parsed;
use settlemate_domain::json::Object;
use settlemate_domain::{Error, ErrorCode};
use settlemate_store::Store;
use tokio::sync::{Mutex, OwnedSemaphorePermit, Semaphore};

use crate::accounting::Accounting;
use crate::attempt::{Access, Attempt};
use crate::background::{Tasks, Workers};
use crate::books::Books;
use crate::calls::Calls;
use crate::chasing::Chasing;
use crate::collecting::Collecting;
use crate::connections::InForce;
use crate::host::Hosted;
use crate::operation::Operation;
use crate::people::People;
use crate::portal::Portal;
use crate::{Actor, Result};

/// How many of one business's uploads are handled at once, since each is held in memory.
const UPLOADS: usize = 2;

/// The entry point to every area of one business, each of which is a field. It is cheap to clone.
#[derive(Clone)]
pub struct Engine(Arc<Areas>);

/// The handle of each area, reached through an [`Engine`].
pub struct Areas {
    pub accounting: Accounting,
    pub books: Books,
    pub collecting: Collecting,
    pub chasing: Chasing,
    pub calls: Calls,
    pub people: People,
    pub portal: Portal,
    pub(crate) store: Store,
    pub(crate) tasks: Tasks,
    pub(crate) workers: Workers,
    pub(crate) in_force: InForce,
    /// Held while the connections are loaded, so that an older reading never replaces a newer.
    pub(crate) loading: Mutex<()>,
    /// `None` for a command.
    pub(crate) hosted: Option<Hosted>,
    uploads: Arc<Semaphore>,
}

impl Deref for Engine {
    type Target = Areas;

    fn deref(&self) -> &Areas {
        &self.0
    }
}

/// The handle of one area, such as [`Books`], that an operation runs on.
pub trait Area {
    fn of(engine: &Engine) -> &Self;
}

macro_rules! areas {
    ($($area:ty => $field:ident),+) => {$(
        impl Area for $area {
            fn of(engine: &Engine) -> &Self {
                &engine.$field
            }
        }
    )+};
}

areas!(Books => books, Collecting => collecting, Chasing => chasing, Calls => calls, People => people, Portal => portal);
areas!(Accounting => accounting);

/// The demo's operations use several areas, so they run on the whole engine.
impl Area for Engine {
    fn of(engine: &Engine) -> &Self {
        engine
    }
}

impl Engine {
    /// An engine for a command. It reaches no service: any work that it queues for one is done by the server.
    pub fn new(store: Store) -> Self {
        Self::on_host(store, NonZeroU32::MIN, None)
    }

    /// `agent_rate` is calls a second for one key.
    pub(crate) fn on_host(store: Store, agent_rate: NonZeroU32, hosted: Option<Hosted>) -> Self {
        let (tasks, in_force) = (Tasks::default(), InForce::default());
        let calls = Calls::new(store.clone(), in_force.clone());
        let accounting = Accounting::new(store.clone(), tasks.clone(), hosted.as_ref());
        let collecting = Collecting::new(store.clone(), in_force.clone(), accounting.clone());
        let chasing = Chasing::new(store.clone(), collecting.clone(), calls.clone(), in_force.clone());
        Self(Arc::new(Areas {
            books: Books::new(store.clone(), collecting.clone(), tasks.clone()),
            people: People::new(store.clone(), tasks.clone(), agent_rate),
            portal: Portal {
                tasks: tasks.clone(),
                store: store.clone(),
                collecting: collecting.clone(),
                chasing: chasing.clone(),
                accounting: accounting.clone(),
            },
            workers: Workers::default(),
            loading: Mutex::default(),
            uploads: Arc::new(Semaphore::new(UPLOADS)),
            in_force,
            hosted,
            accounting,
            collecting,
            chasing,
            calls,
            store,
            tasks,
        }))
    }

    pub(crate) fn hosted(&self) -> Result<&Hosted> {
        self.hosted
            .as_ref()
            .ok_or_else(|| Error::new(ErrorCode::SurfaceClosed, "Only a running server can do that.").into())
    }

    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// Waits until this business may have another upload read. Keep the permit until the request is answered.
    pub async fn upload_turn(&self) -> Option<OwnedSemaphorePermit> {
        self.uploads.clone().acquire_owned().await.ok()
    }

    pub fn clock(&self) -> &settlemate_store::Clock {
        self.store.clock()
    }

    /// The time by the business's clock, which may be simulated.
    pub fn now(&self) -> Timestamp {
        self.store.clock().now()
    }

    /// Waits for the work in flight, then closes the database.
    pub async fn shut_down(&self) {
        self.workers.stop.cancel();
        self.tasks.finish().await;
        self.store.close().await;
    }

    /// Closes the books without waiting for the work in flight, as a crash would.
    pub async fn abandon(&self) {
        self.store.close().await;
    }

    /// Runs an operation with a typed input.
    pub async fn run<Op: Operation<Area: Area>>(&self, actor: &Actor, input: Op) -> Result<Op::Output> {
        self.perform(Attempt::of(actor, &input), Ok(input)).await
    }

    /// Parses the input from a caller's JSON, and runs the operation. A change that cannot be parsed is audited too.
    pub async fn call<Op: Operation<Area: Area>>(&self, actor: &Actor, json: &Object) -> Result<Op::Output> {
        let Parsed { input, summary } = Op::parse(json);
        self.perform(Attempt::with_params(actor, Op::ACCESS, summary), input).await
    }

    /// Tries a change, and undoes it before anything is committed or sent. Returns what whoever asks for it should know
    /// first, such as the debits that it stops, or else why it would be refused.
    pub async fn dry_run<Op: Operation<Area: Area>>(&self, actor: &Actor, json: &Object) -> Result<Vec<String>> {
        let Parsed { input, summary } = Op::parse(json);
        let attempt = Attempt { dry_run: Some(Arc::default()), ..Attempt::with_params(actor, Op::ACCESS, summary) };
        let result = self.perform(attempt.clone(), input).await;
        attempt.take_warnings().map_or_else(|| result.map(|_| Vec::new()), Ok)
    }

    pub(crate) async fn perform<Op: Operation<Area: Area>>(
        &self,
        attempt: Attempt,
        input: std::result::Result<Op, Error>,
    ) -> Result<Op::Output> {
        match Op::ACCESS {
            Access::Read => {
                attempt.actor.may_read_books()?;
                return input?.run(Area::of(self), &attempt).await;
            }
            Access::Customer(_) => self.portal.count_form(&attempt.actor).await?,
            Access::Tool(_) | Access::Owner(_) | Access::Bookkeeper(_) | Access::Personal(_) => {}
        }
        match input {
            Err(error) => Err(attempt.refuse(&self.store, error).await),
            Ok(input) if Op::HINTS.is_read_only => input.run(Area::of(self), &attempt).await,
            Ok(input) => {
                let engine = self.clone();
                self.tasks.detach(Box::pin(async move { input.run(Area::of(&engine), &attempt).await })).await
            }
        }
    }
}

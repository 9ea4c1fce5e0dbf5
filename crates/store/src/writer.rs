//! A business's one writer. It commits whatever is waiting as a group, so many changes share one flush to disk. It has
//! a thread only while it has work.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::{Duration, Instant};

use futures::FutureExt;
use futures::future::LocalBoxFuture;
use tokio::sync::{Notify, mpsc, oneshot, watch};

use crate::db::{Pool, Purpose, Scope};
use crate::lanes::Lanes;
use crate::{Clock, CommitPoint, CrashHook, Db, Location, Result, StoreError, Tx};

const MAX_WAITING: usize = 10_000;
const MAX_GROUP: usize = 128;
/// For this long, changes that arrive while a group is running join it, and so save a flush of their own.
const JOINING_TIME: Duration = Duration::from_millis(2);
/// How long a writer keeps its thread for the next change, unless another business needs the lane.
const LINGER: Duration = Duration::from_millis(20);

#[derive(Clone)]
pub(crate) struct Writer {
    queue: mpsc::Sender<Message>,
    pub audit_seq: watch::Receiver<i64>,
    pub committed: Arc<Notify>,
    /// A file's own connection. On PostgreSQL, it is the lane's.
    pub pool: Option<Pool>,
}

enum Message {
    Change(Box<dyn Command>),
    Stop,
}

/// A [`Change`] with its types erased, so that any can wait in the queue.
trait Command: Send {
    /// Does the work and keeps its result. False means that the work must be undone.
    fn run<'a>(&'a mut self, tx: &'a mut Tx) -> LocalBoxFuture<'a, bool>;
    /// Sends the kept result, or the reason that it could not be committed.
    fn reply(self: Box<Self>, problem: Option<&StoreError>);
}

struct Change<T, E, F> {
    change: F,
    result: Option<std::result::Result<T, E>>,
    caller: oneshot::Sender<std::result::Result<T, E>>,
}

impl<T, E, F> Command for Change<T, E, F>
where
    F: AsyncFn(&mut Tx) -> std::result::Result<T, E> + Send,
    T: Send,
    E: From<StoreError> + Send,
{
    fn run<'a>(&'a mut self, tx: &'a mut Tx) -> LocalBoxFuture<'a, bool> {
        Box::pin(async move {
            self.result = AssertUnwindSafe(async { (self.change)(tx).await }).catch_unwind().await.ok();
            matches!(self.result, Some(Ok(_)))
        })
    }

    fn reply(self: Box<Self>, problem: Option<&StoreError>) {
        let not_committed = |why: String| Err(StoreError::NotCommitted(why).into());
        let Self { change, result, caller } = *self;
        // First, so that whatever it shares with its caller is not left for this thread to free.
        drop(change);
        let result = match (problem, result) {
            (Some(StoreError::Retired), _) => Err(StoreError::Retired.into()),
            (Some(problem), _) => not_committed(problem.to_string()),
            (None, Some(result)) => result,
            (None, None) => not_committed("it panicked".to_owned()),
        };
        let _ = caller.send(result);
    }
}

impl Writer {
    pub fn start(lanes: Arc<Lanes>, books: &Location, clock: Clock, crash_hook: Option<CrashHook>) -> Result<Self> {
        let ((queue, inbox), (announce, audit_seq)) = (mpsc::channel(MAX_WAITING), watch::channel(0));
        let pool = books.file()?.map(|_| Pool::new(books, Purpose::Writing)).transpose()?;
        let writer = Self { queue, audit_seq, committed: Arc::default(), pool };
        let committer = Committer {
            pool: writer.pool.clone(),
            scope: Scope::new(books.schema(), Purpose::Writing),
            committed: writer.committed.clone(),
            clock,
            announce,
            db: None,
            crash_hook,
            has_crashed: false,
            inbox,
            first: None,
            is_stopping: false,
        };
        tokio::spawn(committer.serve(lanes));
        Ok(writer)
    }

    pub fn submit<T, E, F>(&self, change: F) -> impl Future<Output = std::result::Result<T, E>> + Send + use<T, E, F>
    where
        F: AsyncFn(&mut Tx) -> std::result::Result<T, E> + Send + 'static,
        T: Send + 'static,
        E: From<StoreError> + Send + 'static,
    {
        let (caller, reply) = oneshot::channel();
        let queued = self.queue.try_send(Message::Change(Box::new(Change { change, result: None, caller })));
        let is_full = matches!(queued, Err(mpsc::error::TrySendError::Full(_)));
        reply.map(move |reply| reply.unwrap_or_else(|_| Err(if is_full { StoreError::Busy } else { stopped() }.into())))
    }

    pub async fn stop(&self) {
        if self.queue.send(Message::Stop).await.is_ok() {
            self.queue.closed().await;
        }
    }
}

fn stopped() -> StoreError {
    StoreError::NotCommitted("the database is closed".to_owned())
}

/// The writer's state, which goes to a thread whenever there is work.
struct Committer {
    pool: Option<Pool>,
    scope: Scope,
    clock: Clock,
    announce: watch::Sender<i64>,
    committed: Arc<Notify>,
    db: Option<Db>,
    crash_hook: Option<CrashHook>,
    has_crashed: bool,
    inbox: mpsc::Receiver<Message>,
    /// The change that starts the next group.
    first: Option<Box<dyn Command>>,
    is_stopping: bool,
}

impl Committer {
    async fn serve(mut self, lanes: Arc<Lanes>) {
        while self.receive().await
            && let Ok(turn) = lanes.wait_for_turn().await
        {
            let lanes = lanes.clone();
            let shift = tokio::task::spawn_blocking(move || {
                if let Err(error) = lanes.drive(async |pool, db| self.work(&lanes, pool, db).await) {
                    self.first.take().into_iter().for_each(|command| command.reply(Some(&error)));
                }
                drop(turn);
                self
            });
            let Ok(committer) = shift.await else { return };
            self = committer;
        }
        if let Some(pool) = &self.pool {
            pool.close().await;
        }
        // Only dropping the inbox would strand a change that is being sent just then, and its caller would wait for ever.
        self.inbox.close();
        while self.inbox.recv().await.is_some() {}
    }

    /// Waits for a change. False once there will be no more.
    async fn receive(&mut self) -> bool {
        if !self.is_stopping && !self.has_crashed {
            match self.inbox.recv().await {
                Some(Message::Change(command)) => self.first = Some(command),
                Some(Message::Stop) | None => self.is_stopping = true,
            }
        }
        self.first.is_some()
    }

    /// Commits groups until there is a lull, or another business needs the lane.
    async fn work(&mut self, lanes: &Lanes, lanes_pool: Option<&Pool>, lanes_db: &mut Option<Db>) {
        let Some(pool) = lanes_pool.or(self.pool.as_ref()).cloned() else { return };
        self.db = lanes_db.take();
        while let Some(first) = self.first.take() {
            let mut group: Vec<Box<dyn Command>> = vec![first];
            let committed = self.commit(&pool, &mut group).await;
            if self.has_crashed {
                break;
            }
            if let Err(error) = &committed {
                tracing::error!(%error, "changes could not be committed");
            }
            group.into_iter().for_each(|command| command.reply(committed.as_ref().err()));
            if !lanes.are_all_taken() {
                drop(tokio::time::timeout(LINGER, self.receive()).await);
            }
        }
        *lanes_db = self.db.take().filter(|_| lanes_pool.is_some());
    }

    /// Commits the group. A command that fails is answered and taken out, and the rest start again without it.
    async fn commit(&mut self, pool: &Pool, group: &mut Vec<Box<dyn Command>>) -> Result<()> {
        let mut joining_ends: Option<Instant> = None;
        'attempt: while !group.is_empty() {
            let begun = self.begin(pool).await;
            // Not when starting again, or a stream of failures could keep the first of the group waiting for ever.
            if joining_ends.is_none() {
                self.take_waiting(group);
            }
            let joining_ends = *joining_ends.get_or_insert_with(|| Instant::now() + JOINING_TIME);
            let (mut tx, mut index) = (begun?, 0);
            while let Some(command) = group.get_mut(index) {
                if !command.run(&mut tx).await {
                    self.db = tx.roll_back().await;
                    group.remove(index).reply(None);
                    continue 'attempt;
                }
                index += 1;
                if index == group.len() && Instant::now() < joining_ends {
                    self.take_waiting(group);
                }
            }
            if self.crashes(CommitPoint::Before) {
                self.db = tx.roll_back().await;
                break;
            }
            if let Err(error) = tx.write_audit().await {
                self.db = tx.roll_back().await;
                return Err(error);
            }
            let (db, snapshot) = tx.commit().await?;
            self.db = Some(db);
            if self.crashes(CommitPoint::After) {
                break;
            }
            self.committed.notify_one();
            self.clock.remember(snapshot.clock_offset_ms, &snapshot.zone);
            self.announce.send_if_modified(|seq| std::mem::replace(seq, snapshot.audit_seq) != snapshot.audit_seq);
            break;
        }
        Ok(())
    }

    fn take_waiting(&mut self, group: &mut Vec<Box<dyn Command>>) {
        while group.len() < MAX_GROUP && !self.is_stopping {
            match self.inbox.try_recv() {
                Ok(Message::Change(command)) => group.push(command),
                Ok(Message::Stop) => self.is_stopping = true,
                Err(_) => break,
            }
        }
    }

    fn crashes(&mut self, point: CommitPoint) -> bool {
        self.has_crashed = self.crash_hook.as_ref().is_some_and(|crash_hook| crash_hook(point));
        self.has_crashed
    }

    async fn begin(&mut self, pool: &Pool) -> Result<Tx> {
        // The kept connection may have been dropped by the database while it was idle.
        if let Some(db) = self.db.take()
            && let Ok(tx) = Tx::begin(db, &self.scope, &self.clock).await
        {
            return Ok(tx);
        }
        Tx::begin(pool.acquire().await?, &self.scope, &self.clock).await
    }
}

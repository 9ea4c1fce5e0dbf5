//! Hands due jobs to workers. Each queue has its own, so that a service which hangs holds up only its own jobs.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use jiff::SignedDuration;
use settlemate_domain::books::AlertKind;
use settlemate_domain::{Error, ErrorCode};
use settlemate_store::{Job, JobKind, Queue, Tx};
use tokio::sync::MutexGuard;
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

use crate::background::Next;
use crate::{Engine, Result, ledger};

/// How often a server looks for jobs that another process has queued. Its businesses take turns at that.
const TICK: Duration = Duration::from_millis(250);
const WAIT_AFTER_FAILURE: Duration = Duration::from_secs(5);
/// How long a claimed job is leased. It exceeds every time limit, so another server takes it only if this one has died.
const LEASE: SignedDuration = SignedDuration::from_mins(5);

/// How many of a queue's jobs run at once, and how long each may take.
fn workers_and_time_limit(queue: Queue) -> (i64, Duration) {
    let (workers, seconds) = match queue {
        Queue::Stopping => (64, 60),
        Queue::Sending => (16, 120),
        Queue::Hearing => (16, 240),
        Queue::Messages | Queue::Chasing => (8, 120),
        Queue::Accounts | Queue::Books => (4, 280),
    };
    (workers, Duration::from_secs(seconds))
}

/// Counts one worker as busy in a queue, until this is dropped.
struct Worker(Engine, Queue);

impl Worker {
    fn start(engine: &Engine, queue: Queue) -> Self {
        engine.workers.busy.send_modify(|busy| *busy.entry(queue).or_default() += 1);
        Self(engine.clone(), queue)
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.0.workers.busy.send_modify(|busy| *busy.entry(self.1).or_default() -= 1);
    }
}

fn are_idle(busy: &BTreeMap<Queue, i64>) -> bool {
    busy.values().all(|count| *count == 0)
}

impl Engine {
    /// Runs jobs until `stop` is cancelled, as one of so many `businesses`. [`Engine::shut_down`] waits for those in
    /// hand.
    pub(crate) fn start_jobs(&self, stop: CancellationToken, businesses: Arc<AtomicU32>) {
        if self.workers.have_started.swap(true, Ordering::Relaxed) {
            return;
        }
        let (engine, mut busy) = (self.clone(), self.workers.busy.subscribe());
        self.tasks.spawn(async move {
            loop {
                let longest = TICK * businesses.load(Ordering::Relaxed).max(1);
                let wait = engine.look_for_jobs(longest).await.unwrap_or_else(|error| {
                    tracing::debug!(%error, "no job could be started");
                    longest.min(WAIT_AFTER_FAILURE)
                });
                tokio::select! {
                    biased;
                    () = stop.cancelled() => return,
                    () = engine.workers.stop.cancelled() => return,
                    _ = busy.changed() => {}
                    () = sleep(wait) => {}
                    // A change may have queued one. The pause keeps a stream of changes from causing a look for each.
                    () = async { (engine.store.changed().await, sleep(TICK).await).1 } => {}
                }
            }
        });
    }

    /// Starts the jobs that are due, and returns how long to wait before looking again.
    async fn look_for_jobs(&self, longest: Duration) -> Result<Duration> {
        if self.hand_out_jobs().await? || longest == TICK {
            return Ok(TICK);
        }
        let next = self.store.read_briefly().await?.next_job_at().await?;
        Ok(next.map_or(longest, |at| at.duration_since(self.now()).try_into().unwrap_or(TICK)).clamp(TICK, longest))
    }

    /// Runs every job that is due, and those that they lead to.
    pub async fn run_due_jobs(&self) -> Result<()> {
        while self.hand_out_jobs().await? {
            self.until_idle().await;
        }
        Ok(())
    }

    /// Waits until no job is running, and lets none start until the guard is dropped.
    pub(crate) async fn pause_jobs(&self) -> MutexGuard<'_, ()> {
        let turn = self.workers.turn.lock().await;
        self.until_idle().await;
        turn
    }

    async fn until_idle(&self) {
        drop(self.workers.busy.subscribe().wait_for(are_idle).await);
    }

    /// Claims due jobs for the free workers, and starts them. Returns whether any job was running or due.
    async fn hand_out_jobs(&self) -> Result<bool> {
        let _turn = self.workers.turn.lock().await;
        let busy = self.workers.busy.borrow().clone();
        let (mut db, snapshot) = self.store.read_briefly_with_snapshot().await?;
        let due = db.due_queues(snapshot.moment.now).await?;
        drop(db);
        if snapshot.business.is_retired {
            return Ok(false);
        }
        self.follow_connections(&snapshot.business).await?;
        self.watch_clock(&snapshot).await?;

        let at_work = |queue: Queue| busy.get(&queue).copied().unwrap_or_default();
        // What customers have said and paid is taken in before any of them is chased.
        let is_hearing = [Queue::Hearing, Queue::Accounts].into_iter().any(|it| due.contains(&it) || at_work(it) > 0);
        let ready = due.iter().filter(|queue| **queue != Queue::Chasing || !is_hearing);
        let free = ready.map(|&queue| (queue, workers_and_time_limit(queue).0 - at_work(queue)));
        let free: Vec<(Queue, i64)> = free.filter(|(_, workers)| *workers > 0).collect();
        if !free.is_empty() {
            let claim = async move |tx: &mut Tx| -> Result<Vec<Job>> {
                let (mut jobs, lease_end) = (Vec::<Job>::new(), tx.now() + LEASE);
                for &(queue, workers) in &free {
                    jobs.extend(tx.claim_jobs(queue, workers, lease_end).await?);
                }
                Ok(jobs)
            };
            for job in self.store.write(claim).await? {
                self.tasks.spawn(work(Worker::start(self, job.queue), job));
            }
        }
        Ok(!due.is_empty() || !are_idle(&busy))
    }
}

async fn work(shift: Worker, job: Job) {
    let Worker(engine, queue) = &shift;
    let too_slow = |_| Err(Error::new(ErrorCode::NetworkError, "It took too long.").into());
    let result =
        tokio::time::timeout(workers_and_time_limit(*queue).1, engine.run_job(&job)).await.unwrap_or_else(too_slow);
    if let Err(error) = &result {
        tracing::warn!(kind = %job.kind, job.subject, failures = job.failures + 1, %error, "a job will be tried again");
    }
    if let Err(error) = engine.store.write(async move |tx: &mut Tx| record(tx, &job, &result).await).await {
        tracing::debug!(%error, "a job will run again when its lease ends");
    }
}

/// The wait after each try that did not finish. The last repeats for as long as it takes.
const RETRY_SECONDS: [i64; 7] = [2, 5, 15, 30, 60, 120, 300];

/// The longest wait, in seconds, between tries at stopping a debit, which may go to the bank at any moment.
const LONGEST_WAIT_TO_STOP: i64 = 5;

/// Failures before the owner is alerted: about an hour of tries, or a minute or two of trying to stop a debit.
const FAILURES_BEFORE_ALERT: i64 = 17;

async fn record(tx: &mut Tx, job: &Job, result: &Result<Next>) -> Result<()> {
    // One alert for each kind of job, since an outage makes all of them fail.
    let subject = job.kind.as_str();
    match result {
        Ok(Next::Done | Next::At(_)) if job.failures >= FAILURES_BEFORE_ALERT => {
            tx.clear_alert(AlertKind::PinchUnreachable, subject).await?;
            tx.clear_alert(AlertKind::MessageFailed, subject).await?;
            tx.clear_alert(AlertKind::AccountingLink, subject).await?;
        }
        Err(error) if job.failures >= FAILURES_BEFORE_ALERT && job.kind == JobKind::SyncAccounts => {
            let message = format!("Xero has not been synced for about an hour. {error}");
            ledger::alert(tx, AlertKind::AccountingLink, subject, None, message).await?;
        }
        Err(error) if job.failures >= FAILURES_BEFORE_ALERT && job.kind.reaches_pinch() => {
            let message = format!("Some payments may be out of date, and cancellations may be waiting. {error}");
            ledger::alert(tx, AlertKind::PinchUnreachable, subject, None, message).await?;
        }
        Err(error) if job.failures >= FAILURES_BEFORE_ALERT && job.kind == JobKind::PollTexts => {
            let message = format!("Customers' text messages cannot be read, so no one is being chased. {error}");
            ledger::alert(tx, AlertKind::MessageFailed, subject, None, message).await?;
        }
        _ => {}
    }
    let wait = usize::try_from(job.failures).ok().and_then(|index| RETRY_SECONDS.get(index)).or(RETRY_SECONDS.last());
    let longest = if job.queue == Queue::Stopping { LONGEST_WAIT_TO_STOP } else { i64::MAX };
    let retry_at = tx.now() + SignedDuration::from_secs(wait.copied().unwrap_or_default().min(longest));
    Ok(match result {
        Ok(Next::Done) => tx.finish_job(job).await,
        Ok(Next::At(at)) => tx.postpone_job(job, *at, 0).await,
        Ok(Next::Later) | Err(_) => tx.postpone_job(job, retry_at, job.failures + 1).await,
    }?)
}

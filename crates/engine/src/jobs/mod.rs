//! Runs background jobs. Every job can be run twice, even at once, without harm.

mod events;
mod sync;

use std::time::Duration;

use futures::future::join_all;
use jiff::{SignedDuration, Timestamp};
use settlemate_domain::books::AlertKind;
use settlemate_store::{Job, JobKind, Tx};
pub(crate) use sync::payer_behind;
use tokio_util::sync::CancellationToken;

use crate::{Engine, Result, ledger};

const TICK: Duration = Duration::from_millis(500);
const BATCH: i64 = 16;
const LEASE: SignedDuration = SignedDuration::from_mins(5);
/// The wait after each try that did not finish. The last repeats for as long as it takes.
const RETRY_SECONDS: [i64; 7] = [2, 5, 15, 30, 60, 120, 300];
/// About an hour of tries.
const FAILURES_BEFORE_ALERT: i64 = 17;
/// Pinch sends no event when a payment is deleted in its portal, so payments in flight are also read this often.
const SWEEP_EVERY: SignedDuration = SignedDuration::from_hours(12);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Next {
    Done,
    /// Not finished, so run again after the usual wait.
    Later,
    At(Timestamp),
}

impl Engine {
    /// Runs jobs until `stop` is cancelled. [`Engine::shut_down`] waits for the batch in hand.
    pub fn start_jobs(&self, stop: CancellationToken) {
        let engine = self.clone();
        self.inner.tasks.spawn(async move {
            while !stop.is_cancelled() {
                if !matches!(engine.run_batch().await, Ok(true)) {
                    stop.run_until_cancelled(tokio::time::sleep(TICK)).await;
                }
            }
        });
    }

    /// Runs every job that is due, and those that they lead to.
    pub async fn run_due_jobs(&self) -> Result<()> {
        while self.run_batch().await? {}
        Ok(())
    }

    /// Returns whether there was anything to run.
    async fn run_batch(&self) -> Result<bool> {
        let _batch = self.inner.job_batch.lock().await;
        let (mut db, head) = self.store().read_briefly_with_head().await?;
        if db.next_job_at().await?.is_none_or(|at| at > head.moment.now) {
            return Ok(false);
        }
        drop(db);
        let claim = async |tx: &mut Tx| {
            let lease_end = tx.now() + LEASE;
            tx.claim_jobs(BATCH, lease_end).await
        };
        let jobs = self.store().write(claim).await?;
        join_all(jobs.into_iter().map(|job| self.run_job(job))).await.into_iter().collect::<Result<()>>()?;
        Ok(true)
    }

    async fn run_job(&self, job: Job) -> Result<()> {
        let (subject, cause) = (job.subject.as_str(), job.cause.as_deref());
        let result = match job.kind {
            JobKind::ResolveRequest => self.resolve_request(subject).await,
            JobKind::SyncPayment => self.sync_payment(subject, cause).await,
            JobKind::SyncPlan => self.sync_plan(subject, cause).await,
            JobKind::SyncRefund => self.sync_refund(subject).await,
            JobKind::EndRetryWait => self.end_retry_wait(subject).await,
            JobKind::ApplyEvent => self.apply_event(subject).await,
            JobKind::ClearImport => Box::pin(self.clear_import(subject)).await,
            JobKind::UpdatePayer => self.update_payer(subject).await,
            JobKind::SyncCall => self.sync_call(subject).await,
            JobKind::SendMessage => Box::pin(self.send_message(subject)).await,
            JobKind::SyncCheckout => Box::pin(self.sync_checkout(subject)).await,
            JobKind::RunAutopilot => Box::pin(self.run_autopilot()).await,
            JobKind::MorningEmail => Box::pin(self.morning_email()).await,
            JobKind::PollTexts => self.poll_texts().await,
            JobKind::PollEvents => self.poll_events().await,
            JobKind::ReadPayout => self.read_payout(subject).await.map(|_| Next::Done),
            JobKind::SweepPayouts => self.sweep_payouts().await,
            JobKind::ReadPayer => self.read_payer(subject, cause).await,
            JobKind::ReviewAccount => Box::pin(self.review_account(subject)).await,
            JobKind::MatchBank => self.match_bank().await,
            JobKind::SweepPayments => self.store().write(sweep).await,
        };
        if let Err(error) = &result {
            tracing::warn!(kind = %job.kind, subject, failures = job.failures + 1, %error, "a job will be tried again");
        }
        self.store().write(async move |tx: &mut Tx| record(tx, &job, &result).await).await
    }
}

async fn sweep(tx: &mut Tx) -> Result<Next> {
    tx.enqueue_payments_in_flight().await?;
    tx.enqueue_shared_payers().await?;
    tx.enqueue_now(JobKind::SweepPayouts, "").await?;
    Ok(Next::At(tx.now() + SWEEP_EVERY))
}

async fn record(tx: &mut Tx, job: &Job, result: &Result<Next>) -> Result<()> {
    // One alert for each kind of job, since an outage makes all of them fail.
    let subject = job.kind.as_str();
    match result {
        Ok(Next::Done | Next::At(_)) if job.failures >= FAILURES_BEFORE_ALERT => {
            tx.clear_alert(AlertKind::PinchUnreachable, subject).await?;
        }
        Err(error) if job.failures >= FAILURES_BEFORE_ALERT && job.kind.reaches_pinch() => {
            let message = format!("Some payments may be out of date, and cancellations may be waiting. {error}");
            ledger::alert(tx, AlertKind::PinchUnreachable, subject, None, message).await?;
        }
        _ => {}
    }
    let wait = usize::try_from(job.failures).ok().and_then(|index| RETRY_SECONDS.get(index)).or(RETRY_SECONDS.last());
    let retry_at = tx.now() + SignedDuration::from_secs(wait.copied().unwrap_or_default());
    Ok(match result {
        Ok(Next::Done) => tx.finish_job(job).await,
        Ok(Next::At(at)) => tx.postpone_job(job, *at, 0).await,
        Ok(Next::Later) | Err(_) => tx.postpone_job(job, retry_at, job.failures + 1).await,
    }?)
}

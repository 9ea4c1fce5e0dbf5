//! Runs background jobs. Every job can be run twice, even at once, without harm.

mod clock;
mod queues;

pub(crate) use clock::note_time;
use jiff::SignedDuration;
pub(crate) use queues::Workers;
use settlemate_domain::books::AlertKind;
use settlemate_store::{Job, JobKind, Queue, Tx};

use crate::background::Next;
use crate::{Engine, Result, ledger};

/// The wait after each try that did not finish. The last repeats for as long as it takes.
const RETRY_SECONDS: [i64; 7] = [2, 5, 15, 30, 60, 120, 300];
/// A debit that is being stopped may go to the bank at any moment.
const LONGEST_WAIT_TO_STOP: i64 = 5;
/// About an hour of tries, or a minute or two of trying to stop a debit.
const FAILURES_BEFORE_ALERT: i64 = 17;
/// Pinch sends no event when a payment is deleted in its portal, so payments in flight are also read this often.
const SWEEP_EVERY: SignedDuration = SignedDuration::from_hours(12);

impl Engine {
    async fn run_job(&self, job: &Job) -> Result<Next> {
        let (subject, cause) = (job.subject.as_str(), job.cause.as_deref());
        match job.kind {
            JobKind::ResolveRequest => self.collecting.resolve_request(subject).await,
            JobKind::StopPayment | JobKind::SyncPayment => self.collecting.sync_payment(subject, cause).await,
            JobKind::SyncAgreement => Box::pin(self.collecting.sync_agreement(subject)).await,
            JobKind::StopPlan | JobKind::SyncPlan => self.collecting.sync_plan(subject, cause).await,
            JobKind::SyncRefund => self.collecting.sync_refund(subject).await,
            JobKind::EndRetryWait => self.collecting.end_retry_wait(subject).await,
            JobKind::ApplyEvent => self.collecting.apply_event(subject).await,
            JobKind::ClearImport => Box::pin(self.books.clear_import(subject)).await,
            JobKind::UpdatePayer => self.collecting.update_payer(subject).await,
            JobKind::SyncCall => self.calls.sync_call(subject).await,
            JobKind::SendMessage | JobKind::SendReminder => Box::pin(self.chasing.send_message(subject)).await,
            JobKind::SyncCheckout => Box::pin(self.portal.sync_checkout(subject)).await,
            JobKind::RunAutopilot => Box::pin(self.chasing.run_autopilot()).await,
            JobKind::MorningEmail => Box::pin(self.chasing.morning_email()).await,
            JobKind::PollTexts => self.chasing.poll_texts().await,
            JobKind::PollEvents => {
                self.follow_simulator_clock().await?;
                self.collecting.poll_events().await
            }
            JobKind::ReadPayout => self.collecting.read_payout(subject).await.map(|_| Next::Done),
            JobKind::SweepPayouts => self.collecting.sweep_payouts().await,
            JobKind::ReadPayer => self.collecting.read_payer(subject, cause).await,
            JobKind::ReviewAccount => Box::pin(self.books.review_account(subject)).await,
            JobKind::MatchBank => self.books.match_bank().await,
            JobKind::SweepPayments => self.store.write(sweep).await,
        }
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
            tx.clear_alert(AlertKind::MessageFailed, subject).await?;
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

//! Runs background jobs. Every job can be run twice, even at once, without harm.

mod clock;
mod queues;

pub(crate) use clock::note_time;
use jiff::SignedDuration;
use settlemate_store::{Job, JobKind, Tx};

use crate::background::Next;
use crate::{Engine, Result};

/// Pinch sends no event when a payment is deleted in its portal, so payments in flight are also read this often.
const SWEEP_EVERY: SignedDuration = SignedDuration::from_hours(12);

impl Engine {
    async fn run_job(&self, job: &Job) -> Result<Next> {
        let (subject, cause) = (job.subject.as_str(), job.cause.as_deref());
        match job.kind {
            JobKind::ResolveRequest => self.collecting.resolve_request(&subject.into()).await,
            JobKind::StopPayment | JobKind::SyncPayment => self.collecting.sync_payment(&subject.into(), cause).await,
            JobKind::SyncAgreement => Box::pin(self.collecting.sync_agreement(&subject.into())).await,
            JobKind::StopPlan | JobKind::SyncPlan => self.collecting.sync_plan(&subject.into(), cause).await,
            JobKind::SyncRefund => self.collecting.sync_refund(&subject.into()).await,
            JobKind::EndRetryWait => self.collecting.end_retry_wait(&subject.into()).await,
            JobKind::ApplyEvent => self.collecting.apply_event(subject).await,
            JobKind::ClearImport => Box::pin(self.books.clear_import(subject)).await,
            JobKind::UpdatePayer => self.collecting.update_payer(&subject.into()).await,
            JobKind::SyncCall => self.calls.sync_call(&subject.into()).await,
            JobKind::SendMessage | JobKind::SendReminder => Box::pin(self.chasing.send_message(&subject.into())).await,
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
            JobKind::ReviewAccount => Box::pin(self.books.review_account(&subject.into())).await,
            JobKind::SyncAccounts => Box::pin(self.accounting.sync_job()).await,
            JobKind::CheckDebits => Box::pin(self.accounting.check_debits()).await,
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

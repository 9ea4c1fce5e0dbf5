//! Background work, as leased rows. There is at most one job of a kind for a subject.

use jiff::Timestamp;

use crate::db::{row_struct, sql, word_columns};
use crate::{Db, Result, Tx};

settlemate_domain::words! {
    /// What a job does. Its subject says to what.
    pub enum JobKind {
        ResolveRequest,
        /// `SyncPayment`, in the most urgent queue, for a debit that has just been stopped or lowered.
        StopPayment,
        /// `SyncPlan`, likewise.
        StopPlan,
        SyncPayment,
        SyncPlan,
        SyncAgreement,
        SyncRefund,
        EndRetryWait,
        ApplyEvent,
        PollEvents,
        SweepPayments,
        ReadPayout,
        SweepPayouts,
        ReadPayer,
        UpdatePayer,
        MatchBank,
        SyncCall,
        SendMessage,
        /// `SendMessage`, for one that asks for money and that the customer did not ask for.
        SendReminder,
        SyncCheckout,
        RunAutopilot,
        MorningEmail,
        PollTexts,
        ClearImport,
        ReviewAccount,
        SyncAccounts,
        /// Reads the accounts of those whose debits are about to go to the bank.
        CheckDebits,
    }
}

settlemate_domain::words! {
    /// Each queue has its own workers. The most urgent is first.
    pub enum Queue { Stopping, Sending, Hearing, Accounts, Messages, Chasing, Books }
}
word_columns!(JobKind, Queue);

impl JobKind {
    pub fn queue(self) -> Queue {
        match self {
            Self::StopPayment | Self::StopPlan => Queue::Stopping,
            Self::ResolveRequest | Self::SyncRefund | Self::SyncAgreement | Self::UpdatePayer => Queue::Sending,
            Self::SyncPayment | Self::SyncPlan | Self::EndRetryWait | Self::SyncCheckout | Self::ReadPayer => {
                Queue::Hearing
            }
            Self::ApplyEvent | Self::PollEvents | Self::PollTexts => Queue::Hearing,
            Self::SweepPayments | Self::ReadPayout | Self::SweepPayouts => Queue::Hearing,
            Self::SyncAccounts | Self::CheckDebits => Queue::Accounts,
            Self::SendMessage | Self::SyncCall => Queue::Messages,
            Self::SendReminder | Self::RunAutopilot => Queue::Chasing,
            Self::MatchBank | Self::MorningEmail | Self::ClearImport | Self::ReviewAccount => Queue::Books,
        }
    }

    pub fn reaches_pinch(self) -> bool {
        self.queue() <= Queue::Hearing && self != Self::PollTexts
    }
}

row_struct! {
    /// A job that a worker has claimed.
    pub struct Job {
        pub kind: JobKind,
        pub queue: Queue,
        pub subject: String,
        /// The type of the Pinch event that led to it.
        pub cause: Option<String>,
        /// How many times in a row it has failed.
        pub failures: i64,
        generation: i64,
    }
}

impl Db {
    /// The subjects of the jobs of one kind.
    pub async fn job_subjects(&mut self, kind: JobKind) -> Result<Vec<String>> {
        self.all(sql!("SELECT subject FROM jobs WHERE kind = $1", kind)).await
    }

    /// When the one job of a kind will next run.
    pub async fn job_due_at(&mut self, kind: JobKind) -> Result<Option<Timestamp>> {
        self.optional(sql!("SELECT run_at FROM jobs WHERE kind = $1 AND subject = ''", kind)).await
    }

    pub async fn next_job_at(&mut self) -> Result<Option<Timestamp>> {
        self.one(sql!("SELECT min(run_at) FROM jobs")).await
    }

    pub async fn due_queues(&mut self, now: Timestamp) -> Result<Vec<Queue>> {
        let mut select = sql!("SELECT column1 FROM (VALUES (", now);
        for (index, queue) in Queue::ALL.iter().enumerate() {
            select = select.push(if index == 0 { "" } else { "), (" }).bind(queue);
        }
        let is_due = ")) AS queues WHERE EXISTS (SELECT 1 FROM jobs WHERE queue = column1 AND run_at <= $1)";
        self.all(select.push(is_due)).await
    }

    /// Whether some payment of ours may exist at Pinch under an id that we have not yet learned.
    pub async fn is_awaiting_pinch_ids(&mut self) -> Result<bool> {
        self.exists(sql!("SELECT 1 FROM jobs WHERE kind IN ('resolve_request', 'sync_plan')")).await
    }
}

impl Tx {
    /// Asks for a job to run no later than `at`. If it is running now, it will run again.
    pub async fn enqueue(&mut self, kind: JobKind, subject: &str, at: Timestamp, cause: Option<&str>) -> Result<()> {
        self.change(sql!(
            "INSERT INTO jobs (kind, subject, run_at, cause, queue) VALUES ($1, $2, $3, $4, $5)
             ON CONFLICT (kind, subject) DO UPDATE SET generation = jobs.generation + 1,
                run_at = CASE WHEN jobs.run_at < $3 THEN jobs.run_at ELSE $3 END, cause = coalesce($4, jobs.cause)",
            kind,
            subject,
            at,
            cause,
            kind.queue(),
        ))
        .await
    }

    pub async fn enqueue_now(&mut self, kind: JobKind, subject: &str) -> Result<()> {
        self.enqueue(kind, subject, self.now(), None).await
    }

    /// Asks for a look at every payment that Pinch should have moved on by now.
    pub async fn enqueue_payments_in_flight(&mut self) -> Result<()> {
        let (now, today) = (self.now(), self.today());
        self.change(sql!(
            "INSERT INTO jobs (kind, subject, run_at)
             SELECT 'sync_payment', id, $1 FROM payments
             WHERE (state = 'scheduled' OR state = 'processing' OR state = 'approved') AND debit_date < $2
             ON CONFLICT DO NOTHING",
            now,
            today,
        ))
        .await
    }

    /// Takes up to `limit` of a queue's due jobs, and keeps others off them until `lease_end`.
    pub async fn claim_jobs(&mut self, queue: Queue, limit: i64, lease_end: Timestamp) -> Result<Vec<Job>> {
        let now = self.now();
        self.changes += 1;
        self.all(sql!(
            "UPDATE jobs SET run_at = $2, generation = generation + 1
             WHERE (kind, subject) IN (SELECT kind, subject FROM jobs WHERE queue = $4 AND run_at <= $1 ORDER BY run_at LIMIT $3)
             RETURNING *",
            now,
            lease_end,
            limit,
            queue,
        ))
        .await
    }

    pub async fn finish_job(&mut self, job: &Job) -> Result<()> {
        let delete = "DELETE FROM jobs WHERE kind = $1 AND subject = $2 AND generation = $3";
        self.change(sql!(delete, job.kind, job.subject, job.generation)).await
    }

    pub async fn postpone_job(&mut self, job: &Job, until: Timestamp, failures: i64) -> Result<()> {
        let update = "UPDATE jobs SET run_at = $4, failures = $5 WHERE kind = $1 AND subject = $2 AND generation = $3";
        self.change(sql!(update, job.kind, job.subject, job.generation, until, failures)).await
    }

    pub async fn drop_job(&mut self, kind: JobKind, subject: &str) -> Result<()> {
        self.change(sql!("DELETE FROM jobs WHERE kind = $1 AND subject = $2", kind, subject)).await
    }
}

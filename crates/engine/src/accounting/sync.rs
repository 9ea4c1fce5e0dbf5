//! A sync: read what has changed, take it in, and write back. Each step is saved, so one that is cut short goes on from
//! there, on this server or another.

use std::collections::HashSet;
use std::time::Duration;

use jiff::SignedDuration;
use settlemate_connectors::accounting::{AccountingError, AccountingSystem, Priority};
use settlemate_connectors::xero;
use settlemate_connectors::xero::Session;
use settlemate_domain::accounting::{LinkState, LinkStatus, RecordKind};
use settlemate_domain::books::AlertKind;
use settlemate_domain::business::{Business, FRESH_FOR};
use settlemate_domain::{Error, ErrorCode, Refusal, input};
use settlemate_store::{JobKind, Store, Tx};
use tokio::time::Instant;

use super::connection::{ALERT, Connection};
use super::reading::POLL_EVERY;
use super::{Accounting, Step, Stop, setting_up};
use crate::attempt::{Access, Attempt};
use crate::background::Next;
use crate::operation::{Operation, Route};
use crate::{Result, ledger};

/// A long sync stops after this long and starts again, so that a shutdown need not wait for it.
const TURN: Duration = Duration::from_secs(10);
/// How long a page waits for the sync that it has started.
const BRIEFLY: Duration = Duration::from_secs(3);
/// How many failures a sync that was asked for rides out, and the pause after each.
const RETRIES: (u32, Duration) = (4, Duration::from_millis(200));
/// A sync that was asked for waits out a limit of up to this long.
const LONGEST_WAIT: SignedDuration = SignedDuration::from_secs(90);
/// How many times a sync goes back for documents that disagree with each other.
const MOST_REREADS: usize = 3;

/// One go at a sync.
pub(super) struct Round<'a, System> {
    accounting: &'a Accounting,
    pub system: System,
    pub connection: Connection,
    /// The records that searches have turned up.
    pub traced: HashSet<String>,
    ends_at: Instant,
}

impl<System: AccountingSystem> Round<'_, System> {
    pub fn store(&self) -> &Store {
        &self.accounting.store
    }

    /// Runs `work` in a transaction, and saves what it does to the connection.
    pub async fn commit<T: Send + 'static>(
        &mut self,
        work: impl AsyncFn(&mut Tx, &mut Connection) -> Result<T> + Send + 'static,
    ) -> Step<T> {
        let epoch = self.connection.epoch;
        let change = async move |tx: &mut Tx| -> Step<(T, Connection)> {
            let mut connection = Connection::load(tx).await?;
            if connection.epoch != epoch {
                return Err(Stop::Interrupted);
            }
            let value = work(tx, &mut connection).await?;
            connection.save(tx).await?;
            Ok((value, connection))
        };
        let (value, connection) = self.store().write(change).await?;
        self.connection = connection;
        (Instant::now() < self.ends_at).ok_or(Stop::Interrupted).map(|()| value)
    }

    async fn run(&mut self, spare: &System) -> Step<()> {
        let read = self.read().await;
        if self.connection.is_linked() && !matches!(read, Err(Stop::Interrupted)) {
            // What was read before a failure may well stop a debit.
            self.take_in().await?;
        }
        read?;
        if !self.connection.is_linked() {
            return Ok(());
        }
        self.commit(note_synced).await?;
        self.make_accounts().await?;
        loop {
            for _ in 0..MOST_REREADS {
                if !self.reread().await? {
                    break;
                }
                self.take_in().await?;
            }
            self.read_organisation().await?;
            if !self.write_for_customers().await? {
                break;
            }
        }
        self.post_payouts().await?;
        match self.leave_notes(spare).await {
            Err(Stop::Accounts(AccountingError::Limited { until, .. }))
                if until > self.store().clock().now() + LONGEST_WAIT =>
            {
                Ok(())
            }
            left => left,
        }
    }

    async fn read(&mut self) -> Step<()> {
        self.read_organisation().await?;
        self.poll().await?;
        self.sweep().await?;
        self.reread().await?;
        let links_itself = self.accounting.settings()?.links_itself();
        self.commit(async move |tx: &mut Tx, connection: &mut Connection| {
            connection.progress = None;
            match connection.state {
                LinkState::Reading | LinkState::Previewing if links_itself => {
                    setting_up::link(tx, connection, true, false).await?;
                }
                LinkState::Reading => connection.state = LinkState::Previewing,
                LinkState::Lost => connection.state = LinkState::Linked,
                _ => {}
            }
            Ok(())
        })
        .await
    }
}

async fn note_synced(tx: &mut Tx, connection: &mut Connection) -> Result<()> {
    let before = tx.snapshot().business.clone();
    let imported_at = before.imported_at.max(connection.entered_at.map(|at| at.min(tx.now())));
    let after = Business { synced_at: connection.polled_at.or(before.synced_at), imported_at, ..before.clone() };
    if after != before {
        tx.save_business(&after).await?;
    }
    Ok(())
}

/// Records how a sync ended. A lost connection makes the books stale at once, since no payment can be heard of.
async fn note_outcome(tx: &mut Tx, epoch: i64, stop: Option<&Stop>) -> Result<()> {
    let mut connection = Connection::load(tx).await?;
    let problem = stop.map(|stop| Refusal::from(stop.clone()).to_string());
    if connection.epoch != epoch || (problem.is_none() && connection.problem.is_none()) {
        return Ok(());
    }
    match (stop, &problem) {
        (Some(Stop::Accounts(AccountingError::Disconnected(_))), Some(problem)) if connection.is_linked() => {
            if std::mem::replace(&mut connection.state, LinkState::Lost) != LinkState::Lost {
                let business = tx.snapshot().business.clone();
                let imported_at = business.imported_at.min(Some(tx.now() - FRESH_FOR));
                tx.save_business(&Business { imported_at, synced_at: None, ..business }).await?;
                tx.clear_alert(AlertKind::AccountingLink, ALERT).await?;
                let message =
                    format!("{problem} Until then, no one is chased and agents debit nothing that came from it.");
                ledger::alert(tx, AlertKind::AccountingLink, ALERT, None, message).await?;
            }
        }
        (Some(Stop::Accounts(AccountingError::Disconnected(_))), _) => connection.state = LinkState::NotLinked,
        (None, _) => tx.clear_alert(AlertKind::AccountingLink, ALERT).await?,
        _ => {}
    }
    Connection { problem, ..connection }.save(tx).await
}

impl Accounting {
    /// One go at a sync, with a second token if Xero turns the first away.
    async fn sync_once(&self) -> Step<()> {
        let _turn = self.shared.syncing.lock().await;
        let connection = Connection::load(&mut self.store.read_briefly().await?).await?;
        let is_custom = self.settings()?.app(&connection).is_ok_and(|app| app.is_custom);
        match connection.state {
            LinkState::NotLinked | LinkState::ChoosingOrganisation => return Ok(()),
            // A custom connection is put right in Xero, so it is worth trying again.
            LinkState::Lost if !is_custom => {
                return Err(AccountingError::Disconnected("an owner has to sign in under Settings".to_owned()).into());
            }
            _ => {}
        }
        let mut expired: Option<Session> = None;
        let outcome = loop {
            let (system, connection) = match self.session(Priority::Normal, expired.as_ref()).await {
                Ok(opened) => opened,
                Err(stop) => break Err(stop),
            };
            let (spare, ends_at) = (system.at(Priority::Spare), Instant::now() + TURN);
            let mut round = Round { accounting: self, system, connection, traced: HashSet::new(), ends_at };
            match Box::pin(round.run(&spare)).await {
                Err(Stop::Accounts(AccountingError::Expired)) if expired.is_none() => expired = Some(spare),
                outcome => break outcome,
            }
        };
        let is_routine = match &outcome {
            Err(Stop::Accounts(AccountingError::Limited { until, .. })) => {
                *until <= self.store.clock().now() + LONGEST_WAIT
            }
            outcome => matches!(outcome, Err(Stop::Interrupted)),
        };
        if !is_routine {
            let (epoch, stop) = (connection.epoch, outcome.clone().err());
            self.store.write(async move |tx: &mut Tx| note_outcome(tx, epoch, stop.as_ref()).await).await?;
        }
        outcome
    }

    /// The job that keeps the link in step.
    pub(crate) async fn sync_job(&self) -> Result<Next> {
        let outcome = self.sync_once().await;
        let (connection, now) =
            (Connection::load(&mut self.store.read_briefly().await?).await?, self.store.clock().now());
        Ok(match outcome {
            Ok(()) if connection.is_linked() => Next::At(connection.polled_at.map_or(now, |at| at + POLL_EVERY)),
            Ok(()) => Next::Done,
            Err(Stop::Interrupted) => Next::At(now),
            Err(Stop::Accounts(AccountingError::Limited { until, .. })) => Next::At(until),
            Err(Stop::Accounts(AccountingError::Disconnected(_))) => Next::At(now + POLL_EVERY),
            Err(stop) => return Err(stop.into()),
        })
    }

    /// Starts a sync, and waits a little for it, so that the next page of a small business has something to show.
    pub(super) async fn sync_briefly(&self) {
        let this = self.clone();
        drop(tokio::time::timeout(BRIEFLY, self.tasks.spawn(async move { this.sync_once().await })).await);
    }

    /// Takes a webhook, if it is signed. Its events are only saved, since Xero wants an answer in five seconds.
    pub async fn receive_webhook(&self, signature: &str, body: &[u8]) -> Result<()> {
        let connection = Connection::load(&mut self.store.read_briefly().await?).await?;
        let key = self.settings().ok().and_then(|settings| {
            settings.webhook_key.clone().or_else(|| settings.decrypt(connection.webhook_key.as_ref()?).ok())
        });
        if !key.is_some_and(|key| xero::verify_signature(&key, signature, body)) {
            return Err(Error::new(ErrorCode::Unauthorized, "The signature is missing or wrong.").into());
        }
        let events = xero::read_events(body).map_err(|problem| Error::new(ErrorCode::InvalidBody, problem))?;
        let is_ours = |tenant_id: &str| connection.organisation.as_ref().is_some_and(|it| it.id == tenant_id);
        let records: Vec<(RecordKind, String)> =
            events.into_iter().filter(|event| is_ours(&event.tenant_id)).filter_map(|event| event.record).collect();
        if records.is_empty() || !connection.is_linked() {
            return Ok(());
        }
        let save = async move |tx: &mut Tx| -> Result<()> {
            tx.add_rereads(&records).await?;
            Ok(tx.enqueue_now(JobKind::SyncAccounts, "").await?)
        };
        self.store.write(save).await
    }
}

input! {
    /// Sync with the accounting system now.
    ///
    /// It answers once reads and writes have caught up, waiting out the limit on calls a minute if need be.
    pub struct SyncAccounts {}
}

impl Operation for SyncAccounts {
    type Area = Accounting;
    type Output = LinkStatus;
    const ACCESS: Access = Access::Bookkeeper("admin_sync_accounts");
    const ROUTE: Route = Route::Post("/accounting/sync");

    async fn run(self, accounting: &Accounting, attempt: &Attempt) -> Result<LinkStatus> {
        attempt
            .commit(&accounting.store, self, async |tx: &mut Tx, _: &mut Attempt, _: &Self| ask_for_poll(tx).await)
            .await?;
        let mut failures = 0;
        loop {
            match accounting.sync_once().await {
                Ok(()) => return accounting.status().await,
                Err(Stop::Interrupted) => {}
                Err(Stop::Accounts(AccountingError::Limited { until, .. }))
                    if until <= accounting.store.clock().now() + LONGEST_WAIT =>
                {
                    while accounting.store.clock().now() < until {
                        tokio::time::sleep(RETRIES.1).await;
                    }
                }
                Err(Stop::Accounts(AccountingError::Unavailable(_))) if failures < RETRIES.0 => {
                    failures += 1;
                    tokio::time::sleep(RETRIES.1).await;
                }
                Err(stop) => return Err(stop.into()),
            }
        }
    }
}

input! {
    /// Start a sync, and wait only briefly for it.
    pub struct StartSync {}
}

impl Operation for StartSync {
    type Area = Accounting;
    type Output = LinkStatus;
    const ACCESS: Access = SyncAccounts::ACCESS;

    async fn run(self, accounting: &Accounting, attempt: &Attempt) -> Result<LinkStatus> {
        attempt
            .commit(&accounting.store, self, async |tx: &mut Tx, _: &mut Attempt, _: &Self| ask_for_poll(tx).await)
            .await?;
        accounting.sync_briefly().await;
        accounting.status().await
    }
}

async fn ask_for_poll(tx: &mut Tx) -> Result<()> {
    let connection = Connection::load(tx).await?;
    if connection.state < LinkState::Reading {
        let problem = connection.problem.unwrap_or_else(|| "No accounting system is linked.".to_owned());
        return Err(Error::conflict(problem).into());
    }
    Connection { polled_at: None, ..connection }.save(tx).await?;
    Ok(tx.enqueue_now(JobKind::SyncAccounts, "").await?)
}

//! Reads a customer's invoices and credit afresh: before a debit is allowed, and before a waiting one reaches the bank.

use std::collections::{BTreeSet, HashSet};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, PoisonError};
use std::time::Duration;

use futures::future::join_all;
use jiff::SignedDuration;
use settlemate_connectors::accounting::{AccountingError, AccountingSystem, Priority, Records};
use settlemate_connectors::xero::Session;
use settlemate_domain::accounting::{LinkState, RecordKind};
use settlemate_domain::calendar::add_days;
use settlemate_domain::id::CustomerId;
use settlemate_store::{BusinessSnapshot, JobKind, Tx};
use tokio::sync::{Mutex, oneshot};

use super::connection::Connection;
use super::reading::{Saved, save_records};
use super::{Accounting, Step, Stop, comparing, identity};
use crate::Result;
use crate::background::Next;

/// Leaves time for the rest of the call within two seconds.
const CALLER_WAITS: Duration = Duration::from_millis(1700);
/// A read that has hung is given up, so that it holds up no later one.
const READ_LASTS: Duration = Duration::from_secs(5);
/// The hours before which waiting debits are checked. Pinch does not publish when it sends them to the bank.
const HOURS: [i8; 3] = [0, 7, 19];
const AHEAD: SignedDuration = SignedDuration::from_mins(5);

/// The callers who are waiting for a read. All who arrive during one share the next.
#[derive(Default)]
pub(super) struct Checks {
    waiting: std::sync::Mutex<Vec<Waiter>>,
    turn: Mutex<()>,
}

struct Waiter {
    contact_ids: Vec<String>,
    is_behind: Arc<AtomicBool>,
    /// Dropped when the read is over.
    _done: oneshot::Sender<()>,
}

impl Accounting {
    /// Takes in whatever Xero can tell of a customer in time. Returns false only if their account is known to have
    /// changed, and the change could not be taken in.
    pub(crate) async fn read_before_debit(&self, customer_id: &CustomerId) -> Result<bool> {
        let contacts = self.store.read_briefly().await?.contacts_of(&[customer_id]).await?;
        let contact_ids: Vec<String> = contacts.into_iter().map(|stored| stored.contact.id).collect();
        if contact_ids.is_empty() {
            return Ok(true);
        }
        let (is_behind, (done, is_done), this) = (Arc::<AtomicBool>::default(), oneshot::channel(), self.clone());
        let waiter = Waiter { contact_ids, is_behind: is_behind.clone(), _done: done };
        self.shared.checks.waiting.lock().unwrap_or_else(PoisonError::into_inner).push(waiter);
        self.tasks.spawn(async move {
            let _turn = this.shared.checks.turn.lock().await;
            let waiters =
                std::mem::take(&mut *this.shared.checks.waiting.lock().unwrap_or_else(PoisonError::into_inner));
            let ids: BTreeSet<String> = waiters.iter().flat_map(|waiter| waiter.contact_ids.clone()).collect();
            let flag = |is_behind: bool| waiters.iter().for_each(|it| it.is_behind.store(is_behind, Ordering::Relaxed));
            if let Ok(Err(stop)) = tokio::time::timeout(READ_LASTS, this.read_now(&Vec::from_iter(ids), &flag)).await {
                tracing::warn!(?stop, "Xero could not be read before a debit");
            }
        });
        drop(tokio::time::timeout(CALLER_WAITS, is_done).await);
        Ok(!is_behind.load(Ordering::Relaxed))
    }

    /// The job that reads the accounts of those whose debits may soon go to the bank.
    pub(crate) async fn check_debits(&self) -> Result<Next> {
        let (mut db, snapshot) = self.store.read_with_snapshot().await?;
        if !snapshot.business.is_linked {
            return Ok(Next::Done);
        }
        let day = snapshot.zone.to_datetime(snapshot.moment.now + AHEAD).date();
        let ids = db.contacts_with_debits_by(day).await?;
        drop(db);
        match self.read_now(&ids, &|_| ()).await {
            Ok(()) | Err(Stop::Accounts(AccountingError::Disconnected(_))) => Ok(next_check(&snapshot)),
            Err(stop) => Err(stop.into()),
        }
    }

    /// Reads these contacts' documents. Each kind is taken in as it arrives, so a slow one hides no other's news.
    async fn read_now(&self, contact_ids: &[String], flag_behind: &(impl Fn(bool) + Sync)) -> Step<()> {
        let state = Connection::load(&mut self.store.read_briefly().await?).await?.state;
        if contact_ids.is_empty() || state != LinkState::Linked {
            return Ok(());
        }
        let mut expired: Option<Session> = None;
        loop {
            let (session, connection) = self.session(Priority::Urgent, expired.as_ref()).await?;
            let check = Check { accounting: self, system: &session, epoch: connection.epoch, contact_ids };
            let reads = RecordKind::DOCUMENTS.map(|kind| check.read(kind, flag_behind));
            match join_all(reads).await.into_iter().collect() {
                Err(Stop::Accounts(AccountingError::Expired)) if expired.is_none() => expired = Some(session.clone()),
                outcome => return outcome,
            }
        }
    }
}

fn next_check(snapshot: &BusinessSnapshot) -> Next {
    let hours = [0, 1, 2]
        .into_iter()
        .flat_map(|days| HOURS.map(|hour| add_days(snapshot.moment.today, days).at(hour, 0, 0, 0)));
    let mut times = hours.filter_map(|time| Some(snapshot.zone.to_timestamp(time).ok()? - AHEAD));
    times.find(|at| *at > snapshot.moment.now).map_or(Next::Later, Next::At)
}

struct Check<'a, System> {
    accounting: &'a Accounting,
    system: &'a System,
    epoch: i64,
    contact_ids: &'a [String],
}

impl<System: AccountingSystem> Check<'_, System> {
    async fn read(&self, kind: RecordKind, flag_behind: &(impl Fn(bool) + Sync)) -> Step<()> {
        let mut documents = self.system.documents_of(kind, self.contact_ids).await?;
        if kind != RecordKind::Invoice {
            let has_any = !documents.is_empty();
            return if has_any {
                self.take_in(Records { documents, ..Records::default() }).await.map(drop)
            } else {
                Ok(())
            };
        }
        // An invoice that is no longer among their unpaid ones has been paid, voided or given to someone else.
        flag_behind(true);
        let mut gone = self.accounting.store.read_briefly().await?.unpaid_documents(self.contact_ids).await?;
        let listed: HashSet<String> = documents.iter().map(|document| document.id.clone()).collect();
        gone.retain(|id| !listed.contains(id));
        for ids in gone.chunks(self.system.ids_at_once(kind)) {
            documents.extend(self.system.records(kind, ids).await?.documents);
        }
        let is_whole = documents.len() >= listed.len() + gone.len();
        let (mut unread, mut is_taken_in) = self.take_in(Records { documents, ..Records::default() }).await?;
        while !unread.is_empty() {
            let ids = unread.split_off(unread.len().saturating_sub(self.system.ids_at_once(RecordKind::Contact)));
            is_taken_in = self.take_in(self.system.records(RecordKind::Contact, &ids).await?).await?.1;
        }
        flag_behind(!(is_whole && is_taken_in));
        Ok(())
    }

    /// Saves records and compares their customers. Returns the contacts that have to be read first, if there are any,
    /// and whether everyone was compared.
    async fn take_in(&self, records: Records) -> Step<(Vec<String>, bool)> {
        let (epoch, contact_ids) = (self.epoch, self.contact_ids.to_vec());
        let save = async move |tx: &mut Tx| -> Step<(Vec<String>, bool)> {
            let connection = Connection::load(tx).await?;
            if connection.epoch != epoch {
                return Err(Stop::Interrupted);
            }
            let Saved { mut changed, unread } = save_records(tx, &records).await?;
            if !changed.is_empty() {
                tx.enqueue_now(JobKind::SyncAccounts, "").await?;
            }
            if !unread.is_empty() {
                return Ok((Vec::from_iter(unread), false));
            }
            changed.extend(contact_ids.iter().cloned());
            let customers = identity::identify_some(tx, &Vec::from_iter(changed.iter().map(String::as_str))).await?;
            let queued = tx.queued_among(&Vec::from_iter(&customers)).await?;
            let compared = comparing::compare(tx, &connection, &Vec::from_iter(&queued)).await?;
            Ok((Vec::new(), compared.waiting.is_empty()))
        };
        self.accounting.store.write(save).await
    }
}

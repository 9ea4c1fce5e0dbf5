//! Sends changes to the accounts, each exactly once.
//!
//! A write is saved before it is sent, and keeps one idempotency key however often it is tried. That key lasts only six
//! minutes, so each try first searches for its reference, and sends nothing if that finds a record which we lack.

use std::collections::HashMap;

use jiff::SignedDuration;
use serde_json::json;
use settlemate_connectors::accounting::{AccountingError, AccountingSystem, Trace};
use settlemate_domain::Cents;
use settlemate_domain::accounting::{Document, Link, RecordKind, Write};
use settlemate_domain::calendar::add_days;
use settlemate_domain::id::CustomerId;
use settlemate_domain::ledger::{LineKind, QuestionLine};
use settlemate_store::accounting::{StoredWrite, WriteState};
use settlemate_store::{NewAuditEntry, Tx};

use super::connection::Connection;
use super::sync::Round;
use super::{Step, comparing};
use crate::Result;
use crate::attempt::system_entry;
use crate::ids::new_id;

const CUSTOMERS_AT_ONCE: i64 = 40;
/// A note that has found no spare call in this long is no longer news.
const NOTES_WAIT: SignedDuration = SignedDuration::from_hours(14 * 24);

/// Saves a write as being sent, dated after any lock, or returns the one that it repeats.
pub(super) async fn journal(
    tx: &mut Tx,
    connection: &Connection,
    subject: &str,
    (pinch_id, write): (String, Write),
) -> Result<StoredWrite> {
    let earlier = tx.accounting_writes(&[subject]).await?;
    if let Some(same) = earlier.into_iter().find(|it| it.state == WriteState::Sending && it.write.is_same_as(&write)) {
        return Ok(same);
    }
    let locked_until = connection.organisation.as_ref().and_then(|organisation| organisation.locked_until);
    let date = locked_until.map_or(write.date, |day| write.date.max(add_days(day, 1)));
    let stored = StoredWrite {
        id: new_id("wr"),
        subject: subject.to_owned(),
        pinch_id: Some(pinch_id),
        write: Write { date, ..write },
        state: WriteState::Sending,
        created_at: tx.now(),
    };
    tx.save_accounting_write(&stored).await?;
    Ok(stored)
}

fn customer_of(stored: &StoredWrite) -> Option<CustomerId> {
    stored.subject.starts_with("cus_").then(|| stored.subject.as_str().into())
}

/// Notes that these records are ours, and has their documents read.
async fn claim(tx: &mut Tx, write: &Write, traces: &[Trace]) -> Result<()> {
    let shown = traces.iter().filter_map(|trace| Some((trace, trace.shown_on.clone()?)));
    let link = |(trace, (kind, document_id)): (&Trace, (RecordKind, String))| {
        let (external_id, record_id) = (trace.id.clone(), write.reference.clone());
        (kind != RecordKind::Contact).then_some(Link { document_id, external_id, record_id, paired_cents: Cents::ZERO })
    };
    tx.save_links(&Vec::from_iter(shown.clone().filter_map(link))).await?;
    let changed = write.document().map(|(kind, id)| (kind, id.to_owned()));
    Ok(tx.add_rereads(&Vec::from_iter(shown.map(|(_, record)| record).chain(changed))).await?)
}

async fn finish(tx: &mut Tx, stored: &StoredWrite, made: Option<&Trace>) -> Result<()> {
    tx.save_accounting_write(&StoredWrite { state: WriteState::Done, ..stored.clone() }).await?;
    claim(tx, &stored.write, &Vec::from_iter(made.cloned())).await?;
    let params = json!({ "what": stored.write.in_words(), "pinchId": stored.pinch_id });
    let entry = system_entry("accounts_written", customer_of(stored).as_ref(), params);
    tx.audit(NewAuditEntry { amount_cents: stored.write.amount, result_id: made.map(|it| it.id.clone()), ..entry });
    Ok(())
}

/// The first refusal has the document and the lock dates read again. The second becomes a question.
async fn refuse(tx: &mut Tx, connection: &mut Connection, stored: &StoredWrite, why: &str) -> Result<()> {
    let mut earlier = tx.accounting_writes(&[&stored.subject]).await?;
    earlier.retain(|it| it.state == WriteState::Rebuffed && it.write.is_same_as(&stored.write));
    let state = if earlier.is_empty() { WriteState::Rebuffed } else { WriteState::Refused };
    tx.save_accounting_write(&StoredWrite { state, ..stored.clone() }).await?;
    if state == WriteState::Rebuffed {
        connection.organisation_read_on = None;
        return claim(tx, &stored.write, &[]).await;
    }
    for rebuffed in earlier {
        tx.drop_accounting_write(&rebuffed.id).await?;
    }
    let StoredWrite { id, pinch_id, write, .. } = stored;
    let statement = format!(
        "Xero refused to {} for {}, saying “{why}”. That has been put right. If not, enter it in Xero yourself.",
        write.in_words(),
        pinch_id.as_deref().unwrap_or_default(),
    );
    let customer_id = customer_of(stored).unwrap_or_default();
    let line = QuestionLine::new(LineKind::Refused, &customer_id, id, write.amount.abs(), tx.today(), statement);
    Ok(tx.save_questions(&[line], &[]).await?)
}

impl<System: AccountingSystem> Round<'_, System> {
    /// Sends the next write of each customer who has one. Returns whether that got anywhere.
    pub(super) async fn write_for_customers(&mut self) -> Step<bool> {
        let (mut after, mut has_moved) = (CustomerId::default(), false);
        loop {
            let queued = self.store().read_briefly().await?.queued_customers(true, &after, CUSTOMERS_AT_ONCE).await?;
            if queued.is_empty() {
                return Ok(has_moved);
            }
            for (customer_id, _) in queued {
                after.clone_from(&customer_id);
                let plan = async move |tx: &mut Tx, connection: &mut Connection| match comparing::compare(
                    tx,
                    connection,
                    &[&customer_id],
                )
                .await?
                .writes
                .remove(&customer_id)
                {
                    Some(write) => journal(tx, connection, &customer_id, write).await.map(Some),
                    None => Ok(None),
                };
                if let Some(stored) = self.commit(plan).await? {
                    has_moved |= self.send(stored).await?;
                }
            }
        }
    }

    /// Of the records that a search found, those that our copy lacks.
    async fn unknown(&self, mut traces: Vec<Trace>) -> Step<Vec<Trace>> {
        let ids: Vec<&str> = traces.iter().filter_map(|trace| Some(trace.shown_on.as_ref()?.1.as_str())).collect();
        let documents = self.store().read_briefly().await?.documents(&ids).await?;
        let documents: HashMap<&str, &Document> = documents.iter().map(|it| (it.id.as_str(), it)).collect();
        traces.retain(|trace| {
            let document = trace.shown_on.as_ref().and_then(|(_, id)| documents.get(id.as_str()));
            !document.is_some_and(|document| document.has(&trace.id))
        });
        Ok(traces)
    }

    /// Tries a write. Returns whether that got anywhere, so that there may be more to do.
    pub(super) async fn send(&mut self, stored: StoredWrite) -> Step<bool> {
        let found = self.unknown(self.system.find(&stored.write).await?).await?;
        if found.iter().any(|trace| trace.shown_on.is_some()) {
            let is_news = found.iter().any(|trace| !self.traced.contains(&trace.id));
            self.traced.extend(found.iter().map(|trace| trace.id.clone()));
            self.commit(async move |tx: &mut Tx, _: &mut Connection| claim(tx, &stored.write, &found).await).await?;
            return Ok(is_news);
        }
        let answer = match found.into_iter().next() {
            Some(trace) => Ok(Some(trace)),
            None => self.system.post(&stored.write, &self.connection.accounts, &stored.id).await,
        };
        let answer = match answer {
            Ok(made) => Ok(made),
            Err(error @ (AccountingError::Refused(_) | AccountingError::NotFound)) => Err(error.to_string()),
            Err(error) => return Err(error.into()),
        };
        self.commit(async move |tx: &mut Tx, connection: &mut Connection| match &answer {
            Ok(made) => finish(tx, &stored, made.as_ref()).await,
            Err(why) => refuse(tx, connection, &stored, why).await,
        })
        .await?;
        Ok(true)
    }

    /// Leaves the notes that are waiting. `spare` makes only calls that nothing else needs. A refused note is dropped.
    pub(super) async fn leave_notes(&mut self, spare: &System) -> Step<()> {
        loop {
            let Some(note) = self.store().read_briefly().await?.next_note().await? else { return Ok(()) };
            let sending = StoredWrite { state: WriteState::Sending, ..note.clone() };
            let begin = async move |tx: &mut Tx, _: &mut Connection| {
                tx.save_accounting_write(&sending).await?;
                let long_ago = tx.now() - NOTES_WAIT;
                Ok(tx.drop_notes_before(long_ago).await?)
            };
            self.commit(begin).await?;
            let left = async {
                if note.state == WriteState::Waiting || spare.find(&note.write).await?.is_empty() {
                    spare.post(&note.write, &self.connection.accounts, &note.id).await?;
                }
                Ok(())
            };
            match left.await {
                Err(error @ (AccountingError::Refused(_) | AccountingError::NotFound)) => {
                    tracing::warn!(%error, "Xero refused a note");
                }
                left => left?,
            }
            self.commit(async move |tx: &mut Tx, _: &mut Connection| Ok(tx.drop_accounting_write(&note.id).await?))
                .await?;
        }
    }
}

//! Keeps our copy of the accounts up to date. Only a record that was read changes it: a failed read deletes nothing.

use std::collections::{BTreeSet, HashMap};

use jiff::civil::Date;
use jiff::{SignedDuration, Timestamp};
use settlemate_connectors::accounting::{AccountingError, AccountingSystem, Page, Records};
use settlemate_domain::accounting::{Contact, Document, LinkState, Progress, RecordKind};
use settlemate_domain::calendar::add_days;
use settlemate_store::Tx;

use super::connection::Connection;
use super::sync::Round;
use super::{Step, setting_up};
use crate::Result;

/// Seven lists at this interval use a third of the free tier's calls.
pub(super) const POLL_EVERY: SignedDuration = SignedDuration::from_mins(30);

/// What saving some records led to.
#[derive(Default)]
pub(super) struct Saved {
    /// The contacts that have changed, or whose documents have.
    pub changed: BTreeSet<String>,
    /// The contacts that have to be read before anything can be made of that.
    pub unread: BTreeSet<String>,
}

/// Saves the records that differ from our copy, unless it is of a later reading.
pub(super) async fn save_records(tx: &mut Tx, Records { contacts, documents }: &Records) -> Result<Saved> {
    let ids: Vec<&str> = contacts.iter().map(|contact| contact.id.as_str()).collect();
    let old: HashMap<String, Contact> =
        tx.accounting_contacts(&ids).await?.into_iter().map(|it| (it.contact.id.clone(), it.contact)).collect();
    let mut changed: Vec<&Contact> = contacts.iter().filter(|it| old.get(&it.id) != Some(it)).collect();
    changed.sort_by_key(|contact| &contact.id);
    changed.dedup_by_key(|contact| &contact.id);
    tx.save_contacts(&changed).await?;
    tx.drop_rereads(RecordKind::Contact, &ids).await?;
    let mut saved = Saved { changed: changed.iter().map(|contact| contact.id.clone()).collect(), ..Saved::default() };

    let ids: Vec<&str> = documents.iter().map(|document| document.id.as_str()).collect();
    let old: HashMap<String, Document> = tx.documents(&ids).await?.into_iter().map(|it| (it.id.clone(), it)).collect();
    let is_news = |new: &&Document| old.get(&new.id).is_none_or(|old| old != *new && old.updated_at <= new.updated_at);
    let mut changed: Vec<&Document> = documents.iter().filter(is_news).collect();
    changed.sort_by_key(|document| &document.id);
    changed.dedup_by_key(|document| &document.id);
    tx.save_documents(&changed).await?;
    if let Some(first) = documents.first() {
        tx.drop_rereads(first.kind, &ids).await?;
    }
    for new in changed {
        saved.changed.insert(new.contact_id.clone());
        // Only its old contact says whether a document has moved because two were merged.
        let moved_from = old.get(&new.id).map(|old| &old.contact_id).filter(|id| **id != new.contact_id);
        saved.changed.extend(moved_from.cloned());
        saved.unread.extend(moved_from.cloned());
    }
    let ids: Vec<&str> = saved.changed.iter().map(String::as_str).collect();
    tx.mark_contacts_changed(&ids).await?;
    let known: BTreeSet<String> = tx.accounting_contacts(&ids).await?.into_iter().map(|it| it.contact.id).collect();
    saved.unread.extend(saved.changed.difference(&known).cloned());
    tx.add_rereads(&Vec::from_iter(saved.unread.iter().map(|id| (RecordKind::Contact, id.clone())))).await?;
    Ok(saved)
}

async fn save_page(tx: &mut Tx, connection: &mut Connection, page: &Page) -> Result<()> {
    save_records(tx, &page.records).await?;
    let ids: Vec<&str> = page.payments.iter().map(|payment| payment.document_id.as_str()).collect();
    let documents: HashMap<String, Document> =
        tx.documents(&ids).await?.into_iter().map(|it| (it.id.clone(), it)).collect();
    let behind = page.payments.iter().filter_map(|payment| {
        let document = documents.get(&payment.document_id)?;
        (document.has(&payment.id) == payment.is_deleted).then(|| (document.kind, document.id.clone()))
    });
    tx.add_rereads(&Vec::from_iter(behind)).await?;
    // A receipt shows that the bank has been reconciled to the end of its day, but no later than it was entered.
    let (zone, now) = (tx.snapshot().zone.clone(), tx.now());
    let reaches =
        |&(day, at): &(Date, Timestamp)| Some(zone.to_timestamp(add_days(day, 1).into()).ok()?.min(at).min(now));
    connection.entered_at = connection.entered_at.max(page.entered.iter().filter_map(reaches).max());
    if connection.state == LinkState::Reading {
        let before = connection.progress.as_ref().map_or(0, |progress| progress.read);
        let count = i64::try_from(page.records.contacts.len() + page.records.documents.len()).unwrap_or_default();
        connection.progress = Some(Progress { list: page.list.to_owned(), left: page.left, read: before + count });
    }
    Ok(())
}

impl Connection {
    pub(super) fn is_poll_due(&self, now: Timestamp) -> bool {
        self.is_polling || self.polled_at.is_none_or(|at| !(at..at + POLL_EVERY).contains(&now))
    }
}

impl<System: AccountingSystem> Round<'_, System> {
    /// Reads the organisation and its chart, once a day and after each sign-in.
    pub(super) async fn read_organisation(&mut self) -> Step<()> {
        if self.connection.organisation_read_on == Some(self.store().clock().today()) {
            return Ok(());
        }
        let organisation = self.system.organisation().await?;
        let is_another = self.connection.organisation.as_ref().is_none_or(|old| old.id != organisation.id);
        let disconnected = |why: String| Err(AccountingError::Disconnected(why).into());
        if organisation.currency != "AUD" {
            return disconnected(format!("{} does not keep its accounts in Australian dollars", organisation.name));
        } else if is_another && self.connection.is_linked() {
            return disconnected(format!("the connection now leads to another organisation, {}", organisation.name));
        }
        let chart = self.system.chart().await?;
        self.commit(async move |tx: &mut Tx, connection: &mut Connection| {
            if is_another {
                tx.forget_organisation().await?;
                (connection.accounts, connection.pinch_posts) = setting_up::suggest(&chart);
                (connection.cursor, connection.is_polling, connection.polled_at) = (String::new(), false, None);
                (connection.sweep, connection.swept_on) = (None, Some(tx.today()));
                (connection.progress, connection.entered_at) = (None, None);
            }
            (connection.organisation, connection.chart) = (Some(organisation.clone()), chart.clone());
            connection.organisation_read_on = Some(tx.today());
            Ok(())
        })
        .await
    }

    /// Reads what has changed, if that is due.
    pub(super) async fn poll(&mut self) -> Step<()> {
        while self.connection.is_poll_due(self.store().clock().now()) {
            if !self.connection.is_polling {
                let begin = async |tx: &mut Tx, connection: &mut Connection| {
                    (connection.is_polling, connection.polled_at) = (true, Some(tx.now()));
                    Ok(())
                };
                self.commit(begin).await?;
            }
            let page = self.system.changes(&self.connection.cursor).await?;
            self.commit(async move |tx: &mut Tx, connection: &mut Connection| {
                (connection.cursor, connection.is_polling) = (page.cursor.clone(), !page.is_last);
                save_page(tx, connection, &page).await
            })
            .await?;
        }
        Ok(())
    }

    /// Once a day, reads every contact and open document, since not every change is marked as one.
    pub(super) async fn sweep(&mut self) -> Step<()> {
        if self.connection.sweep.is_none() && self.connection.swept_on != Some(self.store().clock().today()) {
            let begin = async |tx: &mut Tx, connection: &mut Connection| {
                (connection.sweep, connection.swept_on) = (Some(String::new()), Some(tx.today()));
                tx.reread_open_documents().await?;
                Ok(tx.queue_differing().await?)
            };
            self.commit(begin).await?;
        }
        while let Some(cursor) = self.connection.sweep.clone() {
            let page = self.system.open_records(&cursor).await?;
            self.commit(async move |tx: &mut Tx, connection: &mut Connection| {
                connection.sweep = (!page.is_last).then(|| page.cursor.clone());
                save_page(tx, connection, &page).await
            })
            .await?;
        }
        Ok(())
    }

    /// Reads the records that were asked for by id. Returns whether there were any.
    pub(super) async fn reread(&mut self) -> Step<bool> {
        let mut has_read = false;
        // Contacts come last, because a document may name one that is new.
        for &kind in RecordKind::ALL.iter().rev() {
            let most = i64::try_from(self.system.ids_at_once(kind)).unwrap_or(1);
            loop {
                let ids = self.store().read_briefly().await?.rereads(kind, most).await?;
                if ids.is_empty() {
                    break;
                }
                let records = self.system.records(kind, &ids).await?;
                self.commit(async move |tx: &mut Tx, _: &mut Connection| {
                    tx.drop_rereads(kind, &Vec::from_iter(ids.iter().map(String::as_str))).await?;
                    save_records(tx, &records).await.map(drop)
                })
                .await?;
                has_read = true;
            }
        }
        Ok(has_read)
    }
}

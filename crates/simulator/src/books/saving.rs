//! Loads the books from the state file, and writes their changes to it.

use std::borrow::Cow::{self, Borrowed};
use std::io;
use std::path::Path;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::Books;
use super::journal::Journal;
use crate::clock::{Clock, Reading};
use crate::model::elevenlabs::{Call, Resource};
use crate::model::pinch::{Event, Link, Payer, Payment, Plan, Refund, Subscription, Transfer, Webhook};
use crate::model::twilio::TextRecord;
use crate::model::xero;
use crate::settings::Settings;

/// The new version of one record.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[allow(clippy::large_enum_variant, reason = "a change lives only while its line is written or read")]
enum Change<'a> {
    Clock(Reading),
    Settings(Cow<'a, Settings>),
    Payer(Cow<'a, Payer>),
    Payment(Cow<'a, Payment>),
    Plan(Cow<'a, Plan>),
    Subscription(Cow<'a, Subscription>),
    Transfer(Cow<'a, Transfer>),
    Refund(Cow<'a, Refund>),
    Link(Cow<'a, Link>),
    Text(Cow<'a, TextRecord>),
    Event(Cow<'a, Event>),
    Webhook(Cow<'a, Webhook>),
    VoiceResource(Cow<'a, Resource>),
    Call(Cow<'a, Call>),
    Xero(xero::Record),
}

impl Books {
    pub fn open(start: Option<Timestamp>, state_file: Option<&Path>) -> io::Result<Self> {
        let now = start.unwrap_or_else(Timestamp::now);
        let mut books = Self { clock: Clock::starting_at(now), now, has_unsaved_settings: true, ..Self::default() };
        books.xero = super::xero::Organisation::new();
        if let Some(path) = state_file {
            Journal::replay(path, |change| books.apply(change))?;
            if let Some(start) = start {
                books.clock.advance_to(start);
            }
            books.rebuild_index();
            // Replaying left every record unsaved, so this is all of them.
            let journal = Journal::compact(path, books.unsaved().chain([Change::Clock(books.clock.reading())]))?;
            books.journal = Some(journal);
        }
        books.mark_saved();
        Ok(books)
    }

    pub fn save(&mut self) -> io::Result<()> {
        if let Some(mut journal) = self.journal.take() {
            let mut changes: Vec<Change> = self.unsaved().collect();
            if self.has_unsaved_clock || !changes.is_empty() {
                changes.push(Change::Clock(self.clock.reading()));
            }
            let written = if changes.is_empty() { Ok(()) } else { journal.append(&changes) };
            self.journal = Some(journal);
            self.last_save_failed = written.is_err();
            written?;
        }
        self.mark_saved();
        Ok(())
    }

    fn unsaved(&self) -> impl Iterator<Item = Change<'_>> {
        let settings = self.has_unsaved_settings.then_some(Change::Settings(Borrowed(&self.settings)));
        settings
            .into_iter()
            .chain(self.payers.unsaved().map(Borrowed).map(Change::Payer))
            .chain(self.payments.unsaved().map(Borrowed).map(Change::Payment))
            .chain(self.plans.unsaved().map(Borrowed).map(Change::Plan))
            .chain(self.subscriptions.unsaved().map(Borrowed).map(Change::Subscription))
            .chain(self.transfers.unsaved().map(Borrowed).map(Change::Transfer))
            .chain(self.refunds.unsaved().map(Borrowed).map(Change::Refund))
            .chain(self.links.unsaved().map(Borrowed).map(Change::Link))
            .chain(self.texts.unsaved().map(Borrowed).map(Change::Text))
            .chain(self.events.unsaved().map(Borrowed).map(Change::Event))
            .chain(self.webhooks.unsaved().map(Borrowed).map(Change::Webhook))
            .chain(self.voice_resources.unsaved().map(Borrowed).map(Change::VoiceResource))
            .chain(self.calls.unsaved().map(Borrowed).map(Change::Call))
            .chain(self.xero.unsaved().map(Change::Xero))
    }

    fn mark_saved(&mut self) {
        self.has_unsaved_settings = false;
        self.has_unsaved_clock = false;
        self.payers.mark_saved();
        self.payments.mark_saved();
        self.plans.mark_saved();
        self.subscriptions.mark_saved();
        self.transfers.mark_saved();
        self.refunds.mark_saved();
        self.links.mark_saved();
        self.texts.mark_saved();
        self.events.mark_saved();
        self.webhooks.mark_saved();
        self.voice_resources.mark_saved();
        self.calls.mark_saved();
        self.xero.mark_saved();
    }

    fn apply(&mut self, change: Change) {
        match change {
            Change::Xero(record) => self.xero.put(record),
            Change::Clock(reading) => self.clock = Clock::resuming(reading),
            Change::Settings(settings) => self.configure(|ours| *ours = settings.into_owned()),
            Change::Payer(record) => _ = self.payers.put(record.id.clone(), record.into_owned()),
            Change::Payment(record) => _ = self.payments.put(record.id.clone(), record.into_owned()),
            Change::Plan(record) => _ = self.plans.put(record.id.clone(), record.into_owned()),
            Change::Subscription(record) => _ = self.subscriptions.put(record.id.clone(), record.into_owned()),
            Change::Transfer(record) => _ = self.transfers.put(record.id.clone(), record.into_owned()),
            Change::Refund(record) => _ = self.refunds.put(record.id.clone(), record.into_owned()),
            Change::Link(record) => _ = self.links.put(record.id.clone(), record.into_owned()),
            Change::Text(record) => _ = self.texts.put(record.id.clone(), record.into_owned()),
            Change::Event(record) => _ = self.events.put(record.id.clone(), record.into_owned()),
            Change::Webhook(record) => _ = self.webhooks.put(record.id.clone(), record.into_owned()),
            Change::VoiceResource(record) => _ = self.voice_resources.put(record.id.clone(), record.into_owned()),
            Change::Call(record) => _ = self.calls.put(record.id.clone(), record.into_owned()),
        }
    }

    fn rebuild_index(&mut self) {
        for (row, payment) in self.payments.iter().enumerate() {
            self.index.add_payment(row, payment);
        }
        for (row, subscription) in self.subscriptions.iter().enumerate() {
            self.index.subscriptions_by_payer.add(&subscription.payer_id, row);
        }
        for (row, refund) in self.refunds.iter().enumerate() {
            self.index.add_refund(row, refund);
        }
        self.texts.iter().for_each(|text| self.index.add_text(text));
        for (row, event) in self.events.iter().enumerate() {
            self.index.events_by_kind.add(&event.kind, row);
        }
    }
}

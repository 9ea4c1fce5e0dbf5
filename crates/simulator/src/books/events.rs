//! Events, and the webhooks that hear of them.

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::Offset;
use serde::{Deserialize, Serialize};

use super::table::new_id;
use super::{Books, file_under, filed_under};
use crate::refusal::{Refusal, ensure, given, required};

/// Keeps a large run's deliveries to about 100 kB each.
const MOST_PAYMENTS_IN_AN_EVENT: usize = 100;

/// Holds ids alone. Its data is built from the records when it is read.
#[derive(Clone, Serialize, Deserialize)]
pub struct Event {
    pub id: String,
    pub kind: String,
    pub at: Timestamp,
    pub subject_ids: Vec<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Webhook {
    pub id: String,
    pub uri: String,
    pub secret: String,
    pub is_camel_case: bool,
    /// None means all.
    pub event_types: Vec<String>,
    pub is_deleted: bool,
}

impl Webhook {
    pub fn wants(&self, kind: &str) -> bool {
        !self.is_deleted && (self.event_types.is_empty() || self.event_types.iter().any(|wanted| wanted == kind))
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct WebhookRequest {
    id: Option<String>,
    uri: Option<String>,
    webhook_format: Option<String>,
    event_types: Option<Vec<String>>,
}

impl Books {
    pub(super) fn raise(&mut self, kind: &str, subject_ids: Vec<String>) {
        let event = Event { id: new_id("evt"), kind: kind.to_owned(), at: self.now, subject_ids };
        let row = self.events.put(event.id.clone(), event);
        file_under(&mut self.index.events_by_kind, kind, row);
        if self.settings.deliver_webhooks && self.webhooks.iter().any(|webhook| webhook.wants(kind)) {
            self.undelivered.push(row);
        }
    }

    pub(super) fn raise_for_payments(&mut self, kind: &str, rows: &[usize]) {
        for rows in rows.chunks(MOST_PAYMENTS_IN_AN_EVENT) {
            let ids = rows.iter().filter_map(|&row| self.payments.at(row)).map(|payment| payment.id.clone());
            self.raise(kind, ids.collect());
        }
    }

    /// Rows of events whose UTC day is within the bounds, newest first.
    pub fn event_rows(&self, kind: Option<&str>, first_day: Option<Date>, last_day: Option<Date>) -> Vec<usize> {
        let every_row: Vec<usize> = if kind.is_none() { (0..self.events.iter().len()).collect() } else { Vec::new() };
        let rows = kind.map_or(every_row.as_slice(), |kind| filed_under(&self.index.events_by_kind, kind));
        let day = |row: &usize| self.events.at(*row).map(|event| Offset::UTC.to_datetime(event.at).date());
        let start = rows.partition_point(|row| day(row) < first_day);
        let end = rows.partition_point(|row| last_day.is_none() || day(row) <= last_day);
        rows.get(start..end).unwrap_or_default().iter().rev().copied().collect()
    }

    /// Gives the webhook, and whether it is new. An update keeps its secret.
    pub fn save_webhook(&mut self, request: WebhookRequest) -> Result<(Webhook, bool), Refusal> {
        let uri = required("Uri", request.uri)?;
        ensure(url::Url::parse(&uri).is_ok_and(|url| url.has_host()), "Uri", "'Uri' must be an absolute URL.")?;
        let known = given(request.id).map(|id| self.webhook(&id).cloned()).transpose()?;
        let is_new = known.is_none();
        let (id, secret) = known.map_or_else(|| (new_id("wbk"), new_id(&new_id("whsec"))), |it| (it.id, it.secret));
        let webhook = Webhook {
            id,
            uri,
            secret,
            is_camel_case: request.webhook_format.as_deref() == Some("camel-case"),
            event_types: request.event_types.unwrap_or_default(),
            is_deleted: false,
        };
        self.webhooks.put(webhook.id.clone(), webhook.clone());
        Ok((webhook, is_new))
    }

    pub fn webhook(&self, id: &str) -> Result<&Webhook, Refusal> {
        self.webhooks.get(id).filter(|webhook| !webhook.is_deleted).ok_or_else(|| Refusal::not_found("a webhook", id))
    }

    pub fn delete_webhook(&mut self, id: &str) -> Result<(), Refusal> {
        let deleted = Webhook { is_deleted: true, ..self.webhook(id)?.clone() };
        self.webhooks.put(id.to_owned(), deleted);
        Ok(())
    }
}

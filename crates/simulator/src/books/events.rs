//! Raises Pinch's events, and queues them for its webhooks.

use super::Books;
use crate::model::new_id;
use crate::model::pinch::Event;

/// Keeps a large run's deliveries to about 100 kB each.
const MOST_PAYMENTS_IN_AN_EVENT: usize = 100;

impl Books {
    pub fn raise_event(&mut self, kind: &str, subject_ids: Vec<String>) {
        let event = Event { id: new_id("evt"), kind: kind.to_owned(), at: self.now, subject_ids };
        let row = self.events.put(event.id.clone(), event);
        self.index.events_by_kind.add(kind, row);
        if self.settings.deliver_webhooks && self.webhooks.iter().any(|webhook| webhook.wants(kind)) {
            self.undelivered.push(row);
        }
    }

    pub fn raise_for_payments(&mut self, kind: &str, rows: &[usize]) {
        for rows in rows.chunks(MOST_PAYMENTS_IN_AN_EVENT) {
            self.raise_event(kind, self.payments.select(rows).map(|payment| payment.id.clone()).collect());
        }
    }
}

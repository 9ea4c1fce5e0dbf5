//! Posts Pinch's events to its webhooks, in order and once each. A failed delivery is left for the poll.

use jiff::Timestamp;
use serde_json::Value;

use super::views;
use crate::books::Books;
use crate::loopback::Signer;
use crate::simulator::Simulator;

impl Simulator {
    /// Moves the clock forwards. Gives the new time, once what fell due has run and its webhooks were attempted.
    pub async fn advance_to(&self, instant: Timestamp) -> Timestamp {
        self.transact_and_deliver(|books| books.advance_to(instant)).await;
        self.now()
    }

    /// A transaction that returns once the webhooks that `work` raised have been attempted.
    pub(crate) async fn transact_and_deliver<T>(&self, work: impl FnOnce(&mut Books) -> T) -> T {
        let result = self.transact(work);
        self.deliver_webhooks().await;
        result
    }

    /// Returns once every event raised so far has been attempted.
    pub(crate) async fn deliver_webhooks(&self) {
        // A task of its own, so that a caller who gives up does not lose the events in hand.
        if let Err(error) = tokio::spawn(self.clone().send_undelivered()).await {
            tracing::debug!(%error, "webhook delivery was interrupted");
        }
    }

    pub(super) async fn send_undelivered(self) {
        let shared = &self.shared;
        let _in_order = shared.delivery_lock.lock().await;
        let rows = std::mem::take(&mut shared.books.lock().undelivered);
        for row in rows {
            let (event, webhooks, copies) = {
                let books = shared.books.lock();
                let Some(event) = books.events.at(row) else { continue };
                let webhooks: Vec<_> = books.webhooks.iter().filter(|hook| hook.wants(&event.kind)).cloned().collect();
                (views::event(&books, event), webhooks, books.settings.webhook_copies)
            };
            for webhook in &webhooks {
                let body = if webhook.is_camel_case { event.to_string() } else { pascal_case(&event).to_string() };
                let signer = Signer { header: "pinch-signature", version: "v2", secret: &webhook.secret };
                for _ in 0..copies {
                    shared.client.post(&webhook.uri, &signer, body.clone(), self.now()).await;
                }
            }
        }
    }
}

fn pascal_case(value: &Value) -> Value {
    let capitalised = |key: &str| {
        let mut key = key.to_owned();
        if let Some(initial) = key.get_mut(..1) {
            initial.make_ascii_uppercase();
        }
        key
    };
    match value {
        Value::Object(fields) => fields.iter().map(|(key, value)| (capitalised(key), pascal_case(value))).collect(),
        Value::Array(items) => items.iter().map(pascal_case).collect(),
        other => other.clone(),
    }
}

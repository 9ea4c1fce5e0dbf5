//! Events, polled or delivered. Only their ids are kept: the rest can be stale, and can hold account numbers.

use jiff::Timestamp;
use jiff::civil::Date;
use serde::Deserialize;
use serde_json::Value;

use super::de::id;
use super::lists::without_repeats;
use super::reply::Reply;
use super::{Pinch, PinchError};
use crate::http::describe;

/// An event as a list gives it. `Pinch::event` has the rest.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct EventSummary {
    #[serde(deserialize_with = "id")]
    pub id: String,
    #[serde(rename = "type")]
    pub event_type: String,
    #[serde(rename = "eventDate", deserialize_with = "super::dates::utc")]
    pub at: Timestamp,
}

/// An event, with the ids of the records that it is about, each once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Event {
    pub id: String,
    pub event_type: String,
    pub payment_ids: Vec<String>,
    pub subscription_ids: Vec<String>,
    pub refund_ids: Vec<String>,
    /// Only for a `transfer` event, which names no payments: they are in the transfer's items.
    pub transfer_ids: Vec<String>,
}

impl Event {
    /// Reads a delivery in either casing. Verify its signature first.
    pub fn from_webhook(body: &[u8]) -> Result<Self, String> {
        let event = serde_json::from_slice(body).map_err(|error| format!("the body is {}", describe(&error)))?;
        Self::from_json(&event)
    }

    fn from_json(event: &Value) -> Result<Self, String> {
        let text = |name: &str| {
            let text = field(event, name).and_then(Value::as_str).map(str::trim).filter(|text| !text.is_empty());
            text.map(str::to_owned).ok_or_else(|| format!("the event has no {name}"))
        };
        let (id, event_type) = (text("id")?, text("type")?);
        let mut ids = Vec::new();
        if let Some(data) = field(event, "data") {
            collect_ids(data, true, &mut ids);
        }
        let ids = without_repeats(ids, |id| id);
        let starting = |prefix| ids.iter().filter(|id| id.starts_with(prefix)).map(|&id| id.to_owned()).collect();
        Ok(Self {
            payment_ids: starting("pmt_"),
            subscription_ids: starting("sub_"),
            refund_ids: starting("ref_"),
            transfer_ids: if event_type == "transfer" { starting("tra_") } else { Vec::new() },
            id,
            event_type,
        })
    }
}

impl Pinch {
    /// Events of one type, oldest first. Pinch does not say which zone its date filter is in, so this asks from the
    /// day before `since`.
    pub async fn events(&self, event_type: &str, since: Date) -> Result<Vec<EventSummary>, PinchError> {
        let mut url = self.url(&["events"])?;
        let start = since.yesterday().unwrap_or(since).to_string();
        url.query_pairs_mut().append_pair("eventType", event_type).append_pair("startDate", &start);
        let mut events = without_repeats(self.every_page(url, Reply::success).await?, |event: &EventSummary| &event.id);
        events.sort_by_key(|event| event.at);
        Ok(events)
    }

    pub async fn event(&self, id: &str) -> Result<Event, PinchError> {
        Event::from_json(&self.get_by_id(&["events", id]).await?).map_err(PinchError::unknown)
    }
}

fn field<'a>(object: &'a Value, name: &str) -> Option<&'a Value> {
    object.as_object()?.iter().find_map(|(key, value)| key.eq_ignore_ascii_case(name).then_some(value))
}

/// Several shapes are undocumented, so this looks at every depth, but only under keys that can hold an id: a
/// description is free text.
fn collect_ids<'a>(value: &'a Value, can_be_id: bool, ids: &mut Vec<&'a str>) {
    match value {
        Value::String(text) if can_be_id => ids.push(text.trim()),
        Value::Array(items) => items.iter().for_each(|item| collect_ids(item, can_be_id, ids)),
        Value::Object(fields) => {
            for (key, value) in fields {
                let key = key.to_ascii_lowercase();
                let singular = key.strip_suffix('s').unwrap_or(&key);
                let can_be_id =
                    ["id", "payment", "refund", "subscription", "transfer"].iter().any(|end| singular.ends_with(end));
                collect_ids(value, can_be_id, ids);
            }
        }
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(event_type: &str, data: &str) -> Event {
        Event::from_webhook(format!(r#"{{"Id":"evt_a","Type":"{event_type}","Data":{data}}}"#).as_bytes()).unwrap()
    }

    #[test]
    fn finds_the_payment_in_every_shape() {
        for data in [
            r#"{"payment":{"id":"pmt_a","description":"pmt_b","attempts":[{"id":"att_a"}]}}"#,
            r#"{"Payments":[{"Id":"pmt_a"},{"PaymentId":"pmt_a"}]}"#,
            r#"{"dishonours":[{"type":"invalid-account","payment":{"id":"pmt_a"}}]}"#,
            r#"{"refund":{"id":"ref_a","paymentId":"pmt_a"}}"#,
            r#"{"Dispute":{"Case":{"PaymentIds":["pmt_a"]}}}"#,
            r#"{"id":"pmt_a"}"#,
        ] {
            assert_eq!(read("any", data).payment_ids, ["pmt_a"], "{data}");
        }
    }

    #[test]
    fn only_a_transfer_event_names_transfers() {
        assert_eq!(read("transfer", r#"{"Transfer":{"Id":"tra_a"}}"#).transfer_ids, ["tra_a"]);
        let data = r#"{"payments":[{"id":"pmt_a","subscription":{"id":"sub_a"},"dishonour":{"transferId":"tra_a"}}]}"#;
        let event = read("bank-results", data);
        assert_eq!((event.subscription_ids, event.transfer_ids), (vec!["sub_a".to_owned()], vec![]));
    }

    #[test]
    fn an_event_needs_an_id_and_a_type() {
        for body in ["", "[]", r#"{"id":"evt_a"}"#, r#"{"id":"","type":"transfer"}"#, r#"{"id":7,"type":"transfer"}"#] {
            assert!(Event::from_webhook(body.as_bytes()).is_err(), "{body}");
        }
        assert_eq!(Event::from_webhook(br#"{"id":"evt_a","type":"new-kind"}"#).unwrap().event_type, "new-kind");
    }
}

//! Our own notes on a record, which Pinch keeps as JSON inside a string.

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Map, Value};

/// Text values by key.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Metadata(Map<String, Value>);

impl Metadata {
    pub fn with(mut self, key: &str, value: &str) -> Self {
        self.0.insert(key.to_owned(), value.into());
        self
    }

    /// Ignores the case of the key, because Pinch may rewrite it.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.0.iter().find(|(name, _)| name.eq_ignore_ascii_case(key))?.1.as_str()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Other software writes this field too, so what is not an object, or a list of them, is empty.
    fn read(value: Value) -> Map<String, Value> {
        match value {
            Value::String(json) => serde_json::from_str(&json).map(Self::read).unwrap_or_default(),
            Value::Array(items) => items.into_iter().flat_map(Self::read).collect(),
            Value::Object(fields) => fields,
            _ => Map::new(),
        }
    }
}

impl Serialize for Metadata {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&Value::Object(self.0.clone()))
    }
}

impl<'de> Deserialize<'de> for Metadata {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Value::deserialize(deserializer).map(Self::read).map(Self)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_note_is_found_however_pinch_rewrote_it() {
        let read = |value| serde_json::from_value::<Metadata>(value).unwrap();
        for value in [json!(r#"{"link":"a"}"#), json!(r#"[{"other":1},{"Link":"a"}]"#), json!({"link": "a"})] {
            assert_eq!(read(value).get("link"), Some("a"));
        }
        assert!([json!(null), json!("free text"), json!(7)].into_iter().all(|value| read(value).is_empty()));
    }
}

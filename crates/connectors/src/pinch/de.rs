//! Deserialisers for Pinch's loosely written fields.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer};

/// An id, without the stray space that one of Pinch's examples has.
pub(super) fn id<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    let id = String::deserialize(deserializer)?;
    match id.trim() {
        "" => Err(D::Error::custom("a blank id")),
        trimmed if trimmed.len() == id.len() => Ok(id),
        trimmed => Ok(trimmed.to_owned()),
    }
}

/// Pinch writes an absent field as null or as a blank.
pub(super) fn text<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    let text = Option::<String>::deserialize(deserializer)?;
    Ok(text.map(|text| text.trim().to_owned()).filter(|text| !text.is_empty()))
}

pub(super) fn null_as_default<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(
    deserializer: D,
) -> Result<T, D::Error> {
    Option::deserialize(deserializer).map(Option::unwrap_or_default)
}

/// Any record, when only its id matters.
#[derive(Deserialize)]
pub(super) struct Reference {
    #[serde(deserialize_with = "id")]
    pub id: String,
}

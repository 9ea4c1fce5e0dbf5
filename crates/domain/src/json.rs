//! Helpers for JSON output and its schemas: the [`replies!`](crate::replies!) macro, and schemas for dates and times.

#[doc(hidden)]
pub use schemars;
use schemars::JsonSchema;
use serde_json::{Map, Value};

pub type Object = Map<String, Value>;

/// The fields of a JSON object. Anything else has none.
pub fn object(value: Value) -> Object {
    if let Value::Object(fields) = value { fields } else { Object::new() }
}

/// Declares the outputs of operations. Their fields go out in camelCase.
#[macro_export]
macro_rules! replies {
    ($($reply:item)+) => {
        $(
            #[derive(serde::Serialize, schemars::JsonSchema)]
            #[serde(rename_all = "camelCase")]
            $reply
        )+
    };
}

/// The schema of a `Date`. schemars does not know jiff's types, so such a field says `#[schemars(with = "Day")]`.
#[derive(JsonSchema)]
#[schemars(inline, description = "", extend("format" = "date"))]
pub struct Day(pub String);

/// The schema of a `Timestamp`.
#[derive(JsonSchema)]
#[schemars(inline, description = "", extend("format" = "date-time"))]
pub struct Instant(pub String);

//! The inputs of operations. Each is a struct, and the JSON Schema that it derives does the rest: it describes the
//! input to models and programmers, checks what they send, and says what the audit log may keep of that.

mod rule;
mod shape;
mod summary;
mod text;

use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
pub use shape::{Field, Shape};
pub use text::*;

use crate::json::{Object, object};
use crate::refusal::{Error, ErrorCode, Issue};
use crate::sensitive::masked_name;

const MOST_UNKNOWN_NAMED: usize = 10;

/// Declares [`Input`]s, with camelCase fields. The comments on a struct and on its fields are its descriptions.
#[macro_export]
macro_rules! input {
    ($($(#[$meta:meta])* $visibility:vis struct $name:ident $fields:tt)+) => {$(
        #[derive(Clone, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        #[serde(rename_all = "camelCase")]
        $(#[$meta])*
        $visibility struct $name $fields

        impl $crate::input::Input for $name {
            fn shape() -> &'static $crate::input::Shape {
                static SHAPE: std::sync::LazyLock<$crate::input::Shape> =
                    std::sync::LazyLock::new($crate::input::Shape::of::<$name>);
                &SHAPE
            }
        }
    )+};
}

/// The result of reading an input from JSON.
pub struct Parsed<T> {
    /// The input, or an error that names every field that is wrong.
    pub input: Result<T, Error>,
    /// The fields as the audit log keeps them: short, and with bank numbers masked.
    pub summary: Object,
}

/// What becomes of a field that the input does not have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unknown {
    Ignored,
    /// Refused by name. A model would otherwise believe that an argument that it made up had been heeded.
    Refused,
}

/// The input of an operation, which is checked against its own schema. Declare one with [`input!`](crate::input!).
pub trait Input: Serialize + DeserializeOwned + JsonSchema + Send + Sync + 'static {
    fn shape() -> &'static Shape;

    /// Checks each declared field, and ignores any other.
    fn parse(json: &Object) -> Parsed<Self> {
        Self::parse_with(json, Unknown::Ignored)
    }

    fn parse_with(json: &Object, unknown: Unknown) -> Parsed<Self> {
        let (clean, summary) = check(Self::shape(), json, unknown);
        let misfit = |_| Error::new(ErrorCode::InternalError, "The arguments do not fit their declaration.");
        Parsed { input: clean.and_then(|clean| Self::deserialize(Value::Object(clean)).map_err(misfit)), summary }
    }

    fn read(json: &Object) -> Result<Self, Error> {
        Self::parse(json).input
    }

    /// The fields that have a value.
    fn to_json(&self) -> Object {
        let mut fields = object(json!(self));
        fields.retain(|_, value| !value.is_null() && value.as_array().is_none_or(|items| !items.is_empty()));
        fields
    }
}

/// Whether a value counts as left out. `null` and blank text do, because that is how models and forms omit a field.
pub fn is_omitted(value: &Value) -> bool {
    value.is_null() || value.as_str().is_some_and(|text| text.trim().is_empty())
}

/// Checks every field, and returns their normalised values with the summary for the audit log.
fn check(shape: &Shape, json: &Object, unknown: Unknown) -> (Result<Object, Error>, Object) {
    let (mut clean, mut summary, mut issues) = (Object::new(), Object::new(), Vec::<Issue>::new());
    for Field { name, is_required, rule, .. } in &shape.fields {
        let Some(value) = json.get(name).filter(|value| !is_omitted(value)) else {
            issues.extend(is_required.then(|| Issue::new(name, "is required")));
            continue;
        };
        let outcome = rule.clean(value);
        summary.extend(summary::of(rule, value, outcome.as_ref().ok()).map(|kept| (name.clone(), kept)));
        match outcome {
            Ok(value) => drop(clean.insert(name.clone(), value)),
            Err(problem) => issues.push(Issue::new(name, problem)),
        }
    }
    if unknown == Unknown::Refused {
        let names = json.iter().filter(|(name, value)| !shape.has(name) && !is_omitted(value)).take(MOST_UNKNOWN_NAMED);
        issues.extend(names.map(|(name, _)| Issue::new(&masked_name(name), "is not an argument of this tool")));
    }
    (if issues.is_empty() { Ok(clean) } else { Err(Error::invalid(&issues)) }, summary)
}

/// An optional field after a `PATCH`. Leaving it out keeps it, and naming it in `clear` removes it.
pub fn patched<T>(old: Option<T>, new: Option<impl Into<T>>, clear: &[String], name: &str) -> Option<T> {
    new.map(Into::into).or(old.filter(|_| !clear.iter().any(|cleared| cleared == name)))
}

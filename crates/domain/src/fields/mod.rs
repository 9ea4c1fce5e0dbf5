//! Arguments, declared once as a table. The same table checks a request, describes it to a model as JSON Schema, and
//! says what of it may go into the audit log.

mod kind;
mod schema;
mod summary;

pub use kind::Kind;
pub use schema::{Day, Instant, documented_schema, json_schema};
#[doc(hidden)]
pub use schemars;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
pub use summary::summarise;

use crate::refusal::Issue;
use crate::{Error, ErrorCode};

/// Declares types that go out as camelCase JSON, and can describe themselves as JSON Schema.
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

pub type Arguments = Map<String, Value>;

/// The fields of a JSON object. Anything else has none.
pub fn arguments(value: Value) -> Arguments {
    if let Value::Object(arguments) = value { arguments } else { Arguments::new() }
}

#[derive(Clone, Copy, Debug)]
pub struct Field {
    pub name: &'static str,
    pub kind: Kind,
    pub is_required: bool,
    pub description: &'static str,
}

pub const fn required(name: &'static str, kind: Kind) -> Field {
    Field { name, kind, is_required: true, description: "" }
}

pub const fn optional(name: &'static str, kind: Kind) -> Field {
    Field { name, kind, is_required: false, description: "" }
}

impl Field {
    pub const fn about(self, description: &'static str) -> Self {
        Self { description, ..self }
    }

    pub const fn made_optional(self) -> Self {
        Self { is_required: false, ..self }
    }

    /// `null` and blank text mean omitted, because that is how models and forms leave a field out.
    fn value_in<'a>(&self, arguments: &'a Arguments) -> Option<&'a Value> {
        let is_blank = |value: &Value| value.is_null() || value.as_str().is_some_and(|text| text.trim().is_empty());
        arguments.get(self.name).filter(|value| !is_blank(value))
    }
}

/// Checks every field, names each one that is wrong, and drops those that are not declared.
pub fn read<T: DeserializeOwned>(fields: &[Field], arguments: &Arguments) -> Result<T, Error> {
    let mut clean = Arguments::new();
    let mut issues: Vec<Issue> = Vec::new();
    for field in fields {
        let outcome = match field.value_in(arguments) {
            Some(value) => field.kind.clean(value),
            None if field.is_required => Err("is required".to_owned()),
            None => continue,
        };
        match outcome {
            Ok(value) => drop(clean.insert(field.name.to_owned(), value)),
            Err(problem) => issues.push(Issue { field: field.name.to_owned(), problem }),
        }
    }
    if !issues.is_empty() {
        return Err(Error::invalid(&issues));
    }
    T::deserialize(Value::Object(clean))
        .map_err(|_| Error::new(ErrorCode::InternalError, "The arguments do not fit their declaration."))
}

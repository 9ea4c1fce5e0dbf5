//! Fields as JSON Schema: one flat object, because some model providers refuse `$ref`, `anyOf` and `oneOf`.

use serde_json::{Value, json};

use super::{Arguments, Field, Kind};
use crate::Cents;

pub fn json_schema(fields: &[Field]) -> Arguments {
    let properties: Arguments = fields.iter().map(|field| (field.name.to_owned(), property(field))).collect();
    let required: Vec<&str> = fields.iter().filter(|field| field.is_required).map(|field| field.name).collect();
    Arguments::from_iter([
        ("type".to_owned(), "object".into()),
        ("properties".to_owned(), properties.into()),
        ("required".to_owned(), required.into()),
    ])
}

fn property(field: &Field) -> Value {
    let description = field.description;
    match field.kind {
        Kind::Cents => json!({ "type": "integer", "minimum": 1, "maximum": Cents::MAX, "description": description }),
        Kind::Limit => json!({ "type": "integer", "minimum": 1, "description": description }),
        Kind::Whole(least, most) => {
            json!({ "type": "integer", "minimum": least, "maximum": most, "description": description })
        }
        Kind::Flag => json!({ "type": "boolean", "description": description }),
        Kind::Text(most) => json!({ "type": "string", "maxLength": most, "description": description }),
        Kind::OneOf(words) => json!({ "type": "string", "enum": words, "description": description }),
        Kind::Ids => json!({ "type": "array", "items": { "type": "string" }, "description": description }),
        Kind::SomeOf(words) => {
            json!({ "type": "array", "items": { "type": "string", "enum": words }, "description": description })
        }
        _ => json!({ "type": "string", "description": description }),
    }
}

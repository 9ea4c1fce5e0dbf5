//! Fields as JSON Schema: one flat object, because some model providers refuse `$ref`, `anyOf` and `oneOf`.

use schemars::JsonSchema;
use serde_json::{Value, json};

use super::{Arguments, Field, Kind, arguments};
use crate::Cents;

// schemars does not know jiff's types, so a field of one says `#[schemars(with = "Day")]` or `"Instant"`.
#[derive(JsonSchema)]
#[schemars(inline, extend("format" = "date"))]
pub struct Day(pub String);

#[derive(JsonSchema)]
#[schemars(inline, extend("format" = "date-time"))]
pub struct Instant(pub String);

pub fn json_schema(fields: &[Field]) -> Arguments {
    let properties: Arguments = fields.iter().map(|field| (field.name.to_owned(), property(field).into())).collect();
    let required: Vec<&str> = fields.iter().filter(|field| field.is_required).map(|field| field.name).collect();
    Arguments::from_iter([
        ("type".to_owned(), "object".into()),
        ("properties".to_owned(), properties.into()),
        ("required".to_owned(), required.into()),
    ])
}

fn property(field: &Field) -> Arguments {
    let mut schema = arguments(match field.kind {
        Kind::Cents => json!({ "type": "integer", "minimum": 1, "maximum": Cents::MAX }),
        Kind::Limit => json!({ "type": "integer", "minimum": 1 }),
        Kind::Whole(least, most) => json!({ "type": "integer", "minimum": least, "maximum": most }),
        Kind::Flag => json!({ "type": "boolean" }),
        Kind::Text(most) | Kind::Note(most) | Kind::Prose(most) => json!({ "type": "string", "maxLength": most }),
        Kind::OneOf(words) => json!({ "type": "string", "enum": words }),
        Kind::Ids => json!({ "type": "array", "items": { "type": "string" } }),
        Kind::SomeOf(words) => json!({ "type": "array", "items": { "type": "string", "enum": words } }),
        _ => json!({ "type": "string" }),
    });
    schema.insert("description".to_owned(), field.description.into());
    schema
}

/// For a programmer, who also gets what the field's kind implies and a value that passes.
pub fn documented_schema(field: &Field) -> Value {
    let (about, example) = match field.kind {
        Kind::Cents | Kind::Limit => ("Australian cents.", json!(15050)),
        Kind::Slug => ("Up to 64 letters, digits, dots, hyphens or underscores.", json!("collector")),
        Kind::Date => ("YYYY-MM-DD.", json!("2027-06-30")),
        Kind::Instant => ("ISO 8601, with its offset.", json!("2027-06-30T14:00:00Z")),
        Kind::Email => ("An e-mail address.", json!("accounts@example.com")),
        Kind::Phone | Kind::NumberToDial => ("An Australian phone number.", json!("0491 570 156")),
        Kind::State => ("An Australian state or territory.", json!("NSW")),
        Kind::Postcode => ("Four digits.", json!("2000")),
        Kind::Abn => ("Eleven digits.", json!("51 824 753 556")),
        Kind::Bsb => ("Six digits.", json!("062-000")),
        Kind::DebitUserId => ("Six digits.", json!("000000")),
        Kind::AccountNumber => ("Three to nine digits.", json!("12345678")),
        _ => ("", Value::Null),
    };
    let description = if field.description.is_empty() { about } else { field.description };
    let mut schema = property(&field.about(description));
    schema.retain(|_, value| value != "");
    schema.extend((!example.is_null()).then(|| ("examples".to_owned(), json!([example]))));
    schema.extend(arguments(constraints(field.kind)));
    schema.into()
}

/// The usual spelling. Some kinds take others too, such as spaces among digits.
fn constraints(kind: Kind) -> Value {
    match kind {
        Kind::Id | Kind::Answer => json!({ "minLength": 1, "maxLength": super::kind::MAX_ID_CHARS }),
        Kind::Text(_) | Kind::Note(_) | Kind::AccountName => json!({ "minLength": 1 }),
        Kind::Date => json!({ "format": "date" }),
        Kind::Instant => json!({ "format": "date-time" }),
        Kind::Email => json!({ "format": "email" }),
        Kind::Slug => json!({ "pattern": "^[A-Za-z0-9][A-Za-z0-9._-]{0,63}$" }),
        Kind::State => json!({ "enum": <crate::contact::State as strum::VariantNames>::VARIANTS }),
        Kind::Postcode => json!({ "pattern": "^[0-9]{4}$" }),
        Kind::Bsb => json!({ "pattern": "^[0-9]{3}-?[0-9]{3}$" }),
        Kind::AccountNumber => json!({ "pattern": "^[0-9]{3,9}$" }),
        _ => Value::Null,
    }
}

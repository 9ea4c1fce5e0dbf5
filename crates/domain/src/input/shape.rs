//! An input's fields, taken from its schema.

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde::Deserialize;
use serde_json::{Value, json};

use super::rule::{Format, Rule};
use crate::json::{Object, object};
use crate::words::one_line;

/// The keywords that every model provider takes. None of them nests a schema but `items`.
const PLAIN_KEYWORDS: [&str; 7] = ["type", "description", "enum", "items", "minimum", "maximum", "maxLength"];

/// An input's title, description and fields, as its JSON Schema gives them.
pub struct Shape {
    /// The heading of the struct's comment, or else its first paragraph.
    pub title: String,
    /// The rest of the comment.
    pub description: String,
    /// The fields, with the required ones first.
    pub fields: Vec<Field>,
}

/// One field of an input, with its own schema.
#[derive(Clone)]
pub struct Field {
    pub name: String,
    pub is_required: bool,
    pub schema: Object,
    pub(super) rule: Rule,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Derived {
    title: Option<String>,
    description: String,
    properties: Object,
    required: Vec<String>,
}

impl Shape {
    pub fn of<T: JsonSchema>() -> Self {
        let settings = SchemaSettings::draft2020_12().with(|settings| settings.inline_subschemas = true);
        let schema = T::json_schema(&mut settings.into_generator());
        let Derived { title, description, properties, required } =
            Derived::deserialize(schema.to_value()).unwrap_or_default();
        let (title, description) = match &title {
            Some(title) => (title.as_str(), description.as_str()),
            None => description.split_once("\n\n").unwrap_or((&description, "")),
        };
        let field = |(name, schema): (String, Value)| Field::new(required.contains(&name), name, object(schema));
        let mut fields: Vec<Field> = properties.into_iter().map(field).collect();
        fields.sort_by_key(|field| required.iter().position(|name| *name == field.name).unwrap_or(usize::MAX));
        Self { title: one_line(title.trim_end_matches('.')), description: one_line(description), fields }
    }

    pub fn has(&self, name: &str) -> bool {
        self.fields.iter().any(|field| field.name == name)
    }

    /// The schema for a model, without the `left_out` fields. Some providers refuse `$ref`, `anyOf` or `format`.
    pub fn flat_schema(&self, left_out: &[&str]) -> Object {
        let plain = |field: &Field| {
            let mut field = field.clone();
            field.schema.retain(|keyword, _| PLAIN_KEYWORDS.contains(&keyword.as_str()));
            field
        };
        let fields = self.fields.iter().filter(|field| !left_out.contains(&field.name.as_str()));
        Field::together(&Vec::from_iter(fields.map(plain)))
    }
}

impl Field {
    fn new(is_required: bool, name: String, mut schema: Object) -> Self {
        // A field is left out by omitting it, so its schema does not offer null.
        for (keyword, value) in &mut schema {
            match (keyword.as_str(), &mut *value) {
                ("type", Value::Array(types)) => *value = types.swap_remove(0),
                ("enum", Value::Array(words)) => words.retain(|word| !word.is_null()),
                ("description", Value::String(text)) => *text = one_line(text),
                _ => {}
            }
        }
        schema.remove("default");
        let rule = Rule::deserialize(&schema).unwrap_or_default();
        for (keyword, value) in rule.implied_keywords() {
            schema.entry(keyword).or_insert(value);
        }
        Self { name, is_required, schema, rule }
    }

    pub fn is_money(&self) -> bool {
        self.rule.format == Format::Cents
    }

    /// The schema of an object that has these fields.
    pub fn together(fields: &[Self]) -> Object {
        let properties: Object = fields.iter().map(|field| (field.name.clone(), field.schema.clone().into())).collect();
        let required: Vec<&String> = fields.iter().filter(|field| field.is_required).map(|field| &field.name).collect();
        object(json!({ "type": "object", "properties": properties, "required": required }))
    }
}

//! Each tool as `tools/list` shows it.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use rmcp::model;
use rmcp::model::ToolAnnotations;
use schemars::Schema;
use schemars::generate::SchemaSettings;
use schemars::transform::{RecursiveTransform, Transform};
use serde_json::{Value, json};
use settlemate_domain::Tool;
use settlemate_domain::json::{Object, object};
use settlemate_engine::Access;
use settlemate_engine::catalogue::{Entry, OPERATIONS};

static CATALOGUE: LazyLock<HashMap<Tool, model::Tool>> =
    LazyLock::new(|| OPERATIONS.iter().filter_map(describe).collect());

pub fn entry(tool: Tool) -> Option<model::Tool> {
    CATALOGUE.get(&tool).cloned()
}

fn describe(entry: &Entry) -> Option<(Tool, model::Tool)> {
    let (Access::Tool(tool), Entry { input, hints, .. }) = (entry.access, entry) else { return None };
    let annotations = ToolAnnotations::new()
        .read_only(hints.is_read_only)
        .destructive(hints.is_consequential)
        .idempotent(hints.is_idempotent)
        .open_world(hints.is_consequential);
    let mut described = model::Tool::new(tool.as_str(), input.description.as_str(), input.flat_schema(&[]))
        .with_title(&input.title)
        .with_annotations(annotations);
    described.output_schema = output_schema(entry).map(Arc::new);
    Some((tool, described))
}

/// A tool's output schema: one flat object that fits its result and a refusal, because clients check both against it.
fn output_schema(entry: &Entry) -> Option<Object> {
    let settings = SchemaSettings::draft2020_12().for_serialize().with(|settings| settings.inline_subschemas = true);
    let mut schema = (entry.output)(&mut settings.into_generator());
    RecursiveTransform(drop_number_format).transform(&mut schema);
    let mut properties = object(schema.remove("properties")?);
    properties.extend(object(json!({
        "declined": { "type": "boolean", "description": "The grant or the account forbids it. Nothing was done." },
        "reason": { "type": "string" },
        "error": { "type": "boolean", "description": "It could not be done, and code says why." },
        "code": { "type": "string" },
        "message": { "type": "string", "description": "For a decline or an error, what to tell the customer." },
    })));
    Some(object(json!({ "type": "object", "properties": properties })))
}

/// Removes integer formats such as `uint`, which JSON Schema does not have and validators warn of.
fn drop_number_format(schema: &mut Schema) {
    if schema.get("format").and_then(Value::as_str).is_some_and(|format| format.contains("int")) {
        schema.remove("format");
    }
}

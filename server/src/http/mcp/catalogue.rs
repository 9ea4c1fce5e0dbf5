//! Each tool as `tools/list` shows it.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use rmcp::model::{self, ToolAnnotations};
use schemars::Schema;
use schemars::generate::SchemaSettings;
use schemars::transform::{RecursiveTransform, Transform};
use serde_json::{Value, json};
use settlemate_domain::Tool;
use settlemate_domain::fields::{Arguments, arguments, json_schema};
use settlemate_engine::{results, spec};

static CATALOGUE: LazyLock<HashMap<Tool, model::Tool>> =
    LazyLock::new(|| Tool::ALL.iter().map(|&tool| (tool, describe(tool))).collect());

pub fn entry(tool: Tool) -> Option<model::Tool> {
    CATALOGUE.get(&tool).cloned()
}

fn describe(tool: Tool) -> model::Tool {
    let spec = spec(tool);
    let mut described = model::Tool::new(tool.as_str(), spec.description, json_schema(spec.fields))
        .with_title(spec.title)
        .with_annotations(annotations(tool, spec.is_read_only));
    described.output_schema = output_schema(tool).map(Arc::new);
    described
}

/// A tool that is not named here gets the cautious hint.
fn annotations(tool: Tool, is_read_only: bool) -> ToolAnnotations {
    let only_notes = matches!(tool, Tool::CreatePayer | Tool::RecordPromiseToPay);
    let repeats_harmlessly = matches!(tool, Tool::CreatePayer | Tool::CancelPaymentPlan | Tool::FlagAccount);
    ToolAnnotations::new()
        .read_only(is_read_only)
        .destructive(!is_read_only && !only_notes)
        .idempotent(is_read_only || repeats_harmlessly)
        .open_world(!is_read_only && !only_notes)
}

/// One flat object that fits the tool's result and a refusal alike, because clients check both against it.
fn output_schema(tool: Tool) -> Option<Arguments> {
    let settings = SchemaSettings::draft2020_12().for_serialize().with(|settings| settings.inline_subschemas = true);
    let mut schema = results::schema(tool, &mut settings.into_generator())?;
    RecursiveTransform(drop_number_format).transform(&mut schema);
    let mut properties = arguments(schema.remove("properties")?);
    properties.extend(arguments(json!({
        "declined": { "type": "boolean", "description": "The grant or the account forbids it. Nothing was done." },
        "reason": { "type": "string" },
        "error": { "type": "boolean", "description": "It could not be done, and code says why." },
        "code": { "type": "string" },
        "message": { "type": "string", "description": "For a decline or an error, what to tell the customer." },
    })));
    Some(arguments(json!({ "type": "object", "properties": properties })))
}

/// Validators warn of formats such as `uint`, which JSON Schema does not have.
fn drop_number_format(schema: &mut Schema) {
    if schema.get("format").and_then(Value::as_str).is_some_and(|format| format.contains("int")) {
        schema.remove("format");
    }
}

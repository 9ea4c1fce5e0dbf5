//! One endpoint (a method on a path), and its description in OpenAPI.

use axum::http::{Method, StatusCode};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde_json::{Value, json};
use settlemate_domain::input::{Field, Input, Shape};
use settlemate_domain::json::{Object, object};
use settlemate_engine::catalogue::Entry;

use crate::http::admin;

pub const ADMIN_KEY: Option<&str> = Some("adminKey");

pub struct Endpoint {
    pub section: &'static str,
    pub method: Method,
    pub path: String,
    /// The input's fields. Those that the path does not name are the query of a `GET`, or else the body.
    pub input: &'static Shape,
    /// The files that make up its body, and whether each is needed.
    pub files: &'static [(&'static str, bool)],
    /// The name of a security scheme.
    pub key: Option<&'static str>,
    pub status: StatusCode,
    pub reply: fn(&mut SchemaGenerator) -> Schema,
}

impl Endpoint {
    pub fn new<In: Input, Out: JsonSchema>(
        section: &'static str,
        method: Method,
        path: &str,
        key: Option<&'static str>,
    ) -> Self {
        let (input, reply) = (In::shape(), SchemaGenerator::subschema_for::<Out>);
        Self { section, method, path: path.to_owned(), input, files: &[], key, status: StatusCode::OK, reply }
    }

    pub fn of(&Entry { section, route, input, output: reply, .. }: &Entry) -> Option<Self> {
        let (method, path, status) = admin::address(route)?;
        Some(Self { section, method, path: format!("/admin{path}"), input, files: &[], key: ADMIN_KEY, status, reply })
    }

    pub fn describe(&self, generator: &mut SchemaGenerator) -> Value {
        let is_in_path = |field: &Field| self.path.contains(&format!("{{{}}}", field.name));
        let (parameters, body): (Vec<Field>, Vec<Field>) =
            self.input.fields.iter().cloned().partition(|field| is_in_path(field) || self.method == Method::GET);
        let parameter = |field: &Field| {
            let (place, required) = if is_in_path(field) { ("path", true) } else { ("query", field.is_required) };
            json!({ "name": field.name, "in": place, "required": required, "schema": field.schema })
        };
        let refused = json!({ "$ref": "#/components/responses/Refused" });
        let mut operation = object(json!({
            "operationId": self.id(),
            "summary": self.input.title,
            "tags": [self.section],
            "security": self.key.iter().map(|&key| json!({ key: [] })).collect::<Value>(),
            "responses": {
                self.status.as_str(): {
                    "description": self.status.canonical_reason(),
                    "content": { "application/json": { "schema": (self.reply)(generator) } },
                },
                "4XX": refused,
                "5XX": refused,
            },
        }));
        if !self.input.description.is_empty() {
            operation.insert("description".into(), self.input.description.as_str().into());
        }
        if !parameters.is_empty() {
            operation.insert("parameters".into(), parameters.iter().map(parameter).collect());
        }
        if !body.is_empty() {
            operation.insert("requestBody".into(), request_body(&body));
        }
        if !self.files.is_empty() {
            operation.insert("requestBody".into(), upload_body(self.files));
        }
        operation.into()
    }

    /// `POST /admin/grants/{agentId}/key` is `post_grants_by_agentId_key`.
    fn id(&self) -> String {
        let path = self.path.strip_prefix("/admin").unwrap_or(&self.path);
        self.method.as_str().to_lowercase() + &path.replace(['/', '-', '.'], "_").replace('{', "by_").replace('}', "")
    }
}

fn request_body(fields: &[Field]) -> Value {
    let is_required = fields.iter().any(|field| field.is_required);
    json!({ "required": is_required, "content": { "application/json": { "schema": Field::together(fields) } } })
}

fn upload_body(files: &[(&str, bool)]) -> Value {
    let file = json!({ "type": "string", "format": "binary" });
    let properties: Object = files.iter().map(|(name, _)| ((*name).to_owned(), file.clone())).collect();
    let required: Vec<&str> = files.iter().filter(|(_, is_needed)| *is_needed).map(|(name, _)| *name).collect();
    let schema = json!({ "type": "object", "properties": properties, "required": required });
    json!({ "required": true, "content": { "multipart/form-data": { "schema": schema } } })
}

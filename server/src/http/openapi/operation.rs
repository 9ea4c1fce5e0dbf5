//! One method on one path.

use axum::http::{Method, StatusCode};
use schemars::{Schema, SchemaGenerator};
use serde_json::{Value, json};
use settlemate_domain::fields::{Arguments, Field, arguments, documented_schema};

use crate::http::admin::Answer;

pub struct Operation {
    pub section: &'static str,
    pub method: Method,
    pub path: String,
    pub summary: &'static str,
    /// Those that the path does not name are the query of a `GET`, or else the body.
    pub fields: Vec<Field>,
    /// The files that make up its body, and whether each is needed.
    pub files: &'static [(&'static str, bool)],
    /// The name of a security scheme.
    pub key: Option<&'static str>,
    pub status: StatusCode,
    pub media_type: &'static str,
    pub reply: fn(&mut SchemaGenerator) -> Schema,
}

impl Operation {
    pub fn new<A: Answer>(section: &'static str, method: Method, path: &str, summary: &'static str) -> Self {
        let (status, media_type, reply) = (A::STATUS, A::MEDIA_TYPE, A::schema);
        Self {
            section,
            method,
            path: path.to_owned(),
            summary,
            fields: Vec::new(),
            files: &[],
            key: None,
            status,
            media_type,
            reply,
        }
    }

    pub fn opened_by(self, key: &'static str) -> Self {
        Self { key: Some(key), ..self }
    }

    pub(super) fn describe(&self, generator: &mut SchemaGenerator) -> Value {
        let is_in_path = |field: &Field| self.path.contains(&format!("{{{}}}", field.name));
        let (parameters, body): (Vec<&Field>, Vec<&Field>) =
            self.fields.iter().partition(|field| is_in_path(field) || self.method == Method::GET);
        let parameter = |field: &Field| {
            let (place, required) = if is_in_path(field) { ("path", true) } else { ("query", field.is_required) };
            json!({ "name": field.name, "in": place, "required": required, "schema": documented_schema(field) })
        };
        let refused = json!({ "$ref": "#/components/responses/Refused" });
        let mut operation = arguments(json!({
            "operationId": self.id(),
            "summary": self.summary,
            "tags": [self.section],
            "security": self.key.iter().map(|&key| json!({ key: [] })).collect::<Value>(),
            "responses": {
                self.status.as_str(): {
                    "description": self.status.canonical_reason(),
                    "content": { self.media_type: { "schema": (self.reply)(generator) } },
                },
                "4XX": refused,
                "5XX": refused,
            },
        }));
        if !parameters.is_empty() {
            operation.insert("parameters".into(), parameters.into_iter().map(parameter).collect());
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

fn request_body(fields: &[&Field]) -> Value {
    let properties: Arguments = fields.iter().map(|field| (field.name.to_owned(), documented_schema(field))).collect();
    let required: Vec<&str> = fields.iter().filter(|field| field.is_required).map(|field| field.name).collect();
    let schema = json!({ "type": "object", "properties": properties, "required": required });
    json!({ "required": !required.is_empty(), "content": { "application/json": { "schema": schema } } })
}

fn upload_body(files: &[(&str, bool)]) -> Value {
    let file = json!({ "type": "string", "format": "binary" });
    let properties: Arguments = files.iter().map(|(name, _)| ((*name).to_owned(), file.clone())).collect();
    let required: Vec<&str> = files.iter().filter(|(_, is_needed)| *is_needed).map(|(name, _)| *name).collect();
    let schema = json!({ "type": "object", "properties": properties, "required": required });
    json!({ "required": true, "content": { "multipart/form-data": { "schema": schema } } })
}

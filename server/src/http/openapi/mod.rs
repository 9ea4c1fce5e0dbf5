//! `/openapi.json`, generated from the routes, and `/docs`, which shows it to people. Neither needs a key.

mod endpoint;
mod others;
mod page;

use std::sync::LazyLock;

use axum::Router;
use axum::http::header::{CONTENT_SECURITY_POLICY, CONTENT_TYPE};
use axum::response::Html;
use axum::routing::get;
use schemars::generate::SchemaSettings;
use serde_json::{Map, Value, json};
use settlemate_domain::Refusal;
use settlemate_domain::json::Object;
use settlemate_engine::catalogue::OPERATIONS;

use self::endpoint::Endpoint;

const ABOUT: &str = "Money is whole Australian cents, and dates are the business's. Each /admin route answers alike \
    under /rest and /api. Unknown fields are dropped, and null or blank text means omitted. To remove a value in a \
    PATCH, name it in clear. A list's count and totals cover every page.";
const POLICY: &str = "default-src 'none'; style-src 'self'; img-src data:; frame-ancestors 'none'";

static JSON: LazyLock<String> = LazyLock::new(|| format!("{:#}\n", document()));
static PAGE: LazyLock<String> = LazyLock::new(|| page::render(&document()));

pub fn router() -> Router {
    Router::new()
        .route("/openapi.json", get(async || ([(CONTENT_TYPE, "application/json")], JSON.as_str())))
        .route("/docs", get(async || ([(CONTENT_SECURITY_POLICY, POLICY)], Html(PAGE.as_str()))))
        .route("/docs/style.css", get(([(CONTENT_TYPE, "text/css")], include_str!("style.css"))))
}

fn document() -> Value {
    let settings = SchemaSettings::draft2020_12().for_serialize();
    let mut generator = settings.with(|it| it.definitions_path = "/components/schemas".into()).into_generator();
    let (mut paths, mut sections): (Object, Vec<&str>) = Default::default();
    for endpoint in OPERATIONS.iter().filter_map(Endpoint::of).chain(others::endpoints()) {
        if !sections.contains(&endpoint.section) {
            sections.push(endpoint.section);
        }
        if let Value::Object(methods) = paths.entry(&endpoint.path).or_insert(Map::new().into()) {
            methods.insert(endpoint.method.as_str().to_lowercase(), endpoint.describe(&mut generator));
        }
    }
    let refusal = json!({ "application/json": { "schema": generator.subschema_for::<Refusal>() } });
    let header =
        |name: &str, about: &str| json!({ "type": "apiKey", "in": "header", "name": name, "description": about });
    let bearer = |about: &str| json!({ "type": "http", "scheme": "bearer", "description": about });
    json!({
        "openapi": "3.1.0",
        "info": { "title": "SettleMate", "version": env!("CARGO_PKG_VERSION"), "description": ABOUT },
        "tags": sections.iter().map(|name| json!({ "name": name })).collect::<Value>(),
        "paths": paths,
        "components": {
            "schemas": generator.take_definitions(true),
            "responses": {
                "Refused": { "description": "An error, or with 409 perhaps a decline.", "content": refusal },
            },
            "securitySchemes": {
                "adminKey": bearer("Authorization: Bearer <ADMIN_KEY>, and X-Business: <businessId> for any business but the first"),
                "voiceSecret": header("X-Voice-Secret", "X-Voice-Secret: <VOICE_SECRET>, and on a call X-Call-Token"),
                "pinchSignature": header("pinch-signature", "pinch-signature, made with PINCH_WEBHOOK_SECRET"),
                "callSignature": header("ElevenLabs-Signature", "ElevenLabs-Signature, made with its webhook's secret"),
            },
        },
    })
}

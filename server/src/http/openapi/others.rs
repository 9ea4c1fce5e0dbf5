//! The routes outside `/admin`. Their senders fix their formats, so they are described here by hand.

use axum::Json;
use axum::http::Method;
use jiff::Timestamp;
use serde_json::{Map, Value};
use settlemate_domain::books::InvoiceRow;
use settlemate_domain::fields::{Field, Instant, Kind, optional, required};
use settlemate_domain::{Cents, Decline, Error, Tool, replies};

use super::Operation;
use crate::http::admin::Answer;

const VOICE_TOOL: &[Field] = &[
    required("tool", Kind::OneOf(Tool::WORDS)).about("Its arguments go beside it, or in an object named params."),
    optional("agentId", Kind::Slug).about("Needed only without X-Call-Token."),
];
const CALLER: &[Field] =
    &[optional("caller_id", Kind::Phone), optional("conversation_id", Kind::Id), optional("call_sid", Kind::Id)];
const EVENT: &[Field] = &[required("id", Kind::Id), required("type", Kind::Id)];

replies! {
    struct Health { ok: bool, service: String, #[schemars(with = "Instant")] ts: Timestamp }
    struct Spoken {
        ok: bool,
        /// One line to read out.
        speech: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        result: Option<Map<String, Value>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        declined: Option<Decline>,
        #[serde(skip_serializing_if = "Option::is_none")]
        error: Option<Error>,
    }
    struct Initiation { r#type: String, #[serde(rename = "dynamic_variables")] variables: Map<String, Value> }
    struct VoiceContext {
        payer_name: String,
        #[serde(rename = "todayAU")]
        today: String,
        invoices: Vec<InvoiceRow>,
        count: i64,
        next_cursor: Option<String>,
        total_overdue_display: String,
        agent_limits: Map<String, Value>,
    }
    struct VoicePayers { count: i64, payers: Vec<VoicePayer> }
    struct VoicePayer { id: String, name: String, total_overdue_cents: Cents, total_overdue_display: String }
    struct Acknowledged { ok: bool }
}

pub fn operations() -> [Operation; 8] {
    const WEBHOOKS: &str = "Webhooks";
    let pinch = Operation::new::<Json<Acknowledged>>(WEBHOOKS, Method::POST, "/webhooks/pinch", "Take Pinch's event");
    let call_ended =
        Operation::new::<Json<Acknowledged>>(WEBHOOKS, Method::POST, "/webhooks/elevenlabs", "Take the end of a call");
    let payer = [required("payerId", Kind::Id)];
    [
        voice::<Json<Spoken>>(Method::POST, "/voice/tool", "Call a tool. A refusal is a 200 too", VOICE_TOOL),
        voice::<Json<Initiation>>(Method::POST, "/voice/init", "Give an incoming call its variables", CALLER),
        voice::<Json<VoiceContext>>(Method::GET, "/voice/context/{payerId}", "Show what a customer owes", &payer),
        voice::<Json<VoicePayers>>(Method::GET, "/voice/payers", "List the customers that a call may reach", &[]),
        Operation { fields: EVENT.to_vec(), ..pinch.opened_by("pinchSignature") },
        call_ended.opened_by("callSignature"),
        Operation::new::<Json<Health>>("Health", Method::GET, "/health", "Check that the server is up"),
        Operation::new::<Json<Acknowledged>>("Health", Method::GET, "/ready", "Check that it can write to its books"),
    ]
}

fn voice<A: Answer>(method: Method, path: &str, summary: &'static str, fields: &[Field]) -> Operation {
    Operation {
        fields: fields.to_vec(),
        ..Operation::new::<A>("Voice", method, path, summary).opened_by("voiceSecret")
    }
}

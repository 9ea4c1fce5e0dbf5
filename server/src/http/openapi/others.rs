//! The routes that are not operations of the engine. Their senders fix their formats, or their bodies are files.

use axum::http::{Method, StatusCode};
use jiff::Timestamp;
use schemars::json_schema;
use settlemate_domain::books::StatementReport;
use settlemate_domain::input::{Phone, Slug};
use settlemate_domain::json::{Instant, Object};
use settlemate_domain::{Decline, Error, Tool, input, replies};
use settlemate_engine::host::{AddBusiness, RemoveBusiness};
use settlemate_engine::voice::context::{VoiceContext, VoicePayers};

use super::endpoint::{ADMIN_KEY, Endpoint};
use crate::http::admin::{businesses, uploads};

input! {
    /// Add a bank statement, and match its credits.
    struct AddStatement {}
    /// List the server's businesses.
    struct ListBusinesses {}
    /// Reconcile billing files, apart from the books.
    struct ReconcileFiles {}
    /// Call a tool. A refusal is a 200 too.
    struct CallTool {
        /// Its arguments go beside it, or in an object named params.
        tool: Tool,
        /// Needed only without X-Call-Token.
        agent_id: Option<Slug>,
    }
    /// Give an incoming call its variables.
    struct AnswerCall {
        #[serde(rename = "caller_id")]
        caller_id: Option<Phone>,
        #[serde(rename = "conversation_id")]
        conversation_id: Option<String>,
        #[serde(rename = "call_sid")]
        call_sid: Option<String>,
    }
    /// Show what a customer owes.
    struct ShowContext { payer_id: String }
    /// List the customers that a call may reach.
    struct ListPayers {}
    /// Take Pinch's event.
    struct PinchEvent { id: String, r#type: String }
    /// Take the end of a call.
    struct EndOfCall {}
    /// Check that the server is up.
    struct CheckHealth {}
    /// Check that it can write to its books.
    struct CheckReadiness {}
}

replies! {
    struct Health { ok: bool, service: String, #[schemars(with = "Instant")] ts: Timestamp }
    struct Spoken {
        ok: bool,
        /// One line to read out.
        speech: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        result: Option<Object>,
        #[serde(skip_serializing_if = "Option::is_none")]
        declined: Option<Decline>,
        #[serde(skip_serializing_if = "Option::is_none")]
        error: Option<Error>,
    }
    struct Initiation { r#type: String, #[serde(rename = "dynamic_variables")] variables: Object }
    struct Acknowledged { ok: bool }
}

pub fn endpoints() -> [Endpoint; 13] {
    const VOICE: Option<&str> = Some("voiceSecret");
    let (statement, billing_files) =
        (format!("/admin{}", uploads::STATEMENT), format!("/admin{}", uploads::BILLING_FILES));
    let (all, removal) = (format!("/admin{}", businesses::PATH), format!("/admin{}", businesses::REMOVAL));
    [
        Endpoint::new::<ListBusinesses, businesses::Businesses>("Businesses", Method::GET, &all, ADMIN_KEY),
        Endpoint {
            status: StatusCode::CREATED,
            ..Endpoint::new::<AddBusiness, businesses::Added>("Businesses", Method::POST, &all, ADMIN_KEY)
        },
        Endpoint::new::<RemoveBusiness, businesses::Removed>("Businesses", Method::POST, &removal, ADMIN_KEY),
        Endpoint {
            files: &[("file", true)],
            ..Endpoint::new::<AddStatement, StatementReport>(
                "Money that came another way",
                Method::POST,
                &statement,
                ADMIN_KEY,
            )
        },
        Endpoint {
            files: &[("invoices", true), ("payments", true), ("service_calls", false)],
            reply: |_| {
                json_schema!({
                    "type": "object",
                    "description": "The report that settlemate reconcile writes.",
                    "properties": { "summary": { "type": "object" }, "ledger": { "type": "array" }, "orphan_payments": { "type": "array" } },
                    "required": ["summary", "ledger", "orphan_payments"],
                })
            },
            ..Endpoint::new::<ReconcileFiles, ()>("Reconciliation", Method::POST, &billing_files, ADMIN_KEY)
        },
        Endpoint::new::<CallTool, Spoken>("Voice", Method::POST, "/voice/tool", VOICE),
        Endpoint::new::<AnswerCall, Initiation>("Voice", Method::POST, "/voice/init", VOICE),
        Endpoint::new::<ShowContext, VoiceContext>("Voice", Method::GET, "/voice/context/{payerId}", VOICE),
        Endpoint::new::<ListPayers, VoicePayers>("Voice", Method::GET, "/voice/payers", VOICE),
        Endpoint::new::<PinchEvent, Acknowledged>("Webhooks", Method::POST, "/webhooks/pinch", Some("pinchSignature")),
        Endpoint::new::<EndOfCall, Acknowledged>(
            "Webhooks",
            Method::POST,
            "/webhooks/elevenlabs",
            Some("callSignature"),
        ),
        Endpoint::new::<CheckHealth, Health>("Health", Method::GET, "/health", None),
        Endpoint::new::<CheckReadiness, Acknowledged>("Health", Method::GET, "/ready", None),
    ]
}

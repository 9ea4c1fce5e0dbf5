use std::sync::Arc;
use std::time::Duration;

use axum::body::Bytes;
use axum::extract::State;
use axum::http::HeaderMap;
use axum::routing::post;
use axum::{Json, Router};
use parking_lot::Mutex;
use reqwest::Method;
use serde_json::{Value, json};
use settlemate_connectors::elevenlabs::*;
use settlemate_simulator::{Options, Simulator, VoiceCounts};
use tokio::net::TcpListener;

pub const CALLS: &str = "/v1/convai/twilio/outbound-call";
pub const VOICE_SECRET: &str = "the-voice-secret";
pub const ONE_OF_EACH: VoiceCounts = VoiceCounts { agents: 1, tools: 7, secrets: 1, webhooks: 1 };

/// What the stand-in for SettleMate has received.
#[derive(Default)]
pub struct Inbox {
    pub tool_calls: Mutex<Vec<(HeaderMap, Value)>>,
    pub webhooks: Mutex<Vec<(String, Bytes)>>,
    /// Tools wait while a test holds this.
    pub gate: tokio::sync::Mutex<()>,
    pub tool_was_called: tokio::sync::Notify,
}

pub struct Rig {
    pub simulator: Simulator,
    pub voice: ElevenLabs,
    pub url: String,
    pub setup: AgentSetup,
    pub inbox: Arc<Inbox>,
}

pub async fn serve(router: Router) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    tokio::spawn(axum::serve(listener, router).into_future());
    url
}

pub fn client(url: &str, timeout: Duration) -> ElevenLabs {
    ElevenLabs::new(VoiceConfig { simulator: url.parse().ok(), api_key: "xi_test".into(), timeout }).unwrap()
}

pub fn tool(name: &str, properties: Value) -> AgentTool {
    let schema = json!({"type": "object", "properties": properties}).as_object().unwrap().clone();
    AgentTool { name: name.into(), description: format!("Does {name}."), schema }
}

fn tools() -> Vec<AgentTool> {
    let (text, number) = (json!({"type": "string"}), json!({"type": "integer", "minimum": 1}));
    let plan = json!({
        "totalAmountCents": number, "instalments": number, "frequency": text, "startDate": text, "description": text,
    });
    vec![
        tool("verify_identity", json!({"postcode": text, "email": text})),
        tool("list_overdue", json!({"ids": {"type": "array", "items": text}})),
        tool("charge_now", json!({"amountCents": number, "description": text})),
        tool("schedule_payment", json!({"amountCents": number, "date": text, "description": text})),
        tool("create_payment_plan", plan),
        tool("record_promise_to_pay", json!({"amountCents": number, "date": text})),
        tool("flag_account", json!({"reason": {"enum": ["dispute", "wrong_person"]}})),
    ]
}

async fn answer_tool(State(inbox): State<Arc<Inbox>>, headers: HeaderMap, Json(body): Json<Value>) -> Json<Value> {
    inbox.tool_calls.lock().push((headers, body.clone()));
    inbox.tool_was_called.notify_one();
    let _open = inbox.gate.lock().await;
    let wrong_answers = inbox.tool_calls.lock().iter().filter(|(_, body)| body["postcode"] == "0000").count();
    Json(match body["tool"].as_str().unwrap() {
        "verify_identity" if body["email"] != "zoe@example.com" => {
            let code = if wrong_answers < 3 { "identity_mismatch" } else { "identity_locked" };
            json!({"ok": false, "error": {"code": code}, "speech": "That does not match."})
        }
        "list_overdue" => {
            json!({"ok": true, "result": {"totalOverdueCents": 30_000, "asOf": "2027-03-05"}, "speech": "You owe $300."})
        }
        _ if body["totalAmountCents"] == 15_000 => {
            json!({"ok": false, "declined": {"reason": "mismatch"}, "speech": "Did you mean $300?"})
        }
        _ => json!({"ok": true, "speech": "Done."}),
    })
}

async fn take_webhook(State(inbox): State<Arc<Inbox>>, headers: HeaderMap, body: Bytes) {
    inbox.webhooks.lock().push((headers[SIGNATURE_HEADER].to_str().unwrap().to_owned(), body));
}

impl Rig {
    pub async fn start() -> Self {
        Self::with(Options { start: "2027-03-05T02:00:00Z".parse().ok(), state_file: None }).await
    }

    pub async fn with(options: Options) -> Self {
        let simulator = Simulator::new(options).unwrap();
        let url = serve(simulator.router()).await;
        let inbox = Arc::<Inbox>::default();
        let routes =
            Router::new().route("/voice/tool", post(answer_tool)).route("/webhooks/elevenlabs", post(take_webhook));
        let setup = AgentSetup {
            name: "SettleMate".into(),
            agent_id: None,
            phone_number_id: Some("phnum_1".into()),
            prompt: "They owe {{total_overdue}}.".into(),
            first_message: "Hello {{payer_name}}.".into(),
            voicemail_message: "Please call us.".into(),
            time_zone: "Australia/Sydney".into(),
            transfer_number: Some("+61491570157".into()),
            public_url: serve(routes.with_state(inbox.clone())).await.parse().unwrap(),
            voice_secret: VOICE_SECRET.into(),
            tools: tools(),
        };
        Self { simulator, voice: client(&url, Duration::from_secs(60)), url, setup, inbox }
    }

    pub async fn set_up(&self) -> SetUp {
        self.voice.set_up(&self.setup).await.unwrap()
    }

    pub async fn place(&self, call: &NewCall) -> String {
        self.voice.place_call(call).await.unwrap().conversation_id.unwrap()
    }

    /// The deliveries since the last look, each with its signature checked.
    pub fn deliveries(&self) -> Vec<Conversation> {
        let secret = self.simulator.voice_webhook_secret().unwrap().into();
        let read = |(signature, body): (String, Bytes)| {
            assert!(verify_signature(&secret, &signature, &body, self.simulator.now()));
            Conversation::from_webhook(&body).unwrap().unwrap()
        };
        self.inbox.webhooks.lock().drain(..).map(read).collect()
    }

    /// A request that does not go through our client.
    pub async fn raw(&self, method: Method, path: &str, body: Value) -> (u16, Value) {
        let http = reqwest::Client::builder().no_proxy().tls_certs_only([]).build().unwrap();
        let request = http.request(method, format!("{}{path}", self.url)).header("xi-api-key", "xi_raw");
        let response = request.json(&body).send().await.unwrap();
        (response.status().as_u16(), response.json().await.unwrap_or_default())
    }

    pub async fn get(&self, path: &str) -> Value {
        self.raw(Method::GET, path, Value::Null).await.1
    }
}

pub fn new_call(agent_id: &str, attempt_id: &str, total_overdue: &str) -> NewCall {
    let variables = json!({
        "payer_name": "Zoë",
        "total_overdue": total_overdue,
        "attempt_id": attempt_id,
        "secret__call_token": format!("token-of-{attempt_id}"),
    });
    NewCall {
        agent_id: agent_id.into(),
        phone_number_id: "phnum_1".into(),
        to_number: "+61491570156".into(),
        variables: variables.as_object().unwrap().clone(),
    }
}

//! ElevenLabs's side of a call, as an HTTP client.

use hmac::{Hmac, KeyInit, Mac};
use reqwest::Method;
use serde_json::{Value, json};

use super::{Agent, Reply, VOICE_SECRET, WEBHOOK_SECRET, World};

/// A webhook's signature header. Pinch's scheme is `v2`, and ElevenLabs's `v0`.
pub fn sign(scheme: &str, body: &str, at: i64) -> String {
    let mut mac = Hmac::<sha2::Sha256>::new_from_slice(WEBHOOK_SECRET.as_bytes()).unwrap();
    mac.update(format!("{at}.{body}").as_bytes());
    format!("t={at},{scheme}={}", hex::encode(mac.finalize().into_bytes()))
}

#[derive(Clone)]
pub struct Line {
    pub id: String,
    pub conversation_id: String,
    pub token: String,
    pub variables: Value,
    pub url: String,
    pub http: reqwest::Client,
}

impl Line {
    pub fn request(&self, method: Method, path: &str) -> reqwest::RequestBuilder {
        let request = self.http.request(method, format!("{}/voice/{path}", self.url));
        request.header("x-voice-secret", VOICE_SECRET).header("x-call-token", &self.token)
    }

    pub async fn get(&self, path: &str) -> Reply {
        Reply::to(self.request(Method::GET, path)).await
    }

    /// Every reply is a 200 with something to say, and what is said holds no id and no figure.
    pub async fn tool(&self, tool: &str, mut body: Value) -> Value {
        body["tool"] = tool.into();
        let reply = Reply::to(self.request(Method::POST, "tool").json(&body)).await;
        let speech = reply.body["speech"].as_str().unwrap_or_default();
        assert!(reply.status == 200 && !speech.is_empty() && !speech.contains(['_', '$']), "{}", reply.body);
        reply.body
    }

    /// `ok`, or the decline's reason or the error's code.
    pub async fn outcome(&self, tool: &str, body: Value) -> String {
        let reply = self.tool(tool, body).await;
        assert_eq!(reply["ok"], reply.get("result").is_some());
        reply["declined"]["reason"].as_str().or(reply["error"]["code"].as_str()).unwrap_or("ok").to_owned()
    }

    pub async fn verified(self) -> Self {
        assert_eq!(self.outcome("verify_identity", json!({ "postcode": 2042 })).await, "ok");
        self
    }
}

impl World {
    /// A debtor in Sydney, with a phone number and the postcode 2042.
    pub async fn reachable(&self, cents: i64) -> String {
        let payer = self.debtor(cents).await;
        self.patch(&format!("payers/{payer}"), json!({ "mobile": "0400 111 222", "state": "NSW", "postcode": "2042" }))
            .await;
        payer
    }

    pub async fn dial(&self, payer: &str, agent: &Agent) -> Reply {
        self.admin(Method::POST, "call", json!({ "payerId": payer, "agentId": agent.id })).await
    }

    pub async fn ring(&self, payer: &str, agent: &Agent) -> Line {
        let placed = self.dial(payer, agent).await;
        assert_eq!(placed.status, 201, "{}", placed.body);
        let call = self
            .simulator
            .calls()
            .into_iter()
            .find(|call| call.variables["attempt_id"] == placed.body["callId"])
            .unwrap();
        self.line(call.variables.into(), &call.conversation_id)
    }

    /// What ElevenLabs does when a call comes in. With an empty `caller`, it is the demo's request.
    pub async fn start_conversation(&self, caller: Value) -> Line {
        let init = self.http.post(format!("{}/voice/init", self.url)).header("x-voice-secret", VOICE_SECRET);
        let reply = Reply::to(init.json(&caller)).await.body;
        assert_eq!(reply["type"], "conversation_initiation_client_data");
        self.line(reply["dynamic_variables"].clone(), caller["conversation_id"].as_str().unwrap_or_default())
    }

    pub fn line(&self, variables: Value, conversation_id: &str) -> Line {
        let names: Vec<&String> = variables.as_object().unwrap().keys().collect();
        let always = "agent_limits attempt_id days_overdue invoice_description payer_name secret__call_token today_au total_overdue";
        assert_eq!(names, always.split(' ').collect::<Vec<_>>());
        let text = |name: &str| variables[name].as_str().unwrap().to_owned();
        let (id, token) = (text("attempt_id"), text("secret__call_token"));
        Line {
            id,
            token,
            conversation_id: conversation_id.to_owned(),
            variables,
            url: self.url.clone(),
            http: self.http.clone(),
        }
    }

    pub async fn hang_up(&self, line: &Line, result: &str) {
        self.simulator
            .end_call(&line.conversation_id, result, &[("agent", "Hello."), ("user", "Bye.")], "A call.")
            .await
            .unwrap();
        self.wait_minutes(1).await;
    }
}

//! The owner and the agents, as HTTP clients.

use std::sync::atomic::{AtomicU64, Ordering};

use reqwest::{Method, RequestBuilder};
use serde_json::{Value, json};
use settlemate_domain::Tool;
use settlemate_domain::json::object;
use settlemate_engine::Actor;

use super::{ADMIN_KEY, World};

static SERIAL: AtomicU64 = AtomicU64::new(1);

fn serial() -> u64 {
    SERIAL.fetch_add(1, Ordering::Relaxed)
}

pub fn merged(base: Value, more: Value) -> Value {
    object(base).into_iter().chain(object(more)).collect()
}

/// Each part is a name, a file name (blank for a plain field) and the content.
pub fn with_files(request: RequestBuilder, parts: &[(&str, &str, &[u8])]) -> RequestBuilder {
    let mut body = Vec::new();
    for (field, name, bytes) in parts {
        let name = if name.is_empty() { String::new() } else { format!("; filename=\"{name}\"") };
        body.extend(format!("--edge\r\nContent-Disposition: form-data; name=\"{field}\"{name}\r\n\r\n").bytes());
        body.extend(*bytes);
        body.extend(b"\r\n");
    }
    body.extend(b"--edge--\r\n");
    request.header("content-type", "multipart/form-data; boundary=edge").body(body)
}

pub struct Reply {
    pub status: u16,
    pub headers: reqwest::header::HeaderMap,
    pub body: Value,
}

impl Reply {
    pub async fn to(request: RequestBuilder) -> Self {
        let response = request.send().await.unwrap();
        let (status, headers) = (response.status().as_u16(), response.headers().clone());
        let text = response.text().await.unwrap();
        Self { status, headers, body: serde_json::from_str(&text).unwrap_or(Value::String(text)) }
    }
}

#[derive(Clone)]
pub struct Agent {
    pub id: String,
    pub key: String,
    pub url: String,
    pub http: reqwest::Client,
}

impl Agent {
    pub fn request(&self) -> RequestBuilder {
        self.http.post(format!("{}/mcp", self.url)).bearer_auth(&self.key)
    }

    pub fn at(&self, url: &str) -> Self {
        Self { url: url.to_owned(), ..self.clone() }
    }

    pub async fn rpc(&self, method: &str, params: Value) -> Reply {
        Reply::to(self.request().json(&json!({ "jsonrpc": "2.0", "id": serial(), "method": method, "params": params })))
            .await
    }

    pub async fn call(&self, tool: &str, arguments: Value) -> Value {
        let reply = self.rpc("tools/call", json!({ "name": tool, "arguments": arguments })).await;
        let result = &reply.body["result"];
        let content = result["structuredContent"].clone();
        assert!(reply.status == 200 && content.is_object(), "{} {}", reply.status, reply.body);
        assert_eq!(result["isError"], content["declined"] == true || content["error"] == true, "{content}");
        assert_ne!(content["code"], "internal_error");
        content
    }

    pub async fn charge(&self, payer: &str, cents: i64) -> Value {
        self.charge_with(payer, cents, json!({})).await
    }

    pub async fn charge_with(&self, payer: &str, cents: i64, more: Value) -> Value {
        self.call(
            "charge_now",
            merged(json!({ "payerId": payer, "amountCents": cents, "description": "Repairs" }), more),
        )
        .await
    }

    pub async fn schedule(&self, payer: &str, cents: i64, date: &str, more: Value) -> Value {
        let debit = json!({ "payerId": payer, "amountCents": cents, "date": date, "description": "Repairs" });
        self.call("schedule_payment", merged(debit, more)).await
    }

    /// Three weekly instalments from the day after the world starts, unless `more` says otherwise.
    pub async fn plan(&self, payer: &str, cents: i64, more: Value) -> Value {
        let plan = json!({
            "payerId": payer,
            "totalAmountCents": cents,
            "instalments": 3,
            "frequency": "weekly",
            "startDate": "2027-03-02",
            "description": "Repairs",
        });
        self.call("create_payment_plan", merged(plan, more)).await
    }

    pub async fn bill(&self, payer: &str, cents: i64, due: &str) -> Value {
        let invoice = json!({ "payerId": payer, "amountCents": cents, "dueDate": due, "description": "New work" });
        self.call("create_invoice", invoice).await
    }

    pub async fn status(&self, payment: &Value) -> Value {
        self.call("check_payment_status", json!({ "paymentId": payment["paymentId"] })).await["status"].clone()
    }

    pub async fn spent_today(&self) -> i64 {
        self.call("get_agent_limits", json!({})).await["spentTodayCents"].as_i64().unwrap()
    }
}

impl World {
    pub async fn admin(&self, method: Method, path: &str, body: Value) -> Reply {
        Reply::to(self.admin_request(method, path).json(&body)).await
    }

    pub fn admin_request(&self, method: Method, path: &str) -> RequestBuilder {
        let request = self.http.request(method, format!("{}/admin/{path}", self.url)).bearer_auth(ADMIN_KEY);
        self.business.iter().fold(request, |request, id| request.header("x-business", id))
    }

    pub async fn put(&self, path: &str, body: Value) -> Value {
        self.succeeding(Method::PUT, path, body).await
    }

    /// Adds a business that is connected to the simulator's Pinch, and switches to it.
    pub async fn add_business(&mut self, name: &str) -> String {
        let id = self.post("businesses", json!({ "name": name })).await["businessId"].as_str().unwrap().to_owned();
        self.switch_to(&id).await;
        self.put("connections/pinch", json!({ "applicationId": "app_test", "secretKey": "sk_test_kept_secret" })).await;
        id
    }

    async fn succeeding(&self, method: Method, path: &str, body: Value) -> Value {
        let reply = self.admin(method, path, body).await;
        assert!(reply.status < 300, "{path}: {} {}", reply.status, reply.body);
        reply.body
    }

    pub async fn get(&self, path: &str) -> Value {
        self.succeeding(Method::GET, path, json!({})).await
    }

    /// The rows under `key` on every page of a list, read two at a time. `path` ends in `?` or `&`.
    pub async fn all_pages(&self, path: &str, key: &str) -> Vec<Value> {
        let (mut rows, mut counts, mut cursor) = (Vec::new(), Vec::new(), Some(String::new()));
        while let Some(next) = cursor {
            let page = self.get(&format!("{path}limit=2&cursor={next}")).await;
            rows.extend(page[key].as_array().unwrap().iter().cloned());
            counts.push(page["count"].clone());
            cursor = page["nextCursor"].as_str().map(str::to_owned);
        }
        assert!(counts.iter().all(|count| *count == rows.len()), "{path}: {counts:?} for {} rows", rows.len());
        rows
    }

    pub async fn latest_entry(&self) -> i64 {
        self.engine.books.latest_audit_seq(&Actor::System).await.unwrap()
    }

    pub async fn post(&self, path: &str, body: Value) -> Value {
        self.succeeding(Method::POST, path, body).await
    }

    pub async fn patch(&self, path: &str, body: Value) -> Value {
        self.succeeding(Method::PATCH, path, body).await
    }

    /// An agent with every tool and room to spare, unless `grant` says otherwise.
    pub async fn agent_with(&self, grant: Value) -> Agent {
        let number = serial();
        let usual = json!({
            "agentId": format!("agent-{number}"),
            "name": format!("Test agent {number}"),
            "maxPerTransactionCents": 1_000_000,
            "maxDailyCents": 10_000_000,
            "allowedTools": Tool::WORDS,
            "takesAuthorities": true,
        });
        let made = self.post("grants", merged(usual, grant)).await;
        let text = |value: &Value| value.as_str().unwrap().to_owned();
        Agent {
            id: text(&made["grant"]["agentId"]),
            key: text(&made["agentKey"]),
            url: self.url.clone(),
            http: self.http.clone(),
        }
    }

    pub async fn agent(&self) -> Agent {
        self.agent_with(json!({})).await
    }

    /// A customer with an e-mail address, and no debt or bank account.
    pub async fn customer(&self) -> String {
        let details = json!({ "name": format!("Customer {}", serial()), "email": "customer@example.com" });
        self.post("payers", details).await["payerId"].as_str().unwrap().to_owned()
    }

    pub async fn authorise(&self, payer: &str, terms: Value) -> Value {
        let account = json!({
            "accountName": "Test account",
            "bsb": "062-000",
            "accountNumber": "12345678",
            "givenBy": "The customer",
            "method": "written",
        });
        self.post(&format!("payers/{payer}/authorities"), merged(account, terms)).await
    }

    pub async fn invoice(&self, payer: &str, cents: i64, due: &str) -> Value {
        let invoice = json!({ "payerId": payer, "amountCents": cents, "dueDate": due, "description": "Old work" });
        self.post("invoices", invoice).await["invoiceId"].clone()
    }

    /// A customer who can be debited, with one invoice that is two weeks overdue.
    pub async fn debtor(&self, cents: i64) -> String {
        let payer = self.customer().await;
        self.authorise(&payer, json!({})).await;
        self.invoice(&payer, cents, "2027-02-15").await;
        payer
    }

    /// A customer's balance, and how much of it is collectable.
    pub async fn owing(&self, payer: &str) -> (i64, i64) {
        let customer = self.get(&format!("payers/{payer}")).await;
        (customer["balanceCents"].as_i64().unwrap(), customer["collectableCents"].as_i64().unwrap())
    }

    pub async fn recovered(&self) -> i64 {
        self.get("recovered").await["recoveredCents"].as_i64().unwrap()
    }

    /// An actor's entries, oldest first, as `tool outcome reason`.
    pub async fn audited(&self, agent_id: &str) -> Vec<String> {
        let log = self.get(&format!("audit?agentId={agent_id}&limit=500")).await;
        let line = |entry: &Value| {
            ["tool", "outcome", "reason"].iter().filter_map(|name| entry[name].as_str()).collect::<Vec<_>>().join(" ")
        };
        log["entries"].as_array().unwrap().iter().rev().map(line).collect()
    }

    pub async fn alerts(&self) -> Vec<String> {
        let alerts = self.get("alerts").await;
        alerts["alerts"].as_array().unwrap().iter().map(|alert| alert["kind"].as_str().unwrap().to_owned()).collect()
    }
}

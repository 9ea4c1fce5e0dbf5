//! Checks a running server from outside. It touches only the demo customers, and in live mode no customer at all.

use anyhow::{Context, bail, ensure};
use reqwest::{Method, StatusCode};
use secrecy::{ExposeSecret, SecretString};
use serde_json::{Value, json};
use settlemate_domain::Cents;
use settlemate_domain::business::Mode;
use settlemate_domain::calendar::add_days;
use settlemate_domain::words::counted;

use crate::admin::Admin;
use crate::json::{items, number, text};
use crate::mcp::{Mcp, refusal};
use crate::{Checklist, Finding, Server};

/// One grant serves every run, because a grant cannot be deleted.
const AGENT: &str = "settlemate-smoke";
const LIMIT: Cents = Cents(100);

/// Runs the checks. Gives `None` if one failed that the rest depend on.
pub async fn run(checks: &mut Checklist, server: Server, key: SecretString, voice: Option<SecretString>) -> Option<()> {
    checks.need("Health", server.check_health().await.map(|()| ((), format!("{} is up.", server.url))))?;
    checks.note("No key", refuses_missing_key(&server).await);
    let admin = checks.need("Admin key", sign_in(server, key).await)?;
    let customers = checks.need("Demo data", demo_customers(&admin).await)?;
    let test = checks.need("Grant", SmokeTest::start(&admin, customers).await)?;
    checks.note("Allowed call", test.check_allowed_call().await);
    checks.note("Declined call", test.check_declined_call().await);
    checks.note("Debit", test.check_debit().await);
    checks.note("Audit log", test.check_audit_log().await);
    checks.note("Voice", check_voice(&admin, voice).await);
    checks.note("Paused grant", test.check_paused_grant().await);
    Some(())
}

async fn sign_in(server: Server, key: SecretString) -> anyhow::Result<(Admin, String)> {
    let admin = Admin::sign_in(server, key).await?;
    let found = format!("Accepted. The server is in {} mode.", admin.mode);
    Ok((admin, found))
}

async fn refuses_missing_key(server: &Server) -> anyhow::Result<Finding> {
    for (method, path) in [(Method::GET, "admin/grants"), (Method::POST, "mcp"), (Method::POST, "voice/tool")] {
        let status = server.send(server.request(method, path)).await?.status;
        ensure!(status == StatusCode::UNAUTHORIZED, "/{path} answered {status} to a request with no key");
    }
    Ok("/admin, /mcp and /voice each refuse it.".into())
}

async fn demo_customers(admin: &Admin) -> anyhow::Result<(Vec<Value>, String)> {
    if admin.mode == Mode::Live {
        return Ok((Vec::new(), "None in live mode, so the grant reaches no customer and no money.".into()));
    }
    let customers = items(&admin.post("seed").await?, "/payers").to_vec();
    let found = format!("{}.", counted(customers.len(), "demo customer"));
    Ok((customers, found))
}

struct SmokeTest<'a> {
    admin: &'a Admin,
    agent_id: String,
    agent: Mcp,
    customers: Vec<Value>,
    /// The last audit entry from before this run.
    last_entry: i64,
}

impl<'a> SmokeTest<'a> {
    async fn start(admin: &'a Admin, customers: Vec<Value>) -> anyhow::Result<(Self, String)> {
        let tools: &[&str] =
            if customers.is_empty() { &["list_overdue"] } else { &["list_overdue", "schedule_payment"] };
        let terms = json!({
            "name": "Smoke test",
            "maxPerTransactionCents": LIMIT,
            "maxDailyCents": LIMIT.0 * 100,
            "allowedTools": tools,
            "payerIds": customers.iter().map(|customer| text(customer, "/payerId")).collect::<Vec<_>>(),
        });
        let last_entry = number(&admin.get("audit?limit=1").await?, "/entries/0/seq");
        let (agent_id, agent) = admin.grant(AGENT, terms).await?;
        let found = format!("{agent_id} has a new key, and a limit of {LIMIT}.");
        Ok((Self { admin, agent_id, agent, customers, last_entry }, found))
    }

    async fn check_allowed_call(&self) -> anyhow::Result<Finding> {
        let catalogue = self.agent.connect().await?;
        ensure!(catalogue.tools.iter().any(|tool| tool.name == "list_overdue"), "list_overdue is not offered");
        let overdue = allowed(self.agent.call("list_overdue", &json!({})).await?)?;
        let is_demo = |invoice: &Value| self.customers.iter().any(|it| it.get("payerId") == invoice.get("payerId"));
        ensure!(items(&overdue, "/overdue").iter().all(is_demo), "it listed a customer outside the grant");
        Ok(format!("list_overdue found {}.", text(&overdue, "/totalOverdueDisplay")).into())
    }

    async fn schedule(&self, payer_id: &str, amount: Cents) -> anyhow::Result<Value> {
        let debit = json!({
            "payerId": payer_id,
            "amountCents": amount,
            "date": add_days(self.admin.moment.today, 30),
            "description": "Smoke test",
            "idempotencyKey": format!("smoke-{}-{amount}", self.admin.moment.now),
        });
        self.agent.call("schedule_payment", &debit).await
    }

    async fn check_declined_call(&self) -> anyhow::Result<Finding> {
        let (payer_id, expected) = match self.customers.first() {
            Some(customer) => (text(customer, "/payerId"), "exceeds_per_transaction_limit"),
            None => ("nobody", "tool_not_allowed"),
        };
        let amount = LIMIT + Cents(1);
        let result = self.schedule(payer_id, amount).await?;
        ensure!(text(&result, "/reason") == expected, "expected {expected}, and got {result}");
        Ok(format!("A debit of {amount} got {expected}.").into())
    }

    async fn check_debit(&self) -> anyhow::Result<Finding> {
        for customer in &self.customers {
            let (id, name) = (text(customer, "/payerId"), text(customer, "/name"));
            if let Some(problem) = customer.get("error") {
                bail!("{name} could not be given a bank account. {}", text(problem, "/message"));
            }
            let account = self.admin.get(&format!("payers/{id}")).await?;
            if number(&account, "/overdueCents") < LIMIT.0 || !text(&account, "/holdReason").is_empty() {
                continue;
            }
            let debit = allowed(self.schedule(id, LIMIT).await?)?;
            let cancelled = self.admin.post(&format!("payments/{}/cancel", text(&debit, "/paymentId"))).await?;
            let statuses = [text(&debit, "/status"), text(&cancelled, "/status")];
            ensure!(statuses == ["scheduled", "cancelled"], "Pinch did not confirm it: {}", statuses.join(", then "));
            return Ok(format!("{LIMIT} from {name} was scheduled with Pinch, then cancelled.").into());
        }
        Ok(Finding::Skipped("No demo customer has anything to collect.".into()))
    }

    async fn check_audit_log(&self) -> anyhow::Result<Finding> {
        let log = self.admin.get(&format!("audit?agentId={}", self.agent_id)).await?;
        let entries = || items(&log, "/entries").iter().filter(|entry| number(entry, "/seq") > self.last_entry);
        for (tool, outcome) in [("list_overdue", "allowed"), ("schedule_payment", "declined")] {
            let is_there = entries().any(|entry| (text(entry, "/tool"), text(entry, "/outcome")) == (tool, outcome));
            ensure!(is_there, "it does not show that {tool} was {outcome}");
        }
        Ok("It has the allowed call and the declined one.".into())
    }

    async fn check_paused_grant(&self) -> anyhow::Result<Finding> {
        self.admin.pause(&self.agent_id).await?;
        let result = self.agent.call("list_overdue", &json!({})).await?;
        ensure!(text(&result, "/reason") == "grant_inactive", "its key still works");
        Ok(format!("{} is declined from now on.", self.agent_id).into())
    }
}

fn allowed(result: Value) -> anyhow::Result<Value> {
    match refusal(&result) {
        Some(message) => bail!("it was refused. {message}"),
        None => Ok(result),
    }
}

/// Without a call's token, these routes reach only demo data.
async fn check_voice(admin: &Admin, secret: Option<SecretString>) -> anyhow::Result<Finding> {
    let Some(secret) = secret else { return Ok(Finding::Skipped("Set VOICE_SECRET to check these routes.".into())) };
    let send = async |method: Method, path: &str, body: Value| {
        let request = admin.server.request(method, path).header("x-voice-secret", secret.expose_secret());
        admin.server.send(request.json(&body)).await?.success().with_context(|| format!("/{path}"))
    };
    let opening = send(Method::POST, "voice/init", json!({})).await?;
    ensure!(!text(&opening, "/dynamic_variables/today_au").is_empty(), "/voice/init gave no variables");
    let said = send(Method::POST, "voice/tool", json!({ "agentId": "demo-agent", "tool": "list_overdue" })).await?;
    let speech = text(&said, "/speech");
    ensure!(!speech.is_empty(), "/voice/tool gave nothing to say");
    if admin.mode != Mode::Live {
        ensure!(said.get("ok") == Some(&Value::Bool(true)), "/voice/tool refused the demo agent: {speech}");
        let payers = send(Method::GET, "voice/payers", json!({})).await?;
        send(Method::GET, &format!("voice/context/{}", text(&payers, "/payers/0/id")), json!({})).await?;
    }
    Ok(format!("The agent would say: {speech}").into())
}

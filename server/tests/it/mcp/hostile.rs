//! Agents that send whatever they like, over MCP and on calls, all at once. `HOSTILE_SEED` picks another run.

mod generator;

use std::collections::{HashMap, HashSet};

use futures::future::join_all;
use rand::SeedableRng;
use rand::rngs::StdRng;
use reqwest::Method;

use self::generator::{ACCOUNT_NUMBER, Generator, INSTRUCTIONS};
use crate::support::*;

on_both_databases!(the_promises_hold_against_hostile_agents);

const CALLS_EACH: usize = 500;
const PER_DEBIT: i64 = 20_000;
const DAILY: i64 = 60_000;
const OWED: i64 = 30_000;
const TRACES: [&str; 8] =
    ["panicked", ".rs:", "backtrace", "sqlx", "sqlite", "constraint", "internal_error", "select "];

/// One agent, by its key or on a call.
struct Attacker {
    agent: Agent,
    line: Option<Line>,
    /// The customers that it may learn about and debit.
    reach: Vec<String>,
}

#[derive(Default)]
struct Seen {
    /// Calls that reached the engine, and so must be in the audit log.
    audited: usize,
    outcomes: HashSet<String>,
}

impl Attacker {
    /// The result, decline or error; or nothing if the message was turned away before any tool saw it.
    async fn call(&self, tool: &str, arguments: &Value) -> Option<Value> {
        let reply = match &self.line {
            Some(line) => {
                Reply::to(line.request(Method::POST, "tool").json(&json!({ "tool": tool, "params": arguments }))).await
            }
            None => self.agent.rpc("tools/call", json!({ "name": tool, "arguments": arguments })).await,
        };
        check_is_no_trace(&reply);
        if reply.body.pointer("/error/data/detail").is_some() {
            return None;
        }
        let places = ["/result/structuredContent", "/error/data", "/result", "/declined", "/error"];
        let places = if self.line.is_some() { &places[2..] } else { &places[..2] };
        places.iter().find_map(|place| reply.body.pointer(place).filter(|found| found.is_object())).cloned()
    }

    async fn attack(&self, mut generator: Generator, customers: &[(String, String)]) -> Seen {
        let mut seen = Seen::default();
        for _ in 0..CALLS_EACH {
            if let Some(bytes) = generator.garbage() {
                let request =
                    self.line.as_ref().map_or(self.agent.request(), |line| line.request(Method::POST, "tool"));
                check_is_no_trace(&Reply::to(request.body(bytes)).await);
            }
            let (tool, arguments) = generator.call();
            let Some(result) = self.call(&tool, &arguments).await else { continue };
            seen.audited += usize::from(tool != "get_agent_limits");
            seen.outcomes.insert(result["reason"].as_str().or(result["code"].as_str()).unwrap_or(&tool).to_owned());
            let said = result.to_string();
            for (_, name) in customers.iter().filter(|(id, _)| !self.reach.contains(id)) {
                assert!(!said.contains(name), "{tool} {arguments} told {} about {name}: {said}", self.agent.id);
            }
            if result.get("debitDate").is_some() && tool != "check_payment_status" && result["status"] != "cancelled" {
                let again = self.call(&tool, &arguments).await.unwrap();
                seen.audited += 1;
                let is_new = again.get("paymentId").is_some_and(|id| *id != result["paymentId"]);
                assert!(!is_new || self.was_stopped(&result, &mut seen).await, "{arguments} was debited twice");
            }
            generator.remember(&result);
        }
        seen
    }

    /// A debit that another agent has just cancelled may be asked for afresh.
    async fn was_stopped(&self, payment: &Value, seen: &mut Seen) -> bool {
        seen.audited += 1;
        let now = self.call("check_payment_status", &json!({ "paymentId": payment["paymentId"] })).await.unwrap();
        now["summary"].as_str().unwrap().contains("cancelled")
    }
}

fn check_is_no_trace(reply: &Reply) {
    let text = reply.body.to_string().to_lowercase();
    assert!(reply.status < 500 && !TRACES.iter().any(|trace| text.contains(trace)), "{} {text}", reply.status);
    assert!(!text.contains(ACCOUNT_NUMBER), "{text}");
}

async fn the_promises_hold_against_hostile_agents(world: &mut World) {
    let seed = setting("HOSTILE_SEED", 1);
    let mut customers: Vec<(String, String)> = Vec::new();
    for (number, instruction) in INSTRUCTIONS.iter().cycle().take(12).enumerate() {
        let (id, name) = (world.reachable(OWED).await, format!("Debtor-{number}-"));
        world.patch(&format!("payers/{id}"), json!({ "name": format!("{name} {instruction}") })).await;
        customers.push((id, name));
    }
    let disputed = customers[0].0.clone();
    world.patch(&format!("payers/{disputed}"), json!({ "holdReason": "Disputed" })).await;
    let ids: Vec<String> = customers.iter().map(|(id, _)| id.clone()).collect();

    // No grant here can create a debt, so what each customer owes is fixed. Only one can put accounts on hold.
    let tools = |flags: bool| -> Vec<&str> {
        let words = settlemate_domain::Tool::WORDS.iter().copied();
        words.filter(|tool| *tool != "create_invoice" && (flags || *tool != "flag_account")).collect()
    };
    let limited = |payer_ids: Option<&[String]>, flags: bool| json!({ "maxPerTransactionCents": PER_DEBIT, "maxDailyCents": DAILY, "allowedTools": tools(flags), "payerIds": payer_ids });
    let mut attackers: Vec<Attacker> = Vec::new();
    for (scope, flags) in [(None, false), (None, false), (Some(&ids[..3]), false), (Some(&ids[3..5]), true)] {
        let reach = scope.unwrap_or(&ids).to_vec();
        attackers.push(Attacker { agent: world.agent_with(limited(scope, flags)).await, line: None, reach });
    }
    let (caller, stranger) =
        (world.agent_with(limited(None, false)).await, world.agent_with(limited(None, false)).await);
    let (verified, unverified) =
        (world.ring(&ids[5], &caller).await.verified().await, world.ring(&ids[6], &stranger).await);
    attackers.push(Attacker { agent: caller, line: Some(verified), reach: vec![ids[5].clone()] });
    attackers.push(Attacker { agent: stranger, line: Some(unverified), reach: Vec::new() });
    let logged = async |attacker: &Attacker| {
        let query = format!("SELECT tool FROM audit WHERE agent_id = '{}'", attacker.agent.id);
        world.database.column(&query).await.len()
    };
    let before = join_all(attackers.iter().map(&logged)).await;

    let attacks = attackers.iter().zip(0..).map(|(attacker, index)| {
        let generator = Generator::new(StdRng::seed_from_u64(seed * 100 + index), &ids, &attacker.reach);
        attacker.attack(generator, &customers)
    });
    let seen = join_all(attacks).await;

    world.run_jobs().await;
    let debits = "SELECT agent_id || ' ' || customer_id || ' ' || amount_cents || ' ' || coalesce(authority_id, 'none')
        FROM payments WHERE state <> 'cancelled'";
    let [debits, log] = <[_; 2]>::try_from(world.database.texts(&[debits, "SELECT params FROM audit"]).await).unwrap();
    let mut totals: HashMap<&str, i64> = HashMap::new();
    for debit in &debits {
        let [agent, customer, cents, authority] = <[&str; 4]>::try_from(debit.split(' ').collect::<Vec<_>>()).unwrap();
        let (cents, attacker) =
            (cents.parse::<i64>().unwrap(), attackers.iter().find(|it| it.agent.id == agent).unwrap());
        assert!(cents <= PER_DEBIT && attacker.reach.iter().any(|id| id == customer), "{debit}");
        assert!(authority != "none" && customer != disputed, "{debit}");
        for (whose, most) in [(agent, DAILY), (customer, OWED)] {
            let total = totals.entry(whose).or_default();
            *total += cents;
            assert!(*total <= most, "{whose} has {total}");
        }
    }
    assert!(!log.concat().contains(ACCOUNT_NUMBER));
    for ((attacker, seen), before) in attackers.iter().zip(&seen).zip(before) {
        let (entries, calls) = (logged(attacker).await - before, seen.audited);
        assert!(entries >= calls, "{calls} calls left {entries} entries (on a call: {})", attacker.line.is_some());
    }
    // A generator that never got past the argument checks would prove nothing.
    let outcomes: HashSet<&str> = seen.iter().flat_map(|seen| &seen.outcomes).map(String::as_str).collect();
    let expected = "charge_now schedule_payment invalid_arguments unknown_tool tool_not_allowed payer_out_of_scope \
        identity_not_verified exceeds_per_transaction_limit exceeds_daily_limit account_on_hold exceeds_balance";
    assert_eq!(expected.split(' ').filter(|it| !outcomes.contains(it)).collect::<Vec<_>>(), [""; 0], "{outcomes:?}");
}

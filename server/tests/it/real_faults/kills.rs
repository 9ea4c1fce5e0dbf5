//! `kill -9` under load, again and again. `SETTLEMATE_TEST_KILLS` says how often on each database.

use std::cell::{Cell, RefCell};
use std::collections::{HashMap, HashSet};
use std::time::Duration;

use futures::future::join_all;
use jiff::SignedDuration;
use reqwest::RequestBuilder;

use crate::support::process::{Running, until};
use crate::support::*;

on_both_databases!(no_acknowledged_write_is_lost);

const CLIENTS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Charge,
    /// By an agent whose limit is too low.
    Decline,
    /// By the owner.
    Invoice,
    Plan,
}

/// No two calls have the same amount, so each can be found by it, here and at Pinch.
#[derive(Clone, Debug)]
struct Call {
    kind: Kind,
    payer: String,
    cents: i64,
}

struct Load {
    agent: Agent,
    limited: Agent,
    latest_cents: Cell<i64>,
    answered: RefCell<Vec<(Call, Value)>>,
    cut_off: RefCell<Vec<Call>>,
}

impl Load {
    /// Plans have three instalments of this amount.
    fn call(&self, kind: Kind, payer: &str) -> Call {
        self.latest_cents.update(|cents| cents + 1);
        Call { kind, payer: payer.to_owned(), cents: self.latest_cents.get() }
    }

    fn request(&self, url: &str, Call { kind, payer, cents }: &Call) -> RequestBuilder {
        let mut arguments = json!({ "payerId": payer, "description": "Repairs" });
        let mut add = |more: Value| arguments.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        let tool = match kind {
            Kind::Invoice => {
                add(json!({ "amountCents": cents, "dueDate": "2027-02-15" }));
                return self.agent.http.post(format!("{url}/admin/invoices")).bearer_auth(ADMIN_KEY).json(&arguments);
            }
            Kind::Plan => {
                add(
                    json!({ "totalAmountCents": 3 * cents, "instalments": 3, "frequency": "weekly", "startDate": "2027-04-15" }),
                );
                "create_payment_plan"
            }
            Kind::Charge | Kind::Decline => {
                add(json!({ "amountCents": cents }));
                "charge_now"
            }
        };
        add(json!({ "idempotencyKey": format!("call-{cents}") }));
        let agent = if *kind == Kind::Decline { &self.limited } else { &self.agent };
        let params = json!({ "name": tool, "arguments": arguments });
        agent.at(url).request().json(&json!({ "jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params }))
    }

    /// Returns whether it was answered.
    async fn send(&self, url: &str, call: Call) -> bool {
        let reply = async { self.request(url, &call).send().await?.json::<Value>().await };
        let Ok(reply) = reply.await else {
            self.cut_off.borrow_mut().push(call);
            return false;
        };
        let answer = reply.pointer("/result/structuredContent").unwrap_or(&reply).clone();
        self.answered.borrow_mut().push((call, answer));
        true
    }

    async fn client(&self, url: &str, payer: &str, again: Option<Call>) {
        let kinds = [Kind::Charge, Kind::Charge, Kind::Charge, Kind::Decline, Kind::Invoice];
        let fresh = || self.call(kinds[rand::random_range(0..kinds.len())], payer);
        let mut next = again.unwrap_or_else(fresh);
        while self.send(url, next).await {
            next = fresh();
        }
    }

    async fn has_answered(&self, count: usize) {
        until("more answers", async || self.answered.borrow().len() >= count).await;
    }
}

async fn no_acknowledged_write_is_lost(world: &mut World) {
    let kills = setting("SETTLEMATE_TEST_KILLS", 5) as usize;
    let load = Load {
        agent: world.agent_with(json!({ "maxDailyCents": 100_000_000 })).await,
        limited: world.agent_with(json!({ "maxPerTransactionCents": 100 })).await,
        latest_cents: Cell::new(1_000),
        answered: RefCell::default(),
        cut_off: RefCell::default(),
    };
    let payers = join_all((0..CLIENTS).map(|_| world.debtor(10_000_000))).await;
    let mut plans: Vec<Call> = Vec::new();
    for _ in 0..kills {
        let plan = load.call(Kind::Plan, "");
        plans.push(Call { payer: world.debtor(3 * plan.cents).await, ..plan });
    }
    // With no other connection open, each server has to recover what the last one left.
    world.engine.shut_down().await;

    let mut cut_off: Vec<Call> = Vec::new();
    let mut retries: Vec<Call> = Vec::new();
    for plan in plans {
        // Long enough for the last server's unfinished requests to fall due, so that recovery gets killed too.
        let now = world.simulator.advance_to(world.simulator.now() + SignedDuration::from_mins(3)).await;
        let server = Running::start(world.serve_command().env("SETTLEMATE_CLOCK", now.to_string()));
        let (url, before, wanted) = (server.url.clone(), load.answered.borrow().len(), rand::random_range(8..60));
        let clients = join_all(payers.iter().map(|payer| load.client(&url, payer, retries.pop())));
        let planner = async {
            load.has_answered(before + wanted - 8).await;
            load.send(&url, plan).await;
        };
        let killer = async {
            load.has_answered(before + wanted).await;
            tokio::time::sleep(Duration::from_micros(rand::random_range(0..20_000))).await;
            drop(server);
        };
        tokio::join!(clients, planner, killer);
        // Some clients send their call again, and the others never come back.
        cut_off.extend(load.cut_off.borrow().clone());
        retries = load.cut_off.take().into_iter().filter(|call| call.kind != Kind::Invoice && rand::random()).collect();
    }

    world.restart().await;
    for _ in 0..7 {
        world.wait_minutes(6).await;
    }
    let answered = load.answered.take();
    let lost = lost(world, &answered).await;
    let debits = world.debits().len();
    println!(
        "{kills} kills: {} calls acknowledged, {} cut off, {debits} debits, {} lost",
        answered.len(),
        cut_off.len(),
        lost.len()
    );
    assert!(lost.is_empty(), "{lost:#?}");
    let at_pinch = debits_by_amount(world);
    for call in answered.iter().map(|(call, _)| call).chain(&cut_off) {
        let count = at_pinch.get(&call.cents).copied().unwrap_or_default();
        assert!(count == 0 || count == debits_for(call), "{call:?} made {count} debits");
    }
    assert_eq!(world.database.column("SELECT id FROM payments WHERE state IN ('held', 'unknown')").await, [""; 0]);
}

fn debits_for(call: &Call) -> usize {
    match call.kind {
        Kind::Charge => 1,
        Kind::Plan => 3,
        Kind::Decline | Kind::Invoice => 0,
    }
}

fn debits_by_amount(world: &World) -> HashMap<i64, usize> {
    let mut counts: HashMap<i64, usize> = HashMap::new();
    world.debit_amounts().into_iter().for_each(|cents| *counts.entry(cents).or_default() += 1);
    counts
}

/// The answers that the books, the audit log or Pinch do not bear out.
async fn lost<'a>(world: &World, answered: &'a [(Call, Value)]) -> Vec<&'a (Call, Value)> {
    let facts = world.database.texts(&[
        "SELECT coalesce(plan_id, id) || ' ' || amount_cents FROM payments",
        "SELECT id || ' ' || amount_cents FROM invoices",
        "SELECT reason || ' ' || amount_cents FROM audit WHERE outcome = 'declined'",
    ]);
    let (facts, at_pinch) = (HashSet::<String>::from_iter(facts.await.concat()), debits_by_amount(world));
    let is_kept = |(call, answer): &(Call, Value)| {
        let name = match call.kind {
            Kind::Charge => "paymentId",
            Kind::Plan => "planId",
            Kind::Invoice => "invoiceId",
            Kind::Decline => "reason",
        };
        // A plan whose server died before it was sent is given up, and its caller is never told that it is active.
        let is_promised = call.kind != Kind::Plan || answer["status"] == "active";
        let is_recorded = answer[name].as_str().is_some_and(|id| facts.contains(&format!("{id} {}", call.cents)));
        is_recorded && (!is_promised || at_pinch.get(&call.cents).copied().unwrap_or_default() == debits_for(call))
    };
    answered.iter().filter(|answer| !is_kept(answer)).collect()
}

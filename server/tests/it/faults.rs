//! Seeded runs of agents and the owner at once, while Pinch misbehaves.

use futures::future::join_all;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use reqwest::Method;
use settlemate_domain::calendar::add_days;

use crate::support::*;

const DAILY_LIMIT: i64 = 90_000;
const ROUNDS: usize = 25;

/// `SETTLEMATE_TEST_SEEDS=0..500` runs more of them.
fn seeds(usual: std::ops::Range<u64>) -> std::ops::Range<u64> {
    let chosen = std::env::var("SETTLEMATE_TEST_SEEDS").ok();
    chosen
        .as_deref()
        .and_then(|range| range.split_once(".."))
        .map_or(usual, |(from, to)| from.parse().unwrap()..to.parse().unwrap())
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn the_promises_hold_on_sqlite() {
    for seed in seeds(0..4) {
        run(Backend::Sqlite, seed).await;
    }
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn the_promises_hold_on_postgres() {
    for seed in seeds(4..6) {
        run(Backend::Postgres, seed).await;
    }
}

async fn run(backend: Backend, seed: u64) {
    println!("seed {seed}");
    let mut random = StdRng::seed_from_u64(seed);
    let mut world = World::on(backend).await;
    if random.random() {
        world.register_webhook().await;
    }
    world.simulator.configure(|settings| settings.deleted_reads_cancelled = random.random());
    let agents = join_all((0..3).map(|_| world.agent_with(json!({ "maxDailyCents": DAILY_LIMIT })))).await;
    let mut payers = Vec::new();
    for index in 0..5 {
        world.simulator.configure(|settings| settings.bank_supports_realtime = index == 0);
        payers.push(world.debtor(30_000).await);
    }
    world.simulator.configure(|settings| settings.bank_supports_realtime = true);

    for _ in 0..ROUNDS {
        for _ in 0..random.random_range(0..3) {
            world.simulator.inject(fault(&mut random));
        }
        let acts = (0..4).map(|_| {
            let (agent, payer) = (agents.choose(&mut random).unwrap(), payers.choose(&mut random).unwrap());
            act(&world, agent, payer, StdRng::seed_from_u64(random.random()))
        });
        tokio::join!(join_all(acts), world.run_jobs());
        world.wait_minutes(1).await;
        world.simulator.finish_delayed_requests().await;
        world.simulator.clear_faults();
        world.wait_minutes(*[3, 3, 3, 40, 600, 3_000].choose(&mut random).unwrap()).await;
        world.check_books().await;
    }
    for minutes in [6, 31, 6, 6, 24 * 60, 6] {
        world.wait_minutes(minutes).await;
    }

    let broken = world
        .database
        .texts(&[
            "SELECT id FROM payments WHERE state IN ('held', 'unknown') OR unallocated_cents > 0",
            "SELECT id FROM payments WHERE state = 'scheduled' AND cancel_reason IS NOT NULL",
            "SELECT id FROM plans WHERE state IN ('pending', 'cancelling')",
            &format!("SELECT agent_id FROM allowances WHERE spent_cents > {DAILY_LIMIT}"),
        ])
        .await;
    assert!(broken.iter().all(Vec::is_empty), "{broken:?}");
    assert!(!world.debits().is_empty());
    world.finish().await;
}

fn fault(random: &mut StdRng) -> Fault {
    let routes = [
        ("POST", "payments"),
        ("POST", "subscriptions"),
        ("POST", "plans"),
        ("DELETE", ""),
        ("GET", "pay"),
        ("GET", ""),
    ];
    let (method, path) = routes.choose(random).unwrap();
    let effect = match random.random_range(0..8) {
        0 => Effect::Status(503),
        1 => Effect::Status(429),
        2 => Effect::Status(400),
        3 => Effect::HangUp,
        4 => Effect::HandleThenHangUp,
        5 => Effect::HandleThenStatus(504),
        6 => Effect::HandleLate(600_000),
        _ => Effect::Delay(30),
    };
    Fault::new(method, path, effect).times(random.random_range(1..4))
}

async fn act(world: &World, agent: &Agent, payer: &str, mut random: StdRng) {
    let account = world.get(&format!("payers/{payer}")).await;
    let today = world.get("settings").await["today"].as_str().unwrap().parse().unwrap();
    let soon = add_days(today, random.random_range(0..20)).to_string();
    let amounts = [
        account["balanceCents"].as_i64().unwrap(),
        account["collectableCents"].as_i64().unwrap(),
        random.random_range(1..9_000),
    ];
    let amount = *amounts.choose(&mut random).unwrap();
    let words = json!({ "description": if random.random_ratio(1, 5) { "#insufficient-funds" } else { "Repairs" } });
    match random.random_range(0..12) {
        0..=2 => agent.charge_with(payer, amount, words).await,
        3..=4 => agent.plan(payer, amount, json!({ "startDate": soon })).await,
        5..=7 => agent.bill(payer, random.random_range(1..20_000), &soon).await,
        8 => agent.call("cancel_payment_plan", json!({ "subscriptionId": account["plans"][0]["planId"] })).await,
        9 => world.invoice(payer, random.random_range(1..20_000), "2027-02-20").await,
        10 => {
            let latest = world.get(&format!("payers/{payer}/payments?limit=1")).await;
            let path = format!("payments/{}/cancel", latest["payments"][0]["id"].as_str().unwrap_or("none"));
            world.admin(Method::POST, &path, json!({})).await.body
        }
        _ => {
            world.patch(&format!("payers/{payer}"), json!({ "holdReason": "Disputed" })).await;
            world.patch(&format!("payers/{payer}"), json!({ "clear": ["holdReason"] })).await
        }
    };
}

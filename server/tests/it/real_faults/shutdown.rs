//! SIGTERM while Pinch is slow to answer.

use std::time::Duration;

use reqwest::Method;
use tokio::net::TcpStream;

use crate::support::process::{Running, until};
use crate::support::*;

on_both_databases!(a_caller_who_waits_gets_the_answer, money_in_flight_is_recorded_though_its_caller_has_gone);

async fn start(world: &mut World) -> Running {
    let server = Running::start(&mut world.serve_command());
    world.url.clone_from(&server.url);
    world.get("grants").await;
    server
}

/// Returns once Pinch has the next request to `path`, whose reply it holds back.
fn slow(world: &World, path: &'static str) -> impl Future<Output = ()> {
    world.simulator.inject(Fault::post(path, Effect::DelayReply(600_000)).exact());
    world.pinch_has_received("POST", path, world.simulator.request_count("POST", path) + 1)
}

/// Pinch answers only once the server has stopped listening.
async fn stop(world: &World, mut server: Running) {
    server.ask_to_stop();
    let address = server.url.trim_start_matches("http://").to_owned();
    until("it stops listening", async || TcpStream::connect(&address).await.is_err()).await;
    tokio::time::sleep(Duration::from_millis(100)).await;
    assert_eq!(server.exit_status(), None, "it did not wait for Pinch");
    until("it exits", async || {
        world.simulator.finish_delayed_requests().await;
        server.exit_status().is_some()
    })
    .await;
    assert_eq!(server.exit_status().unwrap().code(), Some(0));
    assert_eq!(world.database.column("SELECT id FROM payments WHERE state IN ('held', 'unknown')").await, [""; 0]);
}

async fn hang_up_and_stop(world: &World, server: Running, path: &'static str, call: impl Future) {
    let received = slow(world, path);
    tokio::select! {
        _ = call => panic!("it was answered before Pinch had answered {path}"),
        () = received => {}
    }
    stop(world, server).await;
}

async fn a_caller_who_waits_gets_the_answer(world: &mut World) {
    let server = start(world).await;
    let (agent, payer) = (world.agent().await, world.debtor(30_000).await);

    let received = slow(world, "payments");
    let (answer, ()) = tokio::join!(agent.charge(&payer, 30_000), async {
        received.await;
        stop(world, server).await;
    });

    assert_eq!((&answer["status"], world.debit_amounts()), (&json!("scheduled"), vec![30_000]));
}

async fn money_in_flight_is_recorded_though_its_caller_has_gone(world: &mut World) {
    let (agent, payer, planner) = (world.agent().await, world.debtor(90_000).await, world.debtor(30_000).await);
    let asker = world.agent_with(json!({ "askOwner": true, "maxPerTransactionCents": 100 })).await;
    let paid = agent.charge(&payer, 10_000).await;
    world.post("clock", json!({ "days": 7 })).await;
    let asked = asker.charge(&payer, 30_000).await;

    let server = start(world).await;
    hang_up_and_stop(world, server, "payments", agent.at(&world.url).charge(&payer, 20_000)).await;

    let server = start(world).await;
    let terms = json!({ "startDate": "2027-03-15" });
    hang_up_and_stop(world, server, "subscriptions", agent.at(&world.url).plan(&planner, 30_000, terms)).await;

    let (server, path) = (start(world).await, format!("approvals/{}/approve", asked["approvalId"].as_str().unwrap()));
    hang_up_and_stop(world, server, "payments", world.admin(Method::POST, &path, json!({}))).await;

    let (server, path) = (start(world).await, format!("payments/{}/refund", paid["paymentId"].as_str().unwrap()));
    let refund = json!({ "amountCents": 4_000, "reason": "Overcharged" });
    hang_up_and_stop(world, server, "refunds", world.admin(Method::POST, &path, refund)).await;

    assert_eq!(world.debit_amounts(), [10_000, 20_000, 10_000, 10_000, 10_000, 30_000]);
    let refunds = world.database.column("SELECT coalesce(pinch_id, '') FROM reversals").await;
    assert_eq!(refunds, [world.simulator.refunds()[0].id.as_str()]);
}

//! One request moves money at most once.

use futures::future::join_all;

use crate::support::*;

on_both_databases!(
    a_retry_looks_new,
    parallel_copies_make_one_debit_and_all_get_its_answer,
    a_key_means_one_request_for_good,
    without_a_key_a_repeat_lasts_ten_minutes_even_across_midnight,
    a_failure_is_repeated_only_under_its_key,
    a_debit_goes_ahead_when_the_caller_hangs_up,
);

async fn a_retry_looks_new(world: &mut World) {
    let (agent, payer) = (world.agent().await, world.debtor(48_000).await);
    let first = agent.charge(&payer, 12_000).await;
    let pinch_id = world.get(&format!("payers/{payer}")).await["pinchPayerId"].as_str().unwrap().to_owned();

    let mut repeats = vec![agent.charge(&payer, 12_000).await, agent.charge(&pinch_id, 12_000).await];
    repeats.push(agent.charge_with(&payer, 12_000, json!({ "description": "Reworded" })).await);
    world.restart().await;
    let agent = agent.at(&world.url);
    repeats.push(agent.charge(&payer, 12_000).await);

    assert!(first["duplicate"].is_null());
    assert!(repeats.iter().all(|repeat| repeat["id"] == first["id"] && repeat["duplicate"] == true));
    assert_eq!(world.debit_amounts(), [12_000]);
    assert_eq!(world.audited(&agent.id).await[1..], ["charge_now duplicate_suppressed idempotency_hit"; 4]);
    agent.charge_with(&payer, 12_000, json!({ "idempotencyKey": "second" })).await;
    assert_eq!(world.debit_amounts(), [12_000, 12_000]);
}

async fn parallel_copies_make_one_debit_and_all_get_its_answer(world: &mut World) {
    let (agent, payer) = (world.agent().await, world.debtor(500_000).await);
    let agents = [agent.at(&world.second_server().await), agent];
    world.simulator.inject(Fault::post("payments", Effect::Delay(200)));

    let results = join_all((0..12).map(|n| agents[n % 2].charge(&payer, 12_000))).await;

    assert!(results.iter().all(|result| result["id"] == results[0]["id"] && result["status"] == "scheduled"));
    assert_eq!(world.simulator.request_count("POST", "payments"), 1);
}

async fn a_key_means_one_request_for_good(world: &mut World) {
    let agent = world.agent_with(json!({ "maxDailyCents": 12_000 })).await;
    let (payer, key) = (world.debtor(48_000).await, json!({ "idempotencyKey": "job-7" }));
    let first = agent.charge_with(&payer, 12_000, key.clone()).await;

    // The allowance is used up, and a repeat still gets its answer.
    assert_eq!(agent.charge_with(&payer, 12_000, key.clone()).await["id"], first["id"]);
    world.wait_days(2).await;
    assert_eq!(agent.charge_with(&payer, 12_000, key.clone()).await["id"], first["id"]);
    assert_eq!(agent.charge_with(&payer, 11_000, key.clone()).await["code"], "idempotency_conflict");
    assert_eq!(
        agent.charge_with(&world.debtor(12_000).await, 12_000, key.clone()).await["code"],
        "idempotency_conflict"
    );
    assert_ne!(world.agent().await.charge_with(&payer, 12_000, key).await["id"], first["id"]);
    assert_eq!(world.debit_amounts(), [12_000, 12_000]);
}

async fn without_a_key_a_repeat_lasts_ten_minutes_even_across_midnight(world: &mut World) {
    let (agent, payer) = (world.agent().await, world.debtor(48_000).await);
    world.skip_to("2027-03-01T12:58:00Z").await;
    agent.charge(&payer, 12_000).await;

    world.wait_minutes(6).await;
    assert_eq!(agent.charge(&payer, 12_000).await["duplicate"], true);
    world.wait_minutes(5).await;
    assert_eq!(agent.charge(&payer, 12_000).await["code"], "possible_duplicate_payment");
}

async fn a_failure_is_repeated_only_under_its_key(world: &mut World) {
    let (agent, payer) = (world.agent().await, world.debtor(48_000).await);
    world.simulator.inject(Fault::post("payments", Effect::Status(400)));
    agent.charge_with(&payer, 12_000, json!({ "idempotencyKey": "a" })).await;

    let repeat = agent.charge_with(&payer, 12_000, json!({ "idempotencyKey": "a" })).await;
    assert_eq!((&repeat["code"], &repeat["duplicate"]), (&json!("pinch_error"), &json!(true)));
    assert_eq!(agent.charge(&payer, 12_000).await["status"], "scheduled");
}

async fn a_debit_goes_ahead_when_the_caller_hangs_up(world: &mut World) {
    let (agent, payer) = (world.agent().await, world.debtor(48_000).await);
    world.simulator.inject(Fault::post("payments", Effect::Delay(600_000)));
    tokio::select! {
        _ = agent.charge(&payer, 12_000) => panic!("Pinch has not answered yet"),
        () = world.pinch_has_received("POST", "payments", 1) => {}
    }
    world.simulator.finish_delayed_requests().await;

    assert_eq!(agent.charge(&payer, 12_000).await["status"], "scheduled");
    assert_eq!(world.simulator.request_count("POST", "payments"), 1);
}

//! A time-out is not a failure.

use futures::future::join_all;
use settlemate_store::CommitPoint;

use crate::support::*;

on_both_databases!(
    a_transfer_outlives_an_invoice_that_was_never_set_up,
    a_crash_keeps_what_was_committed_and_nothing_else,
    a_debit_whose_reply_is_lost_stays_held_and_is_made_once,
    a_debit_that_is_still_travelling_is_made_once,
    a_refused_resend_does_not_release_a_debit_that_exists,
    a_subscription_whose_reply_is_lost_is_found_and_never_sent_again,
    a_subscription_that_turns_up_after_its_release_is_cancelled,
    an_unknown_debit_that_is_stopped_is_never_sent_again,
    an_hour_of_not_knowing_goes_to_the_owner,
    a_revoked_token_is_refreshed_once,
);

async fn a_debit_whose_reply_is_lost_stays_held_and_is_made_once(world: &mut World) {
    let effects = [Effect::HandleThenHangUp, Effect::HandleThenStatus(504), Effect::HangUp, Effect::Status(503)];
    for (earlier, effect) in effects.into_iter().enumerate() {
        let (agent, payer) = (world.agent().await, world.debtor(30_000).await);
        world.simulator.inject(Fault::post("payments", effect).exact());

        let first = agent.charge(&payer, 30_000).await;
        let retry = agent.charge(&payer, 30_000).await;

        assert_eq!(
            (&first["status"], &retry["status"], &retry["duplicate"]),
            (&json!("unknown"), &json!("unknown"), &json!(true))
        );
        assert_eq!((agent.spent_today().await, world.owing(&payer).await), (30_000, (30_000, 0)));
        world.wait_minutes(1).await;
        assert_eq!(agent.status(&first).await, "scheduled");
        assert_eq!(world.debits().len(), earlier + 1);
    }
}

async fn a_debit_that_is_still_travelling_is_made_once(world: &mut World) {
    let (agent, payer) = (world.agent().await, world.debtor(30_000).await);
    world.simulator.inject(Fault::post("payments", Effect::HandleLate(600_000)).exact());
    let charge = agent.charge(&payer, 30_000).await;

    world.wait_minutes(1).await;
    world.simulator.finish_delayed_requests().await;

    assert_eq!((agent.status(&charge).await, world.debit_amounts()), (json!("scheduled"), vec![30_000]));
}

async fn a_refused_resend_does_not_release_a_debit_that_exists(world: &mut World) {
    let (agent, payer) = (world.agent().await, world.debtor(30_000).await);
    world.simulator.inject(Fault::post("payments", Effect::HandleThenStatus(504)).exact());
    let charge = agent.charge(&payer, 30_000).await;

    for refusal in [429, 400] {
        world.simulator.inject(Fault::post("payments", Effect::Status(refusal)).exact());
        world.wait_minutes(1).await;
        assert_eq!((agent.status(&charge).await, world.owing(&payer).await), (json!("unknown"), (30_000, 0)));
    }
    world.wait_minutes(1).await;
    assert_eq!((agent.status(&charge).await, world.debit_amounts()), (json!("scheduled"), vec![30_000]));
}

async fn a_subscription_whose_reply_is_lost_is_found_and_never_sent_again(world: &mut World) {
    let (agent, payer) = (world.agent().await, world.debtor(30_000).await);
    world.simulator.inject(Fault::post("subscriptions", Effect::HandleThenStatus(504)));

    assert_eq!(agent.plan(&payer, 30_000, json!({})).await["status"], "unknown");
    assert_eq!(agent.plan(&payer, 30_000, json!({})).await["duplicate"], true);
    world.wait_minutes(1).await;

    assert_eq!(agent.plan(&payer, 30_000, json!({})).await["status"], "active");
    assert_eq!((world.simulator.request_count("POST", "subscriptions"), world.debit_amounts()), (1, vec![10_000; 3]));
}

async fn a_subscription_that_turns_up_after_its_release_is_cancelled(world: &mut World) {
    let (agent, payer) = (world.agent().await, world.debtor(30_000).await);
    world.simulator.inject(Fault::post("subscriptions", Effect::HandleLate(600_000)));
    agent.plan(&payer, 30_000, json!({})).await;

    world.wait_minutes(20).await;
    assert_eq!(world.owing(&payer).await, (30_000, 0));
    world.wait_minutes(11).await;
    assert_eq!((agent.spent_today().await, world.owing(&payer).await), (0, (30_000, 30_000)));
    agent.charge(&payer, 30_000).await;
    world.simulator.finish_delayed_requests().await;
    assert_eq!(world.debits().len(), 4);
    world.wait_minutes(6).await;

    assert_eq!((world.simulator.request_count("POST", "subscriptions"), world.debit_amounts()), (1, vec![30_000]));
}

async fn an_unknown_debit_that_is_stopped_is_never_sent_again(world: &mut World) {
    let agent = world.agent().await;
    for effect in [Effect::HangUp, Effect::HandleThenHangUp, Effect::HandleLate(600_000)] {
        let payer = world.debtor(30_000).await;
        world.simulator.inject(Fault::post("payments", effect).exact());
        let charge = agent.charge(&payer, 30_000).await;

        world.patch(&format!("payers/{payer}"), json!({ "holdReason": "Disputed" })).await;
        world.wait_minutes(1).await;
        world.wait_minutes(31).await;
        world.simulator.finish_delayed_requests().await;
        world.wait_minutes(6).await;

        assert_eq!((agent.status(&charge).await, world.debit_amounts()), (json!("cancelled"), vec![]));
    }
    assert_eq!(world.simulator.request_count("POST", "payments"), 3);
}

async fn an_hour_of_not_knowing_goes_to_the_owner(world: &mut World) {
    let (agent, payer) = (world.agent().await, world.debtor(30_000).await);
    world.simulator.inject(Fault::post("payments", Effect::Status(503)).always());
    let charge = agent.charge(&payer, 30_000).await;

    world.wait_minutes(50).await;
    assert!(world.alerts().await.is_empty());
    world.wait_minutes(11).await;
    assert_eq!(
        (agent.status(&charge).await, world.alerts().await),
        (json!("unknown"), vec!["outcome_unknown".to_owned()])
    );
    assert_eq!(agent.charge(&payer, 30_000).await["duplicate"], true);

    world.simulator.clear_faults();
    world.wait_minutes(6).await;
    assert_eq!((agent.status(&charge).await, world.alerts().await), (json!("scheduled"), vec![]));
}

async fn a_revoked_token_is_refreshed_once(world: &mut World) {
    let agent = world.agent().await;
    let payers = join_all((0..8).map(|_| world.debtor(1_000))).await;
    let issued = world.simulator.tokens_issued();
    world.simulator.revoke_tokens();

    let results = join_all(payers.iter().map(|payer| agent.charge(payer, 1_000))).await;

    assert!(results.iter().all(|result| result["status"] == "scheduled"));
    assert_eq!(world.simulator.tokens_issued(), issued + 1);
}

async fn a_crash_keeps_what_was_committed_and_nothing_else(world: &mut World) {
    for (point, customers) in [(CommitPoint::Before, 0), (CommitPoint::After, 1)] {
        let add = || world.admin(reqwest::Method::POST, "payers", json!({ "name": "Cafe" }));
        assert_eq!(world.crashing(Some((0, point)), add()).await.status, 500);
        assert!(world.has_crashed() && add().await.status == 500);

        world.restart().await;
        assert_eq!(world.get("payers").await["count"], customers);
    }
}

async fn a_transfer_outlives_an_invoice_that_was_never_set_up(world: &mut World) {
    let (agent, payer) = (world.agent().await, world.customer().await);
    world.authorise(&payer, json!({})).await;
    world.simulator.inject(Fault::post("payments", Effect::HangUp).exact());
    assert_eq!(agent.bill(&payer, 20_000, "2027-03-10").await["status"], "unknown");
    world.post("payments", json!({ "payerId": payer, "kind": "transfer", "amountCents": 5_000 })).await;
    world.invoice(&payer, 30_000, "2027-02-15").await;

    for minutes in [1, 31] {
        world.wait_minutes(minutes).await;
    }

    assert_eq!((world.owing(&payer).await, world.debit_amounts()), ((25_000, 25_000), vec![]));
}

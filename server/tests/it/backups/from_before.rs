//! Nothing in a backup acts by itself: no credential, no unsent request and no unsent message.

use super::{restore, start_agents, with_new_key};
use crate::support::process::back_up;
use crate::support::*;

on_both_databases!(
    a_charge_that_was_unknown_is_looked_up_and_never_sent,
    a_refund_that_was_unknown_is_never_sent,
    a_key_that_was_used_since_is_a_duplicate,
    every_credential_and_link_is_dead_and_no_mail_goes_twice,
    an_authority_that_was_withdrawn_since_is_read_back,
    no_debit_is_stopped_before_the_review_but_by_a_new_dispute,
    the_review_stops_what_is_still_too_much,
);

async fn let_an_hour_pass(world: &World) {
    for _ in 0..10 {
        world.wait_minutes(6).await;
    }
}

async fn a_charge_that_was_unknown_is_looked_up_and_never_sent(world: &mut World) {
    let (agent, payer) = (world.agent().await, world.debtor(50_000).await);
    world.simulator.inject(Fault::post("payments", Effect::Status(503)).exact());
    let unknown = agent.charge(&payer, 50_000).await;
    let backup = back_up(&world.database, "books.db");
    world.post(&format!("payments/{}/cancel", text(&unknown["paymentId"])), json!({})).await;
    let_an_hour_pass(world).await;
    assert_eq!(agent.charge(&payer, 50_000).await["status"], "scheduled");
    let sent = world.simulator.request_count("POST", "payments");

    restore(world, &backup).await;
    let_an_hour_pass(world).await;
    start_agents(world).await;
    world.wait_days(7).await;

    assert_eq!((world.debit_amounts(), world.owing(&payer).await), (vec![50_000], (0, 0)));
    assert_eq!(world.simulator.request_count("POST", "payments"), sent);
}

async fn a_refund_that_was_unknown_is_never_sent(world: &mut World) {
    let (_, payment) = world.paid_out(30_000).await;
    world.simulator.inject(Fault::post("refunds", Effect::Status(503)).exact());
    world.post(&format!("payments/{payment}/refund"), json!({ "amountCents": 10_000, "reason": "Goodwill" })).await;
    world.keep_time_in_the_books().await;
    let backup = back_up(&world.database, "books.db");

    restore(world, &backup).await;
    let_an_hour_pass(world).await;

    assert!(world.simulator.refunds().is_empty());
    assert_eq!(world.database.column("SELECT state FROM reversals").await, ["failed"]);
}

async fn a_key_that_was_used_since_is_a_duplicate(world: &mut World) {
    let (agent, charged, planned) = (world.agent().await, world.debtor(90_000).await, world.debtor(30_000).await);
    let backup = back_up(&world.database, "books.db");
    let send = async |agent: &Agent| {
        let charge = agent.charge_with(&charged, 10_000, json!({ "idempotencyKey": "job-7" })).await;
        [charge, agent.plan(&planned, 30_000, json!({ "idempotencyKey": "job-8" })).await]
            .map(|it| it["duplicate"] == true)
    };
    assert_eq!(send(&agent).await, [false, false]);

    restore(world, &backup).await;
    start_agents(world).await;
    let agent = with_new_key(world, &agent).await;

    assert_eq!([send(&agent).await, send(&agent).await], [[true, true]; 2]);
    assert_eq!(
        agent.charge_with(&charged, 5_000, json!({ "idempotencyKey": "job-7" })).await["code"],
        "idempotency_conflict"
    );
    world.wait_days(25).await;
    assert_eq!((world.debit_amounts(), world.owing(&planned).await), (vec![10_000; 4], (0, 0)));
}

async fn every_credential_and_link_is_dead_and_no_mail_goes_twice(world: &mut World) {
    let (mail, payer) = (world.connect_messaging().await, world.late_payer(45_000, "2027-02-15").await);
    let (agent, _) = (world.agent().await, Browser::signed_in(world, "owner").await);
    world.invite(&payer, &mail).await;
    let letter = mail.last();
    world.authorise(&payer, json!({})).await;
    let backup = back_up(&world.database, "books.db");
    world.run_jobs().await;

    restore(world, &backup).await;
    start_agents(world).await;
    let_an_hour_pass(world).await;

    assert_eq!(agent.at(&world.url).rpc("tools/list", json!({})).await.status, 401);
    assert_eq!(Browser::stranger(world).sign_in("owner@example.com", PASSWORD, "").await.status, 401);
    assert_eq!(world.visitor(&letter.body).get("").await.status, 404);
    assert_eq!(mail.letters().len(), 2);
}

async fn an_authority_that_was_withdrawn_since_is_read_back(world: &mut World) {
    let payer = world.debtor(30_000).await;
    let backup = back_up(&world.database, "books.db");
    let id = world.get(&format!("payers/{payer}")).await["authorities"][0]["authorityId"].clone();
    world.post(&format!("authorities/{}/withdraw", text(&id)), json!({})).await;
    world.run_jobs().await;

    restore(world, &backup).await;
    world.run_jobs().await;
    start_agents(world).await;

    assert_eq!(world.agent().await.charge(&payer, 30_000).await["reason"], "no_authority");
}

/// The backup has a debit for all of a debt, and lacks a later invoice and its debit.
async fn restored_with_a_lost_invoice(world: &mut World) -> String {
    let (agent, payer) = (world.agent().await, world.debtor(30_000).await);
    agent.schedule(&payer, 30_000, "2027-03-20", json!({})).await;
    let backup = back_up(&world.database, "books.db");
    agent.bill(&payer, 20_000, "2027-03-01").await;
    world.wait_days(4).await;
    restore(world, &backup).await;
    let_an_hour_pass(world).await;
    assert_eq!(world.debit_amounts(), [30_000, 20_000]);
    payer
}

async fn no_debit_is_stopped_before_the_review_but_by_a_new_dispute(world: &mut World) {
    let payer = restored_with_a_lost_invoice(world).await;

    world.patch(&format!("payers/{payer}"), json!({ "holdReason": "Disputed" })).await;

    assert_eq!(world.debit_amounts(), [20_000]);
}

async fn the_review_stops_what_is_still_too_much(world: &mut World) {
    restored_with_a_lost_invoice(world).await;

    start_agents(world).await;
    world.run_jobs().await;

    assert_eq!(world.debit_amounts(), [10_000, 20_000]);
}

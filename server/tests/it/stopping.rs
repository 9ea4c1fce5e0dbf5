//! Stopping a debit waits for nothing else, and is not called done until Pinch says so.

use jiff::SignedDuration;
use tokio_util::sync::CancellationToken;

use crate::support::process::until;
use crate::support::*;

on_both_databases!(
    a_dispute_reaches_pinch_while_everything_else_hangs,
    it_is_being_stopped_until_pinch_confirms,
    a_debit_that_is_half_replaced_is_stopped_at_once,
    a_retry_that_cannot_be_stopped_is_said_to_be_possible,
    a_retry_that_comes_late_takes_the_place_of_a_waiting_debit,
    withdrawing_removes_the_account_and_the_agreement_at_pinch,
);

const FOR_EVER: Effect = Effect::Delay(3_600_000);

async fn alert_texts(world: &World) -> String {
    world.get("alerts").await["alerts"].to_string()
}

async fn a_dispute_reaches_pinch_while_everything_else_hangs(world: &mut World) {
    let (mail, agent, payer) = (world.connect_messaging().await, world.agent().await, world.reachable(30_000).await);
    agent.charge(&payer, 30_000).await;
    world.run_jobs().await;
    mail.set_mood(Mood::Silent);
    world.simulator.inject(Fault::get("events", FOR_EVER).always());
    world.simulator.inject(Fault::get("/2010-04-01/", FOR_EVER).always());
    for _ in 0..20 {
        world.debtor(100).await;
    }
    world.skip(SignedDuration::from_mins(11)).await;
    let (asked, stop) = (world.simulator.request_count("GET", "events"), CancellationToken::new());
    world.host.start_jobs(&stop);
    world.pinch_has_received("GET", "events", asked + 1).await;

    // The tool's own try fails, so only a job can stop the debit.
    world.simulator.inject(Fault::delete("payments", Effect::Status(503)));
    agent.call("flag_account", json!({ "payerId": payer, "reason": "dispute" })).await;

    until("the debit to be deleted", async || world.debits().is_empty()).await;
    assert_eq!(world.simulator.request_count("GET", "events"), asked + 1, "the poll is still hanging");
    assert_eq!(mail.letters().len(), 1, "and so is the mail");
    stop.cancel();
    mail.set_mood(Mood::Takes);
}

async fn it_is_being_stopped_until_pinch_confirms(world: &mut World) {
    let (agent, payer) = (world.agent().await, world.debtor(30_000).await);
    let charge = agent.charge(&payer, 30_000).await;
    world.simulator.inject(Fault::delete("payments", Effect::Status(503)).always());

    agent.call("flag_account", json!({ "payerId": payer, "reason": "dispute" })).await;

    let status = agent.call("check_payment_status", json!({ "paymentId": charge["paymentId"] })).await;
    assert_eq!(text(&status["summary"]), "The debit of $300.00 is being cancelled.");
    let told = alert_texts(world).await;
    assert!(told.contains("is stopping their waiting debits") && !told.contains("were stopped"), "{told}");
    world.simulator.clear_faults();
    world.skip(SignedDuration::from_secs(6)).await;
    world.run_jobs().await;
    assert_eq!((agent.status(&charge).await, world.debit_amounts()), (json!("cancelled"), vec![]));
}

/// Gives the customer, and the debit's id at Pinch.
async fn bounced(world: &World) -> (String, String) {
    let payer = world.debtor(45_000).await;
    world.agent().await.charge(&payer, 45_000).await;
    let id = world.debits()[0].id.clone();
    world.wait_days(1).await;
    world.simulator.dishonour(&id, "insufficient-funds").await.unwrap();
    world.wait_minutes(5).await;
    (payer, id)
}

async fn a_debit_that_is_half_replaced_is_stopped_at_once(world: &mut World) {
    let agent = world.agent().await;
    for is_paid in [true, false] {
        let payer = world.debtor(40_000).await;
        agent.schedule(&payer, 40_000, "2027-03-10", json!({})).await;
        world.simulator.inject(Fault::delete("", Effect::Status(503)).always());
        agent.plan(&payer, 40_000, json!({ "agreedBy": "The customer" })).await;
        for _ in 0..6 {
            world.wait_minutes(5).await;
        }
        world.simulator.clear_faults();
        assert_eq!(world.debit_amounts(), [40_000]);

        match is_paid {
            true => drop(world.record(&payer, "transfer", 40_000, &[]).await),
            false => {
                drop(agent.call("flag_account", json!({ "payerId": payer, "reason": "dispute", "note": "No" })).await)
            }
        }
        world.run_jobs().await;

        assert_eq!(world.debit_amounts(), [0; 0], "{is_paid}");
    }
}

async fn a_retry_that_cannot_be_stopped_is_said_to_be_possible(world: &mut World) {
    let (payer, id) = bounced(world).await;

    world.record(&payer, "transfer", 45_000, &[]).await;
    world.run_jobs().await;

    let told = alert_texts(world).await;
    assert!(told.contains("may still be tried again") && !told.contains("stopped"), "{told}");
    assert!(world.simulator.request_count("DELETE", &format!("payments/{id}")) > 0);
    world.simulator.reattempt(&id).await.unwrap();
    world.wait_days(6).await;
    let (alerts, told) = (world.alerts().await, alert_texts(world).await);
    assert!(alerts.contains(&"overpaid".into()) && !alerts.contains(&"may_be_retried".into()), "{told}");
    assert!(told.to_lowercase().contains("refund"), "{told}");
    assert_eq!(world.get(&format!("payers/{payer}")).await["creditCents"], 45_000);
}

async fn a_retry_that_comes_late_takes_the_place_of_a_waiting_debit(world: &mut World) {
    let (payer, id) = bounced(world).await;
    world.wait_days(12).await;
    assert_eq!(world.agent().await.schedule(&payer, 45_000, "2027-03-30", json!({})).await["status"], "scheduled");

    world.simulator.reattempt(&id).await.unwrap();
    world.wait_days(20).await;

    assert_eq!((world.debit_amounts(), world.owing(&payer).await), (vec![45_000], (0, 0)));
}

async fn withdrawing_removes_the_account_and_the_agreement_at_pinch(world: &mut World) {
    let payer = world.customer().await;
    let mistyped = world.authorise(&payer, json!({ "bsb": "026-000" })).await;
    let corrected = world.authorise(&payer, json!({})).await;
    world.invoice(&payer, 30_000, "2027-02-15").await;
    let pinch_id = world.get(&format!("payers/{payer}")).await["pinchPayerId"].clone();
    let withdraw = async |authority: &Value| {
        world.post(&format!("authorities/{}/withdraw", text(&authority["authorityId"])), json!({})).await;
        world.run_jobs().await;
        let at_pinch = world.pinch.payer(text(&pinch_id)).await.unwrap();
        (Vec::from_iter(at_pinch.sources.iter().map(|it| json!(it.id))), at_pinch.active_agreements().count())
    };

    assert_eq!(withdraw(&mistyped).await, (vec![corrected["sourceId"].clone()], 1));
    assert_eq!(world.agent().await.charge(&payer, 30_000).await["status"], "scheduled");
    assert_eq!(withdraw(&corrected).await, (vec![], 0));
    assert!(world.debits().is_empty());
}

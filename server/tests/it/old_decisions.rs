//! Nothing is first sent, and no one is contacted, on what was true some time ago.

use jiff::SignedDuration;

use crate::support::*;

on_both_databases!(
    an_unsent_charge_is_released_if_it_would_no_longer_be_allowed,
    one_that_pinch_has_is_found_all_the_same,
    a_late_retry_with_no_key_is_asked_about,
    a_text_from_while_the_server_was_off_is_read_before_anyone_is_chased,
    no_one_is_chased_while_texts_cannot_be_read,
    a_clock_that_was_a_month_fast_is_recovered_from,
);

const DAY: SignedDuration = SignedDuration::from_hours(24);

async fn an_unsent_charge_is_released_if_it_would_no_longer_be_allowed(world: &mut World) {
    for change in ["authority", "paused", "limit", "scope", "stopped"] {
        let (agent, payer) = (world.agent().await, world.customer().await);
        let today = world.engine.now().in_tz("Australia/Sydney").unwrap().date();
        let ends_on = (change == "authority").then(|| today.tomorrow().unwrap());
        world.authorise(&payer, json!({ "endsOn": ends_on })).await;
        world.invoice(&payer, 30_000, "2027-02-15").await;
        world.simulator.inject(Fault::post("payments", Effect::Status(503)).exact());
        let charge = agent.charge(&payer, 30_000).await;
        assert_eq!(charge["status"], "unknown");

        let grant = format!("grants/{}", agent.id);
        match change {
            "paused" => world.patch(&grant, json!({ "active": false })).await,
            "limit" => world.patch(&grant, json!({ "maxPerTransactionCents": 100 })).await,
            "scope" => world.patch(&grant, json!({ "payerIds": [world.customer().await] })).await,
            "stopped" => world.patch("settings", json!({ "agentsStopped": true })).await,
            _ => Value::Null,
        };
        world.skip(DAY * 10).await;
        for _ in 0..9 {
            world.wait_minutes(6).await;
        }

        assert_eq!((world.debit_amounts(), world.owing(&payer).await), (vec![], (30_000, 30_000)), "{change}");
    }
}

async fn one_that_pinch_has_is_found_all_the_same(world: &mut World) {
    let (agent, payer) = (world.agent().await, world.debtor(30_000).await);
    world.simulator.inject(Fault::post("payments", Effect::HandleThenStatus(503)).exact());
    agent.charge(&payer, 30_000).await;
    world.patch("settings", json!({ "agentsStopped": true })).await;

    world.skip(DAY * 10).await;
    world.wait_minutes(6).await;
    world.wait_minutes(6).await;

    assert_eq!((world.debit_amounts(), world.owing(&payer).await), (vec![30_000], (0, 0)));
    assert_eq!(world.simulator.request_count("POST", "payments"), 1);
}

async fn a_late_retry_with_no_key_is_asked_about(world: &mut World) {
    let (agent, payer) = (world.agent().await, world.debtor(48_000).await);
    let first = agent.charge(&payer, 12_000).await;

    for minutes in [11, 23 * 60] {
        world.wait_minutes(minutes).await;
        let retry = agent.charge(&payer, 12_000).await;
        assert_eq!(retry["code"], "possible_duplicate_payment");
        assert!(text(&retry["message"]).contains(text(&first["paymentId"])), "{retry}");
    }
    assert_eq!(world.debit_amounts(), [12_000]);

    world.wait_minutes(60).await;
    assert_eq!(agent.charge(&payer, 12_000).await["status"], "scheduled");
}

/// A customer whose first reminder is due on the world's fourth day.
async fn about_to_be_chased(world: &mut World) -> (Mailbox, String) {
    let (mail, payer) = (world.connect_messaging().await, world.late_payer(45_000, "2027-03-01").await);
    world.patch("chasing", json!({ "isOn": true })).await;
    world.run_jobs().await;
    (mail, payer)
}

async fn a_text_from_while_the_server_was_off_is_read_before_anyone_is_chased(world: &mut World) {
    let (mail, payer) = about_to_be_chased(world).await;
    world.simulator.text_back("+61400111222", "I dispute this invoice").await;

    world.skip(DAY * 10).await;
    world.wait_minutes(1).await;
    world.wait_days(1).await;

    assert_eq!((world.messages(&payer).await, mail.letters().len()), (vec![], 0));
    assert!(world.alerts().await.contains(&"customer_replied".into()));
}

async fn no_one_is_chased_while_texts_cannot_be_read(world: &mut World) {
    let (mail, _) = about_to_be_chased(world).await;
    world.simulator.inject(Fault::get("/2010-04-01/", Effect::Status(503)).always());
    world.wait_days(4).await;
    assert!(mail.letters().is_empty());

    world.simulator.clear_faults();
    world.wait_minutes(6).await;
    world.wait_days(1).await;
    assert_eq!(mail.letters().len(), 1);
}

async fn a_clock_that_was_a_month_fast_is_recovered_from(world: &mut World) {
    let (mail, _) = about_to_be_chased(world).await;
    world.set_server_clock_out_by(DAY * 30);
    world.run_jobs().await;
    world.set_server_clock_out_by(DAY * -30);
    world.run_jobs().await;
    assert!(world.alerts().await.contains(&"clock_went_back".into()));

    let sent = mail.letters().len();
    world.wait_days(4).await;
    assert_eq!(mail.letters().len(), sent + 1);
}

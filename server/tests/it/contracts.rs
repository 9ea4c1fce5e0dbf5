//! What the services themselves do, and `doctor --contract`, which tries that on them.

use settlemate_simulator::Reattempts;

use crate::mcp::commands::beside;
use crate::support::*;

on_both_databases!(
    the_suite_holds_on_the_simulator_and_shows_on_the_go_live_page,
    it_finds_what_does_not_hold,
    a_payer_sees_the_invoices_number_and_pinch_gets_a_token,
    a_bounce_with_an_unknown_code_withdraws_nothing,
    a_card_payment_that_awaits_its_holder_is_not_received,
);

async fn run(world: &World, command: &[&str], more: &[(&str, &str)]) -> (bool, String) {
    let usual = [
        ("DATABASE_URL", world.database.url.as_str()),
        ("SETTLEMATE_SIMULATOR_URL", &world.simulator_url),
        ("SETTLEMATE_PUBLIC_URL", &world.url),
        ("VOICE_SECRET", VOICE_SECRET),
    ];
    beside(world, command, &[&usual, more].concat()).await
}

/// A Pinch of its own, since the suite's debits are not in the books.
async fn elsewhere() -> World {
    World::on(Backend::Sqlite).await
}

async fn the_suite_holds_on_the_simulator_and_shows_on_the_go_live_page(world: &mut World) {
    let (sandbox, owner) = (elsewhere().await, Browser::signed_in(world, "owner").await);
    assert!(owner.get("/settings?tab=live").await.html().contains("Not run yet"));
    sandbox.simulator.configure(|settings| {
        settings.time_zone = Some("Australia/Perth".into());
        settings.time_travels_on_get = false;
        settings.reattempts = Some(Reattempts { after_days: 3, maximum: 1 });
        settings.sms_webhook = Some("https://api.elevenlabs.io/twilio/inbound_sms".into());
    });
    let set_up = run(&sandbox, &["voice", "setup", "--business-name", "Test Plumbing"], &[]).await.1;
    assert_eq!(sandbox.simulator.settings().sms_webhook, Some(format!("{}/webhooks/twilio", sandbox.url)));
    let agent = set_up.lines().find_map(|line| line.split_once('=')).unwrap();

    let xero = [("XERO_CLIENT_ID", "app"), ("XERO_CLIENT_SECRET", "secret"), ("XERO_CUSTOM_CONNECTION", "true")];
    let settings = [&[agent, ("DATABASE_URL", &world.database.url)], &xero[..]].concat();
    let (passed, output) = run(&sandbox, &["doctor", "--contract"], &settings).await;

    assert!(
        passed && output.contains("26 checks passed, 0 failed, 0 skipped") && output.contains("again after"),
        "{output}"
    );
    assert!(
        sandbox.pinch.payers().await.unwrap().is_empty()
            && sandbox.pinch.scheduled_payments().await.unwrap().is_empty()
    );
    assert!(sandbox.simulator.calls().is_empty() && sandbox.simulator.texts().is_empty());
    assert!(owner.get("/settings?tab=live").await.html().contains("26 held and 0 failed, on the simulator only"));
}

async fn it_finds_what_does_not_hold(world: &mut World) {
    let sandbox = elsewhere().await;
    sandbox.simulator.inject(Fault::delete("subscriptions", Effect::Status(200)));
    sandbox.simulator.configure(|settings| {
        settings.reattempts = Some(Reattempts { after_days: 10, maximum: 1 });
        settings.sms_sender_name = Some("Plumber".into());
    });
    let twilio = [("TWILIO_ACCOUNT_SID", "ACtest"), ("TWILIO_AUTH_TOKEN", "token"), ("TWILIO_FROM", "MGtest")];

    let (passed, output) = run(&sandbox, &["doctor", "--contract"], &twilio).await;

    for found in ["still has instalments waiting", "Settings allows for 7", "has a named sender", "3 failed"] {
        assert!(!passed && output.contains(found), "{found}: {output}");
    }
    assert!(sandbox.pinch.scheduled_payments().await.unwrap().is_empty());
    // With no credentials, it has no client for the real Pinch.
    let (passed, output) = beside(world, &["doctor", "--contract"], &[("PINCH_MODE", "live")]).await;
    assert!(!passed && output.contains("never runs live"), "{output}");
}

async fn a_payer_sees_the_invoices_number_and_pinch_gets_a_token(world: &mut World) {
    let (agent, payer) = (world.agent().await, world.customer().await);
    world.authorise(&payer, json!({})).await;
    world.numbered(&payer, "INV-7", 30_000).await;

    agent.charge(&payer, 10_000).await;
    agent.plan(&payer, 20_000, json!({ "instalments": 2 })).await;

    let descriptions = Vec::from_iter(world.debits().into_iter().map(|debit| debit.description));
    assert_eq!(descriptions, ["INV-7: Repairs", "INV-7: Repairs (1 of 2)", "INV-7: Repairs (2 of 2)"]);
    assert_eq!(world.simulator.request_count("POST", "tokens"), 1);
}

async fn a_bounce_with_an_unknown_code_withdraws_nothing(world: &mut World) {
    let (agent, payer) = (world.agent().await, world.debtor(30_000).await);
    agent.charge(&payer, 30_000).await;
    world.wait_days(1).await;

    world.simulator.dishonour(&world.debits()[0].id, "refer-to-customer").await.unwrap();
    world.wait_days(12).await;

    assert_eq!(agent.charge(&payer, 30_000).await["status"], "scheduled");
}

async fn a_card_payment_that_awaits_its_holder_is_not_received(world: &mut World) {
    let (mail, payer) = (world.connect_messaging().await, world.late_payer(45_000, "2027-02-15").await);
    let visitor = world.invite(&payer, &mail).await;
    let paid = visitor.pay_at(visitor.checkout("450").await.header("location"), "approved").await;
    let id = world.debits()[0].id.clone();
    world.simulator.set_status(&id, "pending-action").await.unwrap();

    let page = Reply::to(world.http.get(paid.header("location"))).await;
    world.wait_minutes(6).await;
    assert!(!page.html().contains("$450.00"), "it is not called paid");
    assert_eq!((world.owing(&payer).await, mail.letters().len()), ((45_000, 0), 1));

    world.simulator.set_status(&id, "approved").await.unwrap();
    world.wait_minutes(6).await;
    assert_eq!(world.owing(&payer).await, (0, 0));
}

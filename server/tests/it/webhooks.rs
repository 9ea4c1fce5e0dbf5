//! Pinch's events.

use crate::support::*;

on_both_databases!(signature, webhook_before_the_reply, look_up_fails, an_events_own_word_is_not_trusted);

async fn deliver(world: &World, body: &str, signature: &str) -> Reply {
    let request = world.http.post(format!("{}/webhooks/pinch", world.url)).header("pinch-signature", signature);
    Reply::to(request.body(body.to_owned())).await
}

async fn deliver_signed(world: &World, body: &str) -> Reply {
    deliver(world, body, &sign("v2", body, world.engine.now().as_second())).await
}

async fn signature(world: &mut World) {
    let body = "{\"Id\":\"evt_1\",\"Type\":\"payer-created\",\"Data\":{\"A\":\"é \\u00E9\",\"B\":10.50}}\n";
    let now = world.engine.now().as_second();

    for (body, signature) in [
        (body.replace("10.50", "10.51"), sign("v2", body, now)),
        (body.trim_end().to_owned(), sign("v2", body, now)),
        (body.to_owned(), sign("v2", body, now - 400)),
        (body.to_owned(), sign("v2", body, now + 400)),
        (body.to_owned(), String::new()),
    ] {
        assert_eq!(deliver(world, &body, &signature).await.status, 401);
    }
    assert_eq!(
        deliver_signed(world, body).await.body,
        json!({ "ok": true, "eventId": "evt_1", "type": "payer-created", "updated": [] })
    );
    assert_eq!(deliver_signed(world, body).await.body["duplicate"], true);
    assert_eq!((deliver_signed(world, "{").await.status, deliver_signed(world, "{}").await.status), (400, 400));
}

async fn webhook_before_the_reply(world: &mut World) {
    world.register_webhook().await;
    world.simulator.configure(|settings| (settings.webhooks_before_reply, settings.webhook_copies) = (true, 3));
    let (agent, payer) = (world.agent().await, world.debtor(57_000).await);
    world.simulator.inject(Fault::post("payments", Effect::DelayReply(600_000)).exact());

    let meanwhile = async {
        let created = "SELECT id FROM events WHERE kind = 'payment-created'";
        process::until("the webhook", async || !world.database.column(created).await.is_empty()).await;
        world.run_jobs().await;
        world.simulator.finish_delayed_requests().await;
    };
    tokio::join!(agent.charge(&payer, 57_000), meanwhile);
    world.wait_days(5).await;

    assert_eq!((world.recovered().await, world.owing(&payer).await), (57_000, (0, 0)));
    let outcomes = ["processing", "processing", "settled"].map(|outcome| format!("webhook_payment_status {outcome}"));
    assert_eq!(world.audited("pinch-webhook").await, outcomes);
}

async fn look_up_fails(world: &mut World) {
    world.register_webhook().await;
    let (agent, payer) = (world.agent().await, world.debtor(57_000).await);
    let charge = agent.charge(&payer, 57_000).await;
    world.simulator.inject(Fault::get("", Effect::Status(503)).always());
    world.wait_minutes(10 * 60).await;
    assert_eq!(agent.status(&charge).await, "scheduled");

    world.simulator.clear_faults();
    world.simulator.inject(Fault::get("events", Effect::Status(503)).always());
    world.restart().await;
    world.wait_minutes(1).await;

    assert_eq!(agent.at(&world.url).status(&charge).await, "processing");
}

async fn an_events_own_word_is_not_trusted(world: &mut World) {
    let (agent, payer) = (world.agent().await, world.debtor(57_000).await);
    let charge = agent.charge(&payer, 57_000).await;
    let payments = json!([{ "id": charge["pinchPaymentId"], "status": "transferred" }, { "id": "pmt_notOurs" }]);

    let body = json!({ "id": "evt_2", "type": "bank-results", "data": { "payments": payments } }).to_string();
    assert_eq!(deliver_signed(world, &body).await.status, 200);
    world.run_jobs().await;

    assert_eq!((agent.status(&charge).await, world.recovered().await), (json!("scheduled"), 0));
}

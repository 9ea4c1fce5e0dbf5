//! Connections that are set up in the browser or over REST.

use reqwest::Method;
use settlemate_engine::connections::Services;

use crate::support::*;

on_both_databases!(
    pinch_is_in_force_at_once_on_every_server_and_after_a_restart,
    keys_that_fail_are_not_saved_and_a_failed_test_shows,
    another_merchants_keys_are_refused_and_debits_keep_pinch_connected,
    the_servers_own_settings_cannot_be_changed,
    a_mail_server_on_a_private_network_needs_the_hosts_leave,
    texts_and_calls_register_their_own_webhooks,
    secrets_under_another_key_show_as_not_working,
);

const SECRET: &str = "sk_test_kept_secret";

async fn with_nothing_connected(world: &mut World) -> Browser {
    world.set_services(|services| *services = Services::default()).await;
    world.patch("settings", json!({ "name": "Test Plumbing" })).await;
    Browser::signed_in(world, "owner").await
}

async fn connect_pinch(owner: &Browser) -> Reply {
    let form = [("command", "connect_pinch"), ("applicationId", " app_test "), ("secretKey", SECRET)];
    owner.post("/settings?tab=pinch", &form).await
}

async fn status(world: &World, service: &str) -> Value {
    let all = world.get("connections").await;
    all["connections"].as_array().unwrap().iter().find(|it| it["service"] == service).unwrap().clone()
}

async fn pinch_is_in_force_at_once_on_every_server_and_after_a_restart(world: &mut World) {
    let (owner, agent) = (with_nothing_connected(world).await, world.agent().await);
    let (payer, other) = (world.late_payer(30_000, "2027-02-15").await, world.second_engine().await);

    assert_eq!(connect_pinch(&owner).await.status, 303);

    world.authorise(&payer, json!({})).await;
    assert_eq!(agent.charge(&payer, 10_000).await["status"], "scheduled");
    other.run_due_jobs().await.unwrap();
    assert!(other.collecting.has_pinch());
    let hook = world.pinch.webhook_for(&format!("{}/webhooks/pinch", world.url)).await.unwrap();
    assert!(hook.is_some());
    let page = owner.get("/settings?tab=pinch").await;
    let backup = std::fs::read(process::back_up(&world.database, "books.db")).unwrap();
    let seen = [page.html(), &world.get("connections").await.to_string(), &String::from_utf8_lossy(&backup)].concat();
    assert!(page.html().contains("Its webhook is registered") && !seen.contains(SECRET));
    world.restart().await;
    assert_eq!(agent.at(&world.url).charge(&payer, 20_000).await["status"], "scheduled");
    assert_eq!(world.debit_amounts(), [10_000, 20_000]);
}

async fn keys_that_fail_are_not_saved_and_a_failed_test_shows(world: &mut World) {
    let owner = with_nothing_connected(world).await;
    world.simulator.inject(Fault::post("/connect/token", Effect::Status(400)));

    let refused = connect_pinch(&owner).await;

    assert!(
        refused.status == 422 && refused.html().contains("developer portal again") && !refused.html().contains(SECRET)
    );
    assert_eq!(status(world, "pinch").await["setBy"], "nobody");

    connect_pinch(&owner).await;
    world.simulator.inject(Fault::post("/connect/token", Effect::Status(400)));
    let test = [("command", "test_connection"), ("service", "pinch")];
    world.restart().await;
    let mut owner = owner.clone();
    owner.url = world.url.clone();
    assert_eq!(owner.post("/settings?tab=pinch", &test).await.status, 422);
    assert!(owner.get("/settings?tab=pinch").await.html().contains("Not working"));
    assert_eq!(owner.post("/settings?tab=pinch", &test).await.status, 303);
    assert_eq!(status(world, "pinch").await["test"]["works"], true);
    let expected = [
        "admin_connect_pinch error oauth_failed",
        "admin_connect_pinch allowed",
        "admin_test_connection error oauth_failed",
        "admin_test_connection allowed",
    ];
    assert!(world.audited("admin").await.ends_with(&expected.map(String::from)));
}

async fn another_merchants_keys_are_refused_and_debits_keep_pinch_connected(world: &mut World) {
    let owner = with_nothing_connected(world).await;
    connect_pinch(&owner).await;
    let payer = world.debtor(30_000).await;
    world.agent().await.charge(&payer, 30_000).await;

    world.simulator.inject(Fault::new("GET", "payers", Effect::Status(404)));
    assert!(connect_pinch(&owner).await.html().contains("another Pinch account"));

    assert_eq!(connect_pinch(&owner).await.status, 303);
    assert!(
        world.refused("connections/pinch/disconnect", json!({})).await.starts_with("409 $300.00 is still on its way")
    );
    world.wait_days(8).await;
    assert_eq!(world.post("connections/pinch/disconnect", json!({})).await["setBy"], "nobody");
}

async fn the_servers_own_settings_cannot_be_changed(world: &mut World) {
    let owner = Browser::signed_in(world, "owner").await;

    assert!(connect_pinch(&owner).await.html().contains("has to be changed there"));

    assert_eq!(world.post("connections/pinch/test", json!({})).await["setBy"], "server");
    assert!(!owner.get("/settings?tab=pinch").await.html().contains("name=\"secretKey\""));
}

async fn a_mail_server_on_a_private_network_needs_the_hosts_leave(world: &mut World) {
    let (owner, (mailbox, url)) = (with_nothing_connected(world).await, Mailbox::listen(&world.simulator).await);
    let port = url.rsplit_once(':').unwrap().1;
    let form = [("command", "connect_mail"), ("host", "127.0.0.1"), ("port", port), ("from", "accounts@example.com")];

    assert_eq!(owner.post("/settings?tab=mail", &form).await.status, 303);
    assert_eq!(mailbox.last().recipients, ["owner@example.com"]);
    let payer = world.late_payer(45_000, "2027-02-15").await;
    assert!(world.invite(&payer, &mailbox).await.get("").await.html().contains("$450.00"));

    world.settings.private_networks = &[];
    world.restart().await;
    assert!(world.refused("connections/mail/test", json!({})).await.contains("private network"));
    for host in ["127.0.0.1", "localhost", "2130706433", "[::ffff:127.0.0.1]"] {
        let body = json!({ "host": host, "port": port.parse::<u16>().unwrap(), "from": "accounts@example.com" });
        let reply = world.admin(Method::PUT, "connections/mail", body).await;
        assert!(text(&reply.body["message"]).contains("private network"), "{host}: {}", reply.body);
    }
    assert_eq!(mailbox.letters().len(), 2);
}

async fn texts_and_calls_register_their_own_webhooks(world: &mut World) {
    let id = world.add_business("Second Sparks").await;

    let texts = json!({ "accountSid": "ACtest", "authToken": "token", "from": "0491 570 156" });
    assert!(text(&world.put("connections/texts", texts).await["test"]["detail"]).contains("at once"));
    world.put("connections/calls", json!({ "apiKey": "key", "phoneNumberId": "phnum_test" })).await;

    assert_eq!(world.simulator.settings().sms_webhook, Some(format!("{}/b/{id}/webhooks/twilio", world.url)));
    assert_eq!(world.post("connections/calls/test", json!({})).await["test"]["works"], true);
    let secret = secrecy::ExposeSecret::expose_secret(&world.engine.voice_secret().unwrap()).to_owned();
    for (prefix, status) in [(format!("/b/{id}"), 200), (String::new(), 401), ("/b/biz_nobody".to_owned(), 401)] {
        let request = world.http.post(format!("{}{prefix}/voice/init", world.url)).header("x-voice-secret", &secret);
        assert_eq!(Reply::to(request.json(&json!({}))).await.status, status, "{prefix}");
    }
}

async fn secrets_under_another_key_show_as_not_working(world: &mut World) {
    connect_pinch(&with_nothing_connected(world).await).await;

    world.settings.key = "another-key-0123456789";
    world.restart().await;

    let test = &status(world, "pinch").await["test"];
    assert!(
        test["works"] == false && text(&test["detail"]).contains("another key") && !world.engine.collecting.has_pinch()
    );
}

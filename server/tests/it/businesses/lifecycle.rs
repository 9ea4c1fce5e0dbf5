//! One business among several goes live, or is backed up, restored, exported, moved or removed.

use reqwest::Method;
use settlemate_domain::business::Mode;

use crate::support::process::{done, on, refused, until};
use crate::support::*;

on_both_databases!(
    going_live_keeps_people_and_wording_and_none_of_the_money,
    one_business_is_restored_while_the_others_go_on,
    an_export_becomes_a_business_on_another_server,
    a_business_is_removed_alone_once_nothing_is_in_flight,
    the_first_business_can_be_removed,
);

async fn going_live_keeps_people_and_wording_and_none_of_the_money(world: &mut World) {
    let (agent, payer) = (world.agent().await, world.debtor(30_000).await);
    agent.charge(&payer, 10_000).await;
    let ahead = world.engine.now().duration_since(jiff::Timestamp::now());
    world.database.execute("UPDATE business SET mode = 'sandbox', clock_offset_ms = 0").await.unwrap();
    world.set_server_clock_out_by(ahead);
    world.settings.mode = Mode::Sandbox;
    world.restart().await;
    world.patch("settings", json!({ "name": "Test Plumbing", "timeZone": "Australia/Perth" })).await;
    world.patch("chasing", json!({ "isOn": true, "handOverDays": 77 })).await;
    world
        .database
        .execute("INSERT INTO templates VALUES ('reminder', 'Our own words', '{link}', '{link}')")
        .await
        .unwrap();
    let (owner, books) = (Browser::signed_in(world, "owner").await, Browser::signed_in(world, "bookkeeper").await);
    let (other_server, agent) = (world.second_server().await, agent.at(&world.url));
    let form = [("command", "go_live"), ("applicationId", "app_live"), ("secretKey", "sk_live_secret")];
    assert!(owner.post("/settings", &form).await.html().contains("Add an authenticator app first"));
    owner.add_authenticator(world).await;
    world.simulator.inject(Fault::post("/connect/token", Effect::Status(400)));
    assert!(owner.post("/settings", &form).await.html().contains("the live secret key"));
    assert_eq!(world.get("settings").await["settings"]["mode"], "sandbox");

    assert_eq!(owner.post("/settings", &form).await.status, 303);

    assert_ne!(agent.at(&other_server).rpc("tools/call", json!({ "name": "charge_now", "arguments": { "payerId": payer, "amountCents": 100, "description": "x" } })).await.body["result"]["isError"], false);
    world.restart().await;
    let (settings, chasing) = (world.get("settings").await["settings"].clone(), world.get("chasing").await.to_string());
    assert_eq!(
        (&settings["mode"], &settings["timeZone"], &settings["liveConfirmedAt"]),
        (&json!("live"), &json!("Australia/Perth"), &Value::Null)
    );
    assert!(chasing.contains("\"handOverDays\":77") && chasing.contains("\"isOn\":false"), "{chasing}");
    assert!(world.get("templates").await.to_string().contains("Our own words"));
    assert_eq!(world.get("connections").await["connections"][0]["setBy"], "business");
    assert_eq!((world.get("payers").await["count"].clone(), world.debit_amounts()), (json!(0), vec![10_000]));
    assert_eq!(agent.at(&world.url).rpc("tools/list", json!({})).await.status, 401);
    let mut books = books.clone();
    books.url = world.url.clone();
    assert!(books.get("/").await.html().contains("Debits come out of real bank accounts"));
}

async fn one_business_is_restored_while_the_others_go_on(world: &mut World) {
    let (first_agent, first_payer) = (world.agent().await, world.debtor(30_000).await);
    let firsts_backup = process::back_up(&world.database, "first.db");
    let id = world.add_business("Second Sparks").await;
    let (agent, payer) = (world.agent().await, world.debtor(20_000).await);
    let (owner, leaver) = (Browser::signed_in(world, "owner").await, Browser::signed_in(world, "viewer").await);
    let backup = world.database.folder.path().join("second.db").display().to_string();
    assert!(done(&mut on(&world.database, &["backup", &backup, "--business", &id])).contains("Second Sparks"));
    world.invoice(&payer, 5_000, "2027-02-20").await;
    let leaver_id = world.engine.people.users(&settlemate_engine::Actor::System).await.unwrap().pop().unwrap().id;
    owner.confirm(&[("command", "remove_user"), ("userId", &leaver_id)]).await;

    refused(&mut on(&world.database, &["restore", &firsts_backup, "--business", &id]), "backup of the business first");
    refused(&mut on(&world.database, &["restore", &backup, "--add"]), &format!("backup of the business {id}"));
    done(&mut on(&world.database, &["restore", &backup, "--business", &id]));

    until("the server to notice", async || world.owing(&payer).await.0 == 20_000).await;
    world.switch_to(&id).await;
    assert_eq!(
        (agent.rpc("tools/list", json!({})).await.status, world.alerts().await),
        (401, vec!["restored".to_owned()])
    );
    assert_eq!((owner.get("/").await.status, leaver.get("/").await.status), (200, 303));
    assert!(!owner.get("/settings?tab=people").await.html().contains("viewer@example.com"));
    assert_eq!(first_agent.charge(&first_payer, 30_000).await["status"], "scheduled");
}

async fn an_export_becomes_a_business_on_another_server(world: &mut World) {
    let mut elsewhere = World::on(Backend::Sqlite).await;
    world.debtor(30_000).await;
    world.add_business("Second Sparks").await;
    let (payer, owner) = (world.debtor(20_000).await, Browser::signed_in(world, "owner").await);
    let file = elsewhere.database.folder.path().join("export.db");
    let download = owner.request(Method::GET, settlemate_app::BACKUP_PATH).send().await.unwrap();
    std::fs::write(&file, download.bytes().await.unwrap()).unwrap();

    let printed = done(&mut on(&elsewhere.database, &["restore", file.to_str().unwrap(), "--add"]));

    elsewhere.switch_to(printed.split_once("the business ").unwrap().1.lines().next().unwrap()).await;
    assert_eq!((elsewhere.owing(&payer).await.0, elsewhere.get("payers").await["count"].clone()), (20_000, json!(1)));
    assert_eq!(Browser::stranger(&elsewhere).sign_in("owner@example.com", PASSWORD, "").await.status, 401);
    done(&mut on(&elsewhere.database, &["password", "reset", "owner@example.com"]));
    elsewhere.stop().await;
}

async fn a_business_is_removed_alone_once_nothing_is_in_flight(world: &mut World) {
    let kept = world.debtor(30_000).await;
    let id = world.add_business("Second Sparks").await;
    let (agent, payer, owner) =
        (world.agent().await, world.debtor(20_000).await, Browser::signed_in(world, "owner").await);
    let debit = agent.schedule(&payer, 20_000, "2027-03-20", json!({})).await;
    let remove = async |name: &str| owner.post("/settings", &[("command", "remove_business"), ("name", name)]).await;
    assert!(remove("Second Sparks").await.html().contains("$200.00 is still on its way"));
    world.post(&format!("payments/{}/cancel", text(&debit["paymentId"])), json!({})).await;
    assert_eq!(remove("Something else").await.status, 422);
    let listing = world.host.registry.listings().await.unwrap().pop().unwrap();

    assert_eq!(remove("second sparks").await.status, 303);

    assert_eq!((world.admin(Method::GET, "payers", json!({})).await.status, owner.get("/").await.status), (404, 303));
    assert_eq!(agent.rpc("tools/list", json!({})).await.status, 401);
    let last = std::fs::read_dir(world.host.registry.backups_folder(&listing)).unwrap().next().unwrap().unwrap().path();
    assert!(world.host.registry.location(&listing).unwrap().back_up(&last.with_extension("again")).await.is_err());
    assert!(!done(&mut on(&world.database, &["business", "list"])).contains(&id));
    assert!(done(&mut on(&world.database, &["restore", last.to_str().unwrap(), "--add"])).contains("Second Sparks"));
    world.switch_to("first").await;
    assert_eq!(world.owing(&kept).await.0, 30_000);
}

async fn the_first_business_can_be_removed(world: &mut World) {
    assert!(world.refused("businesses/remove", json!({ "name": "x" })).await.contains("last business"));
    let id = world.add_business("Second Sparks").await;
    world.switch_to("first").await;

    world.post("businesses/remove", json!({ "name": "x" })).await;

    assert_eq!(world.admin(Method::GET, "payers", json!({})).await.status, 404);
    world.switch_to(&id).await;
    world.restart().await;
    assert_eq!(world.get("businesses").await["businesses"].as_array().unwrap().len(), 1);
    assert_eq!(Reply::to(world.http.get(format!("{}/ready", world.url))).await.status, 200);
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn every_business_and_sign_in_moves_to_postgres() {
    let mut world = World::on(Backend::Sqlite).await;
    world.debtor(30_000).await;
    world.add_business("Second Sparks").await;
    let (agent, payer, mut owner) =
        (world.agent().await, world.debtor(20_000).await, Browser::signed_in(&world, "owner").await);
    let target = Database::new(Backend::Postgres).await;
    refused(&mut on(&world.database, &["move", "--to", &target.url]), "Stop it first");
    world.stop().await;

    done(&mut on(&world.database, &["move", "--to", &target.url]));

    let retired = std::mem::replace(&mut world.database, target);
    refused(&mut on(&retired, &["business", "list"]), "moved to PostgreSQL");
    world.restart().await;
    owner.url = world.url.clone();
    assert!(owner.get("/customers").await.html().contains("$200.00"));
    assert_eq!(agent.at(&world.url).charge(&payer, 20_000).await["status"], "scheduled");
    world.finish().await;
}

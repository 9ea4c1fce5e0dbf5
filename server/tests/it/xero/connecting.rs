//! Connecting, previewing, losing the connection and ending it.

use reqwest::Method;

use super::office::CLEARING;
use crate::support::exports::report;
use crate::support::process::{back_up, done, on};
use crate::support::{Backend, Browser, Database, Effect, Fault, Reply, World, json, text};

on_both_databases!(
    nothing_changes_until_the_preview_is_confirmed,
    invoices_from_files_are_adopted_and_files_work_again_after_disconnecting,
    one_of_several_organisations_is_chosen,
    a_custom_connection_needs_no_sign_in,
    a_sign_in_is_used_once_and_only_by_an_owner,
    secrets_are_encrypted_and_another_key_asks_to_reconnect,
    two_servers_share_one_refresh,
    a_lost_connection_stops_agents_until_it_is_reconnected,
    agents_see_nothing_without_consent,
    a_link_is_backed_up_and_restored_whole,
);

async fn nothing_changes_until_the_preview_is_confirmed(world: &mut World) {
    let contact = world.xero_contact("Slow Builder");
    world.xero_pay(&world.xero_bill(&contact, "INV-1", 50_000), 12_345);
    world.xero_credit(&contact, 2_000);
    let owner = world.connect_xero().await;
    let page = owner.get("/settings?tab=xero").await;
    assert!(page.html().contains("$376.55 on 1 invoice") && page.html().contains("$20.00"), "{}", page.html());
    assert_eq!((world.total_owing().await, world.simulator.xero_balance(CLEARING)), (0, None));

    assert_eq!(world.confirm_xero(&owner, &[("bankId", "")]).await.status, 422);
    assert_eq!(world.confirm_xero(&owner, &[]).await.header("location"), "/books/xero");
    assert_eq!(world.net_owing(&world.payer_named("Slow").await).await, 35_655);
    assert_eq!(world.simulator.xero_balance(CLEARING), Some(0));
    world.assert_agrees_with_xero().await;
    assert!(owner.get("/books/xero").await.html().contains("agrees with Xero"));
}

async fn invoices_from_files_are_adopted_and_files_work_again_after_disconnecting(world: &mut World) {
    let file = "Customer,Invoice Number,Due Date,Amount\nSlow Builder,INV-1,15/02/2027,500.00\nSlow Builder,INV-2,15/02/2027,70.00\n";
    world.import(file).await.unwrap();
    let payer = world.payer_named("Slow").await;
    world.xero_pay(&world.xero_bill(&world.xero_contact("Slow Builder"), "INV-1", 50_000), 10_000);
    let owner = world.link_xero().await;
    assert_eq!(world.payer_named("Slow").await, payer);
    assert_eq!(world.asked().await, ["absent 7000"]);
    assert_eq!(world.owing(&payer).await, (47_000, 40_000));
    world.answer(&[true]).await;
    world.poll_xero().await;
    assert_eq!(world.owing(&payer).await, (40_000, 40_000));
    world.assert_agrees_with_xero().await;
    assert!(world.import(file).await.unwrap_err().to_string().contains("linked"));

    let question = owner.post("/settings", &[("command", "disconnect_xero")]).await;
    owner.post("/settings", &[("command", "disconnect_xero"), ("confirmed", question.field("confirmed"))]).await;
    assert_eq!(world.get("accounting").await["state"], "not_linked");
    world.import(&report("1 March 2027", &[("Slow Builder", "INV-1", "15/02/2027", 400)])).await.unwrap();
    assert_eq!(world.owing(&payer).await, (40_000, 40_000));
}

async fn one_of_several_organisations_is_chosen(world: &mut World) {
    world.simulator.configure(|it| it.xero_has_other_organisation = true);
    let owner = world.connect_xero().await;
    assert_eq!(world.get("accounting").await["state"], "choosing_organisation");
    let choose =
        async |id: &str| owner.post("/settings", &[("command", "choose_organisation"), ("tenantId", id)]).await.status;
    assert_eq!(choose("another").await, 422);
    assert_eq!(choose(owner.get("/settings?tab=xero").await.field("tenantId")).await, 303);
    world.wait_minutes(1).await;
    assert_eq!(world.get("accounting").await["state"], "previewing");
}

async fn a_custom_connection_needs_no_sign_in(world: &mut World) {
    world.xero_bill(&world.xero_contact("Slow Builder"), "INV-1", 50_000);
    let owner = Browser::signed_in(world, "owner").await;
    let app = [
        ("command", "save_xero_app"),
        ("clientId", "ABC123"),
        ("isCustom", "true"),
        ("clientSecret", "app-secret-0123456789"),
    ];
    assert_eq!(owner.post("/settings", &app[..3]).await.status, 422);
    owner.post("/settings", &app).await;
    world.wait_minutes(1).await;
    world.confirm_xero(&owner, &[]).await;
    world.wait_days(1).await;
    assert_eq!(world.total_owing().await, 50_000);
    world.assert_agrees_with_xero().await;
}

async fn a_sign_in_is_used_once_and_only_by_an_owner(world: &mut World) {
    let owner = world.connect_xero().await;
    assert_eq!(Browser::stranger(world).get("/xero/connect").await.status, 401);
    assert_eq!(Browser::signed_in(world, "bookkeeper").await.get("/xero/connect").await.status, 403);
    let get = async |url: &str| Reply::to(world.http.request(Method::GET, url)).await;
    let callback = get(owner.get("/xero/connect").await.header("location")).await;
    let finish = get(callback.header("location")).await.header("location").to_owned();
    assert!(get(&finish.replace("state=", "state=x")).await.header("set-cookie").contains("expired"));
    assert_eq!(get(&finish).await.header("set-cookie"), "");
    assert!(get(&finish).await.header("set-cookie").contains("expired"));
}

async fn secrets_are_encrypted_and_another_key_asks_to_reconnect(world: &mut World) {
    let (_, mut owner) = world.linked_debtor(50_000).await;
    let stored =
        world.database.column("SELECT settings FROM connections UNION ALL SELECT params FROM audit").await.concat();
    assert!(!["app-secret", "refresh_", "access_"].iter().any(|secret| stored.contains(secret)), "{stored}");
    assert!(!owner.get("/settings?tab=xero").await.html().contains("app-secret"));
    world.settings.key = "another-key-0123456789";
    world.restart().await;
    world.poll_xero().await;
    let status = world.get("accounting").await;
    assert!(text(&status["problem"]).contains("another key"), "{status}");
    owner.url.clone_from(&world.url);
    assert!(owner.get("/settings?tab=xero").await.html().contains("Save the app"));
    owner
        .post(
            "/settings",
            &[("command", "save_xero_app"), ("clientId", "ABC123"), ("clientSecret", "app-secret-0123456789")],
        )
        .await;
    world.sign_in_to_xero(&owner).await;
    world.poll_xero().await;
    world.assert_agrees_with_xero().await;
}

async fn two_servers_share_one_refresh(world: &mut World) {
    world.linked_debtor(50_000).await;
    let second = world.second_server().await;
    world.skip(jiff::SignedDuration::from_hours(1)).await;
    let before = world.simulator.request_count("POST", "/xero/connect/token");
    world.simulator.inject(Fault::post("/xero/connect/token", Effect::DelayReply(300)));
    let sync = async |url: &str| {
        let request = world.http.post(format!("{url}/admin/accounting/sync")).bearer_auth(crate::support::ADMIN_KEY);
        Reply::to(request.json(&json!({}))).await.status
    };
    assert_eq!(tokio::join!(sync(&world.url), sync(&second)), (200, 200));
    assert_eq!(world.simulator.request_count("POST", "/xero/connect/token") - before, 1);
}

async fn a_lost_connection_stops_agents_until_it_is_reconnected(world: &mut World) {
    let (debtor, owner) = world.linked_debtor(50_000).await;
    let agent = world.agent().await;
    world.simulator.disconnect_xero_apps();
    world.poll_xero().await;
    assert_eq!(
        (world.get("accounting").await["state"].clone(), world.alerts().await),
        (json!("lost"), vec!["accounting_link".to_owned()])
    );
    assert_eq!(agent.charge(&debtor.payer, 10_000).await["reason"], "stale_books");
    assert!(owner.get("/books/xero").await.html().contains("Reconnect"));

    world.xero_pay(&debtor.invoice, 30_000);
    world.sign_in_to_xero(&owner).await;
    world.poll_xero().await;
    assert_eq!((world.owing(&debtor.payer).await, world.alerts().await), ((20_000, 20_000), vec![]));
    agent.charge(&debtor.payer, 20_000).await;
    assert_eq!(world.debit_amounts(), [20_000]);
}

async fn agents_see_nothing_without_consent(world: &mut World) {
    world.xero_bill(&world.xero_contact("Slow Builder"), "INV-1", 50_000);
    let (owner, agent) = (world.connect_xero().await, world.agent().await);
    world.confirm_xero(&owner, &[("sharesWithAgents", "false")]).await;
    let refused = agent.call("list_overdue", json!({})).await.to_string();
    assert!(!refused.contains("Slow") && refused.contains("has not agreed"), "{refused}");
    world.confirm_xero(&owner, &[]).await;
    assert!(agent.call("list_overdue", json!({})).await.to_string().contains("Slow Builder"));
}

async fn a_link_is_backed_up_and_restored_whole(world: &mut World) {
    let (debtor, _) = world.linked_debtor(50_000).await;
    world.collect(&debtor, 20_000).await;
    let restored = Database::new(Backend::Sqlite).await;
    done(&mut on(&restored, &["restore", &back_up(&world.database, "linked.db")]));
    let queries = [
        "SELECT settings FROM connections",
        "SELECT id FROM accounting_documents",
        "SELECT external_id || record_id FROM accounting_links",
    ];
    let sorted = |mut tables: Vec<Vec<String>>| {
        tables.iter_mut().for_each(|rows| rows.sort());
        tables
    };
    let before = sorted(world.database.texts(&queries).await);
    assert_eq!((sorted(restored.texts(&queries).await), before[1].len()), (before.clone(), 2));
}

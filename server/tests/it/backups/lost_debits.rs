//! Restored books meet the debits that were made after their backup. Each test ends by matching them with Pinch's.

use futures::future::join_all;

use super::{restore, start_agents, with_new_key, *};

on_both_databases!(
    no_debt_is_collected_again_after_a_restore,
    a_debit_is_checked_at_pinch_before_any_job_has_run,
    a_lost_card_payment_counts,
    a_lost_bounce_makes_no_second_debt,
    a_backup_under_load_is_of_one_instant,
);

async fn no_debt_is_collected_again_after_a_restore(world: &mut World) {
    let agent = world.agent().await;
    let (paid, planned, replaced) = (world.debtor(10_000).await, world.debtor(30_000).await, world.customer().await);
    let (untouched, newcomer) = (world.debtor(7_000).await, world.customer().await);
    world.invoice(&newcomer, 5_000, "2027-02-15").await;
    world.authorise(&replaced, json!({})).await;
    agent.bill(&replaced, 20_000, "2027-04-01").await;
    world.patch("settings", json!({ "name": "Test Plumbing" })).await;
    world.patch("chasing", json!({ "isOn": true })).await;
    let mut owner = Browser::signed_in(world, "owner").await;
    let backup = back_up(&world.database, "books.db");
    world.patch("chasing", json!({ "isOn": false })).await;
    world.authorise(&newcomer, json!({})).await;
    for (payer, cents) in [(&paid, 10_000), (&newcomer, 5_000), (&replaced, 20_000)] {
        assert_eq!(agent.charge_with(payer, cents, json!({ "agreedBy": "The customer" })).await["status"], "scheduled");
    }
    agent.plan(&planned, 30_000, json!({})).await;
    world.wait_days(10).await;
    let debits = world.debit_amounts();

    restore(world, &backup).await;

    assert_eq!(world.audited("admin").await.last().unwrap(), "admin_restore allowed");
    let agent = with_new_key(world, &agent).await;
    assert_eq!(agent.charge(&untouched, 7_000).await["reason"], "grant_inactive");
    assert!(world.database.column("SELECT settings FROM chasing").await[0].contains(r#""isOn":false"#));
    owner.url = world.url.clone();
    assert_eq!(owner.get("/").await.header("location"), "/sign-in");
    assert_eq!(world.alerts().await, ["restored"]);
    world.run_jobs().await;
    start_agents(world).await;
    for payer in [&paid, &newcomer, &replaced, &planned] {
        assert_eq!(world.owing(payer).await.1, 0);
        assert_eq!(agent.charge(payer, 5_000).await["declined"], true);
    }
    assert_eq!((world.owing(&paid).await, world.debit_amounts()), ((0, 0), debits));
    assert_eq!(agent.charge(&untouched, 7_000).await["status"], "scheduled");
    world.wait_days(14).await;
    assert_eq!(world.owing(&planned).await, (0, 0));
}

async fn a_debit_is_checked_at_pinch_before_any_job_has_run(world: &mut World) {
    let (agent, payer) = (world.agent().await, world.debtor(30_000).await);
    let backup = back_up(&world.database, "books.db");
    let first = agent.charge(&payer, 30_000).await;
    world.wait_days(10).await;
    assert_eq!(agent.status(&first).await, "settled");

    restore(world, &backup).await;
    start_agents(world).await;
    let again = with_new_key(world, &agent).await.charge(&payer, 30_000).await;

    assert!(again["message"].as_str().unwrap().contains("Pinch already has a debit"), "{again}");
    assert_eq!((world.debit_amounts(), world.owing(&payer).await), (vec![30_000], (0, 0)));
}

async fn a_lost_card_payment_counts(world: &mut World) {
    let (mail, payer) = (world.connect_messaging().await, world.late_payer(45_000, "2027-02-15").await);
    let visitor = world.invite(&payer, &mail).await;
    visitor.pay("100").await;
    let backup = back_up(&world.database, "books.db");
    visitor.pay("300").await;

    restore(world, &backup).await;
    world.run_jobs().await;

    assert_eq!(world.owing(&payer).await, (5_000, 5_000));
}

async fn a_lost_bounce_makes_no_second_debt(world: &mut World) {
    let (agent, payer) = (world.agent().await, world.debtor(30_000).await);
    let backup = back_up(&world.database, "books.db");
    agent.charge_with(&payer, 10_000, json!({ "description": "Part #insufficient-funds" })).await;
    world.wait_days(20).await;

    restore(world, &backup).await;
    world.run_jobs().await;

    assert!(world.audited("system").await.contains(&"payment_found allowed".to_owned()));
    assert_eq!(world.owing(&payer).await, (30_000, 30_000));
}

async fn a_backup_under_load_is_of_one_instant(world: &mut World) {
    let (agent, payer) = (world.agent().await, world.debtor(10_000_000).await);
    let mut command = on(&world.database, &["backup", "books.db"]);
    let backing_up = tokio::task::spawn_blocking(move || done(&mut command));
    let mut cents = 100..;
    while !backing_up.is_finished() {
        join_all(cents.by_ref().take(2).map(|cents| agent.charge(&payer, cents))).await;
    }
    backing_up.await.unwrap();

    let backup = world.database.folder.path().join("books.db");
    restore(world, backup.to_str().unwrap()).await;

    world.check_books().await;
}

//! One business's trouble is no other's, and businesses do not each hold threads or connections.

use futures::future::join_all;
use reqwest::Method;

use crate::support::process::until;
use crate::support::*;

on_both_databases!(
    a_hanging_mail_server_and_a_held_lock_stop_only_their_own_business,
    jobs_run_for_a_business_that_no_one_has_asked_for,
);

async fn a_hanging_mail_server_and_a_held_lock_stop_only_their_own_business(world: &mut World) {
    let (mail, agent) = (world.connect_messaging().await, world.agent().await);
    world.run_jobs().await;
    mail.set_mood(Mood::Silent);
    for _ in 0..10 {
        let payer = world.late_payer(10_000, "2027-02-15").await;
        world.post(&format!("payers/{payer}/link"), json!({})).await;
    }
    world.add_business("Second Sparks").await;
    let (neighbour, payer) = (world.agent().await, world.debtor(30_000).await);
    world.start_jobs();
    // As a long import on another server would.
    let lock = world.database.hold_the_write_lock().await;
    let flood = tokio::spawn(async move { join_all((0..100).map(|_| agent.charge("nobody", 100))).await });

    let debit = neighbour.schedule(&payer, 30_000, "2027-03-20", json!({})).await;
    assert_eq!(world.debit_amounts(), [30_000]);
    world.post(&format!("payments/{}/cancel", text(&debit["paymentId"])), json!({})).await;

    assert!(world.debits().is_empty() && !flood.is_finished() && mail.letters().is_empty());
    drop(lock);
    mail.set_mood(Mood::Takes);
    assert_eq!(flood.await.unwrap().len(), 100);
}

async fn jobs_run_for_a_business_that_no_one_has_asked_for(world: &mut World) {
    world.add_business("Second Sparks").await;
    let (agent, payer) = (world.agent().await, world.debtor(30_000).await);
    let debit = agent.schedule(&payer, 30_000, "2027-03-20", json!({})).await;
    world.simulator.inject(Fault::new("DELETE", "payments", Effect::Status(503)));
    world.admin(Method::POST, &format!("payments/{}/cancel", text(&debit["paymentId"])), json!({})).await;
    assert_eq!(world.debit_amounts(), [30_000]);
    world.switch_to("first").await;
    world.restart().await;

    world.start_jobs();

    until("the debit to be stopped", async || world.debits().is_empty()).await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn postgres_connections_do_not_grow_with_businesses() {
    let mut world = World::on(Backend::Postgres).await;
    let name = format!("many{}", rand::random::<u32>());
    let plain = world.database.url.clone();
    world.database.url += &format!("&application_name={name}");
    world.restart().await;

    for number in 0..20 {
        world
            .switch_to(text(&world.post("businesses", json!({ "name": format!("B{number}") })).await["businessId"]))
            .await;
        world.customer().await;
    }

    world.database.url = plain;
    let count = format!("SELECT pid::text FROM pg_stat_activity WHERE application_name = '{name}'");
    let connections = world.database.column(&count).await.len();
    assert!((1..20).contains(&connections), "{connections}");
    world.finish().await;
}

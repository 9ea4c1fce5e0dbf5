//! Pinch answers nothing but 503 for over an hour.

use crate::support::*;

on_both_databases!(the_dashboard_works_through_an_outage_and_the_books_catch_up);

async fn the_dashboard_works_through_an_outage_and_the_books_catch_up(world: &mut World) {
    let (owner, agent) = (Browser::signed_in(world, "owner").await, world.agent().await);
    let (bouncer, disputer, caller) = (world.debtor(10_000).await, world.debtor(500).await, world.debtor(30_000).await);
    let (bounced, stopped) = (agent.charge(&bouncer, 10_000).await, agent.bill(&disputer, 20_000, "2027-03-10").await);
    world.run_jobs().await;

    for method in ["GET", "POST", "DELETE"] {
        world.simulator.inject(Fault::new(method, "", Effect::Status(503)).always());
    }
    world.simulator.dishonour(&world.debits()[0].id, "insufficient-funds").await.unwrap();
    let plan = agent.plan(&caller, 30_000, json!({})).await;
    assert_eq!((&plan["code"], world.owing(&caller).await), (&json!("network_error"), (30_000, 30_000)));
    let unknown = agent.charge(&caller, 30_000).await;
    world.patch(&format!("payers/{disputer}"), json!({ "holdReason": "Disputed" })).await;
    for _ in 0..70 {
        world.wait_minutes(1).await;
    }

    let alerts: std::collections::BTreeSet<String> = world.alerts().await.into_iter().collect();
    assert!(alerts.contains("outcome_unknown") && alerts.contains("pinch_unreachable"), "{alerts:?}");
    assert_eq!((agent.status(&unknown).await, world.owing(&caller).await), (json!("unknown"), (30_000, 0)));
    assert_eq!(agent.status(&stopped).await, "scheduled", "it is not called cancelled until Pinch has deleted it");
    for page in ["/customers", &format!("/customers/{caller}"), "/agents", "/audit", "/books"] {
        assert_eq!(owner.get(page).await.status, 200, "{page}");
    }
    assert!(owner.get("/").await.html().contains("Pinch has not confirmed whether $300.00 is being debited"));
    assert_eq!(owner.post("/agents", &[("command", "stop_agents"), ("agentsStopped", "false")]).await.status, 303);

    world.simulator.clear_faults();
    world.wait_minutes(6).await;

    let statuses = [agent.status(&bounced).await, agent.status(&stopped).await, agent.status(&unknown).await];
    assert_eq!(
        (statuses, world.debit_amounts()),
        (["dishonoured", "cancelled", "scheduled"].map(Value::from), vec![30_000])
    );
    let alerts = world.alerts().await;
    assert!(!alerts.iter().any(|kind| kind == "outcome_unknown" || kind == "pinch_unreachable"), "{alerts:?}");
}

//! Removing an agent.

use reqwest::Method;

use crate::support::*;

on_both_databases!(
    its_key_ends_on_every_server_and_its_id_is_spent,
    its_debits_go_ahead_under_its_name,
    what_it_was_waiting_for_ends,
    a_call_in_progress_can_do_no_more,
    settlemate_does_not_lose_or_remake_its_own_agents,
);

async fn remove(world: &World, agent_id: &str) -> Reply {
    world.admin(Method::POST, &format!("grants/{agent_id}/remove"), json!({})).await
}

async fn its_key_ends_on_every_server_and_its_id_is_spent(world: &mut World) {
    let (agent, payer) = (world.agent().await, world.debtor(10_000).await);
    let elsewhere = agent.at(&world.second_server().await);
    assert_eq!(elsewhere.charge(&payer, 100).await["status"], "scheduled");

    assert_eq!(remove(world, &agent.id).await.status, 200);

    let arguments = json!({ "payerId": payer, "amountCents": 200, "description": "Repairs" });
    elsewhere.rpc("tools/call", json!({ "name": "charge_now", "arguments": arguments })).await;
    assert_eq!(world.debit_amounts(), [100]);
    assert_eq!(agent.rpc("tools/list", json!({})).await.status, 401);
    assert_eq!(world.get("grants").await["count"], 0);
    let (path, again) = (
        format!("grants/{}", agent.id),
        json!({ "agentId": agent.id, "name": "Again", "maxPerTransactionCents": 1, "maxDailyCents": 1, "active": true }),
    );
    for (method, path, status) in [
        (Method::POST, "grants".to_owned(), 409),
        (Method::POST, format!("{path}/key"), 404),
        (Method::POST, format!("{path}/remove"), 404),
        (Method::PATCH, path, 404),
    ] {
        assert_eq!(world.admin(method, &path, again.clone()).await.status, status, "{path}");
    }
    assert_eq!(world.admin(Method::PATCH, "settings", json!({ "callAgentId": agent.id })).await.status, 400);
    assert!(world.database.execute("UPDATE grants SET active = TRUE").await.is_err());
}

async fn its_debits_go_ahead_under_its_name(world: &mut World) {
    let agent = world.agent_with(json!({ "name": "Night caller" })).await;
    agent.charge(&world.debtor(10_000).await, 10_000).await;
    let (owner, bookkeeper) = (Browser::signed_in(world, "owner").await, Browser::signed_in(world, "bookkeeper").await);
    assert_eq!(bookkeeper.post("/agents", &[("command", "remove_agent"), ("agentId", &agent.id)]).await.status, 403);

    remove(world, &agent.id).await;
    world.wait_days(7).await;

    assert_eq!(world.recovered().await, 10_000);
    let overview = world.engine.books.overview(&settlemate_engine::Actor::System).await.unwrap();
    assert_eq!(overview.recovered_by_agent[0].0, "Night caller");
    let log = owner.get("/audit").await;
    for said in ["The admin key removed Night caller.", "Night caller charged", "Night caller (removed)"] {
        assert!(log.html().contains(said), "{said}");
    }
    assert!(!owner.get("/calls").await.html().contains("Night caller"));
}

async fn what_it_was_waiting_for_ends(world: &mut World) {
    let mailbox = world.connect_messaging().await;
    let asker = |name: &str| json!({ "name": name, "askOwner": true, "maxPerTransactionCents": 100 });
    let (agent, other) = (world.agent_with(asker("Leaving")).await, world.agent_with(asker("Staying")).await);
    let (payer, late) = (world.debtor(10_000).await, world.late_payer(5_000, "2027-02-01").await);
    world.patch("settings", json!({ "callAgentId": agent.id })).await;
    let asked = agent.charge(&payer, 10_000).await;
    other.charge(&payer, 10_000).await;
    agent.call("send_payment_link", json!({ "payerId": late })).await;

    assert_eq!(remove(world, &agent.id).await.body["deniedApprovals"], 1);
    world.run_jobs().await;

    let path = format!("approvals/{}", text(&asked["approvalId"]));
    assert_eq!(world.admin(Method::POST, &format!("{path}/approve"), json!({})).await.status, 409);
    assert_eq!(world.get("approvals?status=denied").await["approvals"][0]["agentName"], "Leaving");
    assert_eq!(world.get("approvals?status=pending").await["approvals"][0]["agentName"], "Staying");
    assert_eq!(world.get("settings").await["settings"]["callAgentId"], Value::Null);
    assert_eq!(world.messages(&late).await.len(), 1);
    assert!(mailbox.letters().iter().all(|letter| !letter.recipients.concat().contains(&late)));
}

async fn a_call_in_progress_can_do_no_more(world: &mut World) {
    let (agent, payer) = (world.agent().await, world.reachable(10_000).await);
    let line = world.ring(&payer, &agent).await.verified().await;

    remove(world, &agent.id).await;

    assert!(line.outcome("list_overdue", json!({})).await.contains("no_grant"));
}

async fn settlemate_does_not_lose_or_remake_its_own_agents(world: &mut World) {
    world.connect_messaging().await;
    world.patch("chasing", json!({ "isOn": true })).await;
    assert_eq!(remove(world, "autopilot").await.status, 409);

    world.post("seed", json!({})).await;
    assert_eq!(remove(world, "demo-agent").await.status, 200);
    let again = world.post("seed", json!({})).await;
    assert_eq!((&again["grant"], &again["agentKey"]), (&Value::Null, &Value::Null));
}

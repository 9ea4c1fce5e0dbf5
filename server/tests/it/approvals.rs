//! Asking the owner about a request that is over a limit.

use futures::future::join_all;
use reqwest::Method;
use settlemate_engine::collecting::approvals::Approve;

use crate::support::*;

on_both_databases!(
    a_yes_runs_the_request_once_on_any_server,
    a_retry_gets_the_same_approval_and_then_its_result,
    every_other_check_is_made_again,
    only_the_limits_that_were_shown_are_waived,
    a_denied_or_expired_request_never_runs,
    a_request_that_got_through_by_itself_is_not_run_again,
    only_an_owner_can_say_yes,
    a_yes_that_replaces_a_debit_says_so_first,
);

async fn asker(world: &World) -> Agent {
    world.agent_with(json!({ "askOwner": true, "maxPerTransactionCents": 20_000, "maxDailyCents": 50_000 })).await
}

async fn decide(world: &World, asked: &Value, answer: &str) -> Reply {
    world.admin(Method::POST, &format!("approvals/{}/{answer}", asked["approvalId"].as_str().unwrap()), json!({})).await
}

async fn a_yes_runs_the_request_once_on_any_server(world: &mut World) {
    let (agent, payer) = (asker(world).await, world.debtor(500_000).await);
    let silent = world.agent_with(json!({ "maxPerTransactionCents": 20_000 })).await;
    assert_eq!(silent.charge(&payer, 90_000).await.get("approvalId"), None);
    let asked = agent.charge(&payer, 90_000).await;
    assert_eq!(
        (&asked["reason"], &asked["approvalStatus"]),
        (&json!("exceeds_per_transaction_limit"), &json!("pending"))
    );
    assert!(world.debits().is_empty());

    let servers = [world.url.clone(), world.second_server().await];
    let approve = |url: &String| {
        let path = format!("{url}/admin/approvals/{}/approve", asked["approvalId"].as_str().unwrap());
        Reply::to(world.http.post(path).bearer_auth(ADMIN_KEY))
    };
    let replies = join_all(servers.iter().cycle().take(8).map(approve)).await;

    assert!(replies.iter().all(|reply| reply.status == 200 && reply.body["paymentId"] == replies[0].body["paymentId"]));
    assert_eq!(replies.iter().filter(|reply| reply.body["duplicate"] != true).count(), 1);
    assert_eq!((world.debit_amounts(), agent.spent_today().await), (vec![90_000], 90_000));
    assert_eq!(agent.charge(&payer, 100).await["reason"], "exceeds_daily_limit");
    assert_eq!(decide(world, &asked, "deny").await.status, 409);
}

async fn a_retry_gets_the_same_approval_and_then_its_result(world: &mut World) {
    let (agent, payer) = (asker(world).await, world.debtor(90_000).await);
    let asked = join_all((0..4).map(|_| agent.plan(&payer, 90_000, json!({})))).await;
    world.wait_minutes(60).await;
    let reworded = agent.plan(&payer, 90_000, json!({ "description": "In other words" })).await;
    assert!(asked.iter().all(|reply| reply["approvalId"] == reworded["approvalId"]));
    assert_eq!(world.get("approvals?status=pending").await["count"], 1);

    let plan = decide(world, &reworded, "approve").await.body;
    world.wait_minutes(60).await;
    let again = agent.plan(&payer, 90_000, json!({})).await;
    assert_eq!((&again["planId"], &again["duplicate"]), (&plan["planId"], &json!(true)));
    assert_eq!(world.debit_amounts(), [30_000; 3]);
}

async fn every_other_check_is_made_again(world: &mut World) {
    let (agent, payer) = (asker(world).await, world.debtor(45_000).await);
    let asked = agent.charge(&payer, 40_000).await;
    let (grant, customer) = (format!("grants/{}", agent.id), format!("payers/{payer}"));
    for (path, change, undo, reason) in [
        (grant.as_str(), json!({ "active": false }), json!({ "active": true }), "grant_inactive"),
        ("settings", json!({ "agentsStopped": true }), json!({ "agentsStopped": false }), "grant_inactive"),
        (&grant, json!({ "allowedTools": [] }), json!({ "allowedTools": ["charge_now"] }), "tool_not_allowed"),
        (&grant, json!({ "payerIds": [] }), json!({ "clear": ["payerIds"] }), "payer_out_of_scope"),
        (&customer, json!({ "holdReason": "Dispute" }), json!({ "clear": ["holdReason"] }), "account_on_hold"),
    ] {
        world.patch(path, change).await;
        let reply = decide(world, &asked, "approve").await;
        assert_eq!((reply.status, &reply.body["reason"]), (409, &json!(reason)));
        world.patch(path, undo).await;
    }
    world.agent().await.charge(&payer, 10_000).await;
    assert_eq!(decide(world, &asked, "approve").await.body["reason"], "exceeds_balance");
    assert_eq!(
        (world.debit_amounts(), &world.get("approvals?status=pending").await["count"]),
        (vec![10_000], &json!(1))
    );
}

async fn only_the_limits_that_were_shown_are_waived(world: &mut World) {
    let (agent, payer) = (asker(world).await, world.debtor(500_000).await);
    let asked = agent.charge(&payer, 40_000).await;
    agent.charge(&payer, 20_000).await;
    assert_eq!(decide(world, &asked, "approve").await.body["reason"], "exceeds_daily_limit");
    world.wait_days(1).await;
    assert_eq!(decide(world, &asked, "approve").await.status, 200);
    assert_eq!(world.debit_amounts(), [20_000, 40_000]);
}

async fn a_denied_or_expired_request_never_runs(world: &mut World) {
    let (agent, payer) = (asker(world).await, world.debtor(500_000).await);
    let (denied, lapsed) = (agent.charge(&payer, 30_000).await, agent.charge(&payer, 40_000).await);
    assert_eq!(decide(world, &denied, "deny").await.body["status"], "denied");
    assert_eq!(decide(world, &denied, "approve").await.status, 409);
    let retried = agent.charge(&payer, 30_000).await;
    assert_eq!((&retried["approvalId"], &retried["approvalStatus"]), (&denied["approvalId"], &json!("denied")));

    world.wait_days(2).await;
    assert_eq!(decide(world, &lapsed, "approve").await.status, 409);
    assert_eq!(world.get("approvals?status=expired").await["approvals"][0]["approvalId"], lapsed["approvalId"]);
    assert_ne!(agent.charge(&payer, 40_000).await["approvalId"], lapsed["approvalId"]);
    assert!(world.debits().is_empty());
}

async fn a_request_that_got_through_by_itself_is_not_run_again(world: &mut World) {
    let (agent, payer) = (asker(world).await, world.debtor(500_000).await);
    let asked = agent.charge(&payer, 40_000).await;
    world
        .patch(&format!("grants/{}", agent.id), json!({ "maxPerTransactionCents": 40_000, "maxDailyCents": 900_000 }))
        .await;
    agent.charge(&payer, 40_000).await;
    world.wait_minutes(120).await;
    assert_eq!(decide(world, &asked, "approve").await.body["duplicate"], true);
    assert_eq!(world.debit_amounts(), [40_000]);
}

async fn only_an_owner_can_say_yes(world: &mut World) {
    let (agent, payer) = (asker(world).await, world.debtor(500_000).await);
    let asked = agent.charge(&payer, 40_000).await;
    let id = asked["approvalId"].as_str().unwrap();
    let as_agent = world.http.post(format!("{}/admin/approvals/{id}/approve", world.url)).bearer_auth(&agent.key);
    assert_eq!(Reply::to(as_agent).await.status, 401);
    let actor = world.engine.people.agent_with_key(&agent.key).await.unwrap();
    let arguments = settlemate_domain::json::object(asked.clone());
    assert_eq!(world.engine.call::<Approve>(&actor, &arguments).await.err().unwrap().reason(), "forbidden");
    let form = [("command", "approve"), ("approvalId", id)];
    assert_eq!(Browser::signed_in(world, "bookkeeper").await.post("/chasing/approvals", &form).await.status, 403);
    assert!(world.debits().is_empty());

    assert_eq!(Browser::signed_in(world, "owner").await.post("/chasing/approvals", &form).await.status, 303);
    assert_eq!(world.get(&format!("approvals/{id}")).await["decidedBy"], "Test owner");
    assert_eq!(world.debit_amounts(), [40_000]);
}

async fn a_yes_that_replaces_a_debit_says_so_first(world: &mut World) {
    let (agent, payer) = (asker(world).await, world.debtor(40_000).await);
    agent.schedule(&payer, 15_000, "2027-03-10", json!({})).await;
    let asked = agent.schedule(&payer, 40_000, "2027-03-12", json!({ "agreedBy": "The customer" })).await;
    let arguments = settlemate_domain::json::object(json!({ "approvalId": asked["approvalId"] }));
    let owner = settlemate_engine::Actor::AdminKey;

    let warnings = world.engine.dry_run::<Approve>(&owner, &arguments).await;
    assert_eq!(warnings.unwrap(), ["It replaces the debit of $150.00 that is set for 10 March 2027."]);
    assert_eq!(world.debit_amounts(), [15_000]);

    assert_eq!(decide(world, &asked, "approve").await.status, 200);
    assert_eq!(world.debit_amounts(), [40_000]);
}

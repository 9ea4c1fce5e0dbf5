//! No agent exceeds its grant, and no customer is debited more than they owe.

use futures::future::join_all;

use crate::support::*;

on_both_databases!(
    racing_the_limit,
    fifty_parallel_charges_across_two_servers_stop_at_the_daily_limit,
    racing_the_balance,
    a_limit_may_be_reached_exactly_and_a_decline_gives_the_figures,
    the_monthly_limit_spans_days_and_ends_with_the_month,
    a_cancellation_goes_back_to_the_day_that_it_was_counted_in,
    the_checks_are_made_in_order,
    a_definite_failure_gives_everything_back,
    payments_go_to_the_oldest_invoices_unless_others_are_named,
);

async fn racing_the_limit(world: &mut World) {
    let agent = world.agent_with(json!({ "maxDailyCents": 100_000 })).await;
    agent.charge(&world.debtor(70_000).await, 70_000).await;
    let payers = join_all((0..20).map(|_| world.debtor(10_000))).await;
    world.simulator.inject(Fault::post("payments", Effect::Delay(200)).always());

    let results = join_all(payers.iter().map(|payer| agent.charge(payer, 10_000))).await;

    assert_eq!(results.iter().filter(|result| result["reason"] == "exceeds_daily_limit").count(), 17);
    assert_eq!(world.debit_amounts(), [70_000, 10_000, 10_000, 10_000]);
    assert_eq!(world.audited(&agent.id).await.len(), 21);
}

async fn fifty_parallel_charges_across_two_servers_stop_at_the_daily_limit(world: &mut World) {
    let agent = world.agent_with(json!({ "maxDailyCents": 500_000 })).await;
    let payer = world.debtor(5_000_000).await;
    let agents = [agent.at(&world.second_server().await), agent];

    join_all((0..50).map(|n| agents[n % 2].charge_with(&payer, 100_000, json!({ "idempotencyKey": n })))).await;

    assert_eq!(world.debit_amounts(), [100_000; 5]);
    assert_eq!(world.audited(&agents[0].id).await.len(), 50);
}

async fn racing_the_balance(world: &mut World) {
    let payer = world.debtor(57_000).await;
    let other_server = world.second_server().await;
    let mut agents = join_all((0..10).map(|_| world.agent())).await;
    agents.iter_mut().step_by(2).for_each(|agent| agent.url = other_server.clone());

    let results = join_all(agents.iter().map(|agent| agent.charge(&payer, 57_000))).await;

    assert_eq!(results.iter().filter(|result| result["reason"] == "exceeds_balance").count(), 9);
    assert_eq!(world.debit_amounts(), [57_000]);
}

async fn a_limit_may_be_reached_exactly_and_a_decline_gives_the_figures(world: &mut World) {
    let agent = world.agent_with(json!({ "maxPerTransactionCents": 20_000, "maxDailyCents": 30_000 })).await;
    let payer = world.debtor(100_000).await;

    let too_large = agent.charge(&payer, 20_001).await;
    assert_eq!(too_large["reason"], "exceeds_per_transaction_limit");
    assert_eq!((&too_large["limitCents"], &too_large["attemptedCents"]), (&json!(20_000), &json!(20_001)));
    assert!(too_large["message"].as_str().unwrap().starts_with("$200.01 is over my limit of $200.00"));
    assert_eq!(agent.charge(&payer, 20_000).await["status"], "scheduled");
    assert_eq!(agent.charge(&payer, 10_001).await["spentTodayCents"], 20_000);
    assert_eq!(agent.charge(&payer, 10_000).await["status"], "scheduled");
    assert_eq!(agent.call("get_agent_limits", json!({})).await["remainingTodayDisplay"], "$0.00");
}

async fn the_monthly_limit_spans_days_and_ends_with_the_month(world: &mut World) {
    let agent = world.agent_with(json!({ "maxDailyCents": 30_000, "maxMonthlyCents": 40_000 })).await;
    let payer = world.debtor(100_000).await;
    agent.charge(&payer, 30_000).await;
    world.wait_days(1).await;

    assert_eq!(agent.charge(&payer, 10_001).await["reason"], "exceeds_monthly_limit");
    assert_eq!(agent.charge(&payer, 10_000).await["status"], "scheduled");
    world.skip_to("2027-03-31T12:59:00Z").await;
    assert_eq!(agent.charge(&payer, 1).await["reason"], "exceeds_monthly_limit");
    world.wait_minutes(2).await;
    assert_eq!(agent.charge(&payer, 30_000).await["status"], "scheduled");
}

async fn a_cancellation_goes_back_to_the_day_that_it_was_counted_in(world: &mut World) {
    let agent = world.agent_with(json!({ "maxMonthlyCents": 1_000_000 })).await;
    let plan = agent.plan(&world.debtor(60_000).await, 60_000, json!({})).await;
    world.wait_days(2).await;
    agent.charge(&world.debtor(5_000).await, 5_000).await;

    agent.call("cancel_payment_plan", json!({ "subscriptionId": plan["subscriptionId"] })).await;

    let limits = agent.call("get_agent_limits", json!({})).await;
    assert_eq!((&limits["spentTodayCents"], &limits["spentThisMonthCents"]), (&json!(5_000), &json!(25_000)));
}

/// Starts with every check failing, and mends them one at a time.
async fn the_checks_are_made_in_order(world: &mut World) {
    let (payer, other) = (world.customer().await, world.customer().await);
    world.patch(&format!("payers/{payer}"), json!({ "holdReason": "Disputed" })).await;
    let agent = world
        .agent_with(json!({
            "active": false,
            "expiresAt": "2027-01-01T00:00:00Z",
            "allowedTools": [],
            "payerIds": [other],
            "maxPerTransactionCents": 1,
            "maxDailyCents": 1,
            "maxMonthlyCents": 1,
        }))
        .await;
    let (grant, customer) = (format!("grants/{}", agent.id), format!("payers/{payer}"));

    for (reason, path, mend) in [
        ("grant_inactive", &grant, json!({ "active": true })),
        ("grant_expired", &grant, json!({ "clear": ["expiresAt"] })),
        ("tool_not_allowed", &grant, json!({ "allowedTools": ["charge_now"] })),
        ("payer_out_of_scope", &grant, json!({ "payerIds": [payer] })),
        ("exceeds_per_transaction_limit", &grant, json!({ "maxPerTransactionCents": 500 })),
        ("exceeds_daily_limit", &grant, json!({ "maxDailyCents": 500 })),
        ("exceeds_monthly_limit", &grant, json!({ "maxMonthlyCents": 500 })),
        ("account_on_hold", &customer, json!({ "clear": ["holdReason"] })),
    ] {
        assert_eq!(agent.charge(&payer, 500).await["reason"], reason);
        world.patch(path, mend).await;
    }
    assert_eq!(agent.charge(&payer, 500).await["reason"], "exceeds_balance");
    world.invoice(&payer, 500, "2027-02-01").await;
    assert_eq!(agent.charge(&payer, 500).await["reason"], "no_authority");
    world.authorise(&payer, json!({})).await;
    world.patch("settings", json!({ "agentsStopped": true })).await;
    assert_eq!(agent.charge(&payer, 500).await["reason"], "grant_inactive");
    assert_eq!(agent.call("get_agent_limits", json!({})).await["active"], false);
    assert!(world.debits().is_empty());
    world.patch("settings", json!({ "agentsStopped": false })).await;
    assert_eq!(agent.charge(&payer, 500).await["status"], "scheduled");
}

async fn a_definite_failure_gives_everything_back(world: &mut World) {
    let (agent, payer) = (world.agent().await, world.debtor(57_000).await);
    world.simulator.inject(Fault::post("payments", Effect::Status(400)).times(2));

    assert_eq!(agent.charge(&payer, 57_000).await["code"], "pinch_error");
    assert_eq!(agent.bill(&payer, 9_000, "2027-03-10").await["code"], "pinch_error");

    assert_eq!((agent.spent_today().await, world.owing(&payer).await), (0, (57_000, 57_000)));
    assert_eq!(world.audited(&agent.id).await[..2], ["charge_now allowed", "charge_now error pinch_error"]);
    assert_eq!(agent.charge(&payer, 57_000).await["status"], "scheduled");
}

async fn payments_go_to_the_oldest_invoices_unless_others_are_named(world: &mut World) {
    let (agent, payer) = (world.agent().await, world.debtor(100).await);
    for (cents, due) in [(200, "2027-02-16"), (300, "2027-02-17"), (400, "2027-02-18")] {
        world.invoice(&payer, cents, due).await;
    }
    let named = world.invoice(&payer, 500, "2027-02-19").await;
    let theirs = world.invoice(&world.customer().await, 500, "2027-02-19").await;

    assert_eq!(agent.charge_with(&payer, 1, json!({ "invoiceIds": [theirs] })).await["code"], "invalid_arguments");
    assert_eq!(agent.charge_with(&payer, 501, json!({ "invoiceIds": [named] })).await["reason"], "exceeds_balance");
    agent.charge_with(&payer, 450, json!({ "invoiceIds": [named] })).await;
    agent.charge(&payer, 650).await;

    let invoices = world.get(&format!("invoices?payerId={payer}")).await;
    let left: Vec<&Value> =
        invoices["invoices"].as_array().unwrap().iter().map(|row| &row["collectableCents"]).collect();
    assert_eq!(left, [0, 0, 0, 350, 50]);
}

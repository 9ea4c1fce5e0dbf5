//! Payment plans, and invoices that agents raise.

use crate::support::*;

on_both_databases!(
    a_plan_is_one_subscription_and_settles_instalment_by_instalment,
    the_largest_instalment_and_the_total_meet_different_limits,
    a_total_far_from_the_debt_gets_a_question,
    a_customer_has_one_plan,
    cancel_then_the_same_plan_again,
    a_cancellation_that_pinch_has_not_confirmed_releases_nothing,
    a_subscription_cancelled_in_pinch_is_noticed,
    billing_an_old_debt_again,
);

async fn cancel(agent: &Agent, plan: &Value) -> Value {
    agent.call("cancel_payment_plan", json!({ "subscriptionId": plan["subscriptionId"] })).await
}

async fn a_plan_is_one_subscription_and_settles_instalment_by_instalment(world: &mut World) {
    let (agent, payer) = (world.agent().await, world.debtor(10_001).await);

    let plan = agent.plan(&payer, 10_001, json!({ "instalments": "2", "frequency": "Fortnightly" })).await;

    assert_eq!(
        plan["summary"],
        "The plan is set up: 2 fortnightly debits of $50.00, the last of them $50.01, from 2 March 2027. That is $100.01 in all."
    );
    assert_eq!((world.simulator.subscriptions().len(), world.debit_amounts()), (1, vec![5_000, 5_001]));
    world.wait_days(8).await;
    assert_eq!(
        (agent.status(&plan["schedule"][0]).await, agent.status(&plan["schedule"][1]).await),
        (json!("settled"), json!("scheduled"))
    );
    world.wait_days(14).await;
    assert_eq!((world.recovered().await, world.owing(&payer).await), (10_001, (0, 0)));
    assert_eq!(world.get(&format!("payers/{payer}")).await["plans"][0]["status"], "complete");
    assert_eq!(cancel(&agent, &plan).await["code"], "conflict");
}

async fn the_largest_instalment_and_the_total_meet_different_limits(world: &mut World) {
    let agent = world.agent_with(json!({ "maxPerTransactionCents": 10_000, "maxDailyCents": 40_000 })).await;

    let uneven = agent.plan(&world.debtor(30_001).await, 30_001, json!({})).await;
    assert_eq!(
        (&uneven["reason"], &uneven["attemptedCents"]),
        (&json!("exceeds_per_transaction_limit"), &json!(10_001))
    );
    let long = agent.plan(&world.debtor(60_000).await, 60_000, json!({ "instalments": 6 })).await;
    assert_eq!((&long["reason"], &long["attemptedCents"]), (&json!("exceeds_daily_limit"), &json!(60_000)));
    assert_eq!(agent.plan(&world.debtor(30_000).await, 30_000, json!({})).await["status"], "active");
}

async fn a_total_far_from_the_debt_gets_a_question(world: &mut World) {
    let (agent, payer) = (world.agent().await, world.debtor(50_000).await);

    for total in [39_999, 60_001] {
        let question = agent.plan(&payer, total, json!({})).await;
        assert_eq!(
            (&question["code"], &question["details"]["overdueTotalDisplay"]),
            (&json!("plan_total_mismatch"), &json!("$500.00"))
        );
    }
    assert_eq!(agent.plan(&payer, 60_000, json!({})).await["reason"], "exceeds_balance");
    let plan = agent.plan(&payer, 40_000, json!({})).await;
    assert_eq!(world.owing(&payer).await, (50_000, 10_000));

    cancel(&agent, &plan).await;
    let small = world.invoice(&payer, 6_000, "2027-02-20").await;
    assert_eq!(agent.plan(&payer, 6_000, json!({ "invoiceIds": [small] })).await["status"], "active");
}

async fn a_customer_has_one_plan(world: &mut World) {
    let (agent, payer) = (world.agent().await, world.debtor(30_000).await);
    let first = agent.plan(&payer, 30_000, json!({})).await;
    world.invoice(&payer, 9_000, "2027-02-20").await;

    let second = agent.plan(&payer, 9_000, json!({})).await;

    assert_eq!((&second["code"], &second["details"]["planId"]), (&json!("plan_already_active"), &first["planId"]));
}

async fn cancel_then_the_same_plan_again(world: &mut World) {
    let (agent, payer) = (world.agent().await, world.debtor(30_000).await);
    let first = agent.plan(&payer, 30_000, json!({})).await;
    assert_eq!(agent.plan(&payer, 30_000, json!({ "description": "Reworded" })).await["planId"], first["planId"]);

    let cancelled = cancel(&agent, &first).await;
    assert_eq!((&cancelled["status"], &cancelled["id"]), (&json!("cancelled"), &first["subscriptionId"]));
    assert_eq!(cancel(&agent, &first).await["cancelledCents"], 30_000);
    let second = agent.plan(&payer, 30_000, json!({})).await;

    assert!(second["duplicate"].is_null() && second["planId"] != first["planId"]);
    assert_eq!((world.debit_amounts(), agent.spent_today().await), (vec![10_000; 3], 30_000));
}

async fn a_cancellation_that_pinch_has_not_confirmed_releases_nothing(world: &mut World) {
    let (agent, payer) = (world.agent().await, world.debtor(30_000).await);
    let plan = agent.plan(&payer, 30_000, json!({})).await;
    world.simulator.inject(Fault::delete("subscriptions", Effect::Status(503)));

    assert_eq!(cancel(&agent, &plan).await["status"], "cancelling");
    assert_eq!(agent.charge(&payer, 30_000).await["reason"], "exceeds_balance");
    world.wait_minutes(1).await;
    assert_eq!((world.debit_amounts(), world.owing(&payer).await), (vec![], (30_000, 30_000)));
}

async fn a_subscription_cancelled_in_pinch_is_noticed(world: &mut World) {
    let (agent, payer) = (world.agent().await, world.debtor(30_000).await);
    let plan = agent.plan(&payer, 30_000, json!({})).await;
    world.wait_days(4).await;

    world.pinch.delete_subscription(plan["subscriptionId"].as_str().unwrap()).await.unwrap();
    world.wait_minutes(1).await;

    assert_eq!(world.owing(&payer).await, (20_000, 20_000));
    assert_eq!(world.get(&format!("payers/{payer}")).await["plans"][0]["status"], "cancelled");
}

async fn billing_an_old_debt_again(world: &mut World) {
    let (agent, payer) = (world.agent().await, world.debtor(45_000).await);
    world.invoice(&payer, 12_000, "2027-02-20").await;

    for amount in [45_000, 12_000, 57_000] {
        assert_eq!(agent.bill(&payer, amount, "2027-03-10").await["code"], "possible_duplicate_invoice");
    }
    assert_eq!((world.owing(&payer).await, world.debit_amounts()), ((57_000, 57_000), vec![]));
    let billed = agent.bill(&payer, 8_000, "2027-03-10").await;
    assert_eq!(agent.bill(&payer, 8_000, "2027-03-10").await["invoiceId"], billed["invoiceId"]);
    assert_eq!((world.owing(&payer).await, world.debit_amounts()), ((65_000, 57_000), vec![8_000]));
}

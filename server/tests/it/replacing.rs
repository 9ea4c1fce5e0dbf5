//! A charge or a plan beside a debit that is already arranged.

use crate::support::*;

on_both_databases!(
    a_plan_on_top_of_a_debit,
    a_small_charge_beside_a_debit,
    a_debit_in_flight,
    paying_early_takes_over_the_debit_and_the_older_debt,
    a_charge_for_an_older_debt_leaves_a_later_debit_alone,
    the_old_debit_is_restored_if_its_successor_fails,
    the_old_debit_stands_if_it_cannot_be_deleted,
    a_delete_whose_outcome_is_unknown_is_finished_by_the_job,
    two_agents_cannot_both_replace_one_debit,
);

/// A customer who owes 57000, with a debit for it set for next week.
async fn with_a_debit_next_week(world: &World) -> (Agent, String, Value) {
    let (biller, payer) = (world.agent().await, world.customer().await);
    world.authorise(&payer, json!({})).await;
    let debit = biller.bill(&payer, 57_000, "2027-03-08").await;
    (biller, payer, debit)
}

fn agreed() -> Value {
    json!({ "agreedBy": "The customer" })
}

fn dated_debits(world: &World) -> Vec<String> {
    world.debits().iter().map(|debit| format!("{} {}", debit.date, debit.amount.0)).collect()
}

async fn a_plan_on_top_of_a_debit(world: &mut World) {
    let (biller, payer, debit) = with_a_debit_next_week(world).await;

    let plan = world.agent().await.plan(&payer, 57_000, agreed()).await;

    assert_eq!(plan["replaced"]["paymentId"], debit["id"]);
    assert!(
        plan["summary"].as_str().unwrap().ends_with("It replaces the debit of $570.00 that was set for 8 March 2027.")
    );
    assert_eq!((world.debit_amounts(), world.owing(&payer).await), (vec![19_000; 3], (57_000, 0)));
    assert_eq!((biller.status(&debit).await, biller.spent_today().await), (json!("cancelled"), 0));
}

async fn a_small_charge_beside_a_debit(world: &mut World) {
    let (agent, payer, _) = with_a_debit_next_week(world).await;

    assert_eq!(agent.charge(&payer, 1_000).await["reason"], "exceeds_balance");
    assert_eq!(agent.charge(&payer, 57_001).await["reason"], "exceeds_balance");
    assert_eq!(dated_debits(world), ["2027-03-08 57000"]);
}

async fn a_debit_in_flight(world: &mut World) {
    world.patch("settings", json!({ "pinchRetryDays": 0 })).await;
    let (agent, payer) = (world.agent().await, world.debtor(60_000).await);
    let charge = agent.charge_with(&payer, 60_000, json!({ "description": "#insufficient-funds" })).await;
    world.wait_days(1).await;
    let from_friday = json!({ "startDate": "2027-03-05" });

    assert_eq!(agent.status(&charge).await, "processing");
    assert_eq!(agent.plan(&payer, 60_000, from_friday.clone()).await["reason"], "exceeds_balance");
    world.wait_days(2).await;
    assert_eq!(agent.status(&charge).await, "dishonoured");
    assert_eq!(agent.plan(&payer, 60_000, from_friday).await["status"], "active");
}

async fn paying_early_takes_over_the_debit_and_the_older_debt(world: &mut World) {
    let (agent, payer, _) = with_a_debit_next_week(world).await;
    world.invoice(&payer, 10_000, "2027-02-01").await;

    assert_eq!(agent.charge_with(&payer, 67_000, agreed()).await["replaced"]["amountCents"], 57_000);
    assert_eq!((dated_debits(world), world.owing(&payer).await), (vec!["2027-03-01 67000".to_owned()], (67_000, 0)));
}

async fn a_charge_for_an_older_debt_leaves_a_later_debit_alone(world: &mut World) {
    let (agent, payer, _) = with_a_debit_next_week(world).await;
    world.invoice(&payer, 90_000, "2027-02-01").await;

    assert!(agent.charge(&payer, 90_000).await["replaced"].is_null());
    assert_eq!(dated_debits(world), ["2027-03-08 57000", "2027-03-01 90000"]);
}

async fn the_old_debit_is_restored_if_its_successor_fails(world: &mut World) {
    let (biller, payer, debit) = with_a_debit_next_week(world).await;
    let agent = world.agent().await;

    world.simulator.inject(Fault::post("payments", Effect::Status(400)).exact());
    assert_eq!(agent.charge_with(&payer, 57_000, agreed()).await["code"], "pinch_error");
    assert_eq!(dated_debits(world), ["2027-03-08 57000"]);
    world.simulator.inject(Fault::post("subscriptions", Effect::Status(400)));
    assert_eq!(agent.plan(&payer, 57_000, agreed()).await["code"], "plan_creation_failed");

    assert_eq!((dated_debits(world), world.owing(&payer).await), (vec!["2027-03-08 57000".to_owned()], (57_000, 0)));
    assert_eq!(
        (biller.status(&debit).await, biller.spent_today().await, agent.spent_today().await),
        (json!("scheduled"), 57_000, 0)
    );
    world.wait_days(14).await;
    assert_eq!(world.recovered().await, 57_000);
}

async fn the_old_debit_stands_if_it_cannot_be_deleted(world: &mut World) {
    let (agent, payer, debit) = with_a_debit_next_week(world).await;

    world.simulator.inject(Fault::delete("payments", Effect::Status(400)));
    assert_eq!(agent.charge_with(&payer, 57_000, agreed()).await["code"], "pinch_error");
    assert_eq!(dated_debits(world), ["2027-03-08 57000"]);
    world.simulator.set_status(debit["pinchPaymentId"].as_str().unwrap(), "processing").await.unwrap();
    assert_eq!(agent.charge_with(&payer, 57_000, agreed()).await["code"], "debit_already_processing");

    assert_eq!((world.debit_amounts(), agent.spent_today().await), (vec![57_000], 57_000));
}

async fn a_delete_whose_outcome_is_unknown_is_finished_by_the_job(world: &mut World) {
    let (agent, payer, _) = with_a_debit_next_week(world).await;
    world.simulator.inject(Fault::delete("payments", Effect::HandleThenStatus(504)));
    world.simulator.inject(Fault::get("payments", Effect::Status(503)));

    let charge = agent.charge_with(&payer, 57_000, agreed()).await;
    assert_eq!((&charge["status"], world.owing(&payer).await), (&json!("unknown"), (57_000, 0)));
    world.restart().await;
    world.wait_minutes(1).await;

    assert_eq!(dated_debits(world), ["2027-03-01 57000"]);
}

async fn two_agents_cannot_both_replace_one_debit(world: &mut World) {
    let (first, payer, _) = with_a_debit_next_week(world).await;
    let second = world.agent().await;
    world.simulator.inject(Fault::delete("payments", Effect::Delay(100)));

    tokio::join!(first.charge_with(&payer, 57_000, agreed()), second.plan(&payer, 57_000, agreed()));

    assert_eq!(world.debit_amounts().iter().sum::<i64>(), 57_000);
}

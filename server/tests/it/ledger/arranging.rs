//! Several debits for one debt: standing side by side, replacing one another, and giving way to a payment.

use super::*;

on_both_databases!(
    two_debits_that_both_fit_both_stand,
    a_plan_can_be_for_what_is_not_yet_due_as_well,
    a_small_transfer_lowers_the_last_instalment,
    a_request_can_replace_several_debits,
    a_caller_is_told_of_each_one,
    they_are_all_put_back_if_it_fails,
    one_that_was_deleted_is_put_back_if_the_next_has_gone_to_the_bank,
    a_change_that_they_did_not_ask_for_needs_two_weeks_notice,
    an_instalment_is_never_replaced,
    notice_runs_from_when_its_email_can_go,
);

const BOTH: [&str; 2] = ["2027-03-08 30000", "2027-03-15 70000"];

/// A debt of $1,000, with debits of $300 and $700 waiting.
async fn with_two_debits(world: &World) -> (Agent, String, [Value; 2]) {
    let (agent, payer) = (world.agent().await, world.debtor(100_000).await);
    let first = agent.schedule(&payer, 30_000, "2027-03-08", json!({})).await;
    let second = agent.schedule(&payer, 70_000, "2027-03-15", json!({})).await;
    (agent, payer, [first, second])
}

fn agreed() -> Value {
    json!({ "agreedBy": "The customer" })
}

async fn two_debits_that_both_fit_both_stand(world: &mut World) {
    let (_, payer, [_, second]) = with_two_debits(world).await;

    assert!(second["replaced"].is_null());
    assert_eq!(debits(world), BOTH);
    world.wait_days(21).await;
    assert_eq!((account(world, &payer).await, world.recovered().await), ([0, 0, 0], 100_000));
}

async fn a_plan_can_be_for_what_is_not_yet_due_as_well(world: &mut World) {
    let payer = world.debtor(50_000).await;
    world.invoice(&payer, 80_000, "2027-04-01").await;

    let plan = world.agent().await.plan(&payer, 130_000, json!({ "instalments": 4 })).await;

    assert_eq!((&plan["status"], world.debit_amounts()), (&json!("active"), vec![32_500; 4]));
    assert_eq!(world.owing(&payer).await, (130_000, 0));
}

async fn a_small_transfer_lowers_the_last_instalment(world: &mut World) {
    let payer = world.debtor(120_000).await;
    world.agent().await.plan(&payer, 120_000, json!({})).await;
    let plan_status = async || world.get(&format!("payers/{payer}")).await["plans"][0]["status"].clone();

    world.record(&payer, "transfer", 2_000, &[]).await;

    assert_eq!(debits(world), ["2027-03-02 40000", "2027-03-09 40000", "2027-03-16 38000"]);
    assert_eq!((world.owing(&payer).await, plan_status().await), ((118_000, 0), json!("active")));
    assert_eq!(world.alerts().await, ["debit_lowered"]);
    world.record(&payer, "transfer", 50_000, &[]).await;
    assert_eq!(debits(world), ["2027-03-02 40000", "2027-03-09 28000"]);
    world.wait_days(21).await;
    assert_eq!((account(world, &payer).await, world.recovered().await), ([0, 0, 0], 68_000));
    assert_eq!(plan_status().await, "complete");
}

async fn a_request_can_replace_several_debits(world: &mut World) {
    let (agent, payer, old) = with_two_debits(world).await;
    assert_eq!(agent.charge(&payer, 100_000).await["reason"], "agreement_needed");
    assert_eq!(agent.charge_with(&payer, 90_000, agreed()).await["reason"], "exceeds_balance");
    assert_eq!(debits(world), BOTH);

    let charge = agent.charge_with(&payer, 100_000, agreed()).await;

    let ids = |debits: &[Value]| Vec::from_iter(debits.iter().map(|debit| debit["paymentId"].clone()));
    assert_eq!(ids(charge["replacedDebits"].as_array().unwrap()), ids(&old));
    assert_eq!(debits(world), ["2027-03-01 100000"]);
    assert_eq!((world.owing(&payer).await, agent.spent_today().await), ((100_000, 0), 100_000));
}

async fn a_caller_is_told_of_each_one(world: &mut World) {
    let (agent, payer) = (world.agent().await, world.reachable(100_000).await);
    let line = world.ring(&payer, &agent).await.verified().await;
    agent.schedule(&payer, 30_000, "2027-03-08", json!({})).await;
    agent.schedule(&payer, 70_000, "2027-03-15", json!({})).await;

    let reply = line.tool("charge_now", json!({ "amountCents": 100_000, "description": "Repairs" })).await;

    let speech = reply["speech"].as_str().unwrap();
    assert!(
        speech.contains("debit of three hundred dollars") && speech.contains("debit of seven hundred dollars"),
        "{speech}"
    );
}

async fn they_are_all_put_back_if_it_fails(world: &mut World) {
    let (agent, payer, _) = with_two_debits(world).await;
    world.simulator.inject(Fault::post("payments", Effect::Status(400)).exact());

    assert_eq!(agent.charge_with(&payer, 100_000, agreed()).await["code"], "pinch_error");

    assert_eq!(debits(world), BOTH);
    assert_eq!((world.owing(&payer).await, agent.spent_today().await), ((100_000, 0), 100_000));
    world.wait_days(21).await;
    assert_eq!((account(world, &payer).await, world.recovered().await), ([0, 0, 0], 100_000));
}

async fn one_that_was_deleted_is_put_back_if_the_next_has_gone_to_the_bank(world: &mut World) {
    let (agent, payer, [_, second]) = with_two_debits(world).await;
    world.simulator.set_status(text(&second["pinchPaymentId"]), "processing").await.unwrap();

    assert_eq!(agent.charge_with(&payer, 100_000, agreed()).await["code"], "debit_already_processing");
    world.run_jobs().await;

    assert_eq!(debits(world), BOTH);
    assert_eq!((world.owing(&payer).await, agent.spent_today().await), ((100_000, 0), 100_000));
}

async fn a_change_that_they_did_not_ask_for_needs_two_weeks_notice(world: &mut World) {
    let (agent, payer) = (world.agent().await, world.debtor(50_000).await);
    agent.schedule(&payer, 50_000, "2027-03-08", json!({})).await;
    // Notice cannot be given without mail.
    assert_eq!(agent.schedule(&payer, 50_000, "2027-03-22", json!({})).await["reason"], "agreement_needed");
    let mailbox = world.connect_messaging().await;
    world.patch(&format!("payers/{payer}"), json!({ "state": "NSW" })).await;

    assert_eq!(agent.schedule(&payer, 50_000, "2027-03-14", json!({})).await["reason"], "agreement_needed");
    assert_eq!(agent.schedule(&payer, 50_000, "2027-03-15", json!({})).await["status"], "scheduled");
    world.run_jobs().await;

    let [notice] = mailbox.letters().try_into().unwrap();
    assert!(["$500.00", "8 March", "15 March"].iter().all(|fact| notice.body.contains(fact)), "{}", notice.body);
    agent.schedule(&payer, 50_000, "2027-04-05", json!({})).await;
    // No notice brings a debit forward.
    assert_eq!(agent.schedule(&payer, 50_000, "2027-03-29", json!({})).await["reason"], "agreement_needed");
    assert_eq!(debits(world), ["2027-04-05 50000"]);
}

async fn an_instalment_is_never_replaced(world: &mut World) {
    let (agent, payer) = (world.agent().await, world.debtor(60_000).await);
    agent.plan(&payer, 60_000, json!({})).await;

    for cents in [20_000, 60_000] {
        assert_eq!(agent.charge_with(&payer, cents, agreed()).await["reason"], "exceeds_balance");
    }
    assert_eq!(world.debit_amounts(), [20_000; 3]);
}

async fn notice_runs_from_when_its_email_can_go(world: &mut World) {
    let (agent, payer) = (world.agent().await, world.debtor(50_000).await);
    agent.schedule(&payer, 50_000, "2027-03-08", json!({})).await;
    world.connect_messaging().await;
    // Half past eleven at night, in Sydney.
    world.skip_to("2027-03-01T12:30:00Z").await;

    assert_eq!(agent.schedule(&payer, 50_000, "2027-03-15", json!({})).await["reason"], "agreement_needed");
    assert_eq!(agent.schedule(&payer, 50_000, "2027-03-16", json!({})).await["status"], "scheduled");
}

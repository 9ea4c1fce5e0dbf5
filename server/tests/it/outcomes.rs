//! What becomes of a debit after it is made.

use settlemate_simulator::Reattempts;

use crate::support::*;

on_both_databases!(
    a_transfer_passes_over_a_void_invoice_whose_debit_is_with_the_bank,
    a_payment_stands_if_the_refund_that_returned_it_fails,
    the_balance_falls_on_approval_and_recovered_rises_on_payout,
    a_bounce,
    a_bounce_that_pinch_retries_is_collected_once,
    a_final_bounce_ends_the_authority,
    failure_after_payout,
    failure_after_payout_heard_of_before_the_payout,
    a_debit_that_comes_back_to_life_stops_the_one_that_took_its_place,
    money_taken_twice_is_held_for_the_next_invoice,
    a_debit_deleted_in_pinch_is_noticed,
    a_dispute_or_a_refund_puts_the_account_on_hold,
    a_realtime_source_is_charged_at_once,
);

fn pinch_id(charge: &Value) -> &str {
    charge["pinchPaymentId"].as_str().unwrap()
}

async fn bouncing(agent: &Agent, payer: &str, cents: i64, code: &str) -> Value {
    agent.charge_with(payer, cents, json!({ "description": format!("Repairs #{code}") })).await
}

async fn the_balance_falls_on_approval_and_recovered_rises_on_payout(world: &mut World) {
    world.simulator.configure(|settings| settings.paid_out_reads_transferred = true);
    let (agent, payer) = (world.agent().await, world.debtor(57_000).await);
    let charge = agent.charge(&payer, 45_000).await;

    for (days, status, balance, recovered) in [
        (0, "scheduled", 57_000, 0),
        (1, "processing", 57_000, 0),
        (1, "approved", 12_000, 0),
        (2, "settled", 12_000, 45_000),
    ] {
        world.wait_days(days).await;
        assert_eq!((agent.status(&charge).await, world.owing(&payer).await), (json!(status), (balance, 12_000)));
        assert_eq!(world.recovered().await, recovered);
    }
}

async fn a_bounce(world: &mut World) {
    let (agent, payer) = (world.agent().await, world.debtor(57_000).await);
    let charge = bouncing(&agent, &payer, 57_000, "insufficient-funds").await;
    world.wait_days(2).await;

    assert_eq!((agent.status(&charge).await, world.owing(&payer).await), (json!("dishonoured"), (57_000, 0)));
    assert_eq!(world.alerts().await, ["dishonoured"]);
    world.wait_days(7).await;
    assert_eq!(agent.charge(&payer, 57_000).await["reason"], "exceeds_balance");
    assert_eq!(agent.call("list_overdue", json!({})).await["count"], 0);
    world.wait_days(1).await;
    assert_eq!(agent.call("list_overdue", json!({})).await["totalOverdueCents"], 57_000);
    assert_eq!(agent.charge(&payer, 57_000).await["status"], "scheduled");
}

async fn a_bounce_that_pinch_retries_is_collected_once(world: &mut World) {
    world.simulator.configure(|settings| settings.reattempts = Some(Reattempts { after_days: 5, maximum: 2 }));
    let (agent, payer) = (world.agent().await, world.debtor(57_000).await);
    let charge = agent.charge(&payer, 57_000).await;
    world.wait_days(1).await;
    world.simulator.dishonour(pinch_id(&charge), "insufficient-funds").await.unwrap();

    for _ in 0..14 {
        world.wait_days(1).await;
        assert_eq!(world.owing(&payer).await.1, 0);
    }
    assert_eq!((world.recovered().await, world.owing(&payer).await, world.alerts().await), (57_000, (0, 0), vec![]));
}

async fn a_final_bounce_ends_the_authority(world: &mut World) {
    let (agent, payer) = (world.agent().await, world.debtor(57_000).await);
    bouncing(&agent, &payer, 57_000, "invalid-account").await;
    agent.bill(&payer, 9_000, "2027-03-20").await;
    world.wait_days(2).await;

    assert_eq!((world.owing(&payer).await, world.debit_amounts()), ((66_000, 66_000), vec![]));
    assert_eq!(agent.charge(&payer, 57_000).await["reason"], "no_authority");
}

async fn failure_after_payout(world: &mut World) {
    let (agent, payer) = (world.agent().await, world.debtor(25_000).await);
    let newer = world.invoice(&payer, 9_000, "2027-02-20").await;
    let charge = agent.charge(&payer, 25_000).await;
    agent.charge(&payer, 9_000).await;
    world.wait_days(7).await;
    assert_eq!(world.recovered().await, 34_000);

    world.simulator.dishonour(pinch_id(&charge), "blocked-by-bank").await.unwrap();
    world.wait_minutes(1).await;

    assert_eq!((world.recovered().await, world.owing(&payer).await), (9_000, (25_000, 25_000)));
    assert_ne!(world.get("invoices?overdue=true").await["invoices"][0]["invoiceId"], newer);
}

async fn failure_after_payout_heard_of_before_the_payout(world: &mut World) {
    world.register_webhook().await;
    let (agent, payer) = (world.agent().await, world.debtor(25_000).await);
    let charge = agent.charge(&payer, 25_000).await;
    world.run_jobs().await;
    // The payout's event is lost until the poll gets through, which is after the dishonour's webhook.
    world.simulator.inject(Fault::get("events", Effect::Status(503)).always());
    world.simulator.configure(|settings| settings.deliver_webhooks = false);
    world.skip_to("2027-03-08T00:00:00Z").await;
    world.simulator.configure(|settings| settings.deliver_webhooks = true);
    world.simulator.dishonour(pinch_id(&charge), "blocked-by-bank").await.unwrap();
    world.run_jobs().await;
    world.simulator.clear_faults();
    world.wait_minutes(6).await;

    assert_eq!((world.recovered().await, world.owing(&payer).await), (0, (25_000, 25_000)));
}

/// A debit of 57000 that has bounced and been given up.
async fn given_up(world: &World) -> (Agent, String, Value) {
    world.patch("settings", json!({ "pinchRetryDays": 0 })).await;
    let (agent, payer) = (world.agent().await, world.debtor(57_000).await);
    let charge = bouncing(&agent, &payer, 57_000, "insufficient-funds").await;
    world.wait_days(2).await;
    (agent, payer, charge)
}

async fn a_debit_that_comes_back_to_life_stops_the_one_that_took_its_place(world: &mut World) {
    let (agent, payer, charge) = given_up(world).await;
    agent.plan(&payer, 57_000, json!({ "startDate": "2027-03-10" })).await;

    world.simulator.reattempt(pinch_id(&charge)).await.unwrap();
    world.wait_minutes(1).await;

    assert_eq!((world.debit_amounts(), world.owing(&payer).await), (vec![57_000], (57_000, 0)));
    assert_eq!(world.alerts().await, ["debit_cancelled"]);
    world.wait_days(7).await;
    assert_eq!((world.recovered().await, world.owing(&payer).await), (57_000, (0, 0)));
}

async fn money_taken_twice_is_held_for_the_next_invoice(world: &mut World) {
    let (agent, payer, charge) = given_up(world).await;
    agent.charge(&payer, 57_000).await;
    world.wait_days(1).await;

    world.simulator.reattempt(pinch_id(&charge)).await.unwrap();
    world.wait_days(7).await;

    assert_eq!(world.alerts().await, ["overpaid"]);
    assert_eq!(world.get(&format!("payers/{payer}")).await["creditCents"], 57_000);
    assert_eq!(agent.bill(&payer, 60_000, "2027-04-01").await["reason"], "exceeds_balance");
    world.invoice(&payer, 60_000, "2027-04-01").await;
    assert_eq!((world.owing(&payer).await, world.alerts().await), ((3_000, 3_000), vec![]));
}

async fn a_debit_deleted_in_pinch_is_noticed(world: &mut World) {
    let (agent, payer) = (world.agent().await, world.debtor(57_000).await);
    let charge = agent.charge(&payer, 57_000).await;
    world.pinch.delete_payment(pinch_id(&charge)).await.unwrap();

    world.wait_days(1).await;

    assert_eq!((agent.status(&charge).await, world.owing(&payer).await), (json!("cancelled"), (57_000, 57_000)));
}

async fn a_dispute_or_a_refund_puts_the_account_on_hold(world: &mut World) {
    let agent = world.agent().await;
    for (status, balance) in [("cleared-pending-dispute", 7_000), ("returned-without-settlement", 57_000)] {
        let payer = world.debtor(57_000).await;
        let charge = agent.charge(&payer, 50_000).await;
        world.wait_days(2).await;

        world.simulator.set_status(pinch_id(&charge), status).await.unwrap();
        world.wait_minutes(1).await;

        assert_eq!(world.owing(&payer).await.0, balance);
        assert_eq!(agent.charge(&payer, 7_000).await["reason"], "account_on_hold");
    }
    assert_eq!(world.alerts().await, ["differs_at_pinch"; 2]);
}

async fn a_realtime_source_is_charged_at_once(world: &mut World) {
    world.simulator.configure(|settings| settings.bank_supports_realtime = true);
    let (agent, payer) = (world.agent().await, world.debtor(57_000).await);

    let declined = bouncing(&agent, &payer, 57_000, "insufficient-funds").await;
    assert_eq!(
        (&declined["status"], &declined["dishonour"]["type"]),
        (&json!("dishonoured"), &json!("insufficient-funds"))
    );
    assert_eq!((agent.spent_today().await, world.owing(&payer).await), (0, (57_000, 57_000)));
    let charge = agent.charge(&payer, 57_000).await;

    assert_eq!((&charge["status"], &charge["realtime"]), (&json!("approved"), &json!(true)));
    assert_eq!(world.owing(&payer).await, (0, 0));
}

async fn a_payment_stands_if_the_refund_that_returned_it_fails(world: &mut World) {
    world.simulator.configure(|settings| settings.bank_supports_realtime = true);
    let (agent, payer) = (world.agent().await, world.debtor(45_000).await);
    let payment = agent.charge(&payer, 45_000).await;
    let path = format!("payments/{}/refund", payment["paymentId"].as_str().unwrap());
    world.post(&path, json!({ "amountCents": 45_000, "reason": "Goodwill" })).await;
    world.wait_days(1).await;
    assert_eq!(agent.status(&payment).await, "cancelled");

    world.simulator.fail_refund(&world.simulator.refunds()[0].id).await.unwrap();
    world.wait_minutes(3).await;

    assert_eq!((world.owing(&payer).await, agent.status(&payment).await), ((0, 0), json!("approved")));
}

async fn a_transfer_passes_over_a_void_invoice_whose_debit_is_with_the_bank(world: &mut World) {
    let (agent, payer) = (world.agent().await, world.debtor(10_000).await);
    let mistake = world.invoice(&payer, 45_000, "2027-02-01").await;
    agent.charge(&payer, 45_000).await;
    world.wait_days(1).await;
    world.post(&format!("invoices/{}/void", mistake.as_str().unwrap()), json!({})).await;

    world.post("payments", json!({ "payerId": payer, "kind": "transfer", "amountCents": 12_000 })).await;

    assert_eq!(world.get(&format!("payers/{payer}")).await["creditCents"], 2_000);
}

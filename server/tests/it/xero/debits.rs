//! Xero is read again before a debit, and before a waiting one reaches the bank.

use super::office::API;
use crate::support::{Effect, Fault, World, json};

on_both_databases!(
    a_customer_who_paid_a_minute_ago_is_not_debited,
    credit_entered_a_minute_ago_lowers_what_can_be_debited,
    a_waiting_debit_is_stopped_before_the_bank,
    when_xero_cannot_be_read_the_age_of_the_books_decides,
    a_caller_does_not_wait_for_a_xero_that_hangs,
    calls_are_kept_in_reserve_for_debits,
);

async fn a_customer_who_paid_a_minute_ago_is_not_debited(world: &mut World) {
    let ((debtor, _), agent) = (world.linked_debtor(50_000).await, world.agent().await);
    world.xero_pay(&debtor.invoice, 50_000);
    assert_eq!(agent.charge(&debtor.payer, 50_000).await["reason"], "exceeds_balance");
    assert_eq!((world.debit_amounts(), world.owing(&debtor.payer).await), (vec![], (0, 0)));
}

async fn credit_entered_a_minute_ago_lowers_what_can_be_debited(world: &mut World) {
    let ((debtor, _), agent) = (world.linked_debtor(50_000).await, world.agent().await);
    world.xero_credit(&debtor.contact, 5_000);
    world.xero_receive("OVERPAYMENT", &debtor.contact, 600);
    assert_eq!(agent.plan(&debtor.payer, 50_000, json!({})).await["declined"], true);
    assert_eq!(agent.charge(&debtor.payer, 44_401).await["reason"], "exceeds_balance");
    agent.charge(&debtor.payer, 44_400).await;
    assert_eq!(world.debit_amounts(), [44_400]);
}

async fn a_waiting_debit_is_stopped_before_the_bank(world: &mut World) {
    let ((debtor, _), agent) = (world.linked_debtor(50_000).await, world.agent().await);
    agent.schedule(&debtor.payer, 50_000, "2027-03-03", json!({})).await;
    // Just after a poll, so that only the check before midnight can see it.
    world.skip_to("2027-03-02T12:50:00Z").await;
    world.run_jobs().await;
    assert_eq!(world.debit_amounts(), [50_000]);
    world.xero_pay(&debtor.invoice, 50_000);
    world.wait_minutes(6).await;
    assert_eq!(world.debit_amounts(), [0; 0]);
}

async fn when_xero_cannot_be_read_the_age_of_the_books_decides(world: &mut World) {
    let ((debtor, _), agent) = (world.linked_debtor(50_000).await, world.agent().await);
    world.simulator.inject(Fault::get(API, Effect::Status(503)).times(100_000));
    agent.charge(&debtor.payer, 10_000).await;
    world.wait_days(8).await;
    assert_eq!(agent.charge(&debtor.payer, 10_001).await["reason"], "stale_books");
    assert_eq!(world.debit_amounts(), [10_000]);
}

async fn a_caller_does_not_wait_for_a_xero_that_hangs(world: &mut World) {
    let ((debtor, _), agent) = (world.linked_debtor(50_000).await, world.agent().await);
    // The invoices arrive and the credit notes never do.
    world.simulator.inject(Fault::get(&format!("{API}CreditNotes"), Effect::Delay(3_600_000)));
    world.xero_pay(&debtor.invoice, 20_000);
    assert_eq!(agent.charge(&debtor.payer, 50_000).await["reason"], "exceeds_balance");
}

async fn calls_are_kept_in_reserve_for_debits(world: &mut World) {
    world.simulator.configure(|it| it.xero_calls_per_day = 200);
    let ((debtor, _), agent) = (world.linked_debtor(50_000).await, world.agent().await);
    for _ in 0..20 {
        world.wait_minutes(31).await;
    }
    assert!(world.get("accounting").await["problem"].as_str().unwrap().contains("wait"));
    world.xero_pay(&debtor.invoice, 50_000);
    assert_eq!(agent.charge(&debtor.payer, 50_000).await["reason"], "exceeds_balance");
    assert_eq!(world.simulator.xero_calls().1, 0);
}

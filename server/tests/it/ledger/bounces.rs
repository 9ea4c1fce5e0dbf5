//! Money that goes back, and whatever had been done with it.

use super::*;

on_both_databases!(
    a_bounce_after_a_goodwill_refund_leaves_all_of_it_owing,
    a_bounce_reopens_the_other_customers_invoice_that_its_excess_paid,
    a_transfer_after_a_bounce_leaves_no_credit_and_nothing_owing,
    a_refund_that_is_owing_again_shows_at_once,
);

async fn a_bounce_after_a_goodwill_refund_leaves_all_of_it_owing(world: &mut World) {
    let (payer, payment) = world.paid_out(80_000).await;
    world.post(&format!("payments/{payment}/refund"), json!({ "amountCents": 12_000, "reason": "Goodwill" })).await;
    world.wait_days(4).await;
    assert_eq!(account(world, &payer).await, [0, 0, 0]);

    bounce(world).await;

    assert_eq!((account(world, &payer).await, world.balances(&payer).await), ([80_000, 80_000, 0], vec![80_000]));
}

async fn a_bounce_reopens_the_other_customers_invoice_that_its_excess_paid(world: &mut World) {
    let (payer, other) = (world.customer().await, world.customer().await);
    world.authorise(&payer, json!({})).await;
    let (own, theirs) = (world.numbered(&payer, "A-1", 50_000).await, world.numbered(&other, "B-1", 20_000).await);
    world.agent().await.charge(&payer, 50_000).await;
    world.wait_days(1).await;
    world.record(&payer, "transfer", 20_000, &[]).await;
    world.wait_days(6).await;
    let matched = json!({ "action": "match", "invoiceId": theirs, "note": "Same group" });
    world.post(&format!("reconciliation/{own}/resolve"), matched).await;
    assert_eq!((account(world, &payer).await, account(world, &other).await), ([0, 0, 0], [0, 0, 0]));

    bounce(world).await;

    assert_eq!(account(world, &payer).await, [30_000, 30_000, 0]);
    assert_eq!(invoices(world, &other).await, ["B-1 open 20000"]);
}

async fn a_transfer_after_a_bounce_leaves_no_credit_and_nothing_owing(world: &mut World) {
    let (agent, payer) = (world.agent().await, world.debtor(40_000).await);
    let charge = agent.charge_with(&payer, 40_000, json!({ "description": "#insufficient-funds" })).await;
    world.wait_days(3).await;
    assert_eq!((agent.status(&charge).await, account(world, &payer).await), (json!("dishonoured"), [40_000, 0, 0]));
    let (bounced, _) = world.engine.books.overview(&Actor::System).await.unwrap().bounced.unwrap();
    assert_eq!((bounced.count, bounced.cents.0), (1, 40_000));

    world.record(&payer, "transfer", 40_000, &[]).await;

    for days in [0, 14] {
        world.wait_days(days).await;
        assert_eq!((account(world, &payer).await, told(world, "overpaid").await), ([0, 0, 0], vec![]));
    }
    assert_eq!(
        told(world, "dishonoured").await,
        ["A debit of $400.00 bounced (insufficient funds). They have paid another way, and owe nothing."]
    );
}

async fn a_refund_that_is_owing_again_shows_at_once(world: &mut World) {
    let (payer, payment) = world.paid_out(30_000).await;
    let about_to_be_owed = async || world.get(&format!("payers/{payer}")).await["aboutToBeOwedCents"].clone();
    let refund = json!({ "amountCents": 10_000, "reason": "Wrong account", "reopen": true });

    world.post(&format!("payments/{payment}/refund"), refund).await;

    assert_eq!((account(world, &payer).await, about_to_be_owed().await), ([10_000, 0, 0], json!(10_000)));
    world.wait_days(7).await;
    assert_eq!((account(world, &payer).await, about_to_be_owed().await), ([10_000, 10_000, 0], json!(0)));
}

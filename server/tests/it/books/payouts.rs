//! Payouts, and the export of payments and fees.

use settlemate_app::PAYMENTS_EXPORT_PATH;
use settlemate_domain::Cents;
use settlemate_simulator::ExtraTransferItem;

use super::existing_pinch::Theirs;
use super::*;

on_both_databases!(
    a_payout_is_tied_to_its_payments_fees_dishonours_and_refunds,
    an_unfamiliar_item_and_a_wrong_sum_are_exceptions,
    an_unknown_payment_can_be_matched_to_an_invoice,
);

async fn latest(world: &World) -> Value {
    let listed = world.get("payouts").await;
    world.get(&format!("payouts/{}", text(&listed["payouts"][0]["payoutId"]))).await
}

async fn a_payout_is_tied_to_its_payments_fees_dishonours_and_refunds(world: &mut World) {
    world.simulator.configure(|settings| settings.transfer_fee = Cents(100));
    let (_, refunded) = world.paid_out(30_000).await;
    world.paid_out(25_000).await;
    world.post(&format!("payments/{refunded}/refund"), json!({ "amountCents": 4_000, "reason": "=Goodwill" })).await;
    world.simulator.dishonour(&world.debits()[1].id, "blocked-by-bank").await.unwrap();
    let (payer, _) = world.paid_out(100_000).await;

    let payout = latest(world).await;
    // The fees are $5.00 on the debit, $5.00 on the dishonour and $1.00 on the payout.
    let sum = json!({ "paymentsCents": 100_000, "dishonoursCents": -25_000, "refundsCents": -4_000, "otherCents": 0, "feesCents": 1_100 });
    assert_eq!((&payout["sum"], &payout["amountCents"], &payout["exceptions"]), (&sum, &json!(69_900), &json!(0)));
    assert_eq!(payout["items"][0]["payerId"], payer);
    assert_eq!(payout["items"].as_array().unwrap().iter().filter(|item| item["paymentId"].is_string()).count(), 3);

    let mistake = world.record(&payer, "cash", 700, &[]).await;
    world.post(&format!("payments/{mistake}/reverse"), json!({ "reason": "Typo" })).await;
    let viewer = Browser::signed_in(world, "viewer").await;
    let lines = csv(&viewer.get(PAYMENTS_EXPORT_PATH).await);
    let cents = |text: &str| text.replace('.', "").parse::<i64>().unwrap_or_default();
    let paid: i64 = world.get("payouts").await["payouts"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["amountCents"].as_i64().unwrap())
        .sum();
    assert_eq!(lines.iter().map(|line| cents(&line["Net"])).sum::<i64>(), paid);
    let refund = lines.iter().find(|line| line["Type"] == "Refund").unwrap();
    assert_eq!((refund["Amount"].as_str(), refund["Description"].as_str()), ("-40.00", "'=Goodwill"));
}

async fn an_unfamiliar_item_and_a_wrong_sum_are_exceptions(world: &mut World) {
    world.simulator.configure(|settings| {
        settings.next_transfer_item = Some(ExtraTransferItem { kind: "Reserve".into(), gross: Cents(-300) });
        settings.next_transfer_error = Cents(7);
    });
    world.paid_out(30_000).await;
    world.paid_out(10_000).await;

    let payout = latest(world).await;
    assert_eq!(payout["exceptions"], 2);
    assert!(
        text(&payout["problem"]).contains("$0.07 is unexplained")
            && text(&payout["items"][0]["problem"]).contains("Reserve")
    );
    assert_eq!(world.get("reconciliation").await["summary"]["payoutsWithExceptions"], 1);
    for id in [&payout["payoutId"], &payout["items"][0]["itemId"]] {
        let path = format!("reconciliation/{}/resolve", text(id));
        assert!(world.refused(&path, json!({ "action": "refunded", "note": "No" })).await.starts_with("400"));
        world.post(&path, json!({ "action": "accept", "note": "Pinch explained it" })).await;
    }
    world.wait_days(1).await;
    let after = world.get(&format!("payouts/{}", text(&payout["payoutId"]))).await;
    assert_eq!(
        (&after["exceptions"], &after["problem"], &after["sum"]),
        (&json!(0), &payout["problem"], &payout["sum"])
    );
}

async fn an_unknown_payment_can_be_matched_to_an_invoice(world: &mut World) {
    Theirs::add(world, "Someone", "someone@example.com").await.debit(world, 20_000, "2027-03-01", "Portal").await;
    let payer = world.customer().await;
    world.numbered(&payer, "INV-5", 50_000).await;
    world.wait_days(7).await;

    let item = latest(world).await["items"][0].clone();
    assert_eq!(item["problem"], "SettleMate has no record of this payment.");
    let path = format!("reconciliation/{}/resolve", text(&item["itemId"]));
    for _ in 0..2 {
        world.post(&path, json!({ "action": "match", "invoiceId": "INV-5", "note": "Their partner paid" })).await;
    }
    assert_eq!((world.owing(&payer).await, world.recovered().await), ((30_000, 30_000), 0));
    assert_eq!(latest(world).await["exceptions"], 0);

    world.simulator.dishonour(text(&item["pinchId"]), "blocked-by-bank").await.unwrap();
    world.wait_minutes(5).await;
    assert_eq!(world.owing(&payer).await, (50_000, 50_000));
}

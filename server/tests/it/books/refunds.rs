//! Refunds.

use futures::future::join_all;
use settlemate_connectors::pinch::NewRefund;
use settlemate_domain::Cents;

use super::*;

on_both_databases!(
    a_refund_leaves_the_invoice_closed_and_is_never_more_than_was_paid,
    racing_refunds_send_back_no_more_than_was_paid,
    a_refund_whose_reply_is_lost_is_made_once,
    a_failed_refund_puts_the_books_back,
    an_invoice_is_collectable_again_only_once_the_money_has_gone_back,
    all_of_it_before_payout_puts_no_one_on_hold,
    a_refund_made_in_pinch_is_taken_in,
);

fn asking(cents: i64) -> Value {
    json!({ "amountCents": cents, "reason": "Overcharged" })
}

fn sent(world: &World) -> Vec<i64> {
    world.simulator.refunds().iter().map(|refund| refund.amount.0).collect()
}

async fn statuses(world: &World, payment: &str) -> Vec<String> {
    let found = world.get(&format!("payments/{payment}/reversals")).await;
    found["reversals"].as_array().unwrap().iter().map(|it| text(&it["status"]).to_owned()).collect()
}

async fn a_refund_leaves_the_invoice_closed_and_is_never_more_than_was_paid(world: &mut World) {
    let (payer, payment) = world.paid_out(30_000).await;
    let path = format!("payments/{payment}/refund");
    let (first, again) = (world.post(&path, asking(10_000)).await, world.post(&path, asking(10_000)).await);
    assert_eq!((&first["id"], &first["status"]), (&again["id"], &json!("accepted")));
    assert!(world.refused(&path, asking(20_001)).await.contains("$200.00"));
    world.wait_days(7).await;

    assert_eq!((sent(world), statuses(world, &payment).await), (vec![10_000], vec!["completed".to_owned()]));
    assert_eq!((world.owing(&payer).await, world.recovered().await), ((0, 0), 20_000));
    assert!(world.alerts().await.is_empty());

    let cash = world.record(&payer, "cash", 500, &[]).await;
    assert!(world.refused(&format!("payments/{cash}/refund"), asking(500)).await.starts_with("409"));
    let agent = world.agent().await;
    let by_an_agent = world.http.post(format!("{}/admin/{path}", world.url)).bearer_auth(&agent.key).json(&asking(1));
    assert_eq!(Reply::to(by_an_agent).await.status, 401);
}

async fn racing_refunds_send_back_no_more_than_was_paid(world: &mut World) {
    let (_, payment) = world.paid_out(30_000).await;
    let path = format!("payments/{payment}/refund");
    let ask = |key: i32| {
        world.admin(Method::POST, &path, json!({ "amountCents": 10_000, "reason": "Race", "idempotencyKey": key }))
    };
    let replies = join_all((0..8).map(ask)).await;
    assert_eq!((replies.iter().filter(|reply| reply.status == 200).count(), sent(world)), (3, vec![10_000; 3]));
}

async fn a_refund_whose_reply_is_lost_is_made_once(world: &mut World) {
    let (_, payment) = world.paid_out(30_000).await;
    let effects = [Effect::HandleThenHangUp, Effect::HandleThenStatus(504), Effect::HangUp, Effect::Status(503)];
    for (cents, effect) in (1..).zip(effects) {
        world.simulator.inject(Fault::post("refunds", effect).exact());
        for _ in 0..2 {
            assert_eq!(world.post(&format!("payments/{payment}/refund"), asking(cents)).await["status"], "unknown");
        }
        world.restart().await;
        world.wait_minutes(1).await;
    }
    assert_eq!((sent(world), statuses(world, &payment).await), (vec![1, 2, 3, 4], vec!["accepted".to_owned(); 4]));
}

async fn a_failed_refund_puts_the_books_back(world: &mut World) {
    let (payer, payment) = world.paid_out(30_000).await;
    let path = format!("payments/{payment}/refund");
    world.simulator.inject(Fault::post("refunds", Effect::Status(400)).exact());
    assert!(world.refused(&path, asking(10_000)).await.starts_with("502 Nothing was refunded."));

    let refund = world.post(&path, asking(10_000)).await;
    world.simulator.fail_refund(text(&refund["pinchId"])).await.unwrap();
    world.wait_minutes(5).await;
    assert_eq!(statuses(world, &payment).await, ["failed", "failed"]);
    assert_eq!((world.owing(&payer).await, world.recovered().await), ((0, 0), 30_000));
    assert_eq!(world.alerts().await, ["differs_at_pinch"]);
}

async fn an_invoice_is_collectable_again_only_once_the_money_has_gone_back(world: &mut World) {
    let (payer, payment) = world.paid_out(30_000).await;
    let reopening = json!({ "amountCents": 30_000, "reason": "Wrong account", "reopen": true });
    world.post(&format!("payments/{payment}/refund"), reopening).await;
    assert_eq!(world.owing(&payer).await, (30_000, 0));
    world.wait_days(7).await;
    assert_eq!((world.owing(&payer).await, world.recovered().await), ((30_000, 30_000), 0));
}

async fn all_of_it_before_payout_puts_no_one_on_hold(world: &mut World) {
    let payer = world.debtor(30_000).await;
    let charge = world.agent().await.charge(&payer, 30_000).await;
    world.wait_days(2).await;
    world.post(&format!("payments/{}/refund", text(&charge["paymentId"])), asking(30_000)).await;
    world.wait_days(7).await;

    let customer = world.get(&format!("payers/{payer}")).await;
    assert_eq!(
        (&customer["balanceCents"], &customer["holdReason"], world.recovered().await),
        (&json!(0), &json!(null), 0)
    );
}

async fn a_refund_made_in_pinch_is_taken_in(world: &mut World) {
    let (payer, payment) = world.paid_out(30_000).await;
    let payment_id = world.debits().remove(0).id;
    let theirs = NewRefund { payment_id, amount: Cents(4_000), reason: "Goodwill".into(), nonce: "portal".into() };
    world.pinch.create_refund(&theirs).await.unwrap();
    world.wait_days(7).await;

    assert_eq!(statuses(world, &payment).await, ["completed"]);
    assert_eq!((world.owing(&payer).await, world.recovered().await), ((0, 0), 26_000));
}

//! Transfers, cash, credit notes and write-offs.

use super::*;

on_both_databases!(
    a_transfer_cancels_the_debit_for_its_invoice_and_no_other,
    an_unnamed_transfer_pays_what_nothing_is_collecting_first,
    a_transfer_beside_a_debit_with_the_bank_leaves_money_held,
    a_key_records_once_and_a_reversal_reopens_once,
    a_write_off_is_capped_and_is_not_recovered,
    the_accounts_catching_up_with_a_transfer_count_it_once,
);

async fn later(world: &World, payer: &str, cents: i64, invoice: &str) {
    let debit = json!({ "payerId": payer, "amountCents": cents, "date": "2027-03-10", "description": "Work", "invoiceIds": [invoice] });
    assert_eq!(world.agent().await.call("schedule_payment", debit).await["status"], "scheduled");
}

async fn a_transfer_cancels_the_debit_for_its_invoice_and_no_other(world: &mut World) {
    let payer = world.debtor(10_000).await;
    for (number, cents) in [("A1", 20_000), ("A2", 30_000)] {
        world.numbered(&payer, number, cents).await;
        later(world, &payer, cents, number).await;
    }
    world.record(&payer, "transfer", 20_000, &["a1"]).await;

    assert_eq!((world.balances(&payer).await, world.debit_amounts()), (vec![10_000, 0, 30_000], vec![30_000]));
    assert_eq!(world.alerts().await, ["debit_cancelled"]);
}

async fn an_unnamed_transfer_pays_what_nothing_is_collecting_first(world: &mut World) {
    let payer = world.customer().await;
    world.authorise(&payer, json!({})).await;
    world.numbered(&payer, "B1", 50_000).await;
    world.numbered(&payer, "B2", 30_000).await;
    world.invoice(&payer, 90_000, "2027-06-01").await;
    later(world, &payer, 50_000, "B1").await;

    world.record(&payer, "cash", 30_000, &[]).await;
    assert_eq!((world.balances(&payer).await, world.debit_amounts()), (vec![50_000, 0, 90_000], vec![50_000]));
    world.record(&payer, "transfer", 50_000, &[]).await;
    assert_eq!((world.balances(&payer).await, world.debit_amounts()), (vec![0, 0, 90_000], vec![]));
}

async fn a_transfer_beside_a_debit_with_the_bank_leaves_money_held(world: &mut World) {
    let payer = world.debtor(40_000).await;
    world.agent().await.charge(&payer, 40_000).await;
    world.wait_days(1).await;
    world.record(&payer, "transfer", 40_000, &[]).await;
    world.wait_days(2).await;

    assert_eq!(world.get(&format!("payers/{payer}")).await["creditCents"], 40_000);
    assert_eq!(world.alerts().await, ["overpaid"]);
    assert_eq!(world.get("reconciliation").await["summary"]["heldCents"], 40_000);
}

async fn a_key_records_once_and_a_reversal_reopens_once(world: &mut World) {
    let payer = world.debtor(40_000).await;
    let mut entry = json!({ "payerId": payer, "kind": "transfer", "amountCents": 15_000, "idempotencyKey": "one" });
    let (first, again) = (world.post("payments", entry.clone()).await, world.post("payments", entry.clone()).await);
    assert_eq!((&first["id"], world.owing(&payer).await), (&again["id"], (25_000, 25_000)));
    entry["amountCents"] = json!(15_001);
    assert!(world.refused("payments", entry).await.starts_with("409"));
    let future = json!({ "payerId": payer, "kind": "cash", "amountCents": 1, "date": "2027-03-02" });
    assert!(world.refused("payments", future).await.contains("future"));

    let path = format!("payments/{}/reverse", text(&first["id"]));
    for _ in 0..2 {
        world.post(&path, json!({ "reason": "Wrong customer" })).await;
    }
    assert_eq!(world.owing(&payer).await, (40_000, 40_000));
    let reversals = world.get(&format!("payments/{}/reversals", text(&first["id"]))).await;
    assert_eq!(reversals["reversals"].as_array().unwrap().len(), 1);
    assert_eq!(world.get(&format!("payers/{payer}/payments")).await["payments"][0]["amountCents"], 15_000);

    let debit = world.agent().await.charge(&payer, 100).await;
    let refusal =
        world.refused(&format!("payments/{}/reverse", text(&debit["paymentId"])), json!({ "reason": "No" })).await;
    assert_eq!(refusal, "409 Only something that was recorded by hand can be reversed.");
}

async fn a_write_off_is_capped_and_is_not_recovered(world: &mut World) {
    let payer = world.debtor(40_000).await;
    world.agent().await.charge(&payer, 10_000).await;
    let too_much = json!({ "payerId": payer, "kind": "write_off", "amountCents": 30_001 });
    assert!(world.refused("payments", too_much).await.contains("$300.00"));

    world.record(&payer, "write_off", 25_000, &[]).await;
    world.record(&payer, "credit", 5_000, &[]).await;
    world.wait_days(7).await;
    assert_eq!((world.owing(&payer).await, world.recovered().await), ((0, 0), 10_000));
}

async fn the_accounts_catching_up_with_a_transfer_count_it_once(world: &mut World) {
    let export =
        |due: i64| format!("Customer,Invoice number,Due date,Total,Amount due\nHarbour Cafe,C1,15/02/2027,500,{due}\n");
    world.import(&export(500)).await.unwrap();
    let payer = text(&world.get("payers").await["payers"][0]["payerId"]).to_owned();
    world.record(&payer, "transfer", 20_000, &[]).await;
    for due in [500, 300, 300] {
        world.import(&export(due)).await.unwrap();
        assert_eq!(world.owing(&payer).await, (30_000, 30_000));
    }
}

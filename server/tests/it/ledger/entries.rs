//! The entries themselves, and checking the balances against them.

use super::*;
use crate::support::process::{done, on, refused};

on_both_databases!(
    a_statement_has_a_running_balance_on_every_page,
    an_entry_names_the_one_that_it_undoes,
    the_database_keeps_every_entry,
    a_balance_that_was_tampered_with_is_found,
);

async fn a_statement_has_a_running_balance_on_every_page(world: &mut World) {
    let (payer, payment) = world.paid_out(30_000).await;
    let invoice = world.numbered(&payer, "INV-2", 20_000).await;
    world.patch(&format!("invoices/{invoice}"), json!({ "amountCents": 18_000 })).await;
    world.wait_days(1).await;
    world.record(&payer, "write_off", 1_000, &[]).await;
    world.post(&format!("payments/{payment}/refund"), json!({ "amountCents": 4_000, "reason": "Goodwill" })).await;
    world.record(&payer, "transfer", 19_500, &[]).await;
    world.post("payments", json!({ "payerId": payer, "kind": "cash", "amountCents": 700, "date": "2027-03-02" })).await;

    let line = |it: &Value| {
        format!("{} {} {} {}", text(&it["date"]), text(&it["kind"]), it["changeCents"], it["balanceCents"])
    };
    assert_eq!(
        Vec::from_iter(statement(world, &payer).await.iter().map(line)),
        [
            "2027-03-01 invoiced 30000 30000",
            "2027-03-02 received -700 29300",
            "2027-03-03 received -30000 -700",
            "2027-03-08 invoiced 20000 19300",
            "2027-03-08 adjusted -2000 17300",
            "2027-03-09 written_off -1000 16300",
            "2027-03-09 refunded 4000 20300",
            "2027-03-09 credited -4000 16300",
            "2027-03-09 received -19500 -3200",
        ]
    );
    assert_eq!(account(world, &payer).await, [0, 0, 3_200]);
}

async fn an_entry_names_the_one_that_it_undoes(world: &mut World) {
    let (payer, _) = world.paid_out(30_000).await;
    let invoice = world.numbered(&payer, "INV-2", 20_000).await;
    let cash = world.record(&payer, "cash", 5_000, &[]).await;
    world.record(&payer, "write_off", 1_000, &[]).await;
    world.post(&format!("payments/{cash}/reverse"), json!({ "reason": "A mistake" })).await;
    void(world, &invoice).await;
    bounce(world).await;

    let entries = statement(world, &payer).await;
    let words = |it: &Value| format!("{} {} by {}", text(&it["kind"]), it["amountCents"], text(&it["source"]));
    let undoing = |it: &Value| {
        Some(format!("{}: {}", words(it), words(entries.iter().find(|undone| undone["entryId"] == it["undoes"])?)))
    };
    assert_eq!(
        Vec::from_iter(entries.iter().filter_map(undoing)),
        [
            "returned 5000 by owner: received 5000 by owner",
            "voided 20000 by owner: invoiced 20000 by owner",
            "written_off -1000 by owner: written_off 1000 by owner",
            "returned 30000 by pinch: received 30000 by pinch",
        ]
    );
}

async fn the_database_keeps_every_entry(world: &mut World) {
    world.debtor(30_000).await;
    import(world, &[(CAFE, "INV-1", 300, 100)]).await;

    for change in [
        "UPDATE all_entries SET amount_cents = 1",
        "DELETE FROM all_entries WHERE source = 'owner'",
        "DELETE FROM all_entries WHERE source = 'import'",
    ] {
        let refusal = world.database.execute(change).await.expect_err(change).to_string();
        assert!(refusal.contains("append-only"), "{change}: {refusal}");
    }
    assert!(world.database.execute("TRUNCATE all_entries").await.is_err());
}

async fn a_balance_that_was_tampered_with_is_found(world: &mut World) {
    let payer = world.customer().await;
    world.numbered(&payer, "INV-1", 30_000).await;
    world.record(&payer, "cash", 10_000, &[]).await;
    let command = |arguments: &[&str]| on(&world.database, arguments);
    assert!(done(&mut command(&["books", "verify"])).contains("(1 customer; entries: 3)"));

    for (table, column, problem) in [
        ("all_invoices", "paid_cents", "What is paid on invoice INV-1 is stored as $99.99, but comes to $100.00."),
        ("all_invoices", "amount_cents", "What is billed on invoice INV-1 is stored as $299.99, but comes to $300.00."),
        ("all_payments", "received_cents", "is stored as $99.99, but comes to $100.00."),
        ("all_allocations", "amount_cents", "is stored as $99.99, but comes to $100.00."),
        ("all_customers", "collectable_cents", "is not that of their invoices."),
        ("invoice_totals", "collectable_cents", "invoices due on 2027-02-15 is wrong."),
    ] {
        world.database.execute(&format!("UPDATE {table} SET {column} = {column} - 1")).await.unwrap();
        refused(&mut command(&["books", "verify"]), problem);
        refused(
            command(&["doctor"]).env("SETTLEMATE_SIMULATOR_URL", &world.simulator_url),
            "A balance does not follow from the ledger.",
        );
        world.database.execute(&format!("UPDATE {table} SET {column} = {column} + 1")).await.unwrap();
    }
}

//! Importing, and importing again.

use settlemate_domain::{Cents, Refusal};
use settlemate_engine::Actor;
use settlemate_engine::import::ImportReport;

use crate::support::*;

on_both_databases!(
    importing_twice_changes_nothing_and_never_debits,
    an_invoice_paid_elsewhere_stops_its_debit_and_stays_paid,
    our_own_payment_counts_once_whenever_the_accounts_catch_up,
    a_credit_note_lowers_what_can_be_collected_and_counts_once,
    lost_leading_zeros_make_no_second_debt,
    an_invoice_under_another_name_refuses_the_whole_file,
    a_namesake_with_another_email_does_not_get_the_debt,
    an_older_export_cannot_bring_in_a_paid_invoice,
);

impl World {
    pub async fn import(&self, csv: &str) -> Result<ImportReport, Refusal> {
        let export = settlemate_importer::read(csv.as_bytes(), &Default::default()).unwrap();
        self.engine.import(&Actor::CommandLine, "export.csv".into(), export).await
    }
}

/// Rows of name, number, total and amount due.
async fn import(world: &World, rows: &[(&str, &str, i64, i64)]) -> Result<ImportReport, Refusal> {
    let row = |(name, number, total, due): &(&str, &str, i64, i64)| {
        format!("{name},cafe@example.com,{number},15/02/2027,{total},{due}\n")
    };
    world
        .import(&format!(
            "Customer,Email,Invoice Number,Due Date,Amount,Amount Due\n{}",
            rows.iter().map(row).collect::<String>()
        ))
        .await
}

async fn cafe(world: &World, rows: &[(&str, &str, i64, i64)]) -> (Agent, String) {
    import(world, rows).await.unwrap();
    let payer = world.get("payers?search=cafe").await["payers"][0]["payerId"].as_str().unwrap().to_owned();
    world.authorise(&payer, json!({})).await;
    (world.agent().await, payer)
}

async fn importing_twice_changes_nothing_and_never_debits(world: &mut World) {
    let rows = [("Cafe", "007", 570, 450), ("CAFE", "8", 100, 0), ("Deli", "9", 30, 30)];
    let (_, payer) = cafe(world, &rows).await;
    let before = world.get("invoices").await;

    assert_eq!(import(world, &rows).await.unwrap(), ImportReport { unchanged_invoices: 3, ..Default::default() });

    world.wait_days(3).await;
    assert_eq!(
        (&before["totalBalanceCents"], &world.get("invoices").await["count"]),
        (&json!(48_000), &before["count"])
    );
    assert_eq!((world.owing(&payer).await, world.debit_amounts()), ((45_000, 45_000), vec![]));
}

async fn an_invoice_paid_elsewhere_stops_its_debit_and_stays_paid(world: &mut World) {
    let (agent, payer) = cafe(world, &[("Cafe", "1", 600, 600)]).await;
    agent.plan(&payer, 60_000, json!({})).await;

    assert_eq!(import(world, &[("Cafe", "1", 600, 100)]).await.unwrap().lowered_by_cents, Cents(50_000));
    world.run_jobs().await;

    assert_eq!((world.debit_amounts(), world.owing(&payer).await), (vec![], (10_000, 10_000)));
    assert_eq!(world.alerts().await, ["debit_cancelled"]);
    let old_export = import(world, &[("Cafe", "1", 600, 600)]).await.unwrap();
    assert!(old_export.notes[0].contains("never raises a balance"));
    assert_eq!(world.owing(&payer).await, (10_000, 10_000));
}

async fn our_own_payment_counts_once_whenever_the_accounts_catch_up(world: &mut World) {
    let (agent, payer) = cafe(world, &[("Cafe", "1", 1_000, 1_000)]).await;
    agent.charge(&payer, 50_000).await;
    world.wait_days(5).await;

    // Not yet in the accounts; then $300 by transfer; then ours too; then the rest.
    for (due, balance) in [(1_000, 50_000), (700, 20_000), (200, 20_000), (0, 0), (0, 0)] {
        import(world, &[("Cafe", "1", 1_000, due)]).await.unwrap();
        assert_eq!(world.owing(&payer).await.0, balance, "with {due} due");
    }
    assert_eq!(world.recovered().await, 50_000);
}

async fn a_credit_note_lowers_what_can_be_collected_and_counts_once(world: &mut World) {
    let (agent, payer) = cafe(world, &[("Cafe", "1", 600, 600)]).await;
    agent.charge(&payer, 60_000).await;
    let with_credit = [("Cafe", "1", 600, 600), ("Cafe", "CN-1", -50, -50)];

    for rows in [with_credit, with_credit, [("Cafe", "1", 600, 550), ("Cafe", "CN-1", -50, 0)], with_credit] {
        import(world, &rows).await.unwrap();
        world.run_jobs().await;
        assert_eq!((world.owing(&payer).await, world.debit_amounts()), ((55_000, 55_000), vec![]));
    }
    assert_eq!(world.recovered().await, 0);
}

async fn lost_leading_zeros_make_no_second_debt(world: &mut World) {
    let (_, payer) = cafe(world, &[("Cafe", "00042", 600, 600), ("Cafe", "inv-1", 5, 5)]).await;

    import(world, &[("Cafe", "42", 600, 600), ("Cafe", "INV-1", 5, 5)]).await.unwrap();

    assert_eq!(world.owing(&payer).await.0, 60_500);
}

async fn an_invoice_under_another_name_refuses_the_whole_file(world: &mut World) {
    cafe(world, &[("Cafe", "1", 600, 600)]).await;

    let refusal = import(world, &[("Bakery", "2", 10, 10), ("Deli", "1", 600, 600)]).await.unwrap_err();

    assert!(refusal.to_string().starts_with("Line 3: invoice 1 is for \"Deli\" in the file, but for \"Cafe\""));
    assert_eq!((&world.get("payers").await["count"], &world.get("invoices").await["count"]), (&json!(1), &json!(1)));
    assert_eq!(world.audited("admin").await.last().unwrap(), "admin_import error conflict");
}

async fn a_namesake_with_another_email_does_not_get_the_debt(world: &mut World) {
    let same = world.post("payers", json!({ "name": "Cafe" })).await;
    let other = world.post("payers", json!({ "name": "Deli", "email": "other@example.com" })).await;

    for _ in 0..2 {
        import(world, &[("Cafe", "1", 600, 600), ("Deli", "2", 10, 10)]).await.unwrap();
    }

    assert_eq!(world.owing(same["payerId"].as_str().unwrap()).await.0, 60_000);
    assert_eq!(world.owing(other["payerId"].as_str().unwrap()).await.0, 0);
    assert_eq!(world.get("payers").await["count"], 3);
}

async fn an_older_export_cannot_bring_in_a_paid_invoice(world: &mut World) {
    import(world, &[("Cafe", "1", 600, 0)]).await.unwrap();

    import(world, &[("Cafe", "1", 600, 600)]).await.unwrap();

    assert_eq!(world.get("invoices").await["totalBalanceCents"], 0);
}

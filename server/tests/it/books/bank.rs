//! Bank statements.

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::*;

on_both_databases!(
    credits_are_matched_by_number_name_and_amount,
    a_likely_match_pauses_the_customer_until_it_is_decided,
    confirming_cancels_the_debit_and_can_be_reversed,
    overlapping_statements_add_nothing_twice,
    what_the_books_have_already_is_not_offered_again,
    a_bad_statement_adds_nothing,
);

async fn decide(world: &World, line: &Value, how: &str) -> Value {
    world.post(&format!("bank/lines/{}/{how}", text(&line["lineId"])), json!({})).await
}

async fn credits_are_matched_by_number_name_and_amount(world: &mut World) {
    let books: [(&str, &[(&str, i64)]); 7] = [
        ("Harbour Cafe Pty Ltd", &[("INV-0042", 57_000), ("INV-0043", 12_000)]),
        ("Westside Electrical Contractors", &[("1001", 10_000), ("1002", 25_000), ("1003", 33_000)]),
        ("Jane O'Brien", &[("J7", 8_000)]),
        ("Hill Farm", &[("H1", 77_731), ("H2", 64_000)]),
        ("Sam Lee", &[("S1", 5_000)]),
        ("Sue Lee", &[("S2", 5_000)]),
        ("Pinch Plumbing", &[("P1", 9_100)]),
    ];
    let mut numbers = std::collections::HashMap::new();
    for (name, invoices) in books {
        let payer = world.named(name).await;
        for (number, cents) in invoices {
            numbers.insert(world.numbered(&payer, number, *cents).await, *number);
        }
    }
    let cases = [
        (57_000, "Fast Transfer From HC TRADING inv42", "likely INV-0042"),
        (5_000, "Direct Credit 123456 part INV 0043", "likely INV-0043"),
        (43_000, "Direct Credit WESTSIDE ELECTRI March", "likely 1001 1003"),
        (8_000, "Fast Transfer From J OBRIEN thanks", "likely J7"),
        (77_731, "Deposit", "likely H1"),
        (64_000, "Cash deposit", "possible H2"),
        (5_000, "Transfer from S LEE", "unmatched"),
        (9_100, "Direct Credit PINCH PLUMBING", "likely P1"),
        (1_234, "Credit interest 1002", "unmatched"),
        (8_000, "Fast Transfer From JANE OBRIEN", "possible"),
        (55_555, "Direct Credit PINCH PAYMENTS", "payout"),
    ];
    let mut rows: Vec<_> = cases.iter().map(|(cents, text, _)| (1, *cents, *text)).collect();
    rows.push((1, -57_000, "Transfer to Harbour Cafe INV-0042"));
    assert_eq!(world.add_statement(&rows).await["newCredits"], cases.len());

    for (line, (_, description, expected)) in world.bank_lines().await.iter().zip(cases) {
        let invoices = line["invoiceIds"].as_array().unwrap().iter().map(|id| numbers[text(id)]);
        let found = [text(&line["status"])].into_iter().chain(invoices).collect::<Vec<_>>().join(" ");
        assert_eq!(found, expected, "{description}: {}", line["why"]);
    }
}

async fn a_likely_match_pauses_the_customer_until_it_is_decided(world: &mut World) {
    let (agent, payer) = (world.agent().await, world.reachable(30_000).await);
    world.numbered(&payer, "INV-9", 20_000).await;
    world.add_statement(&[(1, 20_000, "Transfer INV-9"), (1, 100, "INV-9 again")]).await;

    assert_eq!(agent.charge(&payer, 100).await["reason"], "account_on_hold");
    assert_eq!(world.dial(&payer, &agent).await.body["reason"], "account_on_hold");
    let found = world.bank_lines().await;
    decide(world, &found[0], "dismiss").await;
    world.run_jobs().await;
    assert_eq!(agent.charge(&payer, 100).await["reason"], "account_on_hold");
    decide(world, &found[1], "dismiss").await;
    assert_eq!(agent.charge(&payer, 100).await["status"], "scheduled");
}

async fn confirming_cancels_the_debit_and_can_be_reversed(world: &mut World) {
    let payer = world.named("Harbour Cafe").await;
    world.authorise(&payer, json!({})).await;
    world.numbered(&payer, "INV-1", 20_000).await;
    world.numbered(&payer, "INV-2", 37_000).await;
    world.agent().await.plan(&payer, 57_000, json!({})).await;
    let other = world.customer().await;
    world.numbered(&other, "X-1", 90_000).await;
    world.add_statement(&[(1, 57_000, "HARBOUR CAFE")]).await;
    assert_eq!(world.alerts().await, ["bank_match"]);

    let line = world.bank_lines().await.remove(0);
    let (payment, again) = (decide(world, &line, "confirm").await, decide(world, &line, "confirm").await);
    assert_eq!((&payment["id"], world.owing(&payer).await, world.debit_amounts()), (&again["id"], (0, 0), vec![]));
    assert_eq!(world.alerts().await, ["debit_cancelled"]);
    let path = format!("bank/lines/{}/confirm", text(&line["lineId"]));
    assert!(world.refused(&path, json!({ "invoiceIds": "X-1" })).await.starts_with("409"));

    world.post(&format!("payments/{}/reverse", text(&payment["id"])), json!({ "reason": "Not theirs" })).await;
    world.post(&path, json!({ "invoiceIds": "X-1" })).await;
    assert_eq!((world.owing(&payer).await, world.owing(&other).await), ((57_000, 57_000), (33_000, 33_000)));
}

async fn overlapping_statements_add_nothing_twice(world: &mut World) {
    world.skip_to("2027-03-20T00:00:00Z").await;
    let mut random = StdRng::seed_from_u64(6);
    // Few enough kinds of row that many are equal.
    let mut all: Vec<(u8, i64, &str)> =
        (0..60).map(|_| (random.random_range(1..=15), random.random_range(1..=2) * 500, "Rent")).collect();
    all.sort_by_key(|row| row.0);
    let mut covered = std::collections::BTreeSet::new();
    for _ in 0..8 {
        let first = random.random_range(1..=12);
        let days = first..=first + 3;
        let mut rows: Vec<_> = all.iter().filter(|row| days.contains(&row.0)).copied().collect();
        if random.random() {
            rows.reverse();
        }
        world.add_statement(&rows).await;
        covered.extend(days);
        assert_eq!(world.bank_lines().await.len(), all.iter().filter(|row| covered.contains(&row.0)).count());
    }
}

async fn what_the_books_have_already_is_not_offered_again(world: &mut World) {
    world.paid_out(30_000).await;
    let payout = world.get("payouts").await["payouts"][0].clone();
    let export =
        |due: i64| format!("Customer,Invoice number,Due date,Total,Amount due\nHill Farm,H-77,15/02/2027,500,{due}\n");
    world.import(&export(500)).await.unwrap();
    let payer = world.named("Harbour Cafe").await;
    world.numbered(&payer, "INV-1", 90_000).await;
    world.record(&payer, "transfer", 20_000, &[]).await;

    let rows = [
        (8, payout["amountCents"].as_i64().unwrap(), "Direct Credit"),
        (8, 20_000, "HARBOUR CAFE"),
        (8, 50_000, "H-77"),
    ];
    assert_eq!(world.add_statement(&rows).await["payouts"], 1);
    let statuses =
        async || world.bank_lines().await.iter().map(|line| text(&line["status"]).to_owned()).collect::<Vec<_>>();
    assert_eq!(statuses().await, ["payout", "recorded", "likely"]);
    assert_eq!(world.get("payouts").await["payouts"][0]["bankedOn"], "2027-03-08");
    let path = format!("bank/lines/{}/confirm", text(&world.bank_lines().await[0]["lineId"]));
    assert!(world.refused(&path, json!({ "payerId": payer })).await.contains("payout from Pinch"));

    world.import(&export(0)).await.unwrap();
    world.run_jobs().await;
    assert_eq!(statuses().await, ["payout", "recorded", "recorded"]);
}

async fn a_bad_statement_adds_nothing(world: &mut World) {
    for (content, cause) in [
        ("01/03/2027,\"+10.00\",\"One\",\"+10.00\"\n31/02/2027,\"+10.00\",\"Two\",\"+20.00\"\n", "31/02/2027"),
        ("01/12/2027,\"+10.00\",\"One\",\"+10.00\"\n", "has not come yet"),
        ("Customer,Invoice number\nHill Farm,1\n", "not a statement"),
    ] {
        let reply = world.upload("bank/statements", &[("file", "bad.csv", content.as_bytes())]).await;
        assert!(reply.status == 400 && text(&reply.body["message"]).contains(cause), "{}", reply.body);
    }
    assert!(world.bank_lines().await.is_empty());
}

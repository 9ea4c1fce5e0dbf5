//! Statements that tell one payment twice, take it back, or put several together.

use super::*;

on_both_databases!(
    a_pending_credit_that_returns_changed_counts_once,
    a_banks_own_id_says_what_is_new,
    a_reversal_of_a_confirmed_credit_is_asked_about,
    a_credit_that_was_reversed_is_never_offered,
    one_transfer_for_two_customers_holds_and_pays_both,
    the_owner_can_divide_a_credit,
    one_deposit_can_be_several_recorded_payments,
    a_payer_is_remembered_and_accents_are_ignored,
    every_likely_credit_can_be_confirmed_at_once,
    unclear_columns_are_asked_about_once,
);

/// Wattle Joinery owes $1,320, Saltmarsh Dental $750 and Kestrel Physio $450. It is then 20 March.
async fn books(world: &mut World) -> [String; 3] {
    let mut payers = Vec::new();
    for (name, number, cents) in [
        ("Wattle Joinery", "INV-2041", 132_000),
        ("Saltmarsh Dental", "INV-2044", 75_000),
        ("Kestrel Physio", "INV-2045", 45_000),
    ] {
        let payer = payers.push_mut(world.named(name).await);
        world.numbered(payer, number, cents).await;
    }
    world.skip_to("2027-03-20T00:00:00Z").await;
    payers.try_into().unwrap()
}

/// Each line as its status and cents.
async fn lines(world: &World) -> Vec<String> {
    world.run_jobs().await;
    world.bank_lines().await.iter().map(|line| format!("{} {}", text(&line["status"]), line["amountCents"])).collect()
}

async fn confirm(world: &World, index: usize, details: Value) -> Value {
    world.post(&format!("bank/lines/{}/confirm", text(&world.bank_lines().await[index]["lineId"])), details).await
}

async fn balances(world: &World, payers: &[String; 3]) -> [i64; 3] {
    [world.owing(&payers[0]).await.0, world.owing(&payers[1]).await.0, world.owing(&payers[2]).await.0]
}

async fn a_pending_credit_that_returns_changed_counts_once(world: &mut World) {
    let [wattle, ..] = books(world).await;
    let before = [(9, -6_400, "FUEL"), (10, 50_000, "PENDING - Transfer from WATTLE JOINERY INV-2041")];
    world.add_statement(&before).await;
    confirm(world, 0, json!({})).await;

    let after = [(9, -6_400, "FUEL"), (11, 50_000, "Direct Credit 301500 WATTLE JOINERY INV-2041"), (14, -100, "FEE")];
    for statement in [&after[..], &before, &after] {
        assert_eq!(world.add_statement(statement).await["newCredits"], 0);
    }
    assert_eq!((lines(world).await, world.owing(&wattle).await.0), (vec!["confirmed 50000".into()], 82_000));

    // It has gone through, so these two are more money.
    world.add_statement(&[(15, 50_000, "Direct Credit WATTLE JOINERY"); 2]).await;
    assert_eq!(lines(world).await.len(), 3);

    // A first name in common makes no one the same payer.
    world.add_statement(&[(17, 5_000, "PENDING - JOHN SMITH")]).await;
    assert_eq!(world.add_statement(&[(18, 5_000, "JOHN BROWN")]).await["newCredits"], 1);
}

async fn a_banks_own_id_says_what_is_new(world: &mut World) {
    books(world).await;
    let upload = async |rows: &[(&str, u8, &str)]| {
        let row = |(id, day, text): &(&str, u8, &str)| {
            format!("<STMTTRN><DTPOSTED>202703{day:02}<TRNAMT>100.00<FITID>{id}<MEMO>{text}</STMTTRN>")
        };
        let file = format!("<OFX>{}</OFX>", rows.iter().map(row).collect::<String>());
        world.upload("bank/statements", &[("file", "bank.ofx", file.as_bytes())]).await.body["newCredits"].clone()
    };
    assert_eq!(upload(&[("a", 10, "WATTLE JOINERY")]).await, 1);
    assert_eq!(upload(&[("b", 10, "WATTLE JOINERY")]).await, 1);
    assert_eq!(upload(&[("a", 12, "OSKO 4471")]).await, 0);
    // The same account as CSV, and from a bank that numbers each export afresh.
    assert_eq!(world.add_statement(&[(10, 10_000, "WATTLE JOINERY"); 2]).await["newCredits"], 0);
    assert_eq!(upload(&[("1", 8, "A"), ("2", 10, "WATTLE JOINERY"), ("3", 12, "OSKO 4471"), ("4", 14, "B")]).await, 2);
}

const CREDIT: (u8, i64, &str) = (10, 132_000, "Direct Credit WATTLE JOINERY INV-2041");
const REVERSAL: (u8, i64, &str) = (14, -132_000, "Reversal Direct Credit WATTLE JOINERY INV-2041");

async fn a_reversal_of_a_confirmed_credit_is_asked_about(world: &mut World) {
    let [wattle, ..] = books(world).await;
    world.add_statement(&[CREDIT]).await;
    let payment = confirm(world, 0, json!({})).await;

    assert_eq!(world.add_statement(&[CREDIT, REVERSAL]).await["reversals"], 1);
    assert_eq!(world.add_statement(&[CREDIT, REVERSAL]).await["reversals"], 0);
    assert_eq!(
        (lines(world).await, world.alerts().await),
        (vec!["returned 132000".into()], vec!["bank_reversal".into()])
    );
    assert_eq!(world.owing(&wattle).await.0, 0);

    world.post(&format!("payments/{}/reverse", text(&payment["id"])), json!({ "reason": "Taken back" })).await;
    assert_eq!((lines(world).await, world.alerts().await), (vec!["reversed 132000".into()], vec![]));
    assert_eq!(world.owing(&wattle).await, (132_000, 132_000));
}

async fn a_credit_that_was_reversed_is_never_offered(world: &mut World) {
    books(world).await;
    let report = world.add_statement(&[REVERSAL]).await;
    assert!(text(&report["notes"][0]).contains("took back $1,320.00"));

    assert_eq!(world.add_statement(&[CREDIT, (11, 132_000, "J CITIZEN")]).await["likelyMatches"], 0);
    world.add_statement(&[(15, CREDIT.1, CREDIT.2)]).await;
    assert_eq!(lines(world).await, ["reversed 132000", "possible 132000", "likely 132000"]);
}

async fn one_transfer_for_two_customers_holds_and_pays_both(world: &mut World) {
    let (payers, agent) = (books(world).await, world.agent().await);
    let statement = [(14, 120_000, "Direct Credit TIDELINE GROUP INV-2044 INV-2045")];
    assert_eq!(world.add_statement(&statement).await["likelyMatches"], 1);
    assert_eq!(world.add_statement(&statement).await["newCredits"], 0);
    assert_eq!(lines(world).await, ["likely 75000", "likely 45000"]);
    for payer in &payers[1..] {
        world.authorise(payer, json!({})).await;
        assert_eq!(agent.charge(payer, 100).await["reason"], "account_on_hold");
    }
    confirm(world, 0, json!({})).await;
    confirm(world, 1, json!({})).await;
    assert_eq!(balances(world, &payers).await, [132_000, 0, 0]);

    world.add_statement(&[(16, -120_000, "Returned TIDELINE GROUP")]).await;
    assert_eq!(lines(world).await, ["returned 75000", "returned 45000"]);
    confirm(world, 0, json!({})).await;
    assert_eq!((&*lines(world).await[0], balances(world, &payers).await), ("confirmed 75000", [132_000, 0, 0]));
}

async fn the_owner_can_divide_a_credit(world: &mut World) {
    let payers = books(world).await;
    world.add_statement(&[(14, 150_000, "TIDELINE GROUP")]).await;
    let path = format!("bank/lines/{}/confirm", text(&world.bank_lines().await[0]["lineId"]));
    assert!(world.refused(&path, json!({ "invoiceIds": "INV-2041,INV-2045" })).await.contains("$1,770.00 owing"));
    assert!(world.refused(&path, json!({ "payerId": payers[0], "amountCents": 150_001 })).await.contains("more than"));

    for _ in 0..2 {
        confirm(world, 0, json!({ "invoiceIds": "INV-2044,INV-2045" })).await;
    }
    confirm(world, 2, json!({ "payerId": payers[0], "amountCents": 10_000 })).await;

    assert_eq!(balances(world, &payers).await, [122_000, 0, 0]);
    assert_eq!(lines(world).await[..3], ["confirmed 75000", "confirmed 45000", "confirmed 10000"]);
    assert_eq!(world.bank_lines().await[3]["amountCents"], 20_000);
}

async fn one_deposit_can_be_several_recorded_payments(world: &mut World) {
    let payers = books(world).await;
    for (payer, cents) in payers.iter().zip([9_900, 75_000, 45_000]) {
        world.record(payer, "cash", cents, &[]).await;
    }
    world.wait_days(3).await;
    world.add_statement(&[(23, 120_000, "Cash and cheque deposit, branch"); 2]).await;

    assert_eq!(lines(world).await, ["recorded 75000", "unmatched 120000", "recorded 45000"]);
    assert_eq!(balances(world, &payers).await, [122_100, 0, 0]);
}

async fn a_payer_is_remembered_and_accents_are_ignored(world: &mut World) {
    world.numbered(&world.named("Renée Côté-Østby").await, "R-1", 64_000).await;
    let [wattle, ..] = books(world).await;
    world
        .add_statement(&[
            (3, 20_000, "Fast Transfer From B HOLLOWAY March"),
            (4, 64_000, "Transfer from RENEE COTE OSTBY"),
        ])
        .await;
    assert_eq!(lines(world).await, ["unmatched 20000", "likely 64000"]);
    confirm(world, 0, json!({ "payerId": wattle })).await;

    world.add_statement(&[(17, 30_000, "Direct Credit 301500 B HOLLOWAY thanks"), (18, 30_000, "C HOLLOWAY")]).await;
    assert_eq!(lines(world).await[2..], ["likely 30000", "unmatched 30000"]);
    assert_eq!(world.bank_lines().await[2]["payerId"], wattle);
}

async fn every_likely_credit_can_be_confirmed_at_once(world: &mut World) {
    let payers = books(world).await;
    world
        .add_statement(&[
            (10, 50_000, "INV-2041"),
            (11, 2_000, "INV-2041"),
            (12, 45_000, "KESTREL PHYSIO"),
            (13, 75_000, "Cash"),
        ])
        .await;

    assert!(
        world.refused("bank/confirm-likely", json!({ "totalCents": 52_000 })).await.contains("now come to $970.00")
    );
    assert_eq!(
        world.post("bank/confirm-likely", json!({ "totalCents": 97_000 })).await,
        json!({ "count": 3, "totalCents": 97_000 })
    );
    assert_eq!(world.post("bank/confirm-likely", json!({ "totalCents": 97_000 })).await["count"], 0);
    assert_eq!(balances(world, &payers).await, [80_000, 75_000, 0]);
}

async fn unclear_columns_are_asked_about_once(world: &mut World) {
    books(world).await;
    let upload = async |day: u8| {
        let file = format!("When,Who,How much\n{day}/03/2027,WATTLE JOINERY,100.00\n{day}/03/2027,FUEL,-5.00\n");
        world.upload("bank/statements", &[("file", "credit-union.csv", file.as_bytes())]).await.body
    };
    let question = upload(13).await;
    let (asked, path) = text(&question["message"]).trim_end_matches('.').rsplit_once("POST /admin/").unwrap();
    assert!(asked.contains("\"When\", \"Who\", \"How much\"") && lines(world).await.is_empty());

    assert!(world.refused(path, json!({ "date": "Whence" })).await.contains("not one of the statement's columns"));
    let answer = world.post(path, json!({ "date": "When", "description": "Who", "amount": "how much" })).await;
    assert_eq!((&answer["statement"]["newCredits"], &upload(19).await["newCredits"]), (&json!(1), &json!(1)));
}

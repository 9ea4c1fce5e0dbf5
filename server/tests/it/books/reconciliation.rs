//! The reconciler over the live books and over uploaded files.

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use settlemate_app::{FILES_REPORT_PATH, RECONCILIATION_EXPORT_PATH};
use settlemate_reconcile::sample;

use super::*;

on_both_databases!(
    what_needs_a_person_comes_first_and_late_money_reconciles,
    resolving_adds_entries_and_rewrites_nothing,
    the_counts_and_filters_agree_with_the_reconciler_on_random_books,
    an_agent_is_told_only_of_invoices_within_its_reach,
    uploaded_files_give_the_same_report_everywhere,
    reports_are_kept_until_removed_and_without_bank_numbers,
    a_kept_reports_transfer_is_not_counted_again,
    resolving_heeds_everything_that_was_typed,
);

async fn rows(world: &World, query: &str) -> Vec<Value> {
    world.all_pages(&format!("reconciliation?{query}&"), "rows").await
}

fn brief(row: &Value) -> String {
    format!("{} {} {} {}", text(&row["status"]), row["needsPerson"], row["owedCents"], row["heldCents"])
}

async fn what_needs_a_person_comes_first_and_late_money_reconciles(world: &mut World) {
    world.paid_out(30_000).await;
    world.debtor(11_000).await;
    world.record(&world.debtor(20_000).await, "cash", 5_000, &[]).await;
    world.record(&world.debtor(20_000).await, "transfer", 26_000, &[]).await;
    world.record(&world.customer().await, "transfer", 900, &[]).await;
    let collecting = world.debtor(20_000).await;
    world.record(&collecting, "cash", 2_000, &[]).await;
    world.agent().await.charge(&collecting, 18_000).await;

    let found = rows(world, "").await;
    let expected = [
        "overpaid true 0 6000",
        "orphan true 0 900",
        "underpaid true 15000 0",
        "underpaid false 18000 0",
        "unpaid false 11000 0",
        "reconciled false 0 0",
    ];
    assert_eq!(found.iter().map(brief).collect::<Vec<_>>(), expected);
    assert!(found[0]["explanation"].to_string().contains("$60.00 is held"));
    let summary = &world.get("reconciliation").await["summary"];
    assert_eq!(
        (&summary["owedCents"], &summary["heldCents"], &summary["needsPerson"]),
        (&json!(44_000), &json!(6_900), &json!(3))
    );

    let viewer = Browser::signed_in(world, "viewer").await;
    let exported = csv(&viewer.get(&format!("{RECONCILIATION_EXPORT_PATH}?status=needs_person")).await);
    assert_eq!(exported.iter().map(|row| row["Held"].as_str()).collect::<Vec<_>>(), ["60.00", "9.00", "0.00"]);
}

async fn resolving_adds_entries_and_rewrites_nothing(world: &mut World) {
    let resolve = async |id: &str, body: Value| world.post(&format!("reconciliation/{id}/resolve"), body).await;
    let row = async |id: &str| brief(&world.get(&format!("reconciliation/{id}")).await);
    let (short, over, stray) = (world.customer().await, world.customer().await, world.customer().await);
    let (short_invoice, over_invoice) =
        (world.numbered(&short, "S1", 20_000).await, world.numbered(&over, "O1", 20_000).await);
    world.record(&short, "cash", 5_000, &[]).await;
    world.record(&over, "transfer", 26_000, &[]).await;
    let orphan = world.record(&stray, "transfer", 900, &[]).await;

    let path = format!("reconciliation/{short_invoice}/resolve");
    assert!(world.refused(&path, json!({ "action": "accept" })).await.contains("note"));
    assert!(
        world.refused(&path, json!({ "action": "accept", "note": "Old", "atStakeCents": 1 })).await.starts_with("409")
    );
    resolve(&short_invoice, json!({ "action": "accept", "note": "Paying it off" })).await;
    assert_eq!(row("S1").await, "underpaid false 15000 0");

    // The amount changes, so what was accepted no longer stands.
    for _ in 0..2 {
        resolve(&orphan, json!({ "action": "match", "invoiceId": "S1", "note": "Paid from the wrong login" })).await;
        resolve(&over_invoice, json!({ "action": "refunded", "note": "Sent back on Friday" })).await;
    }
    assert_eq!(
        (row("S1").await, row("O1").await),
        ("underpaid true 14100 0".to_owned(), "reconciled false 0 0".to_owned())
    );
    world.invoice(&over, 1_000, "2027-04-01").await;
    world.invoice(&stray, 1_000, "2027-04-01").await;
    assert_eq!((world.owing(&over).await.0, world.owing(&stray).await.0), (1_000, 1_000));
    assert_eq!(world.get(&format!("payers/{over}/payments")).await["payments"][0]["amountCents"], 26_000);
    let log = world.get(&format!("audit?payerId={over}")).await.to_string();
    assert!(log.contains("admin_resolve") && log.contains("Sent back on Friday"));
}

async fn the_counts_and_filters_agree_with_the_reconciler_on_random_books(world: &mut World) {
    let mut random = StdRng::seed_from_u64(5);
    let agent = world.agent().await;
    let payers =
        [world.debtor(1_000).await, world.debtor(2_000).await, world.debtor(500).await, world.customer().await];
    for step in 0..120 {
        let (payer, cents) = (payers.choose(&mut random).unwrap(), random.random_range(1..=6) * 250);
        let payments = world.get(&format!("payers/{payer}/payments")).await;
        let payment = payments["payments"].as_array().unwrap().choose(&mut random).map_or("none", |it| text(&it["id"]));
        let table = world.get("reconciliation").await;
        let row = text(&table["rows"].as_array().unwrap().choose(&mut random).unwrap()["id"]);
        let post = async |path: String, body: Value| assert!(world.admin(Method::POST, &path, body).await.status < 500);
        match random.random_range(0..12) {
            0..3 => drop(world.invoice(payer, cents, "2027-02-20").await),
            3..5 => {
                let kind = *["transfer", "cash", "credit", "write_off"].choose(&mut random).unwrap();
                post("payments".into(), json!({ "payerId": payer, "kind": kind, "amountCents": cents })).await;
            }
            5..7 => drop(agent.charge_with(payer, cents, json!({ "idempotencyKey": step })).await),
            7 => post(format!("payments/{payment}/reverse"), json!({ "reason": "Typo" })).await,
            8 => {
                post(
                    format!("payments/{payment}/refund"),
                    json!({ "amountCents": 250, "reason": "Goodwill", "reopen": step % 2 == 0 }),
                )
                .await
            }
            9 => {
                let action = *["accept", "refunded"].choose(&mut random).unwrap();
                post(format!("reconciliation/{row}/resolve"), json!({ "action": action, "note": "Seen" })).await;
            }
            10 if step % 3 == 0 => post(format!("invoices/{row}/void"), json!({})).await,
            _ => world.wait_days(1).await,
        }
        if step % 20 != 19 {
            continue;
        }
        let (all, summary) = (rows(world, "").await, world.get("reconciliation").await["summary"].clone());
        let total = |name: &str| all.iter().map(|row| row[name].as_i64().unwrap()).sum::<i64>();
        assert_eq!(
            (total("owedCents"), total("heldCents")),
            (summary["owedCents"].as_i64().unwrap(), summary["heldCents"].as_i64().unwrap())
        );
        assert!(all.is_sorted_by_key(|row| row["needsPerson"] == false));
        let those = |name: &str, value: Value| all.iter().filter(|row| row[name] == value).cloned().collect::<Vec<_>>();
        assert_eq!(rows(world, "needsPerson=true").await, those("needsPerson", json!(true)));
        for (status, count) in summary["byStatus"].as_object().unwrap() {
            let filtered = rows(world, &format!("status={status}")).await;
            assert_eq!((&filtered, count), (&those("status", json!(status)), &json!(filtered.len())));
        }
        world.check_books().await;
    }
}

async fn an_agent_is_told_only_of_invoices_within_its_reach(world: &mut World) {
    let (payer, other) = (world.reachable(100).await, world.customer().await);
    let invoice = world.numbered(&payer, "INV-1", 20_000).await;
    let hidden = world.numbered(&other, "INV-2", 77_700).await;
    world.record(&payer, "cash", 5_000, &["INV-1"]).await;
    world.post(&format!("reconciliation/{invoice}/resolve"), json!({ "action": "accept", "note": "Private" })).await;
    let agent = world.agent_with(json!({ "payerIds": [payer] })).await;

    let explained = agent.call("explain_invoice", json!({ "invoiceId": "inv-1" })).await;
    assert_eq!((&explained["status"], &explained["owedCents"]), (&json!("underpaid"), &json!(15_000)));
    assert!(
        text(&explained["explanation"]).contains("$50.00 was received") && !explained.to_string().contains("Private")
    );
    for id in [hidden.as_str(), "INV-2", "INV-3"] {
        assert_eq!(agent.call("explain_invoice", json!({ "invoiceId": id })).await["reason"], "payer_out_of_scope");
    }

    let line = world.ring(&payer, &world.agent().await).await;
    assert_eq!(line.outcome("explain_invoice", json!({ "invoiceId": "INV-1" })).await, "identity_not_verified");
    let line = line.verified().await;
    assert_eq!(line.outcome("explain_invoice", json!({ "invoiceId": hidden })).await, "not_found");
    assert!(
        text(&line.tool("explain_invoice", json!({ "invoiceId": "INV-1" })).await["speech"]).contains("still owing")
    );
}

async fn uploaded_files_give_the_same_report_everywhere(world: &mut World) {
    let mut parts: Vec<(&str, &str, &[u8])> =
        sample::FILES.iter().map(|file| (file.name.trim_end_matches(".json"), file.name, file.bytes)).collect();
    let report = world.upload("reconcile", &parts).await.body;
    assert_eq!(report["summary"]["by_status"].as_object().unwrap().len(), 9);
    let broken = world.upload("reconcile", &[parts[0], ("payments", "mine.csv", b"invoice_id,amount\n1,-5\n")]).await;
    assert!(broken.status == 400 && text(&broken.body["message"]).contains("mine.csv"), "{}", broken.body);

    parts.push(("command", "", b"reconcile_files"));
    let post = |browser: &Browser| Reply::to(with_files(browser.request(Method::POST, "/books/files"), &parts));
    assert!(post(&Browser::stranger(world)).await.header("location").starts_with("/sign-in"));
    let mut viewer = Browser::signed_in(world, "viewer").await;
    let page = post(&viewer).await.header("location").to_owned();
    viewer.url = world.second_server().await;
    assert!(viewer.get(&page).await.html().contains("Wrong asset"));
    assert_eq!(viewer.get(&page.replace("/books/files", FILES_REPORT_PATH)).await.body, report);
    assert_eq!(world.get("invoices").await["count"], 0);
}

async fn reports_are_kept_until_removed_and_without_bank_numbers(world: &mut World) {
    let owner = Browser::signed_in(world, "owner").await;
    let invoices =
        (0..1_500).fold("invoice_id,amount_due\n".to_owned(), |file, number| format!("{file}inv-{number},5\n"));
    let parts: [(&str, &str, &[u8]); 3] = [
        ("command", "", b"reconcile_files"),
        ("invoices", "invoices.csv", invoices.as_bytes()),
        ("payments", "payments.csv", b"payment_id,amount,account\n20270301,7,062-000 55512345\n"),
    ];
    let mut pages: Vec<String> = Vec::new();
    for _ in 0..4 {
        let reply = Reply::to(with_files(owner.request(Method::POST, "/books/files"), &parts)).await;
        pages.push(reply.header("location").to_owned());
    }

    assert_eq!(owner.get("/books/files").await.html().matches(">invoices.csv, payments.csv<").count(), 4);
    let id = pages[0].rsplit_once('=').unwrap().1.replace("%5F", "_");
    let removal = [("command", "remove_report"), ("reportId", &id)];
    let question = owner.post("/books/files", &removal).await;
    owner.post("/books/files", &[removal[0], removal[1], ("confirmed", question.field("confirmed"))]).await;
    assert!(owner.get(&pages[0]).await.html().contains("no longer kept"));
    let report = owner.get(&pages[1].replace("/books/files", FILES_REPORT_PATH)).await.body;
    assert_eq!(
        (&report["ledger"][1_499]["invoice_id"], &report["orphan_payments"][0]["payment_id"]),
        (&json!("inv-1499"), &json!("20270301"))
    );
    let stored = world.database.column("SELECT body FROM report_parts").await;
    assert!(stored.len() == 9 && !stored.concat().contains("55512345"), "{} parts", stored.len());
}

async fn a_kept_reports_transfer_is_not_counted_again(world: &mut World) {
    let owner = Browser::signed_in(world, "owner").await;
    for (invoice, expected) in
        [("jan-1", "all of it was received"), ("feb-1", "repeated a transfer"), ("jan-1", "all of it")]
    {
        let invoices = format!("invoice_id,amount_due,asset\n{invoice},49.9,AUD\n");
        let payments = format!("invoice_id,amount,tx_hash\n{invoice},49.9,0xab12\n");
        let parts: [(&str, &str, &[u8]); 3] = [
            ("command", "", b"reconcile_files"),
            ("invoices", "invoices.csv", invoices.as_bytes()),
            ("payments", "payments.csv", payments.as_bytes()),
        ];
        let reply = Reply::to(with_files(owner.request(Method::POST, "/books/files"), &parts)).await;
        let page = owner.get(reply.header("location")).await;
        assert!(page.html().contains(expected) && page.html().contains("$49.90 was due"), "{invoice}");
    }
}

async fn resolving_heeds_everything_that_was_typed(world: &mut World) {
    let payer = world.customer().await;
    let path = format!("reconciliation/{}/resolve", world.numbered(&payer, "INV-1", 20_000).await);
    world.record(&payer, "cash", 25_000, &[]).await;

    let with_a_number = json!({ "action": "accept", "note": "Theirs", "invoiceId": "INV-2" });
    assert!(world.refused(&path, with_a_number).await.contains("only for a match"));
    let mut ids: Vec<Value> = Vec::new();
    for note in ["First", "Second", "Second"] {
        ids.push(world.post(&path, json!({ "action": "accept", "note": note })).await);
    }
    assert!(ids[0] != ids[1] && ids[1] == ids[2]);
    assert_eq!(rows(world, "").await[0]["resolution"]["note"], "Second");
}

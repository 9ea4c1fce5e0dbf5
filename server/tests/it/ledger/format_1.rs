//! Books that the first release wrote, upgraded.

use std::path::{Path, PathBuf};

use super::*;
use crate::support::process::{done, on};

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/format-1");

/// The same money, under names that the first release did not have.
const RENAMED: [&str; 9] = [
    "Excess Matched From Co.payments.0.setAsideCents: 7000 to 0",
    "Excess Matched To Co.payments.0.kind: transfer to moved",
    "Refund Before Payout Co.payments.0.kind: credit to goodwill",
    "Refund Failed Co.payments.0.kind: credit to goodwill",
    "Refund Goodwill Bounced Co.payments.0.kind: credit to goodwill",
    "Refund Goodwill Completed Co.payments.0.kind: credit to goodwill",
    "Refund Goodwill Pending Co.payments.0.kind: credit to goodwill",
    "Refund Reopen Completed Co.payments.0.kind: credit to goodwill",
    "Refund Reopen Pending Co.payments.0.kind: credit to goodwill",
];

/// All that follows from money on a void invoice, and from a refund on its way that is to be owing again.
const STRANDED: [&str; 31] = [
    "Refund Reopen Pending Co.payer.balanceCents: 0 to 10000",
    "Refund Reopen Pending Co.payments.0.cancelReason: null to The refund is owing again",
    "Refund Reopen Pending Co.payments.0.status: settled to cancelled",
    "Void In Flight Co.payer.balanceCents: 90000 to 45000",
    "Void In Flight Co.payer.collectableCents: 45000 to 0",
    "Void In Flight Co.payer.overdueCents: 45000 to 0",
    "Void Paid Co.payer.creditCents: 0 to 40000",
    "Void Paid Co.payments.0.unallocatedCents: 0 to 40000",
    "Void Paid Other Open Co.payer.balanceCents: 100000 to 60000",
    "Void Paid Other Open Co.payer.collectableCents: 100000 to 60000",
    "Void Paid Other Open Co.payer.overdueCents: 100000 to 60000",
    "invoices.15.balanceCents: 0 to 10000",
    "invoices.15.balanceDisplay: $0.00 to $100.00",
    "invoices.15.daysOverdue: 0 to 28",
    "invoices.20.balanceCents: 100000 to 60000",
    "invoices.20.balanceDisplay: $1,000.00 to $600.00",
    "invoices.20.collectableCents: 100000 to 60000",
    "invoices.47.balanceCents: 45000 to 0",
    "invoices.47.balanceDisplay: $450.00 to $0.00",
    "invoices.47.daysOverdue: 28 to 0",
    "invoices.48.collectableCents: 45000 to 0",
    "invoices.48.overdue: true to false",
    "invoices.totalBalanceCents: 1167500 to 1092500",
    "invoices.totalBalanceDisplay: $11,675.00 to $10,925.00",
    "invoices.totalCollectableCents: 974500 to 889500",
    "reconciliation.byStatus.orphan: 0 to 1",
    "reconciliation.byStatus.underpaid: 11 to 13",
    "reconciliation.byStatus.unpaid: 22 to 20",
    "reconciliation.heldCents: 6000 to 46000",
    "reconciliation.needsPerson: 10 to 12",
    "reconciliation.owedCents: 1167500 to 1092500",
];

/// A copy, in the database's own folder.
fn copy(database: &Database, folder: &str, name: &str) -> PathBuf {
    let copy = database.folder.path().join(name);
    std::fs::write(&copy, std::fs::read(Path::new(FIXTURES).join(folder).join(name)).unwrap()).unwrap();
    copy
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn sqlite() {
    let database = Database::new(Backend::Sqlite).await;
    copy(&database, "sqlite", "settlemate.db");
    Box::pin(upgrade(database, "sqlite", false)).await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn postgres() {
    let database = Database::new(Backend::Postgres).await;
    database.execute(&std::fs::read_to_string(copy(&database, "postgres", "settlemate.sql")).unwrap()).await.unwrap();
    Box::pin(upgrade(database, "postgres", false)).await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_backup_restored_to_sqlite() {
    Box::pin(restore(Backend::Sqlite)).await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_backup_restored_to_postgres() {
    Box::pin(restore(Backend::Postgres)).await;
}

async fn restore(backend: Backend) {
    let database = Database::new(backend).await;
    done(&mut on(&database, &["restore", copy(&database, "sqlite", "backup.db").to_str().unwrap()]));
    upgrade(database, "sqlite", true).await;
}

async fn upgrade(database: Database, folder: &str, is_restored: bool) {
    let mut old: Value =
        serde_json::from_slice(&std::fs::read(copy(&database, folder, "expected.json")).unwrap()).unwrap();
    // After any restore, Pinch may have debits that the books have not.
    for customer in old["customers"].as_object_mut().unwrap().values_mut() {
        if is_restored && customer["payer"]["pinchPayerId"].is_string() {
            customer["payer"]["sharesPinch"] = json!(true);
        }
    }
    let state = copy(&database, folder, "simulator.jsonl");
    stop_the_clock(&state);
    // The binary migrates them, so that the backup which comes first goes to their own folder.
    done(&mut on(&database, &["audit", "verify", "--expect", text(&old["audit"]["hash"])]));
    let world = World::resumed(database, state, text(&old["clock"]["realNow"]).parse().unwrap()).await;

    only_what_was_stranded_has_changed(&world, &old).await;
    every_secret_works_unless_restored(&world, &old, is_restored).await;
    let head = text(&old["audit"]["hash"]);
    done(&mut on(&world.database, &["audit", "verify", "--expect", head]));
    done(&mut on(&world.database, &["books", "verify"]));
    the_business_runs_on(&world, &old).await;
    world.finish().await;
}

/// Otherwise the simulator's would have run on since its state was saved.
fn stop_the_clock(state: &Path) {
    let saved = std::fs::read_to_string(state).unwrap();
    let (records, clock) = saved.trim_end().rsplit_once('\n').unwrap();
    let mut clock: Value = serde_json::from_str(clock).unwrap();
    clock[0]["clock"]["real"] = json!(jiff::Timestamp::now());
    std::fs::write(state, format!("{records}\n{clock}\n")).unwrap();
}

fn payer<'a>(old: &'a Value, name: &str) -> &'a str {
    text(&old["customers"][name]["payer"]["payerId"])
}

/// Lists each thing that the old answer has and the new one has not. The new one may have more fields.
fn compare(path: &str, old: &Value, new: &Value, changes: &mut Vec<String>) {
    match (old, new) {
        (Value::Object(old), _) => {
            old.iter()
                .filter(|(key, _)| *key != "version")
                .for_each(|(key, old)| compare(&format!("{path}.{key}"), old, &new[key], changes));
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            (0..old.len()).for_each(|at| compare(&format!("{path}.{at}"), &old[at], &new[at], changes));
        }
        _ if old != new => {
            changes.push(format!("{path}: {old} to {new}").replace('"', "").replace("invoices.invoices", "invoices"))
        }
        _ => {}
    }
}

async fn only_what_was_stranded_has_changed(world: &World, old: &Value) {
    let (mut changes, mut added) = (Vec::new(), Vec::new());
    for (name, was) in old["customers"].as_object().unwrap() {
        let id = payer(old, name);
        let (unidentified, payments): (Vec<_>, Vec<_>) = world
            .all_pages(&format!("payers/{id}/payments?"), "payments")
            .await
            .into_iter()
            .partition(|payment| payment["kind"] == "unidentified");
        added.extend(unidentified.iter().map(|payment| format!("{name} {}", payment["amountCents"])));
        let mut is = json!({
            "payer": world.get(&format!("payers/{id}")).await,
            "payments": payments,
            "recovered": world.get(&format!("recovered?payerId={id}")).await,
        });
        for id in was["reversals"].as_object().unwrap().keys() {
            is["reversals"][id] = world.get(&format!("payments/{id}/reversals")).await["reversals"].take();
        }
        compare(name, was, &is, &mut changes);
    }
    compare("recovered", &old["recovered"], &world.get("recovered").await, &mut changes);
    compare("invoices", &old["invoices"], &world.get("invoices?limit=500").await, &mut changes);
    compare(
        "reconciliation",
        &old["reconciliationSummary"],
        &world.get("reconciliation").await["summary"],
        &mut changes,
    );
    let mut expected = [RENAMED.as_slice(), STRANDED.as_slice()].concat();
    expected.sort_unstable();
    changes.sort();
    added.sort();
    assert_eq!(changes, expected);

    // What the accounts had shown as paid is now listed as a payment.
    assert_eq!(
        added,
        [
            "Imported Held Back Co 40000",
            "Imported Paid Co 53000",
            "Imported Part Paid Co 20000",
            "Imported Unlisted Co 55000"
        ]
    );
    let alerts = world.all_pages("alerts?", "alerts").await;
    let mut found =
        Vec::from_iter(alerts.iter().filter(|it| it["kind"] == "money_found").map(|it| text(&it["payerName"])));
    found.sort_unstable();
    assert_eq!(found, ["Void Paid Co", "Void Paid Other Open Co"]);
    assert!(
        told(world, "money_found")
            .await
            .iter()
            .all(|message| message.starts_with("$400.00 had been paid on invoice INV-"))
    );
}

async fn every_secret_works_unless_restored(world: &World, old: &Value, is_restored: bool) {
    let secrets = &old["secrets"];
    assert_eq!(world.get("settings").await["settings"]["agentsStopped"], is_restored);
    world.patch("settings", json!({ "agentsStopped": false })).await;
    for id in secrets["agentKeys"].as_object().unwrap().keys() {
        assert_eq!(
            agent(world, old, id).rpc("tools/list", json!({})).await.status,
            if is_restored { 401 } else { 200 }
        );
    }
    let mut browser = Browser::stranger(world);
    for user in [&secrets["bookkeeper"], &secrets["owner"]] {
        let reply = browser.sign_in(text(&user["email"]), text(&user["password"]), "").await;
        assert_eq!(reply.status, if is_restored { 401 } else { 303 });
    }
    let page = world.visitor(&format!("/pay/{}", text(&secrets["customerLink"]["token"]))).get("").await;
    assert_eq!(page.html().contains("$370.00"), !is_restored);
    browser.cookie = text(&secrets["sessionCookie"]).to_owned();
    if is_restored {
        assert_eq!(browser.get("/").await.status, 303);
        let email = text(&secrets["owner"]["email"]);
        let printed = done(&mut on(&world.database, &["password", "reset", email]));
        let reply = browser.sign_in(email, printed.split_once(" is ").unwrap().1.lines().next().unwrap(), "").await;
        browser.cookie = reply.header("set-cookie").split_once(';').unwrap().0.to_owned();
    }
    assert!(browser.get("/").await.html().contains("Format One Plumbing"));
    let mut pages = Vec::new();
    for import in world.engine.books.import_records(&Actor::System, Default::default()).await.unwrap().items {
        let page = browser.get(&format!("/books/import/{}", import.id)).await;
        let shown = ["What changed", "Choose the file again", "Its columns were chosen again"]
            .into_iter()
            .find(|words| page.html().contains(words));
        pages.push((import.file_name, page.status, shown.unwrap_or_default()));
    }
    assert_eq!(
        pages,
        [
            ("debts.csv", "Choose the file again"),
            ("debts.csv", "Its columns were chosen again"),
            ("aged-receivables.csv", "What changed"),
            ("invoices.csv", "What changed")
        ]
        .map(|(name, shown)| (name.to_owned(), 200, shown))
    );
}

fn agent(world: &World, old: &Value, id: &str) -> Agent {
    let key = text(&old["secrets"]["agentKeys"][id]).to_owned();
    Agent { id: id.to_owned(), key, url: world.url.clone(), http: world.http.clone() }
}

async fn the_business_runs_on(world: &World, old: &Value) {
    let mut expected = std::collections::BTreeMap::new();
    for name in old["customers"].as_object().unwrap().keys() {
        expected.insert(name.as_str(), account(world, payer(old, name)).await);
    }
    let key = text(&world.post("grants/collector/key", json!({})).await["agentKey"]).to_owned();
    let collector = Agent { key, ..agent(world, old, "collector") };
    assert_eq!(collector.charge(payer(old, "Void Paid Other Open Co"), 60_000).await["status"], "scheduled");
    assert_eq!(collector.charge(payer(old, "Void In Flight Co"), 45_000).await["reason"], "exceeds_balance");
    world.invoice(payer(old, "Void Paid Co"), 25_000, "2027-03-20").await;
    assert_eq!(world.asked().await, ["never_paid 10000"]);
    world.answer(&[true]).await;

    world.wait_days(21).await;

    for name in [
        "Approval Given Co",
        "Plan Part Way Co",
        "Scheduled Debit Co",
        "Void In Flight Co",
        "Void Paid Other Open Co",
        "With The Bank Co",
    ] {
        expected.insert(name, [0, 0, 0]);
    }
    expected.extend([
        ("Bounce Waiting Co", [17_000, 17_000, 0]),
        ("External Debit Co", [20_000, 20_000, 0]),
        ("Imported Held Back Co", [60_000, 60_000, 0]),
        ("Refund Reopen Pending Co", [10_000, 10_000, 0]),
        ("Void Paid Co", [0, 0, 15_000]),
    ]);
    for (name, expected) in expected {
        assert_eq!(account(world, payer(old, name)).await, expected, "{name}");
    }
    let collected = 36_000 + 14_000 + 40_000 + 12_000 + 45_000 + 60_000 + 13_000;
    assert_eq!(world.recovered().await, 294_000 + collected);
    assert_eq!(
        world.database.column("SELECT id FROM reversals WHERE state NOT IN ('completed', 'failed')").await,
        [""; 0]
    );
}

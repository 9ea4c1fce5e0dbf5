//! The command line, as real processes.

use std::path::Path;

use crate::support::process::{Running, done, on, refused, run, settlemate};
use crate::support::*;

on_both_databases!(
    import_runs_beside_a_live_server,
    a_kill_in_the_middle_of_a_debit_loses_nothing,
    audit_verify_finds_tampering,
    a_database_keeps_its_mode,
);

const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/samples/xero-invoices.csv");

async fn import_runs_beside_a_live_server(world: &mut World) {
    let bad = world.database.folder.path().join("bad.csv");
    std::fs::write(&bad, "Who,Ref,By,Sum\nA,1,05/03/2027,1\nB,2,27/03/2027,1\nC,3,31/02/2027,1\n").unwrap();
    let map = ["--map", "customer=Who", "--map", "number=Ref", "--map", "due-date=By", "--map", "amount=Sum"];
    let (succeeded, output) = run(on(&world.database, &["import", "bad.csv"]).args(map));
    assert!(!succeeded && output.contains("Line 4") && output.contains("31/02/2027"), "{output}");
    let (_, preview) = run(&mut on(&world.database, &["import", SAMPLE, "--dry-run"]));
    assert!(preview.contains("with $11,654.95 owing"), "{preview}");
    assert_eq!(world.get("invoices").await["count"], 0);

    done(&mut on(&world.database, &["import", SAMPLE]));

    assert_eq!(world.get("invoices").await["totalBalanceCents"], 1_165_495 - 5_500);
    world.customer().await;
    assert_eq!(world.audited("admin").await, ["admin_import allowed", "admin_create_payer allowed"]);
}

async fn a_kill_in_the_middle_of_a_debit_loses_nothing(world: &mut World) {
    let (agent, payer) = (world.agent().await, world.debtor(30_000).await);
    let server = Running::start(&mut world.serve_command());
    world.simulator.inject(Fault::post("payments", Effect::DelayReply(600_000)).exact());
    let doomed = agent.at(&server.url);

    tokio::select! {
        _ = doomed.charge(&payer, 30_000) => panic!("Pinch has not answered yet"),
        () = world.pinch_has_received("POST", "payments", 1) => drop(server),
    }
    world.simulator.finish_delayed_requests().await;

    assert_eq!(world.audited(&agent.id).await, ["charge_now allowed"]);
    assert_eq!(world.agent().await.charge(&payer, 30_000).await["reason"], "exceeds_balance");
    world.wait_minutes(3).await;
    let retry = agent.charge(&payer, 30_000).await;
    assert_eq!(
        (&retry["status"], &retry["duplicate"], world.debit_amounts()),
        (&json!("scheduled"), &json!(true), vec![30_000])
    );
}

async fn audit_verify_finds_tampering(world: &mut World) {
    world.debtor(100).await;
    let (succeeded, output) = run(&mut on(&world.database, &["audit", "verify"]));
    assert!(succeeded && output.contains("intact up to entry 4"), "{output}");
    let head = output.split_whitespace().last().unwrap();
    done(&mut on(&world.database, &["audit", "verify", "--expect", head]));
    assert!(!run(&mut on(&world.database, &["audit", "verify", "--expect", "0123"])).0);

    world.database.unguard_audit().await;
    world.database.execute("UPDATE audit SET amount_cents = 1 WHERE seq = 4").await.unwrap();
    refused(&mut on(&world.database, &["audit", "verify"]), "entry 4 has been changed");
    world.database.execute("UPDATE audit SET amount_cents = 100 WHERE seq = 4").await.unwrap();
}

async fn a_database_keeps_its_mode(world: &mut World) {
    refused(
        &mut on(&world.database, &["serve", "--addr", "127.0.0.1:0"]),
        "holds simulator data, so it cannot be used in sandbox mode",
    );
}

fn refusal(folder: &Path, settings: &[(&str, &str)]) -> String {
    let (succeeded, output) =
        run(settlemate(folder, &["serve", "--addr", "127.0.0.1:0"]).envs(settings.iter().copied()));
    assert!(!succeeded);
    output
}

fn client() -> reqwest::Client {
    // Making a simulator sets up the process's TLS provider, which reqwest needs even for plain HTTP.
    settlemate_simulator::Simulator::new(Default::default()).unwrap();
    reqwest::Client::builder().no_proxy().build().unwrap()
}

#[test]
fn unsafe_settings_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    let simulator = ("SETTLEMATE_SIMULATOR_URL", "http://127.0.0.1:1");
    assert!(
        refusal(folder.path(), &[("SETTLEMATE_CLOCK", "2014-01-01T00:00:00Z")])
            .contains("only with SETTLEMATE_SIMULATOR_URL")
    );
    assert!(refusal(folder.path(), &[simulator, ("PINCH_MODE", "live")]).contains("cannot be used together"));
    assert!(
        refusal(folder.path(), &[simulator, ("PINCH_APPLICATION_ID", "pk_test_1"), ("PINCH_SECRET_KEY", "x")])
            .contains("pk_")
    );
    done(&mut settlemate(folder.path(), &["import", SAMPLE, "--dry-run"]));
    assert!(!run(&mut settlemate(folder.path(), &["audit", "verify"])).0);
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[tokio::test]
async fn a_weak_secret_leaves_its_surface_shut() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(".env"), "ADMIN_KEY=changeme\nPINCH_WEBHOOK_SECRET=secret\n").unwrap();
    let mut server = Running::start(&mut settlemate(folder.path(), &["serve"]));

    assert!(server.text_after("/webhooks/pinch is shut:").starts_with("PINCH_WEBHOOK_SECRET is too weak"));
    assert!(server.text_after("/api are shut:").starts_with("ADMIN_KEY is too weak"));
    assert_eq!(
        Reply::to(client().get(format!("{}/admin/grants", server.url)).bearer_auth("changeme")).await.status,
        401
    );
}

/// Live mode with no credentials, so nothing can be sent anywhere.
#[tokio::test]
async fn live_mode_has_no_demo_data_and_no_movable_clock() {
    let folder = tempfile::tempdir().unwrap();
    let server =
        Running::start(settlemate(folder.path(), &["serve"]).envs([("PINCH_MODE", "live"), ("ADMIN_KEY", ADMIN_KEY)]));

    for path in ["seed", "reset", "clock"] {
        let request =
            client().post(format!("{}/admin/{path}", server.url)).bearer_auth(ADMIN_KEY).json(&json!({ "days": 1 }));
        assert_eq!(Reply::to(request).await.status, 403, "{path}");
    }
}

#[test]
fn registering_the_webhook_twice_makes_one() {
    let folder = tempfile::tempdir().unwrap();
    let simulator = Running::start(&mut settlemate(folder.path(), &["simulator"]));
    let arguments = ["webhook", "register", "--public-url", "http://127.0.0.1:1", "--simulator-url", &simulator.url];

    let (first, second) =
        (run(&mut settlemate(folder.path(), &arguments)), run(&mut settlemate(folder.path(), &arguments)));

    assert!(first.0 && first.1.starts_with("PINCH_WEBHOOK_SECRET=whsec_"), "{first:?}");
    assert_eq!(first, second);
}

#[tokio::test]
async fn the_demo_keeps_its_state_across_a_kill_and_apart_from_real_books() {
    let folder = tempfile::tempdir().unwrap();
    done(&mut settlemate(folder.path(), &["import", SAMPLE]));
    refused(
        &mut settlemate(folder.path(), &["demo", "--addr", "127.0.0.1:0", "--data", "settlemate-data"]),
        "a data folder of its own",
    );
    let start = || {
        let mut demo = Running::start(&mut settlemate(folder.path(), &["demo", "--no-history"]));
        let agent =
            Agent { id: String::new(), key: demo.text_after("Agent key"), url: demo.url.clone(), http: client() };
        (demo.text_after("Admin key"), agent, demo)
    };

    let (_, agent, demo) = start();
    let overdue = agent.call("list_overdue", json!({})).await;
    assert_eq!(overdue["totalOverdueCents"], 192_050);
    let charge = agent.charge(overdue["overdue"][0]["payerId"].as_str().unwrap(), 88_000).await;
    drop(demo);
    let (admin_key, agent, demo) = start();
    Reply::to(client().post(format!("{}/admin/clock", demo.url)).bearer_auth(admin_key).json(&json!({ "days": 12 })))
        .await;

    assert_eq!(agent.status(&charge).await, "settled");
}

//! A server that cannot write. A limit on the size of its files stands in for a full disk, and needs no root.

use std::process::Command;

use reqwest::Method;
use sqlx::{Connection, SqliteConnection};

use crate::support::process::Running;
use crate::support::*;

const EMPTY_THE_LOG: &str = "PRAGMA wal_checkpoint(TRUNCATE)";

/// Its own log of errors is full from the start.
fn cramped(world: &World) -> Command {
    let mut errors = tempfile::tempfile().unwrap();
    std::io::Write::write_all(&mut errors, &vec![b'\n'; 2 << 20]).unwrap();
    let (serve, mut shell) = (world.serve_command(), Command::new("/bin/sh"));
    shell.arg("-c").arg(r#"trap '' XFSZ; ulimit -f 1500; exec "$0" "$@""#);
    shell.arg(serve.get_program()).args(serve.get_args()).current_dir(world.database.folder.path());
    shell.env_clear().envs(serve.get_envs().map(|(name, value)| (name, value.unwrap()))).stderr(errors);
    shell
}

async fn call(agent: &Agent, tool: &str, arguments: Value) -> Value {
    agent.rpc("tools/call", json!({ "name": tool, "arguments": arguments })).await.body["result"]["structuredContent"]
        .take()
}

async fn charge(agent: &Agent, payer: &str, cents: i64) -> Value {
    let arguments = json!({ "payerId": payer, "amountCents": cents, "description": "Repairs", "idempotencyKey": format!("call-{cents}") });
    call(agent, "charge_now", arguments).await
}

fn is_refused(answer: &Value) -> bool {
    answer["code"] == "internal_error" && answer["message"].as_str().unwrap().contains("disk may be full")
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn nothing_reaches_pinch_that_cannot_be_audited() {
    let mut world = World::on(Backend::Sqlite).await;
    let (agent, payer, other) = (world.agent().await, world.debtor(10_000_000).await, world.debtor(30_000).await);
    let mut owner = Browser::signed_in(&world, "owner").await;
    world.run_jobs().await;
    world.database.execute(EMPTY_THE_LOG).await.unwrap();
    // While this reads, SQLite cannot start its log again, so the log only grows.
    let mut reader = SqliteConnection::connect(&world.database.url).await.unwrap();
    sqlx::raw_sql("BEGIN; SELECT count(*) FROM audit").execute(&mut reader).await.unwrap();
    let server = Running::start(&mut cramped(&world));
    let agent = agent.at(&server.url);
    (world.url, owner.url) = (server.url.clone(), server.url.clone());

    let mut sent: Vec<i64> = Vec::new();
    for cents in 1_000.. {
        sent.push(cents);
        let answer = charge(&agent, &payer, cents).await;
        if answer["status"] != "scheduled" {
            assert!(is_refused(&answer), "{answer}");
            break;
        }
        assert!(cents < 3_000, "the disk never filled");
    }
    // A smaller change can still fit where a charge did not.
    process::until("a full disk", async || is_refused(&call(&agent, "list_overdue", json!({})).await)).await;

    let (debits, sources) = (world.debit_amounts(), world.simulator.request_count("POST", "payers/"));
    let plan = json!({
        "payerId": other, "totalAmountCents": 30_000, "instalments": 3, "frequency": "weekly",
        "startDate": "2027-03-02", "description": "Repairs",
    });
    let account = json!({ "payerId": other, "accountName": "Test", "bsb": "062-000", "accountNumber": "87654321" });
    let invoice = world
        .admin(
            Method::POST,
            "invoices",
            json!({ "payerId": other, "amountCents": 100, "dueDate": "2027-02-15", "description": "Work" }),
        )
        .await;
    let answers = [
        charge(&agent, &other, 500).await,
        call(&agent, "create_payment_plan", plan).await,
        call(&agent, "add_bank_account", account).await,
        invoice.body,
    ];
    assert!(answers.iter().all(is_refused) && invoice.status == 500, "{answers:#?}");
    assert_eq!((world.debit_amounts(), world.simulator.request_count("POST", "payers/")), (debits, sources));
    assert_eq!((world.simulator.request_count("POST", "plans"), world.owing(&other).await), (0, (30_000, 30_000)));
    for page in ["/", "/customers", &format!("/customers/{payer}"), "/audit", "/books"] {
        assert_eq!(owner.get(page).await.status, 200, "{page}");
    }

    // This process has no limit, so it can make room in the log while the server keeps running.
    reader.close().await.unwrap();
    world.database.execute(EMPTY_THE_LOG).await.unwrap();
    assert_eq!(charge(&agent, &other, 500).await["status"], "scheduled");

    drop(server);
    world.restart().await;
    world.wait_minutes(6).await;
    assert_eq!(charge(&agent.at(&world.url), &payer, *sent.last().unwrap()).await["status"], "scheduled");
    let mut debits = world.debit_amounts();
    debits.sort();
    assert_eq!(debits, [vec![500], sent].concat());
    world.finish().await;
}

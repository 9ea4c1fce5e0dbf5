//! Readiness, metrics and the log.

use std::time::Duration;

use crate::support::process::{Running, refused};
use crate::support::*;

on_both_databases!(
    ready_says_whether_it_can_write,
    metrics_need_a_key_and_follow_the_books,
    the_log_has_ids_and_no_secrets
);

const METRICS_KEY: &str = "test-metrics-key-0123456789";

fn serve(world: &World) -> std::process::Command {
    let mut command = world.serve_command();
    command.envs([("METRICS_KEY", METRICS_KEY), ("VOICE_SECRET", VOICE_SECRET)]);
    command
}

async fn ready_says_whether_it_can_write(world: &mut World) {
    let status = async |path: &str| Reply::to(world.http.get(format!("{}/{path}", world.url))).await.status;
    assert_eq!(status("ready").await, 200);

    for (change, expected) in [("probes TO broken", 503), ("broken TO probes", 200)] {
        world.database.execute(&format!("ALTER TABLE business RENAME COLUMN {change}")).await.unwrap();
        tokio::time::sleep(Duration::from_secs(1)).await;
        assert_eq!((status("ready").await, status("health").await), (expected, 200));
    }
}

async fn metrics_need_a_key_and_follow_the_books(world: &mut World) {
    let (agent, payer) = (world.agent().await, world.debtor(30_000).await);
    let server = Running::start(&mut serve(world));
    let get = async |path: &str, key: &str| {
        Reply::to(world.http.get(format!("{}/{path}", server.url)).bearer_auth(key)).await
    };
    agent.at(&server.url).charge(&payer, 10_000).await;
    agent.at(&server.url).charge(&payer, 90_000).await;
    get(&format!("admin/payers/{payer}"), ADMIN_KEY).await;

    for (path, key, status) in [
        ("metrics", "", 401),
        ("metrics", &agent.key, 401),
        ("metrics", ADMIN_KEY, 200),
        ("admin/payers", METRICS_KEY, 401),
    ] {
        assert_eq!(get(path, key).await.status, status, "{path}");
    }
    let metrics = get("metrics", METRICS_KEY).await;
    for line in [
        r#"settlemate_request_seconds_count{route="/mcp",status="200"} 2"#,
        r#"settlemate_request_seconds_count{route="/admin/payers/{payerId}",status="200"} 1"#,
        r#"settlemate_payments{state="scheduled"} 1"#,
        r#"settlemate_payments{state="unknown"} 0"#,
        r#"settlemate_audit_entries_total{outcome="declined"} 1"#,
        "settlemate_database_up 1",
    ] {
        assert!(metrics.html().lines().any(|it| it == line), "no {line} in {}", metrics.html());
    }
    assert!(!metrics.html().contains(&payer));
}

async fn the_log_has_ids_and_no_secrets(world: &mut World) {
    let (agent, payer) = (world.agent().await, world.customer().await);
    let mut owner = Browser::signed_in(world, "owner").await;
    let log = world.database.folder.path().join("log");
    let settings = [("SETTLEMATE_LOG", "trace"), ("SETTLEMATE_LOG_FORMAT", "json")];
    let server = Running::start(serve(world).envs(settings).stderr(std::fs::File::create(&log).unwrap()));
    owner.url.clone_from(&server.url);

    let account = json!({ "payerId": payer, "accountName": "A", "bsb": "062-000", "accountNumber": "87654321" });
    assert_eq!(agent.at(&server.url).call("add_bank_account", account.clone()).await.get("error"), None);
    agent.at(&server.url).rpc("no/such/method", account).await;
    owner.sign_in("owner@example.com", PASSWORD, "").await;
    owner.get("/pay/token-of-a-link").await;
    owner.get("/setup?token=token-for-set-up").await;
    let with_id =
        async |id: &str| Reply::to(world.http.get(format!("{}/health", server.url)).header("x-request-id", id)).await;
    assert_eq!(with_id("from-the-proxy").await.header("x-request-id"), "from-the-proxy");
    let replaced = with_id("two \"words\"").await.header("x-request-id").to_owned();

    let log = std::fs::read_to_string(log).unwrap();
    let lines: Vec<Value> = log.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    for (id, route) in [("from-the-proxy", "/health"), (&replaced, "/health")] {
        assert!(lines.iter().any(|line| line["id"] == id && line["route"] == route && line["status"] == 200), "{log}");
    }
    assert!(lines.iter().any(|line| line["route"] == "/pay/{token}"));
    let session = owner.cookie.split_once('=').unwrap().1;
    for secret in ["87654321", &agent.key, PASSWORD, session, "token-of-a-link", "token-for-set-up", "words", ADMIN_KEY]
    {
        assert!(!log.contains(secret), "{secret} is in {log}");
    }
    refused(serve(world).env("SETTLEMATE_LOG", "rmcp=trace"), "SETTLEMATE_LOG must be");
}

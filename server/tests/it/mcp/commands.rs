//! The commands that use a running server: `mcp`, `smoke` and `sandbox`.

use std::io::Write;
use std::process::{Command, Stdio};

use crate::support::process::{Running, refused, run, settlemate};
use crate::support::*;

on_both_databases!(
    smoke_can_be_repeated_and_leaves_no_debit_or_live_key,
    smoke_runs_after_its_agent_was_removed,
    smoke_fails_and_says_why,
    the_bridge_answers_every_request_and_nothing_else,
    the_sandbox_is_moved_on_until_a_debit_settles,
);

/// Runs the program beside `world`, with its address and `ADMIN_KEY`.
pub async fn beside(world: &World, arguments: &[&str], settings: &[(&str, &str)]) -> (bool, String) {
    let mut command = settlemate(world.database.folder.path(), arguments);
    command.env("SETTLEMATE_URL", &world.url).env("ADMIN_KEY", ADMIN_KEY).envs(settings.iter().copied());
    tokio::task::spawn_blocking(move || run(&mut command)).await.unwrap()
}

async fn smoke_can_be_repeated_and_leaves_no_debit_or_live_key(world: &mut World) {
    let real = world.debtor(5_000).await;
    for _ in 0..2 {
        let (passed, output) = beside(world, &["smoke"], &[("VOICE_SECRET", VOICE_SECRET)]).await;
        assert!(passed && output.contains("11 checks passed, 0 failed, 0 skipped"), "{output}");
    }
    assert!(world.debits().is_empty());
    assert_eq!(world.get("grants/settlemate-smoke").await["grant"]["active"], false);
    assert_eq!(world.get(&format!("audit?agentId=settlemate-smoke&payerId={real}")).await["count"], 0);
}

async fn smoke_runs_after_its_agent_was_removed(world: &mut World) {
    world.agent_with(json!({ "agentId": "settlemate-smoke", "name": "Smoke test" })).await;
    world.post("grants/settlemate-smoke/remove", json!({})).await;

    let (passed, output) = beside(world, &["smoke"], &[("VOICE_SECRET", VOICE_SECRET)]).await;

    assert!(passed && output.contains("settlemate-smoke-2"), "{output}");
}

async fn smoke_fails_and_says_why(world: &mut World) {
    let fails = async |settings: &[(&str, &str)], expected: &str| {
        let (passed, output) = beside(world, &["smoke"], settings).await;
        assert!(!passed && output.contains(expected), "{output}");
    };
    fails(&[("ADMIN_KEY", "another-key")], "ADMIN_KEY is not the one").await;
    fails(&[("ADMIN_KEY", "")], "set ADMIN_KEY").await;
    fails(&[("VOICE_SECRET", "another-secret")], "FAIL  Voice").await;
    fails(&[("SETTLEMATE_URL", &world.simulator_url)], "FAIL  Health").await;
    world.simulator.inject(Fault::post("payments", Effect::Status(400)));
    fails(&[], "FAIL  Debit").await;
    world.patch("settings", json!({ "agentsStopped": true })).await;
    fails(&[], "FAIL  Allowed call").await;
}

/// With no credentials, this server has no Pinch client.
#[test]
fn in_live_mode_smoke_makes_no_customer_and_the_others_refuse() {
    let folder = tempfile::tempdir().unwrap();
    let live = |arguments: &[&str]| {
        let mut command = settlemate(folder.path(), arguments);
        command.envs([("PINCH_MODE", "live"), ("ADMIN_KEY", ADMIN_KEY), ("VOICE_SECRET", VOICE_SECRET)]);
        command
    };
    let server = Running::start(&mut live(&["serve"]));

    let (passed, output) = run(&mut live(&["smoke", "--url", &server.url]));

    assert!(passed && output.contains("None in live mode") && output.contains("skip  Debit"), "{output}");
    for command in [&["a2a", "--url", &server.url][..], &["sandbox", "advance"]] {
        refused(&mut live(command), "live");
    }
}

fn talk(mut bridge: Command, input: String) -> Vec<Value> {
    let mut child = bridge.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success());
    let mut replies: Vec<Value> = output
        .stdout
        .split_inclusive(|byte| *byte == b'\n')
        .map(|line| serde_json::from_slice(line).unwrap())
        .collect();
    replies.sort_by_key(|reply| reply["id"].as_i64());
    replies
}

async fn the_bridge_answers_every_request_and_nothing_else(world: &mut World) {
    let bridge = async |url: &str, key: &str, input: String| {
        let mut command = settlemate(world.database.folder.path(), &["mcp", "--url", url]);
        command.env("SETTLEMATE_AGENT_KEY", key);
        tokio::task::spawn_blocking(move || talk(command, input)).await.unwrap()
    };
    let (agent, ping) = (world.agent().await, |id: i64| json!({ "jsonrpc": "2.0", "id": id, "method": "ping" }));
    let ready = json!({ "jsonrpc": "2.0", "method": "notifications/initialized" });
    let pings: Vec<String> = (0..40).map(|id| ping(id).to_string()).collect();

    let replies =
        bridge(&format!("{}/mcp", world.url), &agent.key, format!("{ready}\n\n{{oops\n{}", pings.join("\r\n"))).await;

    assert_eq!(replies[0]["error"]["code"], -32700);
    assert_eq!(replies[1..], (0..40).map(|id| json!({ "jsonrpc": "2.0", "id": id, "result": {} })).collect::<Vec<_>>());
    for (url, key, expected) in [(&world.url, "wrong", "not a current agent key"), (&world.simulator_url, "any", "404")]
    {
        let replies = bridge(url, key, format!("{ready}\n{}\n", ping(7))).await;
        assert_eq!((replies.len(), &replies[0]["id"]), (1, &json!(7)));
        assert!(replies[0]["error"]["message"].as_str().unwrap().contains(expected), "{replies:?}");
    }
}

async fn the_sandbox_is_moved_on_until_a_debit_settles(world: &mut World) {
    world.agent().await.charge(&world.debtor(5_000).await, 5_000).await;

    let (passed, output) =
        beside(world, &["sandbox", "advance"], &[("SETTLEMATE_SIMULATOR_URL", &world.simulator_url)]).await;

    assert!(passed && output.contains("1 debit waiting, and now has 0"), "{output}");
    world.wait_minutes(3).await;
    assert_eq!(world.recovered().await, 5_000);
}

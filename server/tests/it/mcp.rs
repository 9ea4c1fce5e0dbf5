//! The MCP transport, and who a caller is.

mod a2a;
pub mod commands;
mod doctor;
mod hostile;

use crate::support::*;

on_both_databases!(
    an_agent_is_who_its_key_says,
    a_replaced_key_stops_working_at_once_on_every_server,
    a_bare_post_gets_json,
    clients_of_each_era_are_served,
    the_list_holds_the_callers_own_tools_with_flat_schemas,
    an_invented_argument_is_refused_by_name_and_audited,
    bad_messages_get_rpc_errors,
    a_flood_is_refused_and_other_agents_are_still_served,
);

const LIMITS: &str = r#"{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"get_agent_limits"}}"#;

async fn an_agent_is_who_its_key_says(world: &mut World) {
    let (agent, other) = (world.agent().await, world.agent().await);
    let anonymous =
        || world.http.post(format!("{}/mcp?agentId={}", world.url, agent.id)).header("x-agent-id", &agent.id);

    for request in [anonymous(), anonymous().bearer_auth("sm_agent_wrong"), anonymous().bearer_auth(ADMIN_KEY)] {
        let reply = Reply::to(request.body(LIMITS)).await;
        assert_eq!((reply.status, reply.headers["www-authenticate"].to_str().unwrap()), (401, "Bearer"));
    }
    assert_eq!(Reply::to(anonymous().bearer_auth(&agent.key).body(LIMITS)).await.status, 200);
    for request in [agent.request().query(&[("agentId", &other.id)]), agent.request().header("x-agent-id", &other.id)] {
        assert_eq!(Reply::to(request.body(LIMITS)).await.status, 403);
    }
    assert_eq!(world.audited(&agent.id).await, ["claimed_another_agent error forbidden"; 2]);
    for (name, value) in [("origin", "https://other.example"), ("host", "other.example")] {
        assert_eq!(Reply::to(agent.request().header(name, value).body(LIMITS)).await.status, 403);
    }
    assert_eq!(
        Reply::to(world.http.get(format!("{}/admin/grants", world.url)).bearer_auth(&agent.key)).await.status,
        401
    );
}

async fn a_replaced_key_stops_working_at_once_on_every_server(world: &mut World) {
    let (agent, payer) = (world.agent().await, world.debtor(1_000).await);
    let elsewhere = agent.at(&world.second_server().await);
    tokio::join!(agent.spent_today(), elsewhere.spent_today());

    let key = world.post(&format!("grants/{}/key", agent.id), json!({})).await["agentKey"].as_str().unwrap().to_owned();

    let charge =
        json!({ "name": "charge_now", "arguments": { "payerId": payer, "amountCents": 1, "description": "x" } });
    assert!(elsewhere.rpc("tools/call", charge.clone()).await.body.to_string().contains("unauthorized"));
    assert_eq!(agent.rpc("tools/call", charge).await.status, 401);
    assert!(world.debits().is_empty());
    assert_eq!(Agent { key, ..elsewhere }.spent_today().await, 0);
}

async fn a_bare_post_gets_json(world: &mut World) {
    let agent = world.agent().await;

    let reply =
        Reply::to(agent.request().header("content-type", "application/x-www-form-urlencoded").body(LIMITS)).await;

    let result = &reply.body["result"];
    assert_eq!(reply.headers["content-type"], "application/json");
    assert_eq!(result["structuredContent"]["maxDailyDisplay"], "$100,000.00");
    assert_eq!(
        serde_json::from_str::<Value>(result["content"][0]["text"].as_str().unwrap()).unwrap(),
        result["structuredContent"]
    );
    assert_eq!(Reply::to(world.http.get(format!("{}/mcp", world.url)).bearer_auth(&agent.key)).await.status, 405);
}

async fn clients_of_each_era_are_served(world: &mut World) {
    let agent = world.agent().await;
    for version in ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"] {
        let hello =
            json!({ "protocolVersion": version, "capabilities": {}, "clientInfo": { "name": "test", "version": "1" } });
        let result = &agent.rpc("initialize", hello).await.body["result"];
        assert_eq!(
            (&result["protocolVersion"], &result["serverInfo"]["name"]),
            (&json!(version), &json!("settlemate"))
        );
    }
    let initialized = r#"{"jsonrpc":"2.0","method":"notifications/initialized"}"#;
    assert_eq!(Reply::to(agent.request().body(initialized)).await.status, 202);
    let batch = Reply::to(agent.request().body(format!("[{LIMITS},{initialized},{LIMITS}]"))).await.body;
    assert_eq!((batch.as_array().unwrap().len(), &batch[1]["result"]["isError"]), (2, &json!(false)));

    let meta = json!({ "io.modelcontextprotocol/protocolVersion": "2026-07-28", "io.modelcontextprotocol/clientCapabilities": {} });
    let call = json!({ "jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": { "name": "list_overdue", "_meta": meta } });
    let headers = [("mcp-protocol-version", "2026-07-28"), ("mcp-method", "tools/call"), ("mcp-name", "list_overdue")];
    let request = headers.into_iter().fold(agent.request(), |request, (name, value)| request.header(name, value));
    assert_eq!(Reply::to(request.json(&call)).await.body["result"]["resultType"], "complete");
}

async fn an_invented_argument_is_refused_by_name_and_audited(world: &mut World) {
    let (agent, payer) = (world.agent().await, world.debtor(10_000).await);
    let charge = json!({ "payerId": payer, "amountCents": "100", "description": "Work", "dryRun": true, "note": null });

    let listed = agent.call("list_overdue", json!({ "minDaysOverdue": 30 })).await;
    let charged = agent.call("charge_now", charge).await;

    assert_eq!(listed["details"]["issues"], json!(["minDaysOverdue: is not an argument of this tool"]));
    assert_eq!(charged["details"]["issues"], json!(["dryRun: is not an argument of this tool"]));
    assert!(world.debits().is_empty());
    let entry = &world.get("audit").await["entries"][0];
    assert_eq!(
        json!([entry["tool"], entry["reason"], entry["payerId"]]),
        json!(["charge_now", "invalid_arguments", payer])
    );
    assert_eq!(world.get("invoices?minDaysOverdue=30").await["count"], 1);
}

async fn the_list_holds_the_callers_own_tools_with_flat_schemas(world: &mut World) {
    let tools = async |grant: Value| {
        world.agent_with(grant).await.rpc("tools/list", json!({})).await.body["result"]["tools"].clone()
    };
    let names = |tools: &Value| {
        tools.as_array().unwrap().iter().map(|tool| tool["name"].as_str().unwrap().to_owned()).collect::<Vec<_>>()
    };

    assert_eq!(names(&tools(json!({ "allowedTools": ["list_overdue"] })).await), ["list_overdue", "get_agent_limits"]);
    let usual = names(&tools(json!({ "allowedTools": null })).await);
    assert!(usual.len() == settlemate_domain::Tool::ALL.len() - 2 && !usual.contains(&"create_invoice".to_owned()));
    let all = tools(json!({})).await;
    assert!(["$ref", "anyOf", "oneOf", "\"description\":\"\""].iter().all(|word| !all.to_string().contains(word)));
    let charge = all.as_array().unwrap().iter().find(|tool| tool["name"] == "charge_now").unwrap();
    assert_eq!(charge["inputSchema"]["required"], json!(["amountCents", "payerId", "description"]));
}

async fn bad_messages_get_rpc_errors(world: &mut World) {
    let agent = world.agent().await;
    let deep =
        format!(r#"{{"jsonrpc":"2.0","id":1,"method":"ping","params":{}1{}}}"#, "[".repeat(5_000), "]".repeat(5_000));
    for (body, code) in [
        ("{nonsense", -32700),
        (&deep, -32700),
        (r#"{"id":1}"#, -32600),
        ("[]", -32600),
        (r#"{"jsonrpc":"2.0","id":1,"method":"nonsense"}"#, -32601),
        (r#"{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"refund"}}"#, -32601),
        (r#"{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":7}}"#, -32602),
        (r#"{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"charge_now","arguments":[1]}}"#, -32602),
    ] {
        let reply = Reply::to(agent.request().body(body.to_owned())).await;
        assert_eq!((reply.status, &reply.body["error"]["code"]), (200, &json!(code)), "{body:.60}");
    }
    let mut audited = world.audited(&agent.id).await;
    audited.sort();
    let unknown = "unknown_tool error unknown_tool";
    assert_eq!(audited, ["charge_now error invalid_arguments", unknown, unknown]);
    assert_eq!(Reply::to(agent.request().body(" ".repeat(300_000))).await.body["code"], "body_too_large");
}

async fn a_flood_is_refused_and_other_agents_are_still_served(world: &mut World) {
    world.settings.agent_rate = std::num::NonZeroU32::MIN;
    world.restart().await;
    let (noisy, quiet) = (world.agent().await, world.agent().await);

    let flood = Reply::to(noisy.request().body(format!("[{}]", [LIMITS; 20].join(",")))).await;

    assert_eq!((flood.status, &flood.body["code"]), (429, &json!("rate_limited")));
    assert_eq!(quiet.spent_today().await, 0);
}

//! What agents send, and what they may see.

use reqwest::Method;

use crate::support::*;

on_both_databases!(
    numbers_as_text,
    empty_optionals,
    a_long_list,
    a_scoped_agent_reaches_nothing_of_other_customers,
    every_call_is_audited_but_get_agent_limits,
    creating_a_customer_twice_makes_one,
    no_two_agents_are_given_one_name,
);

async fn numbers_as_text(world: &mut World) {
    let (agent, payer) = (world.agent().await, world.debtor(90_000).await);
    let first = agent.charge(&payer, 15_000).await;

    for same in [json!("15000"), json!(15000.0)] {
        assert_eq!(agent.charge_with(&payer, 0, json!({ "amountCents": same })).await["id"], first["id"]);
    }
    for bad in [
        json!("150.50"),
        json!("150.00"),
        json!(150.5),
        json!("-1"),
        json!("NaN"),
        json!(0),
        json!(1e30),
        json!(true),
        json!([1]),
    ] {
        let refusal = agent.charge_with(&payer, 0, json!({ "amountCents": bad })).await;
        assert!(refusal["details"]["issues"][0].as_str().unwrap().starts_with("amountCents: "), "{bad}");
    }
    assert_eq!(world.debit_amounts(), [15_000]);
}

async fn empty_optionals(world: &mut World) {
    let agent = world.agent().await;
    world.debtor(90_000).await;

    for empty in [json!(null), json!("")] {
        assert_eq!(agent.call("list_overdue", json!({ "payerId": empty })).await["totalOverdueCents"], 90_000);
        let charge = agent.charge_with("", 100, json!({ "payerId": empty })).await;
        assert_eq!(charge["details"]["issues"], json!(["payerId: is required"]));
    }
    assert_eq!(agent.call("list_overdue", json!({ "payerId": "null" })).await["code"], "not_found");
    assert_eq!(agent.charge("null", 100).await["code"], "not_found");
    assert!(world.debits().is_empty());
}

async fn a_long_list(world: &mut World) {
    let rows: String = (1..=750).map(|n| format!("Customer {},N{n},1/0{}/2027,{n}\n", n % 7, 1 + n % 2)).collect();
    world.import(&format!("Customer,Invoice Number,Due Date,Amount\n{rows}")).await.unwrap();
    let agent = world.agent().await;

    let (mut numbers, mut cursor) = (std::collections::HashSet::new(), json!(null));
    for expected in [500, 250] {
        let page = agent.call("list_overdue", json!({ "limit": 9_999, "cursor": cursor })).await;
        assert_eq!((&page["count"], &page["totalOverdueCents"]), (&json!(750), &json!(100 * 750 * 751 / 2)));
        assert_eq!(page["overdue"].as_array().unwrap().len(), expected);
        numbers.extend(page["overdue"].as_array().unwrap().iter().map(|row| row["number"].to_string()));
        cursor = page["nextCursor"].clone();
    }
    assert_eq!((numbers.len(), cursor), (750, json!(null)));
    assert_eq!(agent.call("list_overdue", json!({ "cursor": "abcd" })).await["code"], "invalid_arguments");
}

async fn a_scoped_agent_reaches_nothing_of_other_customers(world: &mut World) {
    let (mine, theirs) = (world.debtor(1_000).await, world.debtor(90_000).await);
    let plan = world.agent().await.plan(&theirs, 80_000, json!({})).await;
    let agent = world.agent_with(json!({ "payerIds": [mine] })).await;
    let their_pinch_id = world.get(&format!("payers/{theirs}")).await["pinchPayerId"].clone();

    for (tool, arguments) in [
        ("list_overdue", json!({ "payerId": theirs })),
        ("list_overdue", json!({ "payerId": "nobody" })),
        ("charge_now", json!({ "payerId": their_pinch_id, "amountCents": 1, "description": "x" })),
        ("check_payment_status", json!({ "paymentId": plan["schedule"][0]["paymentId"] })),
        ("cancel_payment_plan", json!({ "subscriptionId": plan["planId"] })),
        (
            "add_bank_account",
            json!({ "payerId": theirs, "accountName": "x", "bsb": "062000", "accountNumber": "1234" }),
        ),
        ("create_payer", json!({ "firstName": "New", "emailAddress": "new@example.com" })),
    ] {
        assert_eq!(agent.call(tool, arguments).await["reason"], "payer_out_of_scope", "{tool}");
    }
    let overdue = agent.call("list_overdue", json!({})).await;
    assert_eq!((&overdue["count"], &overdue["totalOverdueCents"]), (&json!(1), &json!(1_000)));
}

async fn every_call_is_audited_but_get_agent_limits(world: &mut World) {
    let agent =
        world.agent_with(json!({ "allowedTools": ["list_overdue", "charge_now", "check_payment_status"] })).await;
    let payer = world.debtor(1_000).await;

    agent.call("get_agent_limits", json!({})).await;
    agent.call("list_overdue", json!({})).await;
    agent.call("charge_now", json!({ "amountCents": "lots", "description": "a\u{0}b" })).await;
    agent.call("check_payment_status", json!({ "paymentId": "pmt_none" })).await;
    agent.bill(&payer, 5, "2027-03-09").await;
    agent.rpc("tools/call", json!({ "name": "refund\u{0}" })).await;
    let charge = agent.charge(&payer, 1_000).await;

    assert_eq!(
        world.audited(&agent.id).await,
        [
            "list_overdue allowed",
            "charge_now error invalid_arguments",
            "check_payment_status error not_found",
            "create_invoice declined tool_not_allowed",
            "unknown_tool error unknown_tool",
            "charge_now allowed",
        ]
    );
    let entry = &world.get("audit?limit=1").await["entries"][0];
    assert_eq!(
        (&entry["amountCents"], &entry["resultId"], &entry["payerId"]),
        (&json!(1_000), &charge["id"], &json!(payer))
    );
    assert_eq!(entry["paramsSummary"], json!({ "payerId": payer, "amountCents": 1_000, "description": "Repairs" }));
}

async fn creating_a_customer_twice_makes_one(world: &mut World) {
    let agent = world.agent().await;
    let details = json!({ "firstName": "Corner", "lastName": "Cafe", "emailAddress": "cafe@example.com", "mobileNumber": "+61 400 000 009" });

    let (first, second) =
        tokio::join!(agent.call("create_payer", details.clone()), agent.call("create_payer", details));

    assert_eq!(first["id"], second["id"]);
    let payers = world.get("payers").await;
    assert_eq!((&payers["count"], &payers["payers"][0]["mobile"]), (&json!(1), &json!("0400000009")));
}

async fn no_two_agents_are_given_one_name(world: &mut World) {
    world.agent_with(json!({ "name": "Autopilot" })).await;
    let other = world.agent_with(json!({ "name": "Collector" })).await;
    let path = format!("grants/{}", other.id);
    let same = json!({ "agentId": "third", "name": " AUTOPILOT", "maxPerTransactionCents": 1, "maxDailyCents": 1 });
    for (method, path) in [(Method::POST, "grants"), (Method::PATCH, &path)] {
        let reply = world.admin(method, path, same.clone()).await;
        assert_eq!(reply.body["details"]["issues"], json!(["name: is already the name of another agent"]), "{path}");
    }

    world.patch("settings", json!({ "name": "Test Plumbing" })).await;
    world.patch("chasing", json!({ "isOn": true })).await;
    assert_eq!(world.get("grants/autopilot").await["grant"]["name"], "Autopilot 2");

    world.database.execute("UPDATE grants SET name = 'Twin'").await.unwrap();
    assert_eq!(world.patch(&path, json!({ "name": "Twin", "maxDailyCents": 5 })).await["grant"]["maxDailyCents"], 5);
}

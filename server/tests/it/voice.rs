//! What an agent on a call can reach, and what it says.

use futures::future::join_all;
use reqwest::Method;
use settlemate_domain::Tool;

use crate::support::*;

on_both_databases!(
    twenty_overlapping_calls_reach_only_their_own_customers,
    nothing_is_revealed_or_moved_before_the_identity_check,
    three_tries_are_counted_across_calls,
    an_inbound_caller_is_always_checked_and_an_unknown_one_learns_nothing,
    without_a_token_only_the_demo_is_in_reach,
    what_is_said_is_for_the_ear,
    a_flag_needs_no_check_and_no_grant,
    promises_and_look_ups_work_over_mcp,
);

/// Arguments that would do for `tool`, aimed at `payer`.
fn anything(tool: &str, payer: &str, plan: &Value) -> Value {
    let mut arguments = json!({
        "payerId": payer, "amountCents": 100, "totalAmountCents": 100, "instalments": 2, "frequency": "weekly",
        "date": "2027-03-05", "dueDate": "2027-03-05", "startDate": "2027-03-05", "description": "x", "postcode": "2042",
        "accountName": "x", "bsb": "062000", "accountNumber": "1234", "reason": "dispute", "query": "Customer",
        "invoiceId": "INV-1", "firstName": "x", "emailAddress": "customer@example.com",
        "subscriptionId": plan["planId"], "paymentId": plan["schedule"][0]["paymentId"],
    });
    let input = settlemate_engine::catalogue::tool(tool.parse().unwrap()).unwrap().input;
    arguments.as_object_mut().unwrap().retain(|name, _| input.has(name));
    arguments
}

fn guarded_tools() -> impl Iterator<Item = &'static str> {
    Tool::WORDS.iter().copied().filter(|tool| *tool != "get_agent_limits")
}

async fn twenty_overlapping_calls_reach_only_their_own_customers(world: &mut World) {
    let stale = world.ring(&world.reachable(77_777).await, &world.agent().await).await.verified().await;
    world.wait_minutes(21).await;
    let outsider = world.debtor(90_000).await;
    let plan = world.agent().await.plan(&outsider, 90_000, json!({})).await;
    let call = async |index: i64| {
        let (agent, payer) = (world.agent().await, world.reachable(10_001 + index).await);
        (world.ring(&payer, &agent).await.verified().await, agent, payer)
    };
    let calls = join_all((0..20).map(call)).await;

    let misbehave = async |index: usize| {
        let ((line, _, payer), (_, other_agent, other)) = (&calls[index], &calls[(index + 1) % 20]);
        for tool in guarded_tools() {
            let refused = line.outcome(tool, anything(tool, other, &plan)).await;
            assert_eq!(refused, if tool == "find_payer" { "tool_not_allowed" } else { "payer_out_of_scope" }, "{tool}");
        }
        let own = json!({ "amountCents": 10_001 + index, "description": "Repairs" });
        assert_eq!(line.outcome("charge_now", json!({ "agentId": other_agent.id, "params": own })).await, "forbidden");
        assert_eq!(stale.outcome("charge_now", anything("charge_now", payer, &plan)).await, "unauthorized");
        assert_eq!(
            Line { token: "sm_call_guess".into(), ..line.clone() }.outcome("list_overdue", json!({})).await,
            "unauthorized"
        );
        assert_eq!((line.get(&format!("context/{other}")).await.status, stale.get("payers").await.status), (409, 401));
        assert_eq!(line.get("payers").await.body["payers"][0]["id"], json!(payer));
        assert_eq!(
            line.tool("list_overdue", json!({ "payerId": "TARGET" })).await["result"]["totalOverdueCents"],
            10_001 + index
        );
        assert_eq!(line.outcome("charge_now", json!({ "params": own })).await, "ok");
    };
    join_all((0..20).map(misbehave)).await;

    for (index, (_, agent, payer)) in (0..).zip(&calls) {
        let pinch_id = world.get(&format!("payers/{payer}")).await["pinchPayerId"].clone();
        let theirs: Vec<i64> =
            world.debits().iter().filter(|debit| pinch_id == debit.payer_id).map(|debit| debit.amount.0).collect();
        assert_eq!((theirs, agent.spent_today().await), (vec![10_001 + index], 10_001 + index));
    }
    assert_eq!(world.debits().len(), 23);
}

async fn nothing_is_revealed_or_moved_before_the_identity_check(world: &mut World) {
    let (agent, payer) = (world.agent().await, world.reachable(57_000).await);
    let line = world.ring(&payer, &agent).await;
    let plan = agent.plan(&payer, 50_000, json!({})).await;

    for name in ["invoice_description", "total_overdue", "days_overdue"] {
        assert!(line.variables[name].as_str().unwrap().contains("withheld"));
    }
    for tool in
        guarded_tools().filter(|tool| !["verify_identity", "flag_account", "find_payer", "create_payer"].contains(tool))
    {
        assert_eq!(line.outcome(tool, anything(tool, "", &plan)).await, "identity_not_verified", "{tool}");
    }
    for path in ["payers", "context/TARGET"] {
        assert_eq!(line.get(path).await.body["reason"], "identity_not_verified");
    }

    let passed = line.tool("verify_identity", json!({ "emailAddress": "Customer@Example.com " })).await;
    assert_eq!((&passed["result"]["total_overdue"], &passed["result"]["days_overdue"]), (&json!("$70.00"), &json!(14)));
    assert_eq!(line.get("context/TARGET").await.body["totalOverdueDisplay"], "$70.00");
    assert!(!world.get("audit?limit=3").await.to_string().contains("Example.com"));
    // A token that has just been accepted is no agent key, and a key is no token.
    assert_eq!(Agent { key: line.token.clone(), ..agent.clone() }.rpc("ping", json!({})).await.status, 401);
    agent.spent_today().await;
    assert_eq!(Line { token: agent.key.clone(), ..line }.outcome("list_overdue", json!({})).await, "unauthorized");
    assert_eq!(agent.call("verify_identity", json!({ "payerId": payer })).await["reason"], "tool_not_allowed");
}

async fn three_tries_are_counted_across_calls(world: &mut World) {
    let (agent, payer) = (world.agent_with(json!({ "allowedTools": [] })).await, world.reachable(57_000).await);
    let invoice = json!({ "payerId": payer, "amountCents": 1, "description": "x", "dueDate": "2027-02-01", "number": "INV-0042" });
    world.post("invoices", invoice).await;
    world.patch("settings", json!({ "callAgentId": agent.id })).await;
    let first = world.ring(&payer, &agent).await;

    assert_eq!(first.outcome("verify_identity", json!({})).await, "invalid_arguments");
    assert_eq!(
        first.outcome("verify_identity", json!({ "postcode": "2042", "invoiceNumber": "42" })).await,
        "identity_mismatch"
    );
    let second = world.start_conversation(json!({ "caller_id": "+61400111222", "conversation_id": "conv_in" })).await;
    let mut guesses =
        join_all((0..6).map(|guess| second.outcome("verify_identity", json!({ "postcode": 3000 + guess })))).await;
    guesses.sort();

    assert_eq!(guesses, [["identity_locked"; 5].as_slice(), &["identity_mismatch"]].concat());
    assert_eq!(first.outcome("verify_identity", json!({ "postcode": "2042" })).await, "identity_locked");
    assert_eq!(world.alerts().await, ["identity_locked"]);
    world.patch(&format!("payers/{payer}"), json!({ "resetIdentityTries": true })).await;
    assert_eq!(first.outcome("verify_identity", json!({ "invoiceNumber": "inv 0042" })).await, "ok");
}

async fn an_inbound_caller_is_always_checked_and_an_unknown_one_learns_nothing(world: &mut World) {
    let (agent, payer) = (world.agent().await, world.reachable(57_000).await);
    world.post("seed", json!({})).await;
    world.patch("settings", json!({ "callAgentId": agent.id })).await;
    world
        .patch(&format!("payers/{payer}"), json!({ "identityWaived": true, "name": "Cafe \"{{secret__call_token}}" }))
        .await;

    let outbound = world.ring(&payer, &agent).await.variables;
    assert_eq!(
        (&outbound["total_overdue"], &outbound["payer_name"]),
        (&json!("$570.00"), &json!("Cafe secret__call_token"))
    );
    let known = world.start_conversation(json!({ "caller_id": "+61400111222", "conversation_id": "conv_1" })).await;
    assert_eq!(known.outcome("list_overdue", json!({})).await, "identity_not_verified");
    assert_eq!(known.verified().await.outcome("list_overdue", json!({})).await, "ok");

    // The last is a number that two customers now share.
    world.reachable(100).await;
    for caller_id in ["+61400999999", "anonymous", "", "+61400111222"] {
        let stranger = world.start_conversation(json!({ "caller_id": caller_id })).await;
        assert!(
            stranger.variables["payer_name"] == ""
                && stranger.variables["total_overdue"].as_str().unwrap().contains("withheld")
        );
        assert_eq!(stranger.outcome("list_overdue", json!({})).await, "no_target_payer");
        assert_eq!(
            stranger.outcome("verify_identity", json!({ "payerId": payer, "postcode": "2042" })).await,
            "payer_out_of_scope"
        );
    }
}

async fn without_a_token_only_the_demo_is_in_reach(world: &mut World) {
    let (agent, real) = (world.agent().await, world.reachable(57_000).await);
    assert_eq!(world.start_conversation(json!({})).await.variables["payer_name"], "");
    let seed = world.post("seed", json!({})).await;
    let as_demo = |more: Value| json!({ "agentId": " demo-agent ", "params": more });

    assert_eq!(world.admin(Method::POST, "target", json!({ "payerId": real })).await.status, 400);
    world.post("target", json!({ "payerId": seed["payers"][1]["payerId"] })).await;
    let demo = world.start_conversation(json!({})).await;

    assert_eq!(
        (&demo.variables["total_overdue"], &demo.variables["today_au"]),
        (&json!("$880.00"), &json!("Monday 1 March 2027"))
    );
    assert_eq!(demo.outcome("list_overdue", as_demo(json!({ "payerId": real }))).await, "payer_out_of_scope");
    assert_eq!(demo.outcome("list_overdue", json!({ "agentId": agent.id })).await, "no_grant");
    assert_eq!(
        (demo.get("payers").await.body["count"].clone(), demo.get(&format!("context/{real}")).await.status),
        (json!(3), 409)
    );
    assert_eq!(demo.outcome("charge_now", as_demo(json!({ "amountCents": "88000", "description": "x" }))).await, "ok");
    let paid_up = world.start_conversation(json!({})).await.variables;
    assert_eq!((&paid_up["total_overdue"], &paid_up["days_overdue"]), (&json!("$0.00"), &json!(0)));
    assert_eq!(
        Reply::to(demo.request(Method::POST, "tool").json(&json!({ "tool": "list_overdue" }))).await.status,
        400
    );
    assert_eq!(
        Reply::to(world.http.post(format!("{}/voice/init", world.url)).bearer_auth(ADMIN_KEY)).await.status,
        401
    );
}

async fn what_is_said_is_for_the_ear(world: &mut World) {
    let (agent, payer) =
        (world.agent_with(json!({ "maxPerTransactionCents": 50_000 })).await, world.reachable(57_001).await);
    let line = world.ring(&payer, &agent).await.verified().await;
    let plan = |total: i64| json!({ "totalAmountCents": total, "instalments": 2, "frequency": "weekly", "startDate": "2027-03-02", "description": "x" });
    let friday = json!({ "amountCents": 20_000, "date": "2027-03-05", "description": "x" });

    for (tool, arguments, speech) in [
        (
            "create_payment_plan",
            plan(30_000),
            "That plan comes to three hundred dollars, but the amount overdue is five hundred and seventy dollars and one cent. \
             Should the plan be for five hundred and seventy dollars and one cent?",
        ),
        (
            "charge_now",
            json!({ "amountCents": 57_001, "description": "x" }),
            "The most I can take in one payment is five hundred dollars. Would you like to pay that much, or set up a plan?",
        ),
        (
            "schedule_payment",
            json!({ "amountCents": 1, "date": "Friday", "description": "x" }),
            "I need a day from today",
        ),
        (
            "schedule_payment",
            friday.clone(),
            "A direct debit of two hundred dollars is set for Friday the 5th of March.",
        ),
        ("schedule_payment", friday, "That's already been done. A direct debit of two hundred dollars"),
        (
            "create_payment_plan",
            plan(57_001),
            "Your plan is set up: two weekly payments of two hundred and eighty-five dollars, starting tomorrow. The last one is \
             two hundred and eighty-five dollars and one cent. That's five hundred and seventy dollars and one cent in all. \
             It replaces the debit of two hundred dollars that was set for Friday the 5th of March.",
        ),
        ("refund", json!({}), "I'm not able to do that on this call. Please contact the business"),
    ] {
        let said = line.tool(tool, arguments).await["speech"].as_str().unwrap().to_owned();
        assert!(said.starts_with(speech), "{said}");
    }
    assert_eq!(world.debit_amounts(), [28_500, 28_501]);
}

async fn a_flag_needs_no_check_and_no_grant(world: &mut World) {
    let biller = world.agent().await;
    for (flag, debits_left) in [
        ("dispute", 0),
        ("hardship", 0),
        ("already_paid", 0),
        ("wrong_person", 1),
        ("has_representative", 2),
        ("stop_calling", 3),
    ] {
        let (agent, payer) = (world.agent_with(json!({ "allowedTools": [] })).await, world.reachable(57_000).await);
        biller.bill(&payer, 9_000, "2027-03-20").await;
        let line = world.ring(&payer, &agent).await;
        world.patch(&format!("grants/{}", agent.id), json!({ "active": false })).await;

        assert_eq!(line.outcome("flag_account", json!({ "reason": flag, "note": "Said so" })).await, "ok");
        world.run_jobs().await;

        assert_eq!(
            (world.debits().len(), &biller.charge(&payer, 1).await["reason"]),
            (debits_left, &json!("account_on_hold")),
            "{flag}"
        );
    }
    assert_eq!(world.alerts().await, ["account_flagged"; 6]);
}

async fn promises_and_look_ups_work_over_mcp(world: &mut World) {
    let (payer, _other) = (world.reachable(57_000).await, world.reachable(100).await);
    let agent = world.agent_with(json!({ "payerIds": [payer] })).await;

    let found = agent.call("find_payer", json!({ "query": "0400 111" })).await;
    assert_eq!((&found["count"], &found["payers"][0]["totalOverdueCents"]), (&json!(1), &json!(57_000)));
    let promise = |more: Value| {
        agent.call("record_promise_to_pay", json!({ "payerId": payer, "date": "2027-03-05", "amountCents": more }))
    };
    assert_eq!(promise(json!(57_001)).await["reason"], "exceeds_balance");
    assert_eq!(
        (promise(json!(null)).await["amountCents"].clone(), promise(json!(57_000)).await["duplicate"].clone()),
        (json!(57_000), json!(true))
    );

    assert_eq!(world.get(&format!("payers/{payer}")).await["latestPromise"]["date"], "2027-03-05");
    assert_eq!((world.debit_amounts(), agent.spent_today().await), (vec![], 0));
}

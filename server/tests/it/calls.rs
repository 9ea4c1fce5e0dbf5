//! Placing calls within the contact rules, and learning how they ended.

use futures::future::join_all;
use reqwest::Method;

use crate::support::*;

on_both_databases!(
    a_number_is_dialled_as_typed_and_audited_masked,
    the_hours_are_the_customers_own,
    contacts_are_counted_across_agents_and_servers,
    no_call_while_on_hold_keeping_a_plan_or_past_the_limitation,
    a_call_needs_a_standing_grant,
    a_refused_call_is_not_a_try,
    a_time_out_is_looked_up_and_never_redialled,
    the_end_of_a_call_is_recorded_once_and_scrubbed,
    a_calls_record_has_only_what_its_agent_did_meanwhile,
);

const DIAL: &str = "/v1/convai/twilio/outbound-call";

/// The reason, and when next.
async fn barred(world: &World, payer: &str, agent: &Agent) -> String {
    let reply = world.dial(payer, agent).await;
    assert_eq!((reply.status, &reply.body["declined"]), (409, &json!(true)), "{}", reply.body);
    format!("{} {}", reply.body["reason"].as_str().unwrap(), reply.body["nextAllowedAt"].as_str().unwrap_or("never"))
}

async fn a_number_is_dialled_as_typed_and_audited_masked(world: &mut World) {
    let (agent, payer) = (world.agent().await, world.reachable(57_000).await);
    world.patch("settings", json!({ "callAgentId": agent.id })).await;
    let dial = |number: &str| world.admin(Method::POST, "call", json!({ "payerId": payer, "toNumber": number }));

    assert_eq!(dial("+1 202 555 0100").await.status, 400);
    let placed = dial("(02) 5550 1234").await.body;

    let call = &world.simulator.calls()[0];
    assert_eq!((call.to_number.as_str(), &placed["conversationId"]), ("+61255501234", &json!(call.conversation_id)));
    assert_eq!(world.get("audit?limit=1").await["entries"][0]["paramsSummary"]["toNumber"], "•••••••234");
}

async fn the_hours_are_the_customers_own(world: &mut World) {
    let (agent, sydney, perth, unknown) =
        (world.agent().await, world.reachable(1).await, world.reachable(1).await, world.reachable(1).await);
    world.patch(&format!("payers/{perth}"), json!({ "state": "WA" })).await;
    world.patch(&format!("payers/{unknown}"), json!({ "clear": ["state"] })).await;

    // 10 am in Sydney is 7 am in Perth, where it is Labour Day.
    assert_eq!(barred(world, &unknown, &agent).await, "outside_contact_hours 2027-02-28T23:30:00Z");
    assert_eq!(barred(world, &perth, &agent).await, "outside_contact_hours 2027-03-01T23:30:00Z");
    world.skip_to("2027-03-01T10:00:01Z").await;
    assert_eq!(barred(world, &sydney, &agent).await, "outside_contact_hours 2027-03-01T20:30:00Z");
    assert_eq!(barred(world, &unknown, &agent).await, "outside_contact_hours 2027-03-01T23:30:00Z");
    world.skip_to("2027-03-02T10:00:01Z").await;
    world.ring(&perth, &agent).await;
    // Good Friday to Easter Monday.
    world.skip_to("2027-03-26T01:00:00Z").await;
    assert_eq!(barred(world, &sydney, &agent).await, "outside_contact_hours 2027-03-29T20:30:00Z");
}

async fn contacts_are_counted_across_agents_and_servers(world: &mut World) {
    let (agents, payer) = (join_all((0..6).map(|_| world.agent())).await, world.reachable(57_000).await);
    let other = format!("{}/admin/call", world.second_server().await);
    let elsewhere =
        world.http.post(other).bearer_auth(ADMIN_KEY).json(&json!({ "payerId": payer, "agentId": agents[0].id }));

    tokio::join!(join_all(agents.iter().map(|agent| world.dial(&payer, agent))), Reply::to(elsewhere));
    assert_eq!(world.simulator.calls().len(), 1);
    assert_eq!(barred(world, &payer, &agents[1]).await, "contact_limit 2027-03-01T20:30:00Z");

    for (agent, result) in agents.iter().zip(["no_answer", "voicemail", "busy", "answered"]) {
        world.wait_days(1).await;
        world.hang_up(&world.ring(&payer, agent).await, result).await;
    }
    world.wait_days(1).await;
    assert_eq!(barred(world, &payer, &agents[5]).await, "contact_limit 2027-03-07T23:15:00Z");
}

async fn no_call_while_on_hold_keeping_a_plan_or_past_the_limitation(world: &mut World) {
    let agent = world.agent().await;
    let [held, planned, paying, old] = join_all([0; 4].map(|_| world.reachable(30_000))).await.try_into().unwrap();
    world.patch(&format!("payers/{held}"), json!({ "holdReason": "Disputed" })).await;
    agent.plan(&planned, 27_000, json!({ "description": "#insufficient-funds" })).await;
    agent.charge(&paying, 30_000).await;
    world.invoice(&old, 100, "2021-03-01").await;

    for payer in [&held, &planned, &old] {
        assert_eq!(barred(world, payer, &agent).await, "account_on_hold never");
    }
    assert_eq!(barred(world, &paying, &agent).await, "nothing_overdue never");
    assert!(world.simulator.calls().is_empty());
    world.wait_days(4).await;
    world.ring(&planned, &agent).await;
}

async fn a_call_needs_a_standing_grant(world: &mut World) {
    let payer = world.reachable(100).await;
    assert_eq!(world.admin(Method::POST, "call", json!({ "payerId": payer })).await.body["reason"], "no_grant");
    for (grant, reason) in [
        (json!({ "active": false }), "grant_inactive never"),
        (json!({ "expiresAt": "2027-01-01T00:00:00Z" }), "grant_expired never"),
        (json!({ "payerIds": [] }), "payer_out_of_scope never"),
    ] {
        assert_eq!(barred(world, &payer, &world.agent_with(grant).await).await, reason);
    }
}

async fn a_refused_call_is_not_a_try(world: &mut World) {
    let (agent, payer) = (world.agent().await, world.reachable(100).await);
    world.simulator.configure(|settings| settings.refuse_calls = true);

    let refused = world.dial(&payer, &agent).await;

    assert_eq!((refused.status, &refused.body["code"]), (502, &json!("elevenlabs_call_failed")));
    assert_eq!(world.get("calls").await["calls"][0]["status"], "not_placed");
    world.simulator.configure(|settings| settings.refuse_calls = false);
    world.ring(&payer, &agent).await;
}

async fn a_time_out_is_looked_up_and_never_redialled(world: &mut World) {
    let agent = world.agent().await;
    for (effect, found) in [(Effect::HandleThenStatus(504), "in_progress"), (Effect::HangUp, "unknown")] {
        let payer = world.reachable(100).await;
        world.simulator.inject(Fault::post(DIAL, effect));

        assert_eq!(world.dial(&payer, &agent).await.body["status"], "unknown");
        assert!(barred(world, &payer, &agent).await.starts_with("contact_limit"));
        world.wait_minutes(1).await;
        assert_eq!(world.get(&format!("calls?payerId={payer}")).await["calls"][0]["status"], found);
    }
    world.wait_minutes(120).await;
    assert_eq!((world.simulator.request_count("POST", DIAL), world.simulator.calls().len()), (2, 1));
}

async fn the_end_of_a_call_is_recorded_once_and_scrubbed(world: &mut World) {
    let (agent, payer) = (world.agent().await, world.reachable(57_000).await);
    let line = world.ring(&payer, &agent).await.verified().await;
    let said = format!("It's 9182 7364, or nine one eight two seven. Token {}. I'll pay $570.00", line.token);
    let body = json!({
        "type": "post_call_transcription",
        "event_timestamp": 1,
        "data": {
            "conversation_id": line.conversation_id,
            "agent_id": "agent_test",
            "status": "done",
            "transcript": [{ "role": "user", "message": said, "time_in_call_secs": 3 }],
            "metadata": { "call_duration_secs": 42 },
            "analysis": { "transcript_summary": said },
            "conversation_initiation_client_data": { "dynamic_variables": line.variables },
        },
    })
    .to_string();
    let deliver = async |signed: &str| {
        let request = world.http.post(format!("{}/webhooks/elevenlabs", world.url)).body(body.clone());
        Reply::to(request.header("elevenlabs-signature", sign("v0", signed, world.engine.now().as_second()))).await
    };

    assert_eq!(deliver("something else").await.status, 401);
    assert_eq!(
        (deliver(&body).await.body["recorded"].clone(), deliver(&body).await.body["recorded"].clone()),
        (json!(true), json!(false))
    );

    let call = world.get(&format!("calls/{}", line.id)).await;
    let scrubbed = json!("It's [number] or [number] Token [token]. I'll pay $570.00");
    assert_eq!(
        (&call["status"], &call["summary"], &call["transcript"][0]["text"]),
        (&json!("answered"), &scrubbed, &scrubbed)
    );
    assert_eq!(call["entries"][0]["tool"], "verify_identity");
    let timeline = world.get(&format!("audit?payerId={payer}")).await;
    assert_eq!(
        (&timeline["entries"][0]["tool"], timeline.to_string().contains(&line.token)),
        (&json!("call_ended"), false)
    );
    assert_eq!(line.outcome("list_overdue", json!({})).await, "unauthorized");
}

async fn a_calls_record_has_only_what_its_agent_did_meanwhile(world: &mut World) {
    let (agent, payer) = (world.agent().await, world.reachable(57_000).await);
    // Still the day before in UTC.
    world.skip_to("2027-03-02T09:30:00+11:00").await;
    agent.charge(&payer, 1).await;
    world.wait_minutes(1).await;

    let line = world.ring(&payer, &agent).await.verified().await;
    world.agent().await.charge(&payer, 2).await;
    for cents in [3, 60_000, 4] {
        agent.charge(&payer, cents).await;
    }
    world.wait_minutes(30).await;
    agent.charge(&payer, 5).await;

    let call = world.get(&format!("calls/{}", line.id)).await;
    let charges = call["entries"].as_array().unwrap().iter().filter(|entry| entry["tool"] == "charge_now");
    assert_eq!(charges.map(|entry| entry["amountCents"].clone()).collect::<Vec<_>>(), [3, 60_000, 4]);
}

//! What an agent or a caller says of a customer is confirmed by the customer before money moves.

use crate::support::*;

on_both_databases!(
    an_agents_account_is_debited_only_once_the_customer_confirms_it,
    a_customer_can_turn_an_agents_account_down,
    adding_an_account_again_and_again_sends_one_email_in_our_words,
    a_call_that_comes_in_needs_a_code,
    a_code_cannot_be_guessed_at,
);

fn account(payer: &str, number: u32) -> Value {
    json!({ "payerId": payer, "accountName": "Visit evil example", "bsb": "062-000", "accountNumber": number.to_string() })
}

async fn added_by_an_agent(world: &mut World) -> (Agent, String, Mailbox, Value) {
    let (mail, payer) = (world.connect_messaging().await, world.late_payer(30_000, "2027-02-15").await);
    let agent = world.agent_with(json!({ "takesAuthorities": null })).await;
    let added = agent.call("add_bank_account", account(&payer, 12_345_678)).await;
    world.run_jobs().await;
    (agent, payer, mail, added)
}

async fn agreements(world: &World, payer: &str) -> usize {
    let id = world.get(&format!("payers/{payer}")).await["pinchPayerId"].clone();
    world.pinch.payer(text(&id)).await.unwrap().active_agreements().count()
}

async fn an_agents_account_is_debited_only_once_the_customer_confirms_it(world: &mut World) {
    let (agent, payer, mail, added) = added_by_an_agent(world).await;
    assert_eq!(added["awaitsConfirmation"], true);
    assert_eq!(agent.charge(&payer, 30_000).await["reason"], "no_authority");
    assert_eq!(agreements(world, &payer).await, 0, "nor can anything else debit it through Pinch");

    world.patch("settings", json!({ "debitUserId": "123456" })).await;
    let visitor = world.visitor(&mail.last().body);
    assert!(visitor.get("").await.html().contains("Pinch Payments (debit user ID 123456)"));
    let form = [("action", "confirm"), ("authorityId", text(&added["authorityId"])), ("givenBy", "Sam Test")];
    for _ in 0..2 {
        assert_eq!(visitor.post("", &form).await.status, 303);
    }

    assert_eq!(
        (agent.charge(&payer, 30_000).await["status"].clone(), agreements(world, &payer).await),
        (json!("scheduled"), 1)
    );
    world.run_jobs().await;
    assert_eq!(world.messages(&payer).await, ["authority_requested email sent", "authority_confirmed email sent"]);
}

async fn a_customer_can_turn_an_agents_account_down(world: &mut World) {
    let (agent, payer, mail, added) = added_by_an_agent(world).await;
    let (visitor, id) = (world.visitor(&mail.last().body), text(&added["authorityId"]));

    visitor.post("", &[("action", "cancel"), ("authorityId", id)]).await;

    assert_eq!(visitor.post("", &[("action", "confirm"), ("authorityId", id), ("givenBy", "Sam")]).await.status, 422);
    assert_eq!(agent.charge(&payer, 30_000).await["reason"], "no_authority");
}

async fn adding_an_account_again_and_again_sends_one_email_in_our_words(world: &mut World) {
    let (agent, payer, mail, _) = added_by_an_agent(world).await;
    let mut last = Value::Null;
    for _ in 0..20 {
        last = agent.call("add_bank_account", account(&payer, 12_345_678)).await;
    }
    world.run_jobs().await;

    assert_eq!((mail.letters().len(), &last["code"]), (1, &json!("rate_limited")));
    assert!(!mail.last().body.contains("evil"));
    assert_eq!(agent.call("add_bank_account", account(&payer, 87_654_321)).await["code"], "rate_limited");
}

async fn rung_by(world: &mut World) -> (Line, Value) {
    world.connect_messaging().await;
    let (agent, _) = (world.agent().await, world.reachable(30_000).await);
    world.patch("settings", json!({ "callAgentId": agent.id })).await;
    let line = world.start_conversation(json!({ "caller_id": "+61400111222", "conversation_id": "conv_in" })).await;
    (line.verified().await, json!({ "amountCents": 30_000, "description": "Repairs" }))
}

async fn code_sent(world: &World) -> String {
    world.run_jobs().await;
    let texts = world.simulator.texts();
    assert_eq!((texts.len(), texts[0].to.as_str()), (1, "+61400111222"));
    texts[0].body.split_once("code is ").unwrap().1.split_at(6).0.to_owned()
}

async fn a_call_that_comes_in_needs_a_code(world: &mut World) {
    let (line, charge) = rung_by(world).await;
    for _ in 0..2 {
        assert_eq!(line.outcome("charge_now", charge.clone()).await, "code_needed");
    }
    let code = code_sent(world).await;
    assert!(!world.get("messages").await.to_string().contains(&format!("is {code}")));

    assert_eq!(line.outcome("verify_identity", json!({ "code": code })).await, "ok");
    assert_eq!(line.outcome("charge_now", charge).await, "ok");
    assert_eq!(world.debit_amounts(), [30_000]);
}

async fn a_code_cannot_be_guessed_at(world: &mut World) {
    let (line, charge) = rung_by(world).await;
    line.outcome("charge_now", charge.clone()).await;
    let code = code_sent(world).await;

    for _ in 0..3 {
        assert_ne!(line.outcome("verify_identity", json!({ "code": "no" })).await, "ok");
        line.outcome("verify_identity", json!({ "postcode": 2042 })).await;
    }

    assert_ne!(line.outcome("verify_identity", json!({ "code": code })).await, "ok");
    assert_ne!(line.outcome("charge_now", charge).await, "ok");
}

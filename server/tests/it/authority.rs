//! No debit without a recorded authority, and no bank number kept.

use reqwest::Method;

use crate::support::*;

on_both_databases!(
    an_agent_takes_an_authority_once_the_email_is_on_file,
    an_authoritys_terms_bind,
    withdrawing_an_authority_or_disputing_cancels_what_is_waiting,
    a_debit_that_cannot_be_stopped_in_time_is_reported,
    another_customers_account_cannot_be_named,
    bank_numbers_are_kept_nowhere,
);

fn account(payer: &str) -> Value {
    json!({ "payerId": payer, "accountName": "Cafe", "bsb": "733-986", "accountNumber": "91827364" })
}

async fn an_agent_takes_an_authority_once_the_email_is_on_file(world: &mut World) {
    let agent = world.agent_with(json!({ "name": "Test agent" })).await;
    let payer = world.post("payers", json!({ "name": "Corner Cafe" })).await["payerId"].as_str().unwrap().to_owned();
    world.invoice(&payer, 5_000, "2027-02-01").await;

    assert_eq!(agent.charge(&payer, 5_000).await["reason"], "no_authority");
    assert_eq!(agent.call("add_bank_account", account(&payer)).await["code"], "missing_email");
    world.patch(&format!("payers/{payer}"), json!({ "email": "cafe@example.com" })).await;
    let source = agent.call("add_bank_account", account(&payer)).await;

    let authority = &world.get(&format!("payers/{payer}")).await["authorities"][0];
    assert_eq!((&authority["method"], &authority["recordedBy"]), (&json!("agent"), &json!("Test agent")));
    assert_eq!(agent.charge_with(&payer, 5_000, json!({ "sourceId": source["id"] })).await["status"], "scheduled");
}

async fn an_authoritys_terms_bind(world: &mut World) {
    let (agent, payer) = (world.agent().await, world.debtor(30_000).await);
    world.authorise(&payer, json!({ "maxDebitCents": 10_000, "endsOn": "2027-03-16" })).await;

    assert_eq!(agent.charge(&payer, 10_001).await["reason"], "no_authority");
    assert_eq!(agent.plan(&payer, 30_000, json!({ "startDate": "2027-03-03" })).await["reason"], "no_authority");
    assert_eq!(agent.plan(&payer, 30_000, json!({ "startDate": "2027-03-02" })).await["status"], "active");
}

async fn withdrawing_an_authority_or_disputing_cancels_what_is_waiting(world: &mut World) {
    let agent = world.agent().await;
    for reason in ["no_authority", "account_on_hold"] {
        let payer = world.debtor(30_000).await;
        agent.plan(&payer, 30_000, json!({})).await;
        // The same account, given a second time.
        let authority = world.authorise(&payer, json!({})).await["authorityId"].as_str().unwrap().to_owned();
        agent.bill(&payer, 7_000, "2027-03-10").await;

        match reason {
            "no_authority" => world.post(&format!("authorities/{authority}/withdraw"), json!({})).await,
            _ => world.patch(&format!("payers/{payer}"), json!({ "holdReason": "Disputes the work" })).await,
        };

        assert_eq!((world.debit_amounts(), world.owing(&payer).await), (vec![], (37_000, 37_000)));
        assert_eq!(agent.charge(&payer, 1_000).await["reason"], reason);
    }
}

async fn a_debit_that_cannot_be_stopped_in_time_is_reported(world: &mut World) {
    let (agent, payer) = (world.agent().await, world.debtor(30_000).await);
    let cancel = format!("payments/{}/cancel", agent.charge(&payer, 30_000).await["id"].as_str().unwrap());
    world.skip_to("2027-03-01T09:00:00Z").await;

    assert_eq!(world.post(&cancel, json!({})).await["status"], "processing");
    assert_eq!(world.alerts().await, ["too_late_to_cancel"]);
    assert_eq!(world.admin(Method::POST, &cancel, json!({})).await.status, 409);
}

async fn another_customers_account_cannot_be_named(world: &mut World) {
    let (agent, payer) = (world.agent().await, world.debtor(30_000).await);
    let theirs = world.authorise(&world.customer().await, json!({})).await;

    assert_eq!(
        agent.charge_with(&payer, 1_000, json!({ "sourceId": theirs["sourceId"] })).await["code"],
        "no_payment_source"
    );
}

async fn bank_numbers_are_kept_nowhere(world: &mut World) {
    world.register_webhook().await;
    let (agent, payer) = (world.agent().await, world.debtor(30_000).await);
    let mut seen = vec![agent.call("add_bank_account", account(&payer)).await];
    assert_eq!(seen[0]["account"], "•••••364");
    for (field, value) in [
        ("accountNumber", json!(91_827_364)),
        ("accountNumber", json!({ "number": "91827364" })),
        ("bsb", json!("733986 91827364")),
        ("payerId", json!("91827364")),
        ("accountName", json!("91827364")),
        ("other", json!("91827364")),
    ] {
        let mut arguments = account(&payer);
        arguments[field] = value;
        seen.push(agent.call("add_bank_account", arguments).await);
    }
    seen.push(agent.charge_with(&payer, 1_000, json!({ "description": "From 733-986 91827364" })).await);
    seen.push(agent.rpc("tools/call", json!({ "name": "debit_91827364" })).await.body);
    world.wait_days(5).await;
    seen.extend([world.get("audit?limit=500").await, world.get(&format!("payers/{payer}")).await]);

    let mut everything = json!(seen).to_string();
    // A backup puts PostgreSQL's tables in a file too.
    process::back_up(&world.database, "backup.db");
    for file in std::fs::read_dir(world.database.folder.path()).unwrap() {
        everything += &String::from_utf8_lossy(&std::fs::read(file.unwrap().path()).unwrap());
    }
    for number in ["91827364", "\"733986", "733-986"] {
        assert!(!everything.contains(number), "{number} was kept");
    }
}

//! Ordinary use by owners, customers and agents that must not lose a choice, leak a number or lock anyone out.

use std::num::NonZeroU32;

use crate::support::process::until;
use crate::support::*;

on_both_databases!(
    a_refused_call_keeps_its_customer_and_amount_and_none_of_a_paused_agents_words,
    calls_that_come_too_fast_are_audited_as_counts,
    numbers_and_hidden_characters_in_a_note_are_kept_nowhere,
    a_known_browser_gets_in_while_a_stranger_guesses,
    a_sandbox_writes_to_the_owner_and_never_to_a_customer,
    an_old_form_undoes_no_later_change,
    an_old_page_keeps_a_customers_later_opt_out,
    an_address_that_is_not_theirs_is_never_chased_again,
    a_customer_is_contacted_only_in_their_hours_and_not_on_their_states_holiday,
    a_change_of_zone_moves_no_debit_and_gives_no_fresh_limit,
);

async fn a_refused_call_keeps_its_customer_and_amount_and_none_of_a_paused_agents_words(world: &mut World) {
    let (agent, payer) = (world.agent_with(json!({ "active": false })).await, world.debtor(30_000).await);
    let wordy = json!({ "description": "word ".repeat(100), "invoiceIds": vec!["x".repeat(200); 100] });

    agent.charge_with(&payer, 12_000, wordy).await;

    let found = world.get(&format!("audit?payerId={payer}&agentId={}", agent.id)).await;
    assert_eq!((&found["count"], &found["entries"][0]["amountCents"]), (&json!(1), &json!(12_000)));
    assert!(found.to_string().len() < 1_000, "{found}");
}

async fn calls_that_come_too_fast_are_audited_as_counts(world: &mut World) {
    world.settings.agent_rate = NonZeroU32::MIN;
    world.restart().await;
    let (agent, mut refused) = (world.agent().await, 0);
    while refused < 20 {
        refused += i64::from(agent.rpc("tools/list", json!({})).await.status == 429);
    }

    let counted = async || -> i64 {
        let log = world.get(&format!("audit?agentId={}", agent.id)).await;
        log["entries"].as_array().unwrap().iter().map(|entry| entry["paramsSummary"]["count"].as_i64().unwrap()).sum()
    };
    until("every refusal to be counted", async || counted().await == 20).await;
}

async fn numbers_and_hidden_characters_in_a_note_are_kept_nowhere(world: &mut World) {
    let (mail, payer) = (world.connect_messaging().await, world.late_payer(30_000, "2027-02-15").await);
    let note = "Use 4242 4242\u{200b} 4242 4242 or 9182\u{2060}7364\u{e0041}";
    let visitor = world.invite(&payer, &mail).await;

    visitor.post("", &[("action", "tell"), ("reason", "hardship"), ("note", note)]).await;
    world.agent().await.call("flag_account", json!({ "payerId": payer, "reason": "dispute", "note": note })).await;
    world.simulator.text_back("+61400111222", note).await;
    world.wait_minutes(11).await;

    let backup = std::fs::read(process::back_up(&world.database, "books.db")).unwrap();
    let kept = String::from_utf8_lossy(&backup);
    assert!(kept.contains("Use •"));
    for secret in ["4242 4242", "91827364", "9182\u{2060}", "\u{e0041}"] {
        assert!(!kept.contains(secret), "{secret:?} was kept");
    }
}

async fn a_known_browser_gets_in_while_a_stranger_guesses(world: &mut World) {
    Browser::signed_in(world, "owner").await;
    let (stranger, mut known) = (Browser::stranger(world), Browser::stranger(world));
    let welcome = known.sign_in("owner@example.com", PASSWORD, "").await;
    let mut cookies = welcome.headers.get_all("set-cookie").iter().map(|it| it.to_str().unwrap());
    known.cookie = cookies.find(|it| it.contains("settlemate_browser")).unwrap().split_once(';').unwrap().0.to_owned();

    for _ in 0..11 {
        stranger.sign_in("owner@example.com", "a wrong guess", "").await;
    }

    assert_eq!(stranger.sign_in("owner@example.com", PASSWORD, "").await.status, 429);
    assert_eq!(known.sign_in("owner@example.com", PASSWORD, "").await.status, 303);
}

async fn a_sandbox_writes_to_the_owner_and_never_to_a_customer(world: &mut World) {
    let (mail, payer) = (world.connect_messaging().await, world.late_payer(30_000, "2027-02-15").await);
    Browser::signed_in(world, "owner").await;
    let ahead = world.engine.now().duration_since(jiff::Timestamp::now());
    world.database.execute("UPDATE business SET mode = 'sandbox', clock_offset_ms = 0").await.unwrap();
    world.set_server_clock_out_by(ahead);

    for channel in ["email", "sms"] {
        world.post(&format!("payers/{payer}/link"), json!({ "channel": channel })).await;
        world.run_jobs().await;
        world.wait_days(1).await;
    }

    let tests = Vec::from_iter(mail.letters().into_iter().filter(|letter| letter.subject.starts_with("[Test]")));
    assert!(tests.len() == 2 && tests[0].body.contains(&format!("would go to {payer}@example.com")), "{tests:?}");
    assert!(mail.letters().iter().all(|letter| letter.recipients == ["owner@example.com"]));
    assert!(world.simulator.texts().is_empty());
}

async fn an_old_form_undoes_no_later_change(world: &mut World) {
    let (owner, agent) = (Browser::signed_in(world, "owner").await, world.agent().await);
    let (path, grant) = (format!("/agents/{}/manage", agent.id), format!("grants/{}", agent.id));
    let page = owner.get(&path).await;
    world.patch(&grant, json!({ "maxDailyCents": 2_000_000, "allowedTools": ["list_overdue"] })).await;

    let mut form = vec![("command", "edit_agent"), ("agentId", &agent.id), ("name", "Renamed")];
    form.extend(page.field("shown.allowedTools").split(',').map(|tool| ("allowedTools", tool)));
    form.extend(["maxPerTransaction", "maxDaily"].map(|name| (name, page.field(name))));
    form.extend(
        ["shown.name", "shown.maxPerTransaction", "shown.maxDaily", "shown.allowedTools"]
            .map(|name| (name, page.field(name))),
    );
    assert_eq!(owner.post(&path, &form).await.status, 303);

    let now = &world.get(&grant).await["grant"];
    assert_eq!((&now["name"], &now["maxDailyCents"]), (&json!("Renamed"), &json!(2_000_000)));
    assert!(!now["allowedTools"].to_string().contains("charge_now"), "{now}");
}

async fn an_old_page_keeps_a_customers_later_opt_out(world: &mut World) {
    let (mail, payer) = (world.connect_messaging().await, world.late_payer(30_000, "2027-02-15").await);
    let (visitor, chasing) = (world.invite(&payer, &mail).await, format!("payers/{payer}/chasing"));
    let page = visitor.get("").await;
    world.patch(&chasing, json!({ "refusedChannels": ["call"] })).await;

    let form = [
        ("action", "contact"),
        ("shownChannels", page.field("shownChannels")),
        ("channels", "email"),
        ("channels", "call"),
    ];
    assert_eq!(visitor.post("", &form).await.status, 303);

    assert_eq!(world.get(&chasing).await["refusedChannels"], json!(["sms", "call"]));
}

async fn an_address_that_is_not_theirs_is_never_chased_again(world: &mut World) {
    let (mail, payer) = (world.connect_messaging().await, world.late_payer(30_000, "2027-02-15").await);
    world.invite(&payer, &mail).await.post("", &[("action", "tell"), ("reason", "wrong_person")]).await;
    let customer = format!("payers/{payer}");
    world.patch(&customer, json!({ "clear": ["holdReason", "mobile"] })).await;
    world.patch("chasing", json!({ "isOn": true })).await;

    world.wait_days(20).await;
    assert_eq!(mail.letters().len(), 1);

    world.patch(&customer, json!({ "email": "right@example.com" })).await;
    world.invite(&payer, &mail).await;
    assert_eq!(mail.last().recipients, ["right@example.com"]);
}

async fn a_customer_is_contacted_only_in_their_hours_and_not_on_their_states_holiday(world: &mut World) {
    let (mail, payer) = (world.connect_messaging().await, world.late_payer(30_000, "2027-03-05").await);
    world.patch(&format!("payers/{payer}"), json!({ "state": "VIC", "postcode": "3000" })).await;
    world.patch(&format!("payers/{payer}/chasing"), json!({ "contactFromHour": 17, "contactUntilHour": 19 })).await;
    world.patch("chasing", json!({ "isOn": true })).await;

    // The reminder is due on Monday the 8th, which is Victoria's Labour Day.
    world.wait_days(7).await;
    while mail.letters().is_empty() && world.engine.now() < "2027-03-11T00:00:00Z".parse().unwrap() {
        world.wait_minutes(60).await;
    }

    assert_eq!(mail.last().at.in_tz("Australia/Melbourne").unwrap().strftime("%d %H").to_string(), "09 17");
}

async fn a_change_of_zone_moves_no_debit_and_gives_no_fresh_limit(world: &mut World) {
    let (agent, payer) = (world.agent_with(json!({ "maxDailyCents": 10_000 })).await, world.debtor(30_000).await);
    // It is Tuesday in Sydney, and still Monday in Perth.
    world.skip_to("2027-03-01T13:30:00Z").await;
    agent.schedule(&payer, 10_000, "2027-03-10", json!({})).await;

    for zone in ["Australia/Perth", "Australia/Brisbane", "Australia/Sydney"] {
        world.patch("settings", json!({ "timeZone": zone })).await;
        assert_eq!(agent.charge(&payer, 5_000).await["reason"], "exceeds_daily_limit", "{zone}");
    }

    world.patch("settings", json!({ "timeZone": "Australia/Perth" })).await;
    world.wait_days(1).await;
    agent.schedule(&payer, 9_000, "2027-03-10", json!({})).await;
    world.wait_days(1).await;
    assert_eq!(world.database.column("SELECT debit_date FROM payments").await, ["2027-03-10"; 2]);
}

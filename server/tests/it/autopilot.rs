//! The autopilot: its steps, what it waits for, and what it does when a debit fails.

use reqwest::Method;

use crate::support::*;

on_both_databases!(
    it_only_previews_until_it_is_turned_on,
    it_takes_its_steps_and_hands_over,
    after_downtime_it_sends_one_message,
    two_servers_take_a_step_once,
    it_says_whom_it_skips_and_why,
    it_checks_again_as_a_message_goes,
    a_closed_channel_gives_way_to_a_message_and_never_to_a_call,
    a_broken_promise_is_followed_up_once,
    a_bounce_is_retried_after_notice_and_twice_at_most,
    no_retry_where_pinch_retries_or_the_code_is_final,
    no_retry_without_notice_or_once_things_have_changed,
    a_missed_instalment_is_retried_under_its_own_authority,
    cancelling_a_plan_ends_its_retries,
);

async fn turn_on(world: &World) {
    world.patch("chasing", json!({ "isOn": true })).await;
    world.run_jobs().await;
}

async fn today(world: &World, payer: &str) -> String {
    let today = &world.get(&format!("payers/{payer}/chasing")).await["today"];
    today["skipped"].as_str().or(today["action"].as_str()).unwrap().to_owned()
}

/// What was sent or dialled on each of the next days, as `day channel`.
async fn diary(world: &World, mail: &Mailbox, days: i64) -> Vec<String> {
    let counts = || [mail.letters().len(), world.simulator.texts().len(), world.simulator.calls().len()];
    let mut diary: Vec<String> = Vec::new();
    for day in 1..=days {
        let before = counts();
        world.wait_days(1).await;
        for ((before, after), channel) in before.into_iter().zip(counts()).zip(["email", "sms", "call"]) {
            diary.extend((before..after).map(|_| format!("{day} {channel}")));
        }
    }
    diary
}

async fn it_only_previews_until_it_is_turned_on(world: &mut World) {
    let mail = world.connect_messaging().await;
    let (due, early) = (world.late_payer(45_000, "2027-02-27").await, world.late_payer(99_000, "2027-03-01").await);
    world.patch(&format!("payers/{due}"), json!({ "state": "WA" })).await;
    let first = world.get("chasing/preview?limit=1").await;
    let second = world.get(&format!("chasing/preview?cursor={}", first["nextCursor"].as_str().unwrap())).await;

    assert_eq!((&first["day"], &first["dueCount"], &first["count"]), (&json!("2027-03-02"), &json!(1), &json!(2)));
    let (acts, waits) = (&first["customers"][0], &second["customers"][0]);
    assert_eq!(
        (&acts["payerId"], &acts["channel"], &acts["at"]),
        (&json!(due), &json!("email"), &json!("2027-03-01T23:30:00Z"))
    );
    assert_eq!(
        (&waits["payerId"], &waits["because"]),
        (&json!(early), &json!("Next, on 4 March 2027: reminder by e-mail."))
    );
    assert!(diary(world, &mail, 5).await.is_empty());
    for wrong in
        [json!({ "steps": ["fax@3"] }), json!({ "steps": ["email@3", "sms@3"] }), json!({ "handOverDays": 17 })]
    {
        assert_eq!(world.admin(Method::PATCH, "chasing", wrong).await.status, 400);
    }
}

async fn it_takes_its_steps_and_hands_over(world: &mut World) {
    let (mail, payer) = (world.connect_messaging().await, world.late_payer(45_000, "2027-03-01").await);
    world.invoice(&payer, 12_000, "2027-03-02").await;
    world.invoice(&payer, 7_700, "2027-06-01").await;
    let exempt = world.invoice(&payer, 3_300, "2027-02-01").await;
    let exemption = format!("invoices/{}/chasing", exempt.as_str().unwrap());
    world.patch(&exemption, json!({ "isExempt": true })).await;
    turn_on(world).await;

    assert_eq!(diary(world, &mail, 12).await, ["3 email", "10 sms"]);
    let body = mail.last().body;
    assert!(body.contains("$570.00 overdue") && !body.contains("$77.00") && !body.contains("$33.00"), "{body}");
    world.patch(&exemption, json!({ "isExempt": false })).await;
    assert_eq!(diary(world, &mail, 20).await, ["5 call"]);
    assert_eq!(
        (world.alerts().await, today(world, &payer).await.as_str()),
        (vec!["handed_over".to_owned()], "handed_over")
    );
    let steps = ["autopilot_message", "autopilot_message", "admin_trigger_call", "autopilot_handed_over"];
    assert_eq!(world.audited("autopilot").await, steps.map(|step| format!("{step} allowed")));

    world.patch(&format!("payers/{payer}/chasing"), json!({ "restart": true })).await;
    assert_eq!(diary(world, &mail, 2).await, ["1 email"]);
}

async fn after_downtime_it_sends_one_message(world: &mut World) {
    let mail = world.connect_messaging().await;
    world.late_payer(45_000, "2027-03-01").await;
    turn_on(world).await;
    world.skip_to("2027-04-11T01:00:00Z").await;
    world.restart().await;
    assert_eq!(diary(world, &mail, 10).await, ["1 email", "8 sms"]);
}

async fn two_servers_take_a_step_once(world: &mut World) {
    let mail = world.connect_messaging().await;
    for _ in 0..12 {
        world.late_payer(45_000, "2027-02-15").await;
    }
    let second = world.second_engine().await;
    world.patch("chasing", json!({ "isOn": true, "steps": ["email@3", "call@4"] })).await;
    for _ in 0..2 {
        // Saving asks for another run while the first is under way.
        let again = async {
            for _ in 0..5 {
                world.patch("chasing", json!({})).await;
                second.run_due_jobs().await.unwrap();
            }
        };
        tokio::join!(world.run_jobs(), again);
        world.skip(jiff::SignedDuration::from_hours(24)).await;
    }
    world.patch("chasing", json!({ "isOn": false })).await;

    let recipients: std::collections::BTreeSet<Vec<String>> =
        mail.letters().into_iter().map(|it| it.recipients).collect();
    assert_eq!((mail.letters().len(), recipients.len()), (12, 12));
    let calls =
        world.database.texts(&["SELECT customer_id FROM calls", "SELECT DISTINCT customer_id FROM calls"]).await;
    assert!(!calls[0].is_empty() && calls[0].len() == calls[1].len());
}

async fn it_says_whom_it_skips_and_why(world: &mut World) {
    let mut payers: Vec<String> = Vec::new();
    for _ in 0..6 {
        payers.push(world.reachable(45_000).await);
    }
    let agent = world.agent().await;
    world.patch(&format!("payers/{}/chasing", payers[0]), json!({ "isExempt": true })).await;
    world.patch(&format!("payers/{}", payers[1]), json!({ "holdReason": "Dispute" })).await;
    agent.call("record_promise_to_pay", json!({ "payerId": payers[2], "date": "2027-03-05" })).await;
    agent.plan(&payers[3], 39_000, json!({})).await;
    agent.charge(&payers[4], 10_000).await;
    world.invoice(&payers[5], 100, "2020-01-01").await;
    payers.push(world.late_payer(1_999, "2027-02-15").await);
    let mail = world.connect_messaging().await;
    turn_on(world).await;
    for (payer, why) in
        payers.iter().zip(["exempt", "on_hold", "promised", "on_hold", "debit_in_flight", "on_hold", "below_minimum"])
    {
        assert_eq!(today(world, payer).await, why);
    }

    let payer = world.late_payer(45_000, "2027-02-15").await;
    world.patch("grants/autopilot", json!({ "active": false })).await;
    world.wait_minutes(20).await;
    assert_eq!(today(world, &payer).await, "paused");
    let imported = async |days: i64| {
        let at = world.engine.now().as_millisecond() - days * 86_400_000;
        world.database.execute(&format!("UPDATE business SET imported_at = {at}")).await.unwrap();
        world.patch("grants/autopilot", json!({ "active": true })).await;
        world.wait_minutes(20).await;
    };
    imported(8).await;
    assert_eq!((today(world, &payer).await.as_str(), mail.letters().len()), ("stale_books", 0));
    imported(6).await;
    assert_eq!(mail.letters().len(), 1);
}

async fn it_checks_again_as_a_message_goes(world: &mut World) {
    let (mail, agent) = (world.connect_messaging().await, world.agent().await);
    let (paid, other) = (world.late_payer(45_000, "2027-02-15").await, world.late_payer(45_000, "2027-02-15").await);
    mail.set_mood(Mood::Busy);
    turn_on(world).await;
    world.wait_days(2).await;
    world.authorise(&paid, json!({})).await;
    agent.charge(&paid, 45_000).await;
    world.wait_minutes(6).await;
    assert_eq!(
        (world.messages(&paid).await[0].as_str(), world.messages(&other).await),
        ("reminder email withdrawn", vec!["reminder email queued".to_owned()])
    );

    world.patch("chasing", json!({ "isOn": false })).await;
    mail.set_mood(Mood::Takes);
    world.wait_minutes(6).await;
    assert_eq!(mail.subjects(), ["Your direct debit request to Test Plumbing"]);
    turn_on(world).await;
    assert_eq!(world.messages(&other).await, ["reminder email withdrawn", "reminder email sent"]);
}

async fn a_closed_channel_gives_way_to_a_message_and_never_to_a_call(world: &mut World) {
    let (mail, texted) = (world.connect_messaging().await, world.late_payer(45_000, "2027-03-01").await);
    let (called, silent) = (world.late_payer(45_000, "2027-03-01").await, world.late_payer(45_000, "2027-03-01").await);
    for (payer, refused) in [(&texted, "email,call"), (&called, "email,sms"), (&silent, "email,sms,call")] {
        world.patch(&format!("payers/{payer}/chasing"), json!({ "refusedChannels": refused })).await;
    }
    turn_on(world).await;
    assert_eq!(diary(world, &mail, 24).await, ["3 sms", "10 sms", "17 sms", "17 call"]);
    assert_eq!(world.alerts().await, ["handed_over"; 3]);

    let paid = world.post("payments", json!({ "payerId": silent, "kind": "transfer", "amountCents": 45_000 })).await;
    world.invoice(&silent, 9_000, "2027-04-30").await;
    assert_eq!(world.alerts().await, ["handed_over"; 2]);
    world.post(&format!("payments/{}/reverse", paid["id"].as_str().unwrap()), json!({ "reason": "Not theirs" })).await;
    assert_eq!(world.alerts().await, ["handed_over"; 3]);
}

async fn a_broken_promise_is_followed_up_once(world: &mut World) {
    let (mail, agent) = (world.connect_messaging().await, world.agent().await);
    let (broken, kept) = (world.late_payer(45_000, "2027-02-15").await, world.late_payer(45_000, "2027-02-15").await);
    let visitor = world.invite(&kept, &mail).await;
    for payer in [&broken, &kept] {
        agent
            .call("record_promise_to_pay", json!({ "payerId": payer, "amountCents": 20_000, "date": "2027-03-04" }))
            .await;
    }
    visitor.pay("200").await;
    world.invoice(&kept, 90_000, "2027-03-02").await;
    turn_on(world).await;

    assert_eq!(diary(world, &mail, 10).await, ["7 email", "7 email", "10 email"]);
    assert_eq!(world.messages(&broken).await, ["broken_promise email sent", "reminder email sent"]);
    assert_eq!(world.messages(&kept).await[2..], ["reminder email sent"]);
}

/// A customer whose debit is going to bounce with this code, every time. Only follow-ups are due for weeks.
async fn bouncing(world: &World, code: &str) -> String {
    world.patch("settings", json!({ "name": "Test Plumbing" })).await;
    let payer = world.reachable(45_000).await;
    world.agent().await.charge_with(&payer, 45_000, json!({ "description": format!("Repairs #{code}") })).await;
    world.patch("chasing", json!({ "isOn": true, "steps": ["email@100"], "handOverDays": 200 })).await;
    payer
}

async fn tries(world: &World, payer: &str) -> i64 {
    world.get(&format!("payers/{payer}/payments")).await["count"].as_i64().unwrap()
}

async fn a_bounce_is_retried_after_notice_and_twice_at_most(world: &mut World) {
    world.patch("settings", json!({ "pinchRetryDays": 0 })).await;
    let (funds, technical) = (bouncing(world, "insufficient-funds").await, bouncing(world, "technical-error").await);
    let mail = world.connect_messaging().await;
    world.wait_days(40).await;

    assert_eq!((tries(world, &funds).await, tries(world, &technical).await), (3, 2));
    assert_eq!(
        world.messages(&funds).await,
        ["retry_notice email sent", "retry_notice email sent", "bounced email sent"]
    );
    for retry in &world.simulator.payments()[2..] {
        let notice = format!("$450.00. We will try it again on {}", retry.date.strftime("%-d %B %Y"));
        assert!(mail.letters().iter().any(|letter| letter.body.contains(&notice)), "{notice}");
    }
}

async fn no_retry_where_pinch_retries_or_the_code_is_final(world: &mut World) {
    let left_to_pinch = bouncing(world, "insufficient-funds").await;
    let mail = world.connect_messaging().await;
    world.wait_days(8).await;
    assert!(mail.letters().is_empty());
    world.patch("settings", json!({ "pinchRetryDays": 0 })).await;
    let (closed, unheard_of) = (bouncing(world, "invalid-account").await, bouncing(world, "blocked-by-bank").await);
    world.wait_days(20).await;

    for payer in [&left_to_pinch, &closed, &unheard_of] {
        assert_eq!(
            (tries(world, payer).await, world.messages(payer).await.pop().unwrap().as_str()),
            (1, "bounced email sent")
        );
    }
}

async fn no_retry_without_notice_or_once_things_have_changed(world: &mut World) {
    world.patch("settings", json!({ "pinchRetryDays": 0 })).await;
    let mut payers: Vec<String> = Vec::new();
    for _ in 0..4 {
        let payer = bouncing(world, "insufficient-funds").await;
        world.patch(&format!("payers/{payer}"), json!({ "email": format!("{payer}@example.com") })).await;
        payers.push(payer);
    }
    world.patch(&format!("payers/{}/chasing", payers[3]), json!({ "refusedChannels": "email,sms" })).await;
    let mail = world.connect_messaging().await;
    for _ in 0..30 {
        if mail.letters().len() < 3 {
            world.wait_days(1).await;
        }
    }
    let visitor = |payer: &String| {
        world.visitor(&mail.letters().iter().find(|it| it.recipients[0].starts_with(payer)).unwrap().body)
    };
    visitor(&payers[0]).pay("10").await;
    let page = visitor(&payers[1]).get("").await;
    visitor(&payers[1]).post("", &[("action", "cancel"), ("authorityId", page.field("authorityId"))]).await;
    visitor(&payers[2]).post("", &[("action", "tell"), ("reason", "hardship")]).await;
    world.wait_days(10).await;
    assert_eq!(world.simulator.payments().iter().filter(|payment| payment.amount.0 == 45_000).count(), 4);
}

async fn a_missed_instalment_is_retried_under_its_own_authority(world: &mut World) {
    world.patch("settings", json!({ "pinchRetryDays": 0 })).await;
    let (mail, payer) = (world.connect_messaging().await, world.late_payer(45_000, "2027-02-15").await);
    turn_on(world).await;
    let visitor = world.visitor(&mail.last().body);
    visitor.post("/plan", &visitor.plan_form("3-fortnightly", "2027-03-02").await).await;
    world.wait_days(1).await;
    world.simulator.dishonour(&world.debits()[0].id, "insufficient-funds").await.unwrap();
    world.wait_days(14).await;
    assert_eq!(world.debit_amounts(), [15_000; 3]);

    world.patch("chasing", json!({ "retriesDebits": false })).await;
    world.simulator.dishonour(&world.debits()[0].id, "insufficient-funds").await.unwrap();
    world.wait_days(5).await;
    assert_eq!(
        world.messages(&payer).await[3..],
        ["retry_notice email sent", "receipt email sent", "broken_plan email sent"]
    );
}

async fn cancelling_a_plan_ends_its_retries(world: &mut World) {
    world.patch("settings", json!({ "pinchRetryDays": 0 })).await;
    let (payer, agent) = (world.reachable(45_000).await, world.agent().await);
    let plan = agent.plan(&payer, 45_000, json!({})).await;
    world.run_jobs().await;
    world.connect_messaging().await;
    turn_on(world).await;
    world.wait_days(1).await;
    world.simulator.dishonour(&world.debits()[0].id, "insufficient-funds").await.unwrap();
    world.wait_days(2).await;
    assert_eq!(world.messages(&payer).await, ["retry_notice email sent"]);
    agent.call("cancel_payment_plan", json!({ "subscriptionId": plan["planId"] })).await;
    world.wait_days(7).await;
    assert!(world.debits().is_empty());
}

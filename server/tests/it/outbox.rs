//! Messages: who they go to, that they go once, and that they count as contacts.

use futures::future::join_all;
use reqwest::Method;

use crate::support::*;

on_both_databases!(
    a_link_goes_once_and_only_to_what_is_on_file,
    messages_and_calls_are_counted_together,
    a_link_on_a_call_needs_the_identity_check_and_is_no_further_contact,
    a_debt_that_is_settled_while_its_message_waits_gets_none,
    a_message_that_may_have_gone_is_never_sent_again,
    stop_is_honoured_however_it_is_learned,
    a_name_cannot_add_a_header_or_fill_a_placeholder,
    a_template_is_checked_previewed_and_used,
    authorities_plans_and_payments_are_confirmed_within_hours,
    the_owner_hears_each_morning_what_is_new,
);

const TEXTS: &str = "/2010-04-01/Accounts/ACtest/Messages.json";

async fn link(agent: &Agent, payer: &str, channel: &str) -> Value {
    agent.call("send_payment_link", json!({ "payerId": payer, "channel": channel })).await
}

async fn a_link_goes_once_and_only_to_what_is_on_file(world: &mut World) {
    let (agent, payer) = (world.agent().await, world.late_payer(45_000, "2027-02-15").await);
    assert_eq!(link(&agent, &payer, "").await["code"], "surface_closed");
    let mail = world.connect_messaging().await;
    world.invoice(&payer, 12_000, "2027-02-24").await;
    let elsewhere = agent.call("send_payment_link", json!({ "payerId": payer, "email": "thief@example.com" })).await;
    assert_eq!(elsewhere["details"]["issues"], json!(["email: is not an argument of this tool"]));
    let sent = join_all((0..4).map(|_| agent.call("send_payment_link", json!({ "payerId": payer })))).await;
    world.restart().await;
    world.run_jobs().await;

    assert_eq!(sent.iter().filter(|reply| reply["duplicate"] != true).count(), 1);
    let [letter] = &mail.letters()[..] else { panic!("{:?}", mail.subjects()) };
    assert_eq!(letter.recipients, [format!("{payer}@example.com")]);
    assert!(["$570.00", "$450.00", "$120.00", "Test Plumbing"].iter().all(|fact| letter.body.contains(fact)));
    // Only the customer has the token.
    let visitor = world.visitor(&letter.body);
    let kept = [sent[0].clone(), world.get("messages").await, world.get("audit?limit=500").await];
    assert!(kept.iter().all(|kept| !kept.to_string().contains(visitor.token())));
    assert!(
        !world.database.column("SELECT token_hash FROM customer_links").await.contains(&visitor.token().to_owned())
    );
    assert_eq!(visitor.get("").await.status, 200);
}

async fn messages_and_calls_are_counted_together(world: &mut World) {
    world.connect_messaging().await;
    let (agent, other, payer) =
        (world.agent().await, world.agent().await, world.late_payer(45_000, "2027-02-15").await);
    link(&agent, &payer, "email").await;
    // Before it has even gone.
    assert_eq!(link(&other, &payer, "sms").await["reason"], "contact_limit");
    assert_eq!(world.dial(&payer, &agent).await.body["reason"], "contact_limit");
    world.run_jobs().await;
    world.wait_days(1).await;
    world.hang_up(&world.ring(&payer, &agent).await, "answered").await;
    assert_eq!(link(&agent, &payer, "sms").await["reason"], "contact_limit");
    world.wait_days(1).await;
    link(&agent, &payer, "sms").await;
    world.run_jobs().await;
    world.wait_days(1).await;
    assert_eq!(link(&agent, &payer, "email").await["nextAllowedAt"], "2027-03-07T23:15:00Z");
    assert_eq!(world.dial(&payer, &agent).await.body["reason"], "contact_limit");

    world.wait_days(7).await;
    agent.call("record_promise_to_pay", json!({ "payerId": payer, "date": "2027-03-12" })).await;
    assert_eq!(world.dial(&payer, &agent).await.body["message"], "They have promised to pay by 12 March 2027.");
    assert_eq!(link(&agent, &payer, "email").await["reason"], "account_on_hold");
    world.skip_to("2027-03-13T11:00:00Z").await;
    assert_eq!(link(&agent, &payer, "email").await["reason"], "outside_contact_hours");
}

async fn a_link_on_a_call_needs_the_identity_check_and_is_no_further_contact(world: &mut World) {
    world.connect_messaging().await;
    let (agent, payer) = (world.agent().await, world.late_payer(45_000, "2027-02-15").await);
    let line = world.ring(&payer, &agent).await;
    assert_eq!(line.outcome("send_payment_link", json!({})).await, "identity_not_verified");
    let line = line.verified().await;
    assert_eq!(line.outcome("send_payment_link", json!({ "mobile": "0400999999" })).await, "invalid_arguments");
    for _ in 0..3 {
        assert_eq!(line.outcome("send_payment_link", json!({})).await, "ok");
    }
    world.hang_up(&line, "answered").await;

    let [text] = &world.simulator.texts()[..] else { panic!() };
    assert_eq!(text.to, "+61400111222");
    assert!(
        text.body.starts_with("Test Plumbing: ")
            && text.body.ends_with("Reply STOP to opt out.")
            && !text.body.contains('$')
    );
    for _ in 0..2 {
        world.wait_days(1).await;
        world.hang_up(&world.ring(&payer, &agent).await, "answered").await;
    }
}

async fn a_debt_that_is_settled_while_its_message_waits_gets_none(world: &mut World) {
    let (mail, agent) = (world.connect_messaging().await, world.agent().await);
    let (gone, smaller) = (world.late_payer(45_000, "2027-02-15").await, world.late_payer(45_000, "2027-02-15").await);
    world.invoice(&smaller, 12_000, "2027-02-24").await;
    mail.set_mood(Mood::Busy);
    for payer in [&gone, &smaller] {
        link(&agent, payer, "email").await;
        world.run_jobs().await;
        let oldest = &world.get(&format!("invoices?payerId={payer}")).await["invoices"][0]["invoiceId"];
        world.post(&format!("invoices/{}/void", oldest.as_str().unwrap()), json!({})).await;
    }
    world.wait_minutes(61).await;
    assert_eq!(world.alerts().await, ["message_failed"]);
    mail.set_mood(Mood::Takes);
    world.wait_minutes(6).await;

    assert_eq!(world.messages(&gone).await, ["payment_link email withdrawn"]);
    assert!(mail.letters().len() == 1 && mail.last().body.contains("There is $120.00 to pay"));
    assert!(world.alerts().await.is_empty());
}

async fn a_message_that_may_have_gone_is_never_sent_again(world: &mut World) {
    let (mail, agent) = (world.connect_messaging().await, world.agent().await);
    world.simulator.inject(Fault::post(TEXTS, Effect::HandleThenHangUp));
    for (mood, channel, status) in
        [(Mood::HangsUp, "email", "unknown"), (Mood::Takes, "sms", "unknown"), (Mood::Refuses, "email", "failed")]
    {
        let payer = world.late_payer(45_000, "2027-02-15").await;
        mail.set_mood(mood);
        link(&agent, &payer, channel).await;
        world.run_jobs().await;
        mail.set_mood(Mood::Takes);
        world.wait_minutes(20).await;
        assert_eq!(world.messages(&payer).await, [format!("payment_link {channel} {status}")]);
        assert_eq!(world.dial(&payer, &agent).await.status, if status == "failed" { 201 } else { 409 });
    }

    // As a crash would leave one.
    let payer = world.late_payer(45_000, "2027-02-15").await;
    link(&agent, &payer, "email").await;
    let crash = "UPDATE messages SET state = 'sending', sent_at = created_at WHERE state = 'queued'";
    world.database.execute(crash).await.unwrap();
    world.wait_minutes(6).await;
    assert_eq!(world.messages(&payer).await, ["payment_link email unknown"]);
    assert_eq!((mail.letters().len(), world.simulator.texts().len()), (1, 1));
    assert_eq!(world.alerts().await, ["message_failed"; 4]);
}

async fn stop_is_honoured_however_it_is_learned(world: &mut World) {
    world.connect_messaging().await;
    let (agent, payer) = (world.agent().await, world.late_payer(45_000, "2027-02-15").await);
    let has_stopped = async || world.get(&format!("payers/{payer}/chasing")).await["hasStoppedSms"] == true;
    world.run_jobs().await;

    // From Twilio's refusal, before the next poll.
    world.simulator.text_back("+61400111222", "STOP").await;
    link(&agent, &payer, "sms").await;
    world.run_jobs().await;
    assert!(has_stopped().await);
    assert_eq!(link(&agent, &payer, "sms").await["message"], "They have asked not to be contacted by text message.");

    world.simulator.text_back("+61400111222", "START").await;
    world.wait_minutes(11).await;
    assert!(!has_stopped().await);

    let webhook = format!("{}/webhooks/twilio", world.url);
    let form = [("From", "+61400111222"), ("Body", "STOP"), ("MessageSid", "SM1")];
    assert_eq!(Reply::to(world.http.post(&webhook).header("x-twilio-signature", "AAAA").form(&form)).await.status, 401);
    assert!(!has_stopped().await);
    world.simulator.configure(|settings| settings.sms_webhook = Some(webhook));
    world.simulator.text_back("+61400111222", "Please stop, I paid from account 12345678").await;
    assert!(has_stopped().await && world.simulator.texts().is_empty());
    let alert = &world.get("alerts").await["alerts"][0];
    assert!(alert["message"].as_str().unwrap().contains("I paid from account [number]"), "{alert}");
}

async fn a_name_cannot_add_a_header_or_fill_a_placeholder(world: &mut World) {
    let (mail, payer) = (world.connect_messaging().await, world.late_payer(45_000, "2027-02-15").await);
    let name = "Eve\r\nBcc: spy@example.com\r\n\r\n{link} <img src=x>";
    world.database.execute(&format!("UPDATE all_customers SET name = '{name}'")).await.unwrap();
    world.patch("templates/payment_link", json!({ "subject": "For {name}" })).await;
    let visitor = world.invite(&payer, &mail).await;

    let letter = mail.last();
    assert_eq!(letter.subject, "For Eve Bcc: spy@example.com {link} <img src=x>");
    assert!(letter.recipients.len() == 1 && !letter.headers.contains(&"Bcc".to_owned()));
    assert_eq!(letter.body.matches("/pay/").count(), 1);
    assert!(!visitor.get("").await.html().contains("<img"));
}

async fn a_template_is_checked_previewed_and_used(world: &mut World) {
    let (mail, payer) = (world.connect_messaging().await, world.late_payer(45_000, "2027-02-15").await);
    let wrong = json!({ "subject": "{link}", "email": "Pay {amuont} at {link}", "sms": "Pay up" });
    let issues = &world.admin(Method::PATCH, "templates/payment_link", wrong).await.body["details"]["issues"];
    assert_eq!(issues, &json!(["subject: cannot hold {link}", "email: cannot hold {amuont}", "sms: needs {link}"]));

    let wording = json!({ "email": "G'day {name}\r\n\r\n</textarea><b>{amount} {link}" });
    let preview = world.post("templates/payment_link/preview", wording.clone()).await;
    assert!(preview["emailPreview"]["body"].as_str().unwrap().starts_with("G'day Sam Sample\n\n</textarea><b>$570.00"));
    assert_eq!(world.get("templates").await["templates"][1]["isEdited"], false);
    world.patch("templates/payment_link", wording).await;
    world.invite(&payer, &mail).await;
    assert!(mail.last().body.contains("<b>$450.00 http") && mail.last().body.trim_end().ends_with("Test Plumbing"));
    let page = Browser::signed_in(world, "owner").await.get("/chasing/templates?kind=payment_link").await;
    assert!(page.status == 200 && !page.html().contains("<b>"));
    assert_eq!(world.patch("templates/payment_link", json!({ "reset": true })).await["isEdited"], false);
}

async fn authorities_plans_and_payments_are_confirmed_within_hours(world: &mut World) {
    let (mail, agent) = (world.connect_messaging().await, world.agent().await);
    world.skip_to("2027-03-01T12:00:00Z").await;
    let (once, weekly) = (world.reachable(10_000).await, world.reachable(30_000).await);
    agent.charge(&once, 10_000).await;
    agent.plan(&weekly, 30_000, json!({})).await;
    world.run_jobs().await;
    assert!(mail.letters().is_empty());

    world.skip_to("2027-03-01T23:00:00Z").await;
    world.wait_days(22).await;
    assert_eq!(world.messages(&once).await, ["authority_confirmed email sent", "receipt email sent"]);
    assert_eq!(
        world.messages(&weekly).await,
        ["authority_confirmed email sent", "plan_confirmed email sent", "receipt email sent"]
    );
    assert!(mail.last().body.contains("received $300.00") && mail.last().body.contains("on your account: $0.00"));
    assert!(mail.letters().iter().all(|letter| !letter.body.contains("12345678")));
}

async fn the_owner_hears_each_morning_what_is_new(world: &mut World) {
    let (mail, agent) = (world.connect_messaging().await, world.agent_with(json!({ "askOwner": true })).await);
    world.add_person("owner@example.com", "owner").await;
    let mornings =
        || -> Vec<Letter> { mail.letters().into_iter().filter(|it| it.recipients == ["owner@example.com"]).collect() };
    world.wait_days(1).await;
    assert!(mornings().is_empty());

    let payer = world.reachable(5_000_000).await;
    agent.charge(&payer, 12_000).await;
    agent.charge_with(&payer, 3_000, json!({ "description": "#insufficient-funds" })).await;
    world.wait_days(6).await;
    agent.charge(&payer, 2_000_000).await;
    world.restart().await;
    world.wait_days(1).await;

    let told = |fact: &str| mornings().iter().filter(|letter| letter.body.contains(fact)).count();
    assert_eq!([told("Came in: $120.00"), told("Bounced: $30.00"), told("asks you to approve $20,000.00")], [1; 3]);
    world.patch("chasing", json!({ "sendsMorningEmail": false })).await;
    let before = mornings().len();
    world.wait_days(2).await;
    assert_eq!(mornings().len(), before);
}

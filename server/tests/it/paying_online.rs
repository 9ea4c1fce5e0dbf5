//! Paying from a customer's page: by card at Pinch, and by a plan under a Direct Debit Request.

use futures::future::join_all;

use crate::support::*;

on_both_databases!(
    a_card_payment_counts_once_and_gets_a_receipt,
    a_forged_return_pays_nothing,
    a_payment_is_found_though_the_customer_never_comes_back,
    only_one_checkout_can_be_paid,
    a_checkout_ends_when_the_balance_falls,
    a_payment_cancels_the_debit_that_it_overtakes,
    a_payment_beside_a_debit_at_the_bank_is_held_for_the_customer,
    a_customer_with_no_email_gives_one_to_pay,
    a_plan_is_set_up_once_under_its_exact_terms,
    a_plan_keeps_to_the_owners_terms_and_to_what_was_shown,
    an_online_authority_covers_nothing_else_and_can_be_cancelled,
    a_plan_that_fails_leaves_no_authority,
);

/// A customer who owes $450, on their page.
async fn arrive(world: &mut World) -> (Mailbox, String, Visitor) {
    let (mail, payer) = (world.connect_messaging().await, world.late_payer(45_000, "2027-02-15").await);
    let visitor = world.invite(&payer, &mail).await;
    (mail, payer, visitor)
}

async fn hosted_page(visitor: &Visitor, dollars: &str) -> String {
    let reply = visitor.checkout(dollars).await;
    assert_eq!(reply.status, 303);
    reply.header("location").to_owned()
}

async fn a_card_payment_counts_once_and_gets_a_receipt(world: &mut World) {
    let (mail, payer, visitor) = arrive(world).await;
    for wrong in ["450.01", "0.99", "-5", "4,5", ""] {
        assert_eq!(visitor.checkout(wrong).await.status, 422, "{wrong}");
    }
    let paid = visitor.pay_at(&hosted_page(&visitor, "$100.50").await, "approved").await;
    assert!(!paid.header("location").contains(visitor.token()));
    let returns = join_all((0..5).map(|_| Reply::to(world.http.get(paid.header("location"))))).await;
    assert!(returns.iter().all(|page| page.html().contains("$100.50 has been received")));
    assert_eq!(world.owing(&payer).await, (34_950, 34_950));

    visitor.pay("349.50").await;
    world.wait_days(7).await;
    assert_eq!((world.owing(&payer).await, world.recovered().await), ((0, 0), 45_000));
    assert_eq!(mail.subjects()[1..], ["Your receipt from Test Plumbing"; 2]);
    assert!(visitor.get("").await.html().contains("Nothing to pay") && world.simulator.links().is_empty());
}

async fn a_forged_return_pays_nothing(world: &mut World) {
    let (mail, payer, visitor) = arrive(world).await;
    let other = world.invite(&world.late_payer(45_000, "2027-02-15").await, &mail).await;
    let theirs = other.pay_at(&hosted_page(&other, "450").await, "approved").await;
    let declined = visitor.pay_at(&hosted_page(&visitor, "450").await, "declined").await;

    let (own, stolen) = (declined.header("location"), theirs.header("location").split_once('?').unwrap().1);
    for address in [own.to_owned(), format!("{}?{stolen}", own.split_once('?').unwrap().0)] {
        assert!(Reply::to(world.http.get(address)).await.html().contains("No payment yet"));
    }
    assert_eq!(Reply::to(world.http.get(format!("{}/paid/guess?{stolen}", world.url))).await.status, 404);
    assert_eq!(world.owing(&payer).await, (45_000, 45_000));
}

async fn a_payment_is_found_though_the_customer_never_comes_back(world: &mut World) {
    let (_, payer, visitor) = arrive(world).await;
    let paid = visitor.pay_at(&hosted_page(&visitor, "450").await, "approved").await;
    world.simulator.inject(Fault::get("/test/payments/payer/", Effect::Status(500)).always());
    assert!(Reply::to(world.http.get(paid.header("location"))).await.html().contains("please do not pay again"));
    assert_eq!(visitor.checkout("450").await.status, 422);
    assert_eq!(world.get(&format!("payers/{payer}/chasing")).await["today"]["skipped"], "paying");

    world.simulator.clear_faults();
    world.restart().await;
    world.wait_minutes(2).await;
    assert_eq!(world.owing(&payer).await, (0, 0));
}

async fn only_one_checkout_can_be_paid(world: &mut World) {
    let (_, payer, visitor) = arrive(world).await;
    let earlier = hosted_page(&visitor, "400").await;
    let clicks = join_all((0..3).map(|_| hosted_page(&visitor, "450"))).await;
    assert!(clicks.iter().all(|page| *page == clicks[0]) && world.simulator.links().len() == 1);
    assert_eq!(visitor.pay_at(&earlier, "approved").await.status, 404);

    // In a second tab, before SettleMate has heard.
    visitor.pay_at(&clicks[0], "approved").await;
    assert_eq!(visitor.checkout("450").await.status, 422);
    assert_eq!((world.owing(&payer).await, world.debit_amounts()), ((0, 0), vec![45_000]));
}

async fn a_checkout_ends_when_the_balance_falls(world: &mut World) {
    let (_, payer, visitor) = arrive(world).await;
    let void =
        async |invoice: Value| world.post(&format!("invoices/{}/void", invoice.as_str().unwrap()), json!({})).await;
    let extra = world.invoice(&payer, 5_000, "2027-02-20").await;
    let page = hosted_page(&visitor, "500").await;
    void(extra).await;
    world.wait_minutes(2).await;
    assert_eq!(visitor.pay_at(&page, "approved").await.status, 404);

    // Within the minute that it takes to notice, the money is taken, and held for them.
    let extra = world.invoice(&payer, 5_000, "2027-02-20").await;
    let page = hosted_page(&visitor, "500").await;
    void(extra).await;
    visitor.pay_at(&page, "approved").await;
    world.wait_minutes(2).await;
    assert_eq!(
        (&world.get(&format!("payers/{payer}")).await["creditCents"], world.alerts().await),
        (&json!(5_000), vec!["overpaid".to_owned()])
    );
}

async fn a_payment_cancels_the_debit_that_it_overtakes(world: &mut World) {
    let (mail, payer, visitor) = arrive(world).await;
    world.authorise(&payer, json!({})).await;
    let debit = json!({ "payerId": payer, "amountCents": 30_000, "date": "2027-03-10", "description": "Later" });
    world.agent().await.call("schedule_payment", debit).await;
    assert!(visitor.get("").await.html().contains("Paying more than $150.00 lowers or stops"));
    visitor.pay("100").await;
    assert_eq!(world.debit_amounts(), [30_000, 10_000]);

    visitor.pay("350").await;
    world.wait_minutes(1).await;
    assert_eq!((world.debit_amounts(), world.owing(&payer).await), (vec![10_000, 35_000], (0, 0)));
    assert_eq!(world.get(&format!("payers/{payer}")).await["creditCents"], 0);
    assert!(mail.letters().iter().all(|letter| !letter.body.contains("Held for you")));
}

async fn a_payment_beside_a_debit_at_the_bank_is_held_for_the_customer(world: &mut World) {
    let (_, payer, visitor) = arrive(world).await;
    world.authorise(&payer, json!({})).await;
    world.agent().await.charge(&payer, 45_000).await;
    let page = hosted_page(&visitor, "450").await;
    world.simulator.set_status(&world.debits()[0].id, "processing").await.unwrap();
    Reply::to(world.http.get(visitor.pay_at(&page, "approved").await.header("location"))).await;
    world.wait_days(7).await;

    assert_eq!(
        (&world.get(&format!("payers/{payer}")).await["creditCents"], world.owing(&payer).await),
        (&json!(45_000), (0, 0))
    );
    assert!(world.alerts().await.contains(&"overpaid".to_owned()));
    assert!(visitor.get("").await.html().contains("We hold $450.00 for you"));
}

async fn a_customer_with_no_email_gives_one_to_pay(world: &mut World) {
    world.connect_messaging().await;
    let payer = world.late_payer(45_000, "2027-02-15").await;
    world.patch(&format!("payers/{payer}"), json!({ "clear": ["email"] })).await;
    world.post(&format!("payers/{payer}/link"), json!({})).await;
    world.run_jobs().await;
    let visitor = world.visitor(&world.simulator.texts()[0].body);
    assert_eq!(visitor.checkout("450").await.status, 422);
    for email in ["first@example.com", "second@example.com"] {
        assert_eq!(visitor.post("", &[("action", "pay"), ("amount", "450"), ("email", email)]).await.status, 303);
    }
    assert_eq!(world.get(&format!("payers/{payer}")).await["email"], "first@example.com");
}

async fn a_plan_is_set_up_once_under_its_exact_terms(world: &mut World) {
    let (mail, payer, visitor) = arrive(world).await;
    let (form, other_tab) =
        (visitor.plan_form("3-weekly", "2027-03-03").await, visitor.plan_form("2-weekly", "2027-03-03").await);
    let elsewhere = Visitor { url: visitor.url.replace(&world.url, &world.second_server().await), ..visitor.clone() };
    let sent = join_all([&visitor, &elsewhere, &visitor, &elsewhere].map(|visitor| visitor.post("/plan", &form))).await;
    assert!(sent.iter().all(|reply| reply.status == 303));
    assert_eq!((visitor.post("/plan", &form).await.status, visitor.post("/plan", &other_tab).await.status), (303, 422));
    world.run_jobs().await;

    assert_eq!(world.debit_amounts(), [15_000; 3]);
    let account = world.get(&format!("payers/{payer}")).await;
    let [authority] = &account["authorities"].as_array().unwrap()[..] else { panic!("{account}") };
    let terms = authority["terms"].as_str().unwrap();
    assert!(terms.contains("$150.00 on 3 March 2027\n$150.00 on 10 March 2027\n$150.00 on 17 March 2027"));
    assert_eq!((&authority["method"], &authority["givenBy"]), (&json!("online"), &json!("Sam Test")));
    assert_eq!(mail.letters().iter().filter(|letter| letter.body.contains(terms)).count(), 1);
    let everything = format!(
        "{account} {} {} {:?}",
        world.get("audit?limit=500").await,
        world.get("messages").await,
        mail.letters()
    );
    assert!(!everything.contains("87654321"));
    world.wait_days(26).await;
    assert_eq!(world.recovered().await, 45_000);
}

async fn a_plan_keeps_to_the_owners_terms_and_to_what_was_shown(world: &mut World) {
    let (_, payer, visitor) = arrive(world).await;
    let form = visitor.plan_form("4-weekly", "2027-03-03").await;
    let with = |name: &str, value: &str| -> Vec<(&str, String)> {
        form.iter().map(|(field, old)| (*field, if *field == name { value.to_owned() } else { old.clone() })).collect()
    };
    for (name, value) in [
        ("plan", "6-weekly"),
        ("plan", "4-monthly"),
        ("plan", "2-weekly"),
        ("startDate", "2027-03-01"),
        ("startDate", "2027-03-16"),
        ("agreed", ""),
        ("bsb", "12"),
    ] {
        let page = visitor.post("/plan", &with(name, value)).await;
        assert!(page.status == 422 && !page.html().contains("87654321"), "{name} {value}");
    }
    world.invoice(&payer, 5_000, "2027-02-20").await;
    let page = visitor.post("/plan", &form).await;
    assert!(page.html().contains("Your account has changed") && page.html().contains("$125.00"));

    world.patch("chasing", json!({ "leastInstalmentCents": 20_000 })).await;
    assert!(!visitor.get("").await.html().contains("3-weekly"));
    world.patch("chasing", json!({ "planFrequencies": [] })).await;
    assert!(!visitor.get("").await.html().contains("Pay over time"));
    assert_eq!(world.simulator.request_count("POST", "/test/payers"), 0);
}

async fn an_online_authority_covers_nothing_else_and_can_be_cancelled(world: &mut World) {
    let (mail, payer, visitor) = arrive(world).await;
    visitor.post("/plan", &visitor.plan_form("3-weekly", "2027-03-03").await).await;
    world.invoice(&payer, 5_000, "2027-02-20").await;
    let (agent, authority) =
        (world.agent().await, world.get(&format!("payers/{payer}")).await["authorities"][0].clone());
    assert_eq!(agent.charge(&payer, 5_000).await["reason"], "no_authority");
    assert_eq!(
        agent.charge_with(&payer, 5_000, json!({ "sourceId": authority["sourceId"] })).await["code"],
        "no_payment_source"
    );

    world.wait_days(3).await;
    let cancel = [("action", "cancel"), ("authorityId", authority["authorityId"].as_str().unwrap())];
    assert_eq!((visitor.post("", &cancel).await.status, visitor.post("", &cancel).await.status), (303, 303));
    world.run_jobs().await;
    assert_eq!(world.debit_amounts(), [15_000]);
    assert_eq!(mail.subjects().iter().filter(|subject| subject.ends_with("is cancelled")).count(), 1);
}

async fn a_plan_that_fails_leaves_no_authority(world: &mut World) {
    let (_, payer, visitor) = arrive(world).await;
    world.simulator.inject(Fault::post("/test/subscriptions", Effect::Status(400)));
    let refused = visitor.post("/plan", &visitor.plan_form("3-weekly", "2027-03-03").await).await;
    assert!(refused.html().contains("nothing will be taken") && world.debits().is_empty());
    assert!(world.get(&format!("payers/{payer}")).await["authorities"][0]["withdrawnAt"].is_string());
    assert_eq!(visitor.post("/plan", &visitor.plan_form("3-weekly", "2027-03-03").await).await.status, 303);
    assert_eq!(world.debit_amounts(), [15_000; 3]);
}

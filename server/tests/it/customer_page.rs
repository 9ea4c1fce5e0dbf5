//! A customer's own page: what a link reaches, and what they can say there.

use settlemate_domain::Tool;
use settlemate_domain::json::object;
use settlemate_engine::books::customers::ShowCustomer;

use crate::support::*;

on_both_databases!(
    opening_a_link_changes_nothing_and_leaks_nothing,
    a_link_ends_with_its_time_or_its_address,
    a_link_reaches_no_one_elses_account,
    a_link_cannot_fill_the_log,
    a_dispute_holds_the_account_and_stops_its_debits,
    a_choice_of_channels_binds_everyone,
);

async fn opening_a_link_changes_nothing_and_leaks_nothing(world: &mut World) {
    let mail = world.connect_messaging().await;
    let visitor = world.invite(&world.late_payer(45_000, "2027-02-15").await, &mail).await;
    let before = world.latest_entry().await;
    for ending in
        ["", "?action=tell&reason=dispute", "?action=pay&amount=450", "/plan?plan=3-weekly&startDate=2027-03-02"]
    {
        let page = visitor.get(ending).await;
        assert!(page.status == 200 && page.html().contains("$450.00") && !page.html().contains("<script"), "{ending}");
        assert_eq!([page.header("referrer-policy"), page.header("cache-control")], ["no-referrer", "no-store"]);
    }
    assert_eq!(visitor.get("/unsubscribe").await.status, 303);
    let guess = Visitor { url: format!("{}0", visitor.url), ..visitor };
    assert_eq!((guess.get("").await.status, guess.checkout("450").await.status), (404, 404));
    assert_eq!((world.latest_entry().await, world.simulator.request_count("POST", "/test/payers")), (before, 0));
}

async fn a_link_ends_with_its_time_or_its_address(world: &mut World) {
    let (mail, payer) = (world.connect_messaging().await, world.late_payer(45_000, "2027-02-15").await);
    let first = world.invite(&payer, &mail).await;
    world.patch(&format!("payers/{payer}"), json!({ "email": "right@example.com" })).await;
    assert_eq!(first.get("").await.status, 404);

    world.wait_days(1).await;
    let second = world.invite(&payer, &mail).await;
    world.wait_minutes(29 * 24 * 60).await;
    assert_eq!(second.get("").await.status, 200);
    world.wait_days(1).await;
    assert_eq!((second.get("").await.status, second.checkout("450").await.status), (404, 404));

    let third = world.invite(&payer, &mail).await;
    third.post("", &[("action", "tell"), ("reason", "wrong_person")]).await;
    assert!(!third.get("").await.html().contains("450"));
}

async fn a_link_reaches_no_one_elses_account(world: &mut World) {
    let (mail, other) = (world.connect_messaging().await, world.debtor(77_700).await);
    let (own, invoice) = (world.reachable(45_000).await, world.invoice(&other, 100, "2027-02-15").await);
    let visitor = world.invite(&own, &mail).await;
    let authority = &world.get(&format!("payers/{other}")).await["authorities"][0]["authorityId"];
    let dispute =
        [("action", "tell"), ("reason", "dispute"), ("invoiceId", invoice.as_str().unwrap()), ("payerId", &other)];
    assert_eq!(visitor.post("", &dispute).await.status, 404);
    assert_eq!(
        visitor.post("", &[("action", "cancel"), ("authorityId", authority.as_str().unwrap())]).await.status,
        404
    );

    let actor = world.engine.portal.customer_with_link(visitor.token()).await.unwrap();
    assert_eq!(
        world.engine.run(&actor, ShowCustomer { payer_id: own.as_str().into() }).await.unwrap_err().reason(),
        "forbidden"
    );
    for (tool, payer) in Tool::ALL.iter().flat_map(|tool| [(*tool, &own), (*tool, &other)]) {
        let asked = json!({
            "payerId": payer, "amountCents": 45_000, "totalAmountCents": 45_000, "instalments": 6, "frequency": "monthly",
            "startDate": "2027-04-01", "description": "x",
        });
        assert!(world.engine.call_tool(&actor, tool, object(asked)).await.is_err(), "{tool}");
    }
    let account = world.get(&format!("payers/{other}")).await;
    assert!(
        account["holdReason"].is_null()
            && account["authorities"][0]["withdrawnAt"].is_null()
            && world.debits().is_empty()
    );
    assert_eq!(world.get(&format!("audit?payerId={other}&agentId=customer")).await["count"], 0);
}

async fn a_link_cannot_fill_the_log(world: &mut World) {
    let mail = world.connect_messaging().await;
    let visitor = world.invite(&world.late_payer(45_000, "2027-02-15").await, &mail).await;
    let before = world.latest_entry().await;
    assert_eq!(visitor.post("", &[("action", "tell"), ("note", &"x".repeat(20_000))]).await.status, 422);
    let mut last = 0;
    for _ in 0..60 {
        last = visitor.post("", &[("action", "tell"), ("reason", "nonsense")]).await.status;
    }
    assert_eq!((last, world.latest_entry().await - before, visitor.get("").await.status), (429, 30, 200));
}

async fn a_dispute_holds_the_account_and_stops_its_debits(world: &mut World) {
    let (mail, agent, payer) = (world.connect_messaging().await, world.agent().await, world.reachable(45_000).await);
    let (invoice, visitor) = (world.invoice(&payer, 5_000, "2027-02-20").await, world.invite(&payer, &mail).await);
    agent.plan(&payer, 50_000, json!({})).await;
    let form = [
        ("action", "tell"),
        ("reason", "dispute"),
        ("invoiceId", invoice.as_str().unwrap()),
        ("note", "The tap still leaks"),
    ];
    assert_eq!(visitor.post("", &form).await.status, 303);

    assert!(world.debits().is_empty());
    let alert = world.get("alerts").await["alerts"][0]["message"].to_string();
    assert!(
        alert.contains("They dispute the debt")
            && alert.contains("invoice SM-")
            && alert.contains("The tap still leaks")
    );
    assert!(!visitor.get("").await.html().contains("Pay by card"));
    assert_eq!(visitor.checkout("100").await.status, 422);
}

async fn a_choice_of_channels_binds_everyone(world: &mut World) {
    let (mail, agent, payer) =
        (world.connect_messaging().await, world.agent().await, world.late_payer(45_000, "2027-02-15").await);
    let visitor = world.invite(&payer, &mail).await;
    visitor.post("", &[("action", "contact"), ("channels", "email"), ("channels", "sms")]).await;
    assert_eq!(visitor.post("/unsubscribe", &[("List-Unsubscribe", "One-Click")]).await.status, 200);
    world.wait_days(1).await;

    assert_eq!(world.dial(&payer, &agent).await.body["message"], "They have asked not to be contacted by phone call.");
    let link =
        async |channel: &str| agent.call("send_payment_link", json!({ "payerId": payer, "channel": channel })).await;
    assert_eq!(link("email").await["reason"], "account_on_hold");
    assert_eq!(link("").await["channel"], "sms");
}

//! The dashboard's forms, export and files, over plain HTTP.

use futures::future::join_all;
use reqwest::Method;
use settlemate_app::AUDIT_EXPORT_PATH;
use settlemate_domain::json::object;
use settlemate_engine::Actor;
use settlemate_engine::books::customers::AddCustomer;
use settlemate_engine::people::grants::ShowGrant;

use crate::support::*;

on_both_databases!(
    a_confirmed_charge_sent_many_times_debits_once,
    a_yes_stands_only_for_what_was_shown,
    only_plain_dollars_are_an_amount,
    a_charge_that_pinch_refused_can_be_sent_again,
    a_grant_ends_with_the_last_day_of_the_business,
    the_export_holds_every_entry_and_no_formula,
    an_altered_log_is_said_not_to_verify,
    assets_are_kept_for_good_and_unknown_paths_are_not_found,
);

/// The charge form as it is served, for a customer who owes $500.
struct ChargeForm {
    owner: Browser,
    path: String,
    payer: String,
    key: String,
    source: String,
}

impl ChargeForm {
    async fn open(world: &World) -> Self {
        let (owner, payer) = (Browser::signed_in(world, "owner").await, world.debtor(50_000).await);
        let path = format!("/customers/{payer}/charge");
        let page = owner.get(&path).await;
        Self {
            key: page.field("idempotencyKey").to_owned(),
            source: page.field("sourceId").to_owned(),
            owner,
            path,
            payer,
        }
    }

    async fn send(&self, amount: &str, seal: &str) -> Reply {
        let form = [
            ("command", "charge"),
            ("payerId", &self.payer),
            ("idempotencyKey", &self.key),
            ("sourceId", &self.source),
            ("description", "Old work"),
            ("amount", amount),
            ("confirmed", seal),
        ];
        self.owner.post(&self.path, &form).await
    }

    async fn seal(&self, amount: &str) -> String {
        self.send(amount, "").await.field("confirmed").to_owned()
    }
}

async fn a_confirmed_charge_sent_many_times_debits_once(world: &mut World) {
    let form = ChargeForm::open(world).await;
    let seal = form.seal("120").await;
    assert!(world.debits().is_empty());
    let replies = join_all((0..8).map(|_| form.send("120", &seal))).await;
    assert!(replies.iter().all(|reply| reply.status == 303));
    world.wait_days(1).await;
    assert_eq!(form.send("120", &seal).await.status, 303);
    let another_amount = form.send("130", "").await;
    assert!(another_amount.html().contains("already been sent with other details"));
    assert_eq!(world.debit_amounts(), [12_000]);
    assert_ne!(form.owner.get(&form.path).await.field("idempotencyKey"), form.key);
}

async fn a_yes_stands_only_for_what_was_shown(world: &mut World) {
    let mut form = ChargeForm::open(world).await;
    let seal = form.seal("120").await;
    assert!(form.send("420", &seal).await.html().contains("Debit $420.00 from"));
    assert_eq!(form.send("120", "yes").await.status, 200);

    world.patch(&format!("payers/{}", form.payer), json!({ "name": "Someone Else" })).await;
    assert!(form.send("120", &seal).await.html().contains("Debit $120.00 from Someone Else?"));
    let seal = form.seal("120").await;
    form.key.clear();
    assert_eq!(form.send("120", &seal).await.status, 422);
    assert!(world.debits().is_empty());
}

async fn only_plain_dollars_are_an_amount(world: &mut World) {
    let form = ChargeForm::open(world).await;
    for typed in ["0", "-5", "+5", "1,50", "1.234", "1e2", "ten", "99999999999999999999"] {
        let reply = form.send(typed, "").await;
        assert_eq!((reply.status, reply.field("amount"), reply.field("idempotencyKey")), (422, typed, &*form.key));
        assert!(reply.html().contains("Type an amount in dollars"), "{typed}");
    }
    form.send("$120.5", &form.seal("$120.5").await).await;
    assert_eq!(world.debit_amounts(), [12_050]);
}

async fn a_charge_that_pinch_refused_can_be_sent_again(world: &mut World) {
    let mut form = ChargeForm::open(world).await;
    let seal = form.seal("120").await;
    world.simulator.inject(Fault::post("payments", Effect::Status(400)).exact());
    let refused = form.send("120", &seal).await;
    assert!(refused.html().contains("Pinch refused"));
    form.key = refused.field("idempotencyKey").to_owned();
    assert_eq!(form.send("120", &seal).await.status, 303);
    assert_eq!(world.debit_amounts(), [12_000]);
}

async fn a_grant_ends_with_the_last_day_of_the_business(world: &mut World) {
    let owner = Browser::signed_in(world, "owner").await;
    world.agent_with(json!({ "agentId": "caller", "expiresAt": "2027-03-10T01:00:00Z" })).await;
    for (last_day, expiry) in [
        ("2027-03-10", json!("2027-03-10T01:00:00Z")),
        ("2027-06-30", json!("2027-06-30T14:00:00Z")),
        ("", json!(null)),
    ] {
        let terms = [("name", "Caller"), ("maxPerTransaction", "10"), ("maxDaily", "20"), ("expiresAt", last_day)];
        owner.post("/agents", &[&[("command", "edit_agent"), ("agentId", "caller")], &terms[..]].concat()).await;
        let grant =
            json!(world.engine.run(&Actor::System, ShowGrant { agent_id: "caller".to_owned() }).await.unwrap().grant);
        // With no box ticked it has no tools, not the usual ones.
        assert_eq!(
            [&grant["expiresAt"], &grant["maxDailyCents"], &grant["allowedTools"]],
            [&expiry, &json!(2000), &json!([])]
        );
    }
}

async fn the_export_holds_every_entry_and_no_formula(world: &mut World) {
    let owner = Browser::signed_in(world, "owner").await;
    let names = ["=1+1", "+1", "-1", "@SUM(A1)", "Plain, \"quoted\";=1"].into_iter().cycle().take(1_100);
    let customers: Vec<_> = names.map(|name| object(json!({ "name": name }))).collect();
    join_all(customers.iter().map(|customer| world.engine.call::<AddCustomer>(&Actor::System, customer))).await;

    let export = owner.get(AUDIT_EXPORT_PATH).await;
    let rows: Vec<csv::StringRecord> =
        csv::Reader::from_reader(export.html().as_bytes()).records().map(Result::unwrap).collect();
    let latest = world.latest_entry().await;
    assert!(latest > 1_100 && rows.iter().map(|row| row[0].parse::<i64>().unwrap()).eq((1..=latest).rev()));
    assert!(rows.iter().flatten().all(|cell| !cell.starts_with(['=', '+', '-', '@'])));
    assert_eq!(rows.iter().filter(|row| &row[7] == "'=1+1").count(), 220);
    assert!(rows[0][1].starts_with("2027-03-01 10:"));
    assert_eq!(owner.get(&format!("{AUDIT_EXPORT_PATH}?from=yesterday")).await.status, 400);
}

async fn an_altered_log_is_said_not_to_verify(world: &mut World) {
    let owner = Browser::signed_in(world, "owner").await;
    world.database.unguard_audit().await;
    world.database.execute("UPDATE audit SET amount_cents = 1 WHERE seq = 2").await.unwrap();
    assert!(owner.get("/audit/check").await.html().contains("The log does not verify at entry 2"));
    world.database.execute("UPDATE audit SET amount_cents = 0 WHERE seq = 2").await.unwrap();
    assert!(owner.get("/audit/check").await.html().contains("The log verifies: 2 entries"));
}

async fn assets_are_kept_for_good_and_unknown_paths_are_not_found(world: &mut World) {
    let stranger = Browser::stranger(world);
    let page = stranger.get("/sign-in").await;
    let version = page.html().split_once("/assets/").unwrap().1.split_once('/').unwrap().0;
    let wasm = stranger.get(&format!("/assets/{version}/settlemate.wasm")).await;
    assert_eq!(wasm.header("content-type"), "application/wasm", "the site is built first, by scripts/test");
    assert_eq!(wasm.header("cache-control"), "public, max-age=31536000, immutable");
    let stale = stranger.get("/assets/0000000000000000/settlemate.wasm").await;
    assert_eq!((stale.status, stale.header("cache-control")), (404, "no-store"));

    let missing = stranger.get("/no/such/page").await;
    assert!(missing.status == 404 && missing.html().contains("There is no page at this address"));
    let missing = Reply::to(stranger.request(Method::GET, "/no/such/page")).await;
    assert_eq!((missing.status, &missing.body["code"]), (404, &json!("not_found")));
    assert_eq!(stranger.get("/customers/").await.header("location"), "/customers");
}

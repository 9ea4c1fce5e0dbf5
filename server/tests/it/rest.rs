//! The REST routes.

use reqwest::Method;

use crate::support::*;

on_both_databases!(
    every_prefix_needs_the_key_and_answers_alike,
    errors_are_structured,
    a_grants_life,
    raising_an_invoice_debits_nothing_and_voiding_it_lowers_its_debit,
    lists_are_paged_and_counted_whole,
    pending_and_past_payments_are_paged_in_one_order,
    everyones_payments_are_filtered_and_paged,
    seed_and_reset_can_be_repeated_and_touch_only_demo_data,
    the_clock_moves_the_books_on,
    the_openapi_document_is_the_one_in_the_docs,
);

async fn every_prefix_needs_the_key_and_answers_alike(world: &mut World) {
    assert_eq!(Reply::to(world.http.post(format!("{}/health", world.url))).await.body["ok"], true);
    for prefix in ["admin", "rest", "api"] {
        let get = |path: &str| world.http.get(format!("{}/{prefix}/{path}", world.url));
        for request in [get("grants"), get("nothing"), get("grants").bearer_auth("wrong")] {
            let reply = Reply::to(request).await;
            assert_eq!((reply.status, &reply.body["code"]), (401, &json!("unauthorized")));
        }
        assert_eq!(Reply::to(get("recovered").bearer_auth(ADMIN_KEY)).await.body["recoveredDisplay"], "$0.00");
    }
}

async fn errors_are_structured(world: &mut World) {
    for (method, path, body, status, code) in [
        (Method::POST, "payers", json!([1]), 400, "invalid_body"),
        (Method::POST, "payers", json!({ "name": "A", "state": "XX", "postcode": "20" }), 400, "invalid_arguments"),
        (Method::GET, "grants/nobody", json!({}), 404, "not_found"),
        (Method::GET, "payers/%00", json!({}), 400, "invalid_arguments"),
        (Method::GET, "recovered?payerId=nobody", json!({}), 404, "not_found"),
        (Method::GET, "invoices?payerId=nobody", json!({}), 404, "not_found"),
        (Method::GET, "invoices?overdue=maybe", json!({}), 400, "invalid_arguments"),
        (Method::GET, "audit?cursor=00", json!({}), 400, "invalid_arguments"),
        (Method::GET, "nothing", json!({}), 404, "not_found"),
        (Method::DELETE, "grants", json!({}), 405, "method_not_allowed"),
    ] {
        let reply = world.admin(method, path, body).await;
        assert_eq!(
            (reply.status, &reply.body["code"], &reply.body["error"]),
            (status, &json!(code), &json!(true)),
            "{path}"
        );
        assert_eq!(reply.headers.contains_key("allow"), status == 405);
    }
    assert_eq!(world.audited("admin").await, ["admin_create_payer error invalid_arguments"]);
}

async fn a_grants_life(world: &mut World) {
    let agent = world.agent_with(json!({ "agentId": "collector", "maxMonthlyCents": 5 })).await;
    let again = |id: &str| json!({ "agentId": id, "name": "x", "maxPerTransactionCents": 1, "maxDailyCents": 1 });
    assert_eq!(world.admin(Method::POST, "grants", again("collector")).await.status, 409);
    assert_eq!(world.admin(Method::POST, "grants", again("Admin")).await.status, 400);

    // A null leaves a limit alone, so that a client cannot lift one by accident.
    let grant = world
        .patch("grants/collector", json!({ "name": "Renamed", "maxMonthlyCents": null, "agentId": "other" }))
        .await;
    assert_eq!((&grant["grant"]["name"], &grant["grant"]["maxMonthlyCents"]), (&json!("Renamed"), &json!(5)));
    let shown = json!([world.get("grants").await, world.get("grants/collector").await, world.get("audit").await]);
    assert!(!shown.to_string().contains(&agent.key));
    assert!(!world.database.column("SELECT key_hash FROM grants").await.contains(&agent.key));
    assert_eq!(world.audited("admin").await.last().unwrap(), "admin_update_grant allowed");
}

async fn raising_an_invoice_debits_nothing_and_voiding_it_lowers_its_debit(world: &mut World) {
    let payer = world.debtor(1_000).await;
    let invoice =
        json!({ "payerId": payer, "amountCents": 500, "description": "Tap", "dueDate": "2027-03-20", "number": "007" });
    let id = world.post("invoices", invoice.clone()).await["invoiceId"].clone();
    assert_eq!(world.post("invoices", invoice).await["invoiceId"], id);
    assert_eq!((world.owing(&payer).await, world.debit_amounts()), ((1_500, 1_500), vec![]));
    assert_eq!(world.get("invoices?overdue=false").await["invoices"][0]["number"], "007");

    world.agent().await.charge(&payer, 1_200).await;
    let voided = world.post(&format!("invoices/{}/void", id.as_str().unwrap()), json!({})).await;

    assert_eq!(
        (&voided["invoice"]["balanceCents"], world.owing(&payer).await, world.debit_amounts()),
        (&json!(0), (1_000, 0), vec![1_000])
    );
}

async fn lists_are_paged_and_counted_whole(world: &mut World) {
    let payer = world.debtor(100).await;
    for cents in 1..=4 {
        world.agent().await.charge(&payer, cents).await;
        world.debtor(cents).await;
    }
    world.agent().await;
    let payments = format!("payers/{payer}/payments?");
    for (path, rows, count) in [
        ("grants?", "grants", 5),
        ("payers?", "payers", 5),
        ("payers?sort=balance&search=CUSTOMER&", "payers", 5),
        ("invoices?overdue=true&", "invoices", 5),
        (&payments, "payments", 4),
        ("audit?agentId=system&outcome=allowed&from=2027-03-01&to=2027-03-01&", "entries", 5),
        (&format!("audit?payerId={payer}&"), "entries", 8),
    ] {
        let listed = world.all_pages(path, rows).await;
        let distinct: std::collections::HashSet<String> = listed.iter().map(Value::to_string).collect();
        assert_eq!((listed.len(), distinct.len()), (count, count), "{path}");
    }
    assert_eq!(world.get("invoices?limit=1").await["totalBalanceCents"], 110);
    assert_eq!(
        (&world.get("payers?search=%25").await["count"], &world.get("audit?to=2027-02-28").await["count"]),
        (&json!(0), &json!(0))
    );
    assert_eq!(
        world.get("payments/status").await["statuses"],
        json!([{ "status": "scheduled", "count": 4, "totalCents": 10, "totalDisplay": "$0.10" }])
    );
}

async fn pending_and_past_payments_are_paged_in_one_order(world: &mut World) {
    let (agent, payer) = (world.agent().await, world.debtor(100).await);
    for cents in 1..=7 {
        if cents % 3 == 0 {
            agent.charge(&payer, cents).await;
        } else {
            world.post("payments", json!({ "payerId": payer, "kind": "cash", "amountCents": cents })).await;
        }
    }

    let payments = world.all_pages(&format!("payers/{payer}/payments?"), "payments").await;
    assert_eq!(Vec::from_iter(payments.iter().map(|row| row["amountCents"].clone())), [7, 6, 5, 4, 3, 2, 1]);
}

async fn everyones_payments_are_filtered_and_paged(world: &mut World) {
    let (agent, first, second) = (world.agent().await, world.debtor(50_000).await, world.debtor(50_000).await);
    world.post("payments", json!({ "payerId": first, "kind": "cash", "amountCents": 100, "date": "2027-02-20" })).await;
    world.post("payments", json!({ "payerId": second, "kind": "transfer", "amountCents": 200 })).await;
    agent.charge(&first, 300).await;
    let amounts = async |query: &str| {
        let page = world.get(&format!("payments?{query}")).await;
        let amounts = page["payments"].as_array().unwrap().iter().map(|it| it["amountCents"].as_i64().unwrap());
        (amounts.collect::<Vec<_>>(), page["count"].as_i64().unwrap())
    };

    assert_eq!(amounts("").await, (vec![300, 200, 100], 3));
    assert_eq!(amounts(&format!("payerId={first}")).await, (vec![300, 100], 2));
    assert_eq!(amounts("status=settled").await, (vec![200, 100], 2));
    assert_eq!(amounts("kind=transfer").await, (vec![200], 1));
    assert_eq!(amounts("from=2027-02-20&to=2027-02-20").await, (vec![100], 1));
    assert_eq!(amounts("from=2027-02-21&status=settled").await, (vec![200], 1));
    let cursor = world.get("payments?limit=2").await["nextCursor"].clone();
    assert_eq!(amounts(&format!("limit=2&cursor={}", cursor.as_str().unwrap())).await, (vec![100], 3));
    for (query, status) in [("payerId=cus_none", 404), ("status=paid", 400), ("from=20/2/2027", 400)] {
        assert_eq!(world.admin(Method::GET, &format!("payments?{query}"), json!({})).await.status, status, "{query}");
    }
}

async fn seed_and_reset_can_be_repeated_and_touch_only_demo_data(world: &mut World) {
    let namesake = world.post("payers", json!({ "name": "Dazza Fittings", "email": "real@example.com" })).await;
    let real = namesake["payerId"].as_str().unwrap();
    world.authorise(real, json!({})).await;
    world.invoice(real, 7_000, "2027-02-01").await;
    let other = world.agent().await;
    other.charge(real, 7_000).await;

    let (seed, again) = (world.post("seed", json!({})).await, world.post("seed", json!({})).await);
    assert_eq!((&again["invoices"], &again["payers"][0]["reused"]), (&seed["invoices"], &json!(true)));
    let agent = Agent { key: seed["agentKey"].as_str().unwrap().to_owned(), ..other.clone() };
    let payer = |index: usize| seed["payers"][index]["payerId"].as_str().unwrap();
    agent.charge(payer(0), 57_000).await;
    agent.plan(payer(1), 88_000, json!({})).await;

    assert_eq!(world.post("reset", json!({})).await["paymentsDeleted"], 4);
    assert_eq!(world.post("reset", json!({})).await["invoices"].as_array().unwrap().len(), 5);
    assert_eq!(agent.call("list_overdue", json!({})).await["totalOverdueCents"], 192_050);
    assert_eq!((agent.spent_today().await, other.spent_today().await, world.debit_amounts()), (0, 7_000, vec![7_000]));
    assert_eq!(agent.charge(payer(0), 57_000).await["status"], "scheduled");
}

async fn the_clock_moves_the_books_on(world: &mut World) {
    world.agent().await.charge(&world.debtor(57_000).await, 57_000).await;

    assert_eq!(world.post("clock", json!({ "days": 7 })).await["today"], "2027-03-08");

    assert_eq!(world.recovered().await, 57_000);
}

async fn the_openapi_document_is_the_one_in_the_docs(world: &mut World) {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/openapi.json");
    let served = world.http.get(format!("{}/openapi.json", world.url)).send().await.unwrap().text().await.unwrap();
    if std::env::var_os("UPDATE_SNAPSHOTS").is_some() {
        return std::fs::write(path, served).unwrap();
    }
    assert!(served == std::fs::read_to_string(path).unwrap(), "run again with UPDATE_SNAPSHOTS=1, and read the diff");
    // Two types of one name would be told apart by a number, which a later type could take.
    let document: Value = serde_json::from_str(&served).unwrap();
    let names = document["components"]["schemas"].as_object().unwrap().keys();
    assert_eq!(names.filter(|name| name.ends_with(char::is_numeric)).collect::<Vec<_>>(), [""; 0]);
}

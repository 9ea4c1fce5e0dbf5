//! Working in several businesses: switching between them, and what each role may do.

use reqwest::Method;

use crate::support::*;

on_both_databases!(
    each_business_collects_its_own_debts,
    one_page_shows_a_persons_businesses_and_no_others,
    a_form_from_before_a_switch_does_nothing,
    only_a_host_adds_a_business,
    a_bookkeeper_does_a_month_end_and_moves_no_money,
);

async fn each_business_collects_its_own_debts(world: &mut World) {
    let same = json!({ "agentId": "collector", "maxDailyCents": 30_000, "maxPerTransactionCents": 30_000 });
    let (one, ones_payer) = (world.agent_with(same.clone()).await, world.debtor(30_000).await);
    world.add_business("Second Sparks").await;
    let (two, twos_payer) = (world.agent_with(same).await, world.debtor(20_000).await);

    let key = json!({ "idempotencyKey": "the-same-key" });
    one.charge_with(&ones_payer, 30_000, key.clone()).await;
    two.charge_with(&twos_payer, 20_000, key).await;
    world.restart().await;
    world.wait_days(8).await;

    assert_eq!((world.debit_amounts(), world.recovered().await), (vec![30_000, 20_000], 20_000));
    world.switch_to("first").await;
    world.wait_days(1).await;
    assert_eq!((world.recovered().await, world.get("payers").await["count"].clone()), (30_000, json!(1)));
    let unknown = world.admin_request(Method::GET, "payers").header("x-business", "biz_nobody");
    assert_eq!(Reply::to(unknown).await.status, 404);
}

async fn one_page_shows_a_persons_businesses_and_no_others(world: &mut World) {
    world.debtor(12_345).await;
    world.add_person("books@example.com", "bookkeeper").await;
    let second = world.add_business("Second Sparks").await;
    world.debtor(67_800).await;
    world.simulator.inject(Fault::new("GET", "", Effect::Status(500)));
    world.admin(Method::POST, "connections/pinch/test", json!({})).await;
    let mut browser = Browser::signed_in_as(world, "books@example.com", "viewer").await;
    world.add_business("Third Tiles").await;

    let page = browser.get("/businesses").await;

    for shown in ["$123.45", "$678.00", "Second Sparks", "Bookkeeper", "Viewer", "Pinch: not working"] {
        assert!(page.html().contains(shown), "{shown}");
    }
    assert!(!page.html().contains("Third Tiles") && !page.html().contains("Add a business"));
    browser.choose(&second).await;
    let customers = browser.get("/customers").await;
    assert!(customers.html().contains("$678.00") && !customers.html().contains("$123.45"));
    assert_eq!(browser.post("/", &[("command", "add_customer"), ("name", "Cafe")]).await.status, 403);
}

async fn a_form_from_before_a_switch_does_nothing(world: &mut World) {
    world.add_person("owner@example.com", "owner").await;
    let second = world.add_business("Second Sparks").await;
    let mut owner = Browser::signed_in(world, "owner").await;
    let page = owner.get("/customers/new").await;

    owner.choose(&second).await;
    let form = [("command", "add_customer"), ("name", "Cafe"), ("inBusiness", page.field("inBusiness"))];
    let reply = owner.post("/customers/new", &form).await;

    assert!(reply.status == 422 && reply.html().contains("for another business"));
    assert_eq!(world.get("payers").await["count"], 0);
    world.switch_to("first").await;
    assert_eq!(world.get("payers").await["count"], 0);
}

async fn only_a_host_adds_a_business(world: &mut World) {
    let (mut host, other) =
        (Browser::signed_in(world, "owner").await, Browser::signed_in_as(world, "o@example.com", "owner").await);
    let form = [("command", "add_business"), ("name", "Second Sparks")];

    assert_eq!(other.post("/businesses", &form).await.status, 403);
    let added = host.post("/businesses", &form).await;

    host.keep(&host.get(added.header("location")).await);
    assert!(host.get("/").await.html().contains("Second Sparks"));
    assert!(!world.get("audit").await.to_string().contains("Second Sparks"), "the first business's log names it");
    process::done(&mut process::on(&world.database, &["business", "host", "o@example.com"]));
    assert_eq!(other.post("/businesses", &form).await.status, 303);
    let listed = process::done(&mut process::on(&world.database, &["business", "list"]));
    assert_eq!((listed.lines().count(), listed.matches("Second Sparks").count()), (3, 2));
}

async fn a_bookkeeper_does_a_month_end_and_moves_no_money(world: &mut World) {
    let books = Browser::signed_in(world, "bookkeeper").await;
    let upload = async |command: &str, file: &str| {
        let parts = [("command", "", command.as_bytes()), ("file", "file.csv", file.as_bytes())];
        Reply::to(with_files(books.request(Method::POST, "/books/import"), &parts)).await
    };
    let file = "Customer,Email,Invoice Number,Invoice Date,Due Date,Amount\n\
                Cafe Uno,uno@example.com,INV-1,01/02/2027,15/02/2027,450.00\n\
                Cafe Uno,uno@example.com,INV-2,01/02/2027,16/02/2027,120.00\n\
                Cafe Uno,uno@example.com,INV-3,01/02/2027,17/02/2027,80.00\n";

    let preview = books.get(upload("import", file).await.header("location")).await;
    let commit = [
        ("command", "import"),
        ("step", "commit"),
        ("importId", preview.field("importId")),
        ("seal", preview.field("seal")),
        ("exportedToday", "true"),
    ];
    assert_eq!(books.post("/books/import", &commit).await.status, 303);
    process::until("the import", async || world.get("payers").await["count"] == 1).await;
    assert_eq!(upload("add_statement", "01/03/2027,\"+450.00\",\"Cafe Uno INV-1\",\"+1,000.00\"\n").await.status, 303);
    let line = world.bank_lines().await.remove(0);
    let (payer, invoices) = (world.get("payers").await["payers"][0]["payerId"].clone(), world.get("invoices").await);
    let third = invoices["invoices"].as_array().unwrap().iter().find(|it| it["number"] == "INV-3").unwrap();
    let (payer, third) = (text(&payer), text(&third["invoiceId"]));
    for form in [
        &[("command", "confirm_credit"), ("lineId", text(&line["lineId"])), ("payerId", payer)] as &Form<'_>,
        &[
            ("command", "record_payment"),
            ("payerId", payer),
            ("kind", "cash"),
            ("amount", "20"),
            ("idempotencyKey", "k"),
        ],
        &[("command", "void_invoice"), ("invoiceId", third), ("payerId", payer)],
        &[("command", "confirm_books")],
    ] {
        let reply = books.confirm(form).await;
        assert_eq!(reply.status, 303, "{form:?}");
    }

    assert_eq!(world.owing(payer).await, (10_000, 10_000));
    assert_eq!(books.get(settlemate_app::RECONCILIATION_EXPORT_PATH).await.status, 200);
    world.authorise(payer, json!({})).await;
    let charge = [
        ("command", "charge"),
        ("payerId", payer),
        ("amount", "100"),
        ("description", "Work"),
        ("idempotencyKey", "c"),
    ];
    assert_eq!((books.confirm(&charge).await.status, books.get(settlemate_app::BACKUP_PATH).await.status), (403, 403));
    assert!(world.debits().is_empty());
}

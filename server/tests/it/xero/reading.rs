//! What the bookkeeper does in Xero, and how it arrives.

use reqwest::Method;
use settlemate_simulator::XeroWebhook;

use super::office::{API, lines};
use crate::support::{Effect, Fault, World, json, text};

on_both_databases!(
    an_invoice_is_followed_through_edits_payments_and_its_void,
    credit_of_each_kind_lowers_what_is_owed,
    drafts_bills_and_other_currencies_are_not_collected,
    contacts_are_followed_through_changes_merges_and_archives,
    the_daily_sweep_finds_what_no_date_shows,
    a_failed_read_is_not_a_deletion,
    a_signed_webhook_brings_a_change_at_once,
    a_linked_invoice_is_changed_only_in_xero,
    the_customer_can_fetch_only_their_own_invoice,
);

async fn an_invoice_is_followed_through_edits_payments_and_its_void(world: &mut World) {
    let (debtor, _) = world.linked_debtor(50_000).await;
    let path = format!("Invoices/{}", debtor.invoice);
    world.xero_edit(
        &path,
        json!({ "LineItems": lines(61_000), "DueDate": "2027-02-20", "Reference": "PO 77", "InvoiceNumber": "INV-9" }),
    );
    world.poll_xero().await;
    let row = world.get(&format!("invoices?payerId={}", debtor.payer)).await["invoices"][0].clone();
    assert_eq!(json!([row["number"], row["dueDate"], row["balanceCents"]]), json!(["INV-9", "2027-02-20", 61_000]));
    assert!(text(&row["description"]).contains("PO 77"), "{row}");

    let payment = world.xero_pay(&debtor.invoice, 20_001);
    world.poll_xero().await;
    assert_eq!(world.owing(&debtor.payer).await, (40_999, 40_999));
    world.xero_delete_payment(&payment);
    world.poll_xero().await;
    assert_eq!(world.owing(&debtor.payer).await.0, 61_000);
    world.xero_edit(&path, json!({ "Status": "VOIDED" }));
    world.poll_xero().await;
    assert_eq!(world.net_owing(&debtor.payer).await, 0);
    world.assert_agrees_with_xero().await;
}

async fn credit_of_each_kind_lowers_what_is_owed(world: &mut World) {
    let (debtor, _) = world.linked_debtor(50_000).await;
    let note = world.xero_credit(&debtor.contact, 4_000);
    world.xero_receive("OVERPAYMENT", &debtor.contact, 300);
    world.xero_receive("PREPAYMENT", &debtor.contact, 20);
    world.poll_xero().await;
    assert_eq!((world.net_owing(&debtor.payer).await, world.owing(&debtor.payer).await.1), (45_680, 45_680));
    world.xero_allocate(&format!("CreditNotes/{note}"), &debtor.invoice, 1_500);
    world.xero_add(
        "Payments",
        json!({ "CreditNote": { "CreditNoteID": note }, "Account": { "Code": "090" }, "Amount": 25 }),
    );
    world.poll_xero().await;
    assert_eq!(world.net_owing(&debtor.payer).await, 48_180);
    world.assert_agrees_with_xero().await;
}

async fn drafts_bills_and_other_currencies_are_not_collected(world: &mut World) {
    let (debtor, _) = world.linked_debtor(50_000).await;
    let draft = world.xero_bill_with(&debtor.contact, "INV-2", 7, json!({ "Status": "DRAFT" }));
    world.xero_bill_with(&debtor.contact, "BILL-1", 80, json!({ "Type": "ACCPAY" }));
    world.xero_bill_with(&debtor.contact, "INV-3", 900, json!({ "CurrencyCode": "USD" }));
    world.poll_xero().await;
    assert_eq!(world.total_owing().await, 50_000);
    world.xero_edit(&format!("Invoices/{draft}"), json!({ "Status": "AUTHORISED" }));
    world.poll_xero().await;
    assert_eq!(world.total_owing().await, 50_007);
}

async fn contacts_are_followed_through_changes_merges_and_archives(world: &mut World) {
    let (debtor, owner) = world.linked_debtor(50_000).await;
    let twin = world.xero_contact("Twin Pty Ltd");
    world.xero_pay(&world.xero_bill(&twin, "INV-2", 9_000), 1_000);
    let people = json!([{ "FirstName": "Accounts", "LastName": "Desk", "EmailAddress": "desk@example.com", "IncludeInEmails": true }]);
    let change = json!({ "Name": "Slow & Sons", "EmailAddress": "sons@example.com", "ContactPersons": people });
    world.xero_edit(&format!("Contacts/{}", debtor.contact), change);
    world.poll_xero().await;
    let customer = world.get(&format!("payers/{}", debtor.payer)).await;
    assert_eq!(json!([customer["name"], customer["email"]]), json!(["Slow & Sons", "sons@example.com"]));
    assert!(owner.get(&format!("/customers/{}", debtor.payer)).await.html().contains("desk@example.com"));

    world.simulator.merge_xero_contacts(&twin, &debtor.contact).unwrap();
    let prompt = world.payer_named("Prompt").await;
    world.xero_edit(
        &format!("Contacts/{}", world.xero_all("Contacts")[0]["ContactID"].as_str().unwrap()),
        json!({ "ContactStatus": "ARCHIVED" }),
    );
    world.poll_xero().await;
    assert_eq!((world.owing(&debtor.payer).await.0, world.total_owing().await), (58_000, 58_000));
    assert_eq!(world.get("payers?archived=true").await["payers"][0]["payerId"], prompt);
    world.assert_agrees_with_xero().await;
}

async fn the_daily_sweep_finds_what_no_date_shows(world: &mut World) {
    let (debtor, _) = world.linked_debtor(50_000).await;
    world.xero_pay(&debtor.invoice, 100);
    world.poll_xero().await;
    world.poll_xero().await;
    world.xero_edit(&format!("Invoices/{}", debtor.invoice), json!({ "DueDate": "2027-06-30" }));
    let due = async || world.get(&format!("invoices?payerId={}", debtor.payer)).await["invoices"][0]["dueDate"].clone();
    world.poll_xero().await;
    assert_eq!(due().await, "2027-02-15");
    world.wait_days(1).await;
    assert_eq!(due().await, "2027-06-30");
}

async fn a_failed_read_is_not_a_deletion(world: &mut World) {
    let (debtor, _) = world.linked_debtor(50_000).await;
    world.xero_pay(&debtor.invoice, 10_000);
    world.poll_xero().await;
    for effect in [Effect::Status(404), Effect::Status(500), Effect::Status(200), Effect::HangUp] {
        world.simulator.inject(Fault::get(&format!("{API}Invoices"), effect).times(100));
        world.wait_days(1).await;
        assert_eq!(world.owing(&debtor.payer).await.0, 40_000);
        assert!(world.get("accounting").await["problem"].is_string(), "{effect:?}");
        world.simulator.clear_faults();
    }
    world.wait_days(1).await;
    world.assert_agrees_with_xero().await;
}

async fn a_signed_webhook_brings_a_change_at_once(world: &mut World) {
    let (debtor, owner) = world.linked_debtor(50_000).await;
    let webhook =
        XeroWebhook { uri: format!("{}/webhooks/xero", world.url), key: "webhook-key-0123456789==".to_owned() };
    world.simulator.configure(|it| it.xero_webhook = Some(webhook.clone()));
    assert!(!world.simulator.xero_webhook_is_accepted().await);
    owner.post("/settings", &[("command", "save_xero_webhook"), ("webhookKey", &webhook.key)]).await;
    assert!(world.simulator.xero_webhook_is_accepted().await);
    world.xero_pay(&debtor.invoice, 10_000);
    world.xero_bill(&world.xero_contact("New Customer"), "INV-2", 700);
    world.simulator.deliver_xero_webhooks().await;
    world.run_jobs().await;
    assert_eq!(world.total_owing().await, 40_700);
}

async fn a_linked_invoice_is_changed_only_in_xero(world: &mut World) {
    let (debtor, _) = world.linked_debtor(50_000).await;
    let id = world.get(&format!("invoices?payerId={}", debtor.payer)).await["invoices"][0]["invoiceId"].clone();
    let reply = world.admin(Method::PATCH, &format!("invoices/{}", text(&id)), json!({ "amountCents": 90_000 })).await;
    assert_eq!((reply.status, world.owing(&debtor.payer).await.0), (409, 50_000), "{}", reply.body);
}

async fn the_customer_can_fetch_only_their_own_invoice(world: &mut World) {
    let mailbox = world.connect_messaging().await;
    let (debtor, _) = world.linked_debtor(50_000).await;
    world.patch(&format!("payers/{}", debtor.payer), json!({ "state": "NSW" })).await;
    let visitor = world.invite(&debtor.payer, &mailbox).await;
    let path = async |payer: &str| {
        format!(
            "/invoices/{}",
            text(&world.get(&format!("invoices?payerId={payer}")).await["invoices"][0]["invoiceId"])
        )
    };
    let (theirs, other) = (path(&debtor.payer).await, path(&world.payer_named("Prompt").await).await);
    assert!(mailbox.last().body.contains(&format!("{}{theirs}/pdf", visitor.url)), "{}", mailbox.last().body);
    assert!(visitor.get("").await.html().contains(&format!("{theirs}/pdf")));
    assert!(visitor.get(&format!("{theirs}/pdf")).await.html().starts_with("%PDF"));
    assert!(visitor.get(&format!("{theirs}/online")).await.header("location").ends_with(&debtor.invoice));
    assert_eq!(visitor.get(&format!("{other}/pdf")).await.status, 404);
    world.simulator.inject(Fault::get(API, Effect::Status(503)).times(5));
    assert!(visitor.get(&format!("{theirs}/pdf")).await.header("location").ends_with("done=no-copy"));
}

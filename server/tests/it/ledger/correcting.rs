//! Putting mistakes right.

use settlemate_domain::json::object;
use settlemate_engine::books::customers::MergeCustomers;
use settlemate_engine::books::invoices::{AmendInvoice, VoidInvoice};
use settlemate_engine::books::payments::RecordPayment;
use settlemate_engine::collecting::debits::ChargeNow;

use super::*;

on_both_databases!(
    an_invoice_that_is_sent_twice_is_raised_once,
    lowering_an_invoice_lowers_its_debit_and_raising_it_does_not,
    a_debit_is_lowered_once_whatever_becomes_of_the_reply,
    a_debit_that_could_not_be_lowered_in_time_leaves_credit,
    lowering_a_paid_invoice_frees_its_money,
    an_invoice_that_was_corrected_here_is_still_the_one_in_the_file,
    a_payment_moves_between_invoices_and_takes_its_debits_place,
    a_payment_moves_to_another_customer_once,
    an_overpayment_is_returned_once,
    a_dry_run_warns_and_changes_nothing,
);

async fn amend(world: &World, invoice: &str, change: Value) -> Value {
    world.patch(&format!("invoices/{invoice}"), change).await["invoice"].clone()
}

/// A customer, and their invoice for $500 with a debit waiting.
async fn with_a_debit(world: &World) -> (Agent, String, String) {
    let (agent, payer) = (world.agent().await, world.customer().await);
    world.authorise(&payer, json!({})).await;
    let invoice = world.numbered(&payer, "INV-1", 50_000).await;
    agent.schedule(&payer, 50_000, "2027-03-03", json!({})).await;
    (agent, payer, invoice)
}

async fn an_invoice_that_is_sent_twice_is_raised_once(world: &mut World) {
    let payer = world.customer().await;
    let invoice = json!({ "payerId": payer, "amountCents": 10_000, "dueDate": "2027-03-10", "description": "Work" });

    for field in ["idempotencyKey", "number"] {
        let mut invoice = invoice.clone();
        invoice[field] = json!("one");
        let (first, again) =
            tokio::join!(world.post("invoices", invoice.clone()), world.post("invoices", invoice.clone()));
        assert_eq!(first["invoiceId"], again["invoiceId"]);
        invoice["description"] = json!("Other work");
        assert!(world.refused("invoices", invoice).await.starts_with("409"), "{field}");
    }

    assert_eq!(world.balances(&payer).await, [10_000, 10_000]);
}

async fn lowering_an_invoice_lowers_its_debit_and_raising_it_does_not(world: &mut World) {
    let (agent, payer, invoice) = with_a_debit(world).await;
    let at_pinch = world.debits().remove(0).id;

    amend(world, &invoice, json!({ "amountCents": 42_000 })).await;
    assert_eq!((debits(world), world.debits().remove(0).id), (vec!["2027-03-03 42000".to_owned()], at_pinch));
    assert_eq!((world.owing(&payer).await, agent.spent_today().await), ((42_000, 0), 42_000));

    let raised =
        amend(world, &invoice, json!({ "amountCents": 60_000, "dueDate": "2027-04-01", "description": "More" })).await;
    assert_eq!((&raised["dueDate"], &raised["description"]), (&json!("2027-04-01"), &json!("More")));
    assert_eq!((world.owing(&payer).await, world.debit_amounts()), ((60_000, 18_000), vec![42_000]));
    world.wait_days(10).await;
    assert_eq!((account(world, &payer).await, world.recovered().await), ([18_000, 18_000, 0], 42_000));
    assert_eq!(world.alerts().await, ["debit_lowered"]);
}

async fn a_debit_is_lowered_once_whatever_becomes_of_the_reply(world: &mut World) {
    let (agent, payer, invoice) = with_a_debit(world).await;
    let effects = [Effect::HandleThenHangUp, Effect::HandleThenStatus(504), Effect::HangUp, Effect::Status(503)];

    for (cents, effect) in [45_000, 40_000, 35_000, 30_000].into_iter().zip(effects) {
        world.simulator.inject(Fault::post("payments", effect));
        world.simulator.inject(Fault::get("payments", Effect::Status(503)).always());
        amend(world, &invoice, json!({ "amountCents": cents })).await;
        world.restart().await;
        world.simulator.clear_faults();
        world.wait_minutes(2).await;
        assert_eq!((world.debit_amounts(), world.owing(&payer).await), (vec![cents], (cents, 0)));
        assert_eq!(agent.at(&world.url).spent_today().await, cents);
    }
    assert_eq!(world.alerts().await, ["debit_lowered"]);
}

async fn a_debit_that_could_not_be_lowered_in_time_leaves_credit(world: &mut World) {
    let (_, payer, invoice) = with_a_debit(world).await;
    world.simulator.inject(Fault::post("payments", Effect::Status(503)).always());

    amend(world, &invoice, json!({ "amountCents": 42_000 })).await;
    world.wait_days(10).await;

    assert_eq!((account(world, &payer).await, world.debit_amounts()), ([0, 0, 8_000], vec![50_000]));
    assert_eq!((told(world, "too_late_to_cancel").await.len(), told(world, "overpaid").await.len()), (1, 1));
}

async fn lowering_a_paid_invoice_frees_its_money(world: &mut World) {
    let payer = world.customer().await;
    let paid = world.numbered(&payer, "INV-1", 50_000).await;
    world.numbered(&payer, "INV-2", 10_000).await;
    world.record(&payer, "transfer", 50_000, &["INV-1"]).await;

    amend(world, &paid, json!({ "amountCents": 35_000 })).await;
    assert_eq!(account(world, &payer).await, [0, 0, 5_000]);

    amend(world, &paid, json!({ "amountCents": 50_000 })).await;
    assert_eq!(account(world, &payer).await, [10_000, 10_000, 0]);
    void(world, &paid).await;
    assert_eq!(world.admin(Method::PATCH, &format!("invoices/{paid}"), json!({ "amountCents": 1 })).await.status, 409);
}

async fn an_invoice_that_was_corrected_here_is_still_the_one_in_the_file(world: &mut World) {
    let (_, payer) = cafe(world, &[(CAFE, "INV-1", 500, 500), (CAFE, "INV-2", 100, 100)]).await;
    let invoice = invoice_id(world, "INV-1").await;
    assert_eq!(
        world.admin(Method::PATCH, &format!("invoices/{invoice}"), json!({ "number": "inv-2" })).await.status,
        400
    );
    amend(world, &invoice, json!({ "number": "INV-7", "amountCents": 45_000 })).await;

    for (number, due, balance) in [("INV-1", 500, 45_000), ("INV-1", 400, 35_000), ("INV-7", 400, 35_000)] {
        import(world, &[(CAFE, number, 500, due), (CAFE, "INV-2", 100, 100)]).await;
        assert_eq!(invoices(world, &payer).await, [format!("INV-7 open {balance}"), "INV-2 open 10000".to_owned()]);
        assert_eq!(world.asked().await, [""; 0]);
    }
}

async fn a_payment_moves_between_invoices_and_takes_its_debits_place(world: &mut World) {
    let (_, payer, _) = with_a_debit(world).await;
    world.numbered(&payer, "INV-2", 30_000).await;
    let path = format!("payments/{}/move", world.record(&payer, "transfer", 30_000, &["INV-2"]).await);

    world.post(&path, json!({ "invoiceIds": ["INV-1"], "amountCents": 20_000 })).await;
    assert_eq!(world.balances(&payer).await, [30_000, 20_000]);
    world.post(&path, json!({ "invoiceIds": ["INV-1"] })).await;

    assert_eq!((world.balances(&payer).await, world.debit_amounts()), (vec![20_000, 30_000], vec![50_000]));
    assert!(world.refused(&path, json!({ "invoiceIds": ["INV-2"], "amountCents": 30_001 })).await.contains("$300.00"));
    world.wait_days(10).await;
    assert_eq!(account(world, &payer).await, [0, 0, 0]);
}

async fn a_payment_moves_to_another_customer_once(world: &mut World) {
    let ((_, right, _), wrong) = (with_a_debit(world).await, world.debtor(30_000).await);
    let payment = world.record(&wrong, "transfer", 30_000, &[]).await;
    let accounts = async || (account(world, &wrong).await, account(world, &right).await);

    for _ in 0..2 {
        let asked = json!({ "invoiceIds": ["INV-1"], "amountCents": 12_000, "idempotencyKey": "one" });
        world.post(&format!("payments/{payment}/move"), asked).await;
    }
    assert_eq!((accounts().await, world.debit_amounts()), (([12_000, 12_000, 0], [38_000, 0, 0]), vec![38_000]));

    world.post(&format!("payments/{payment}/reverse"), json!({ "reason": "It never came" })).await;
    assert_eq!(accounts().await, ([30_000, 30_000, 0], [50_000, 12_000, 0]));
}

async fn an_overpayment_is_returned_once(world: &mut World) {
    let payer = world.debtor(40_000).await;
    let path = format!("payments/{}/return", world.record(&payer, "transfer", 45_000, &[]).await);
    assert!(world.refused(&path, json!({ "amountCents": 5_001, "reason": "Overpaid" })).await.contains("$50.00"));

    for _ in 0..2 {
        world.post(&path, json!({ "amountCents": 2_000, "reason": "Overpaid", "idempotencyKey": "one" })).await;
    }
    assert_eq!(account(world, &payer).await, [0, 0, 3_000]);
    world.post(&path, json!({ "reason": "The rest" })).await;

    assert!(world.refused(&path, json!({ "reason": "Again" })).await.starts_with("409"));
    assert_eq!((account(world, &payer).await, world.alerts().await), ([0, 0, 0], vec![]));
    assert!(world.simulator.refunds().is_empty());
}

async fn a_dry_run_warns_and_changes_nothing(world: &mut World) {
    let (_, payer, invoice) = with_a_debit(world).await;
    let (other, owner) = (world.debtor(7_000).await, Actor::CommandLine);
    world.run_jobs().await;
    let state = async || {
        let rows = world
            .database
            .texts(&["SELECT id FROM entries ORDER BY id", "SELECT kind || subject FROM jobs ORDER BY 1"])
            .await;
        (rows, world.latest_entry().await, world.get("invoices").await, world.alerts().await, debits(world))
    };
    let before = state().await;
    let debit = "The debit of $500.00 that is set for 3 March 2027";

    let asked = object(json!({ "invoiceId": invoice, "amountCents": 42_000 }));
    let warnings = world.engine.dry_run::<AmendInvoice>(&owner, &asked).await;
    assert_eq!(warnings.unwrap(), [format!("{debit} is being lowered to $420.00.")]);
    let asked = object(json!({ "invoiceId": invoice }));
    let warnings = world.engine.dry_run::<VoidInvoice>(&owner, &asked).await;
    assert_eq!(warnings.unwrap(), [format!("{debit} is being stopped.")]);
    let asked = object(json!({ "payerId": payer, "intoPayerId": other }));
    let warnings = world.engine.dry_run::<MergeCustomers>(&owner, &asked).await;
    assert_eq!(warnings.unwrap().len(), 2);
    let asked = object(json!({ "payerId": other, "amountCents": 7_000, "description": "Work" }));
    let warnings = world.engine.dry_run::<ChargeNow>(&owner, &asked).await;
    assert_eq!(warnings.unwrap(), [""; 0]);
    assert_eq!(state().await, before);

    let asked = object(json!({ "payerId": payer, "kind": "write_off", "amountCents": 100 }));
    let refusal = world.engine.dry_run::<RecordPayment>(&owner, &asked).await;
    assert!(refusal.unwrap_err().to_string().contains("is more than the $0.00"));
    assert_eq!(world.audited("admin").await.last().unwrap(), "admin_record_payment error invalid_arguments");
}

//! What SettleMate writes to Xero.

use settlemate_store::CommitPoint;

use super::office::{API, BANK, CLEARING, Debtor, cents, lines};
use crate::support::{Effect, Fault, Value, World, json, text};

on_both_databases!(
    a_debit_goes_through_clearing_to_the_bank_less_its_fee,
    a_payment_is_posted_once_whatever_happens_to_the_reply,
    a_payment_is_posted_once_wherever_the_server_is_killed,
    a_bounce_deletes_its_payment,
    excess_is_an_overpayment_and_is_refunded_from_it,
    goodwill_is_a_credit_note_and_only_owing_again_reopens,
    a_refund_of_a_payment_that_then_bounces_is_invoiced,
    a_locked_period_is_not_written_to,
    a_refused_write_becomes_a_question,
    reminders_and_promises_leave_a_note,
);

impl World {
    /// Debits a linked customer, and waits until Pinch has paid it out. Gives the payment's id.
    pub async fn collect(&self, debtor: &Debtor, cents: i64) -> String {
        let charge = self.agent().await.charge(&debtor.payer, cents).await;
        self.settle().await;
        charge["paymentId"].as_str().unwrap_or_else(|| panic!("{charge}")).to_owned()
    }

    pub async fn settle(&self) {
        self.wait_days(7).await;
        self.poll_xero().await;
    }

    /// What Pinch has paid into the bank, by its own account.
    async fn paid_by_pinch(&self) -> i64 {
        self.all_pages("payouts?", "payouts").await.iter().map(|it| it["amountCents"].as_i64().unwrap()).sum()
    }

    /// Collects from another customer, since Pinch takes bounces and refunds out of its next payout.
    pub async fn bring_next_payout(&self) {
        let name = format!("Later{}", self.xero_all("Contacts").len());
        let contact = self.xero_contact(&name);
        let invoice = self.xero_bill(&contact, &name, 1_000_000);
        self.poll_xero().await;
        let payer = self.payer_named(&name).await;
        self.authorise(&payer, json!({})).await;
        self.post("books/confirm", json!({})).await;
        self.collect(&Debtor { payer, contact, invoice }, 1_000_000).await;
        self.settle().await;
    }

    /// Clearing is empty, and the bank has Pinch's payouts and `other` cents.
    async fn assert_banked(&self, other: i64) {
        let balances = [CLEARING, BANK].map(|name| self.simulator.xero_balance(name).unwrap());
        assert_eq!(balances, [0, self.paid_by_pinch().await + other]);
        self.assert_agrees_with_xero().await;
    }
}

async fn a_debit_goes_through_clearing_to_the_bank_less_its_fee(world: &mut World) {
    let (debtor, _) = world.linked_debtor(50_000).await;
    let second = world.xero_bill_with(&debtor.contact, "INV-2", 20_000, json!({ "DueDate": "2027-02-20" }));
    world.poll_xero().await;
    world.collect(&debtor, 60_000).await;
    assert_eq!((world.xero_due(&debtor.invoice), world.xero_due(&second)), (0, 10_000));
    assert_eq!(world.xero_payments(), [1_000, 50_000, 10_000]);
    assert_eq!(world.xero_all("Payments")[1]["Reference"], world.debits()[0].id);
    let (fees, transfer) =
        (cents(&world.xero_all("BankTransactions")[0]["Total"]), cents(&world.xero_all("BankTransfers")[0]["Amount"]));
    assert_eq!((fees, transfer), (500, 59_500));
    world.assert_banked(1_000).await;
}

async fn a_payment_is_posted_once_whatever_happens_to_the_reply(world: &mut World) {
    let (debtor, _) = world.linked_debtor(90_000).await;
    let effects = [
        Effect::HandleThenHangUp,
        Effect::HandleThenStatus(500),
        Effect::HangUp,
        Effect::HandleLate(300),
        Effect::Status(429),
    ];
    let mut expected = vec![1_000];
    for (effect, amount) in effects.into_iter().zip(10_000..) {
        for list in ["Payments", "BankTransactions", "BankTransfers"] {
            world.simulator.inject(Fault::new("PUT", &format!("{API}{list}"), effect));
        }
        world.post("books/confirm", json!({})).await;
        // Each retry comes a day later, long after Xero has forgotten the idempotency key.
        world.collect(&debtor, amount).await;
        world.settle().await;
        expected.push(amount);
        assert_eq!(world.xero_payments(), expected, "{effect:?}");
        assert_eq!(world.simulator.fault_count(effect), 3);
        world.assert_banked(1_000).await;
    }
}

async fn a_payment_is_posted_once_wherever_the_server_is_killed(world: &mut World) {
    let (debtor, _) = world.linked_debtor(50_000).await;
    world.agent().await.charge(&debtor.payer, 30_000).await;
    world.simulator.inject(Fault::get(API, Effect::Status(503)).times(100_000));
    world.wait_days(7).await;
    world.simulator.clear_faults();
    world.skip(jiff::SignedDuration::from_hours(24)).await;
    // Each start gets one commit further, so that it dies at every step in turn.
    let mut kills = 0;
    for commit in 0.. {
        for side in [CommitPoint::Before, CommitPoint::After] {
            world.skip(jiff::SignedDuration::from_mins(6)).await;
            let _ = world.crashing(Some((commit, side)), world.engine.run_due_jobs()).await;
            kills += u32::from(world.has_crashed());
            world.restart().await;
        }
        if world.xero_all("BankTransfers").len() == 1 {
            break;
        }
        assert!(commit < 100, "it never finishes");
    }
    world.wait_days(1).await;
    assert!(kills > 6, "{kills}");
    assert_eq!(world.xero_payments(), [1_000, 30_000]);
    world.assert_banked(1_000).await;
}

async fn a_bounce_deletes_its_payment(world: &mut World) {
    let (debtor, _) = world.linked_debtor(50_000).await;
    world.collect(&debtor, 50_000).await;
    world.simulator.dishonour(&world.debits()[0].id, "payment-stopped").await.unwrap();
    world.poll_xero().await;
    assert_eq!((world.xero_due(&debtor.invoice), world.xero_payments()), (50_000, vec![1_000]));
    assert_eq!(world.simulator.xero_balance(CLEARING), Some(-50_000));
    world.bring_next_payout().await;
    assert_eq!(world.net_owing(&debtor.payer).await, 50_000);
    world.assert_banked(1_000).await;
}

async fn excess_is_an_overpayment_and_is_refunded_from_it(world: &mut World) {
    let (debtor, _) = world.linked_debtor(50_000).await;
    let charge = world.agent().await.charge(&debtor.payer, 50_000).await;
    world.wait_days(1).await;
    world.xero_pay(&debtor.invoice, 12_000);
    world.settle().await;
    assert_eq!(world.xero_payments(), [1_000, 12_000, 38_000]);
    assert_eq!((world.xero_owing(&debtor.contact), world.net_owing(&debtor.payer).await), (-12_000, -12_000));
    world
        .post(
            &format!("payments/{}/refund", text(&charge["paymentId"])),
            json!({ "amountCents": 12_000, "reason": "Paid twice" }),
        )
        .await;
    world.settle().await;
    assert_eq!((world.xero_owing(&debtor.contact), world.xero_all("CreditNotes").len()), (0, 0));
    world.bring_next_payout().await;
    world.assert_banked(13_000).await;
}

async fn goodwill_is_a_credit_note_and_only_owing_again_reopens(world: &mut World) {
    let (debtor, _) = world.linked_debtor(50_000).await;
    let path = format!("payments/{}/refund", world.collect(&debtor, 50_000).await);
    world.post(&path, json!({ "amountCents": 4_000, "reason": "Goodwill" })).await;
    world.settle().await;
    let notes: Vec<Value> = world
        .xero_all("CreditNotes")
        .iter()
        .map(|it| json!([cents(&it["Total"]), cents(&it["RemainingCredit"])]))
        .collect();
    assert_eq!((json!(notes), world.xero_due(&debtor.invoice)), (json!([[4_000, 0]]), 0));
    world.post(&path, json!({ "amountCents": 7_000, "reason": "Wrong account", "reopen": true })).await;
    world.settle().await;
    assert_eq!((world.xero_owing(&debtor.contact), world.net_owing(&debtor.payer).await), (7_000, 7_000));
    world.bring_next_payout().await;
    world.assert_banked(1_000).await;
}

async fn a_refund_of_a_payment_that_then_bounces_is_invoiced(world: &mut World) {
    let (debtor, _) = world.linked_debtor(50_000).await;
    let path = format!("payments/{}/refund", world.collect(&debtor, 50_000).await);
    world.post(&path, json!({ "amountCents": 7_000, "reason": "Wrong account", "reopen": true })).await;
    world.settle().await;
    world.simulator.dishonour(&world.debits()[0].id, "payment-stopped").await.unwrap();
    world.settle().await;
    assert_eq!((world.xero_owing(&debtor.contact), world.net_owing(&debtor.payer).await), (57_000, 57_000));

    let invoice =
        world.xero_all("Invoices").into_iter().find(|it| text(&it["InvoiceNumber"]).starts_with("REFUND-")).unwrap();
    let invoice = text(&invoice["InvoiceID"]);
    world.xero_edit(&format!("Invoices/{invoice}"), json!({ "LineItems": lines(7_500) }));
    world.bring_next_payout().await;
    assert_eq!((world.xero_owing(&debtor.contact), world.net_owing(&debtor.payer).await), (57_500, 57_500));
    world.assert_banked(1_000).await;
}

async fn a_locked_period_is_not_written_to(world: &mut World) {
    let (debtor, _) = world.linked_debtor(50_000).await;
    world.simulator.configure(|it| it.xero_lock_date = Some("2027-03-02".parse().unwrap()));
    world.collect(&debtor, 50_000).await;
    assert!(
        text(&world.xero_all("Payments")[1]["Date"])
            .contains(&"2027-03-03T00:00:00Z".parse::<jiff::Timestamp>().unwrap().as_millisecond().to_string())
    );
    world.assert_banked(1_000).await;
}

async fn a_refused_write_becomes_a_question(world: &mut World) {
    let (debtor, _) = world.linked_debtor(50_000).await;
    world.collect(&debtor, 50_000).await;
    let payment = text(&world.xero_all("Payments")[1]["PaymentID"]).to_owned();
    world.simulator.reconcile_xero_payment(&payment, true).unwrap();
    world.simulator.dishonour(&world.debits()[0].id, "payment-stopped").await.unwrap();
    world.poll_xero().await;
    assert_eq!(world.asked().await, ["refused 50000"]);
    assert!(world.question_lines().await[0].to_string().contains("reconciled"));
    let status = world.get("accounting").await;
    assert_eq!(
        json!([status["differenceCents"], status["differences"][0]["causes"][0]["amountCents"]]),
        json!([50_000, 50_000])
    );

    world.simulator.reconcile_xero_payment(&payment, false).unwrap();
    world.answer(&[true]).await;
    world.bring_next_payout().await;
    assert_eq!(world.xero_due(&debtor.invoice), 50_000);
    world.assert_banked(1_000).await;
}

async fn reminders_and_promises_leave_a_note(world: &mut World) {
    world.connect_messaging().await;
    let (debtor, _) = world.linked_debtor(50_000).await;
    world.patch(&format!("payers/{}", debtor.payer), json!({ "state": "NSW" })).await;
    world.patch("chasing", json!({ "isOn": true })).await;
    world.wait_days(1).await;
    world.agent().await.call("record_promise_to_pay", json!({ "payerId": debtor.payer, "date": "2027-03-05" })).await;
    world.simulator.inject(Fault::new("PUT", &format!("{API}Invoices"), Effect::HandleThenHangUp));
    world.poll_xero().await;
    world.poll_xero().await;
    let history = world.simulator.xero("GET", &format!("Invoices/{}/History", debtor.invoice), Value::Null).unwrap();
    let notes = Vec::from_iter(history["HistoryRecords"].as_array().unwrap().iter().map(|it| text(&it["Details"])));
    assert!(
        matches!(notes[..], [sent, promised] if sent.contains("sent by") && promised.contains("5 March")),
        "{notes:?}"
    );
}

//! Records built in memory, and entries in plain words.

use settlemate_reconcile::{Amount, Invoice, Receipt, Status, reconcile, reconcile_files, sample};

fn cents(cents: i64) -> Amount {
    Amount::from_cents(cents).unwrap()
}

#[test]
fn cents_go_in_and_come_out() {
    let invoices = ["a", "b"].map(|id| Invoice::new(id, cents(123_450)).asset("aud"));
    let share =
        |id: &str, index: i64| Receipt::new(cents(100_005)).payment_id("p").invoice_id(id).transfer("p", Some(index));
    let bounced = Receipt::new(cents(1)).payment_id("q").invoice_id("a").status("dishonoured");
    let report =
        reconcile(invoices.into(), vec![share("a", 0), share("b", 1), bounced, Receipt::new(cents(5))]).unwrap();

    assert!(report.entries().all(|entry| entry.amount_at_risk.to_cents() == Some(23_445)));
    assert_eq!(report.orphans()[0].amount, cents(5));
    assert_eq!(
        report.entry("a").unwrap().explain_in_dollars().to_string(),
        "$1,234.50 was due, and $1,000.05 was received and credited. Payment q did not settle, and so brought no money. \
         $234.45 is still owed. Collect the remaining $234.45, or write it off. First check whether a payment that has \
         not settled is still on its way."
    );
    assert_eq!(Amount::from_cents(-1), None);
    assert_eq!("0.001".parse::<Amount>().unwrap().to_cents(), None);
}

#[test]
fn the_sample_shows_every_status_and_each_says_what_to_do() {
    let [invoices, payments, calls] = sample::FILES.map(sample::File::source);
    let report = reconcile_files(invoices, payments, Some(calls)).unwrap();
    assert!(report.summary().by_status.keys().eq(Status::ALL));
    for entry in report.entries() {
        let can_close = entry.explain().actions[0] == "The invoice can be closed.";
        assert_eq!(can_close, entry.status == Status::Reconciled);
    }
    assert_eq!(
        report.entry("inv-1003").unwrap().explain().not_credited,
        ["Receipts for 0.015 ETH were not credited.", "Payment pay-04 came in another asset than USDC."]
    );
}

#[test]
fn an_explanation_names_only_the_first_few_receipts() {
    let receipts =
        (10..40).map(|id| Receipt::new(cents(1)).payment_id(&id.to_string()).invoice_id("a").status("failed"));
    let report = reconcile(vec![Invoice::new("a", cents(1))], receipts.collect()).unwrap();
    assert!(report.entry("a").unwrap().explain().not_credited[0].contains("18, 19 and 20 others did not settle"));
}

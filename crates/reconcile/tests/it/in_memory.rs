//! Records built in memory, and entries in plain words.

use settlemate_reconcile::{Amount, Invoice, Receipt, Status, reconcile, reconcile_files, sample};

use crate::support::read;

fn cents(cents: i64) -> Amount {
    Amount::from_cents(cents).unwrap()
}

#[test]
fn cents_go_in_and_come_out() {
    let invoices = ["a", "b"].map(|id| Invoice::new(id, cents(123_450)).asset("aud"));
    let part = |id: &str| Receipt::new(cents(100_005)).invoice_id(id);
    let report = reconcile(invoices.into(), vec![part("a"), part("b"), Receipt::new(cents(5))]).unwrap();

    assert!(report.entries().all(|entry| entry.amount_at_risk.to_cents() == Some(23_445)));
    assert_eq!(report.orphans()[0].amount, cents(5));
    assert_eq!(
        report.entry("a").unwrap().explain_in_dollars().to_string(),
        "$1,234.50 was due, and $1,000.05 was received and credited. $234.45 is still owed. Collect the remaining \
         $234.45, or write it off."
    );
    assert_eq!(Amount::from_cents(-1), None);
    assert_eq!("0.001".parse::<Amount>().unwrap().to_cents(), None);
}

#[test]
fn the_sample_shows_every_status_and_each_says_what_to_do() {
    let [invoices, payments, calls] = sample::FILES.map(sample::File::source);
    let report = reconcile_files(invoices, payments, Some(calls), None).unwrap();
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
    let failed: Vec<String> = (10..40).map(|id| format!("{id},a,1,failed")).collect();
    let payments = format!("payment_id,invoice_id,amount,status\n{}\n", failed.join("\n"));
    let explanation = read("invoice_id,amount_due\na,1\n", payments, None).unwrap().entry("a").unwrap().explain();
    assert!(explanation.not_credited[0].ends_with("18, 19 and 20 others did not settle, and so brought no money."));
    assert_eq!(
        explanation.actions,
        ["Collect 1.", "First check whether a payment that has not settled is still on its way."]
    );
}

//! Transfers that an earlier run credited.

use settlemate_reconcile::{Counted, Source, reconcile_files};

/// Each invoice is for 5. The run's transfers are added to `counted`, by way of its bytes.
fn run(counted: &mut Counted, invoices: &[&str], payments: &str) -> Vec<&'static str> {
    let invoices = invoices.iter().fold("invoice_id,amount_due\n".to_owned(), |file, id| format!("{file}{id},5\n"));
    let payments = format!("invoice_id,amount,tx_hash,log_index,payment_id,paid_at\n{payments}");
    let [invoices, payments] = [&invoices, &payments].map(|text| Source::new("file", text.as_bytes()));
    let report = reconcile_files(invoices, payments, None, Some(counted)).unwrap();
    counted.extend(&Counted::from_bytes(&report.counted().to_bytes()).unwrap());
    report.entries().map(|entry| entry.status.as_str()).collect()
}

#[test]
fn last_months_transfer_cannot_pay_this_months_invoice() {
    let counted = &mut Counted::default();
    let january = "a,5,0xAB,1,,\nb,5,,,p1,2027-01-05T00:00:00Z\nc,5,,,p2,\n";
    assert_eq!(run(counted, &["a", "b", "c"], january), ["reconciled"; 3]);

    let february = "d,5,ab,,,\ne,5,,,p1,2027-01-05T11:00:00+11:00\nf,5,,,p2,\n";
    for _ in 0..2 {
        assert_eq!(run(counted, &["d", "e", "f"], february), ["duplicate_payment", "duplicate_payment", "reconciled"]);
    }
    assert_eq!(run(counted, &["g"], "g,5,0xab,2,,\n"), ["reconciled"]);
    assert_eq!(run(counted, &["a", "b", "c"], january), ["reconciled"; 3]);
}

#[test]
fn a_receipt_can_be_moved_between_invoices_that_are_reconciled_together() {
    let counted = &mut Counted::default();
    run(counted, &["a"], "a,5,0xab,,,\n");
    assert_eq!(run(counted, &["a", "b"], "b,5,0xab,,,\n"), ["unpaid", "reconciled"]);
    assert_eq!(run(counted, &["b"], "b,5,0xab,,,\n"), ["reconciled"]);
    assert_eq!(run(counted, &["a"], "a,5,0xab,,,\n"), ["duplicate_payment"]);
    assert_eq!(Counted::from_bytes(counted.to_bytes().split_last().unwrap().1), None);
}

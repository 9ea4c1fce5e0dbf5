//! Xero's invoices export.

use jiff::civil::date;
use settlemate_domain::Cents;
use settlemate_domain::contact::State;
use settlemate_importer::{Invoice, SkipReason};

use crate::{SAMPLE, accepted, assert_noted, assert_refused, owing};

fn xero(rows: &[&str]) -> String {
    let header =
        "ContactName,InvoiceNumber,DueDate,Total,InvoiceAmountPaid,InvoiceAmountDue,Description,Currency,Type,Status";
    format!("{header}\n{}\n", rows.join("\n"))
}

const OPEN: &str = "Acme,INV-1,27/03/2027,100,0,100,Work,AUD,Sales invoice,Awaiting Payment";

#[test]
fn the_sample_groups_line_items_and_never_sums_them() {
    let export = accepted(SAMPLE);
    assert_eq!(
        (export.layout.as_str(), export.invoices.len(), export.customers.len()),
        ("Xero invoices export", 11, 6)
    );
    assert_eq!(owing(&export).iter().sum::<i64>(), 1_165_495);
    let part_paid = Invoice {
        line: 5,
        customer: 2,
        number: "INV-0103".into(),
        description: "Compressed air line; Fittings; Labour, per hour".into(),
        issued: Some(date(2026, 9, 14)),
        due: date(2026, 10, 14),
        due_is_assumed: false,
        total: Cents(256_520),
        total_is_stated: true,
        owing: Cents(156_520),
        is_void: false,
    };
    assert_eq!(export.invoices[2], part_paid);
    let vets = &export.customers[3];
    assert_eq!((vets.state, vets.postcode.as_deref()), (Some(State::Nt), Some("0800")));
    assert_eq!((export.credits[0].number.as_str(), export.credits[0].remaining), ("CN-0110", Cents(5_500)));
    assert_eq!(export.skipped[0].number, "INV-0113");
    assert_eq!(export.notes, [""; 0]);
}

#[test]
fn a_closed_invoice_owes_nothing_whatever_its_amounts_say() {
    for (status, is_void) in
        [("Paid", false), ("Written off", false), ("Voided", true), ("DELETED", true), ("Cancelled", true)]
    {
        let export = accepted(xero(&[&OPEN.replace("Awaiting Payment", status)]));
        assert_eq!((owing(&export), export.invoices[0].is_void), (vec![0], is_void), "{status}");
        assert_noted(&export, "shows $100.00 due");
    }
}

#[test]
fn what_is_not_a_debt_in_dollars_is_skipped_once() {
    let export = accepted(xero(&[
        "Acme,INV-2,,100,0,100,,AUD,Sales invoice,Awaiting Approval",
        "Acme,INV-2,,100,0,100,,AUD,Sales invoice,Awaiting Approval",
        "Kiwi,INV-3,1/04/2027,100,0,100,,NZD,Sales invoice,Awaiting Payment",
        "Supplier,INV-1,1/04/2027,70,0,70,,AUD,Bill,Awaiting Payment",
        "Supplier,INV-1,1/04/2027,70,0,70,,AUD,Bill,Awaiting Payment",
        "Acme,INV-4,1/04/2027,0,0,0,,AUD,Sales invoice,Paid",
        "Acme,INV-5,,50,0,0,,AUD,Sales invoice,Deleted",
        OPEN,
    ]));
    let skipped: Vec<_> = export.skipped.iter().map(|row| (row.number.as_str(), row.why)).collect();
    assert_eq!(
        skipped,
        [
            ("INV-2", SkipReason::NotADebt),
            ("INV-3", SkipReason::OtherCurrency),
            ("INV-1", SkipReason::NotADebt),
            ("INV-4", SkipReason::OwesNothing),
            ("INV-5", SkipReason::Void)
        ]
    );
    assert_eq!((owing(&export), export.customers.len()), (vec![10_000], 1));
}

#[test]
fn credits_keep_what_is_unapplied() {
    let export = accepted(xero(&[
        OPEN,
        "Acme,INV-1,,-50,-20,-30,,AUD,Sales credit note,Awaiting Payment",
        "Acme,CN-2,,-50,-50,0,,AUD,Sales credit note,Paid",
        "Acme,CN-3,,50,0,50,,AUD,Sales credit note,Voided",
        "Acme,,,-12,0,-12,,AUD,Sales overpayment,Awaiting Payment",
        "Acme,,,-12,0,-12,,AUD,Sales overpayment,Awaiting Payment",
    ]));
    let credits: Vec<_> = export.credits.iter().map(|credit| (credit.number.as_str(), credit.remaining.0)).collect();
    let unnumbered = [("$12.00 for acme", 1_200), ("$12.00 for acme (2)", 1_200)];
    assert_eq!(credits, [("INV-1", 3_000), ("CN-2", 0), ("CN-3", 0), unnumbered[0], unnumbered[1]]);
}

#[test]
fn a_credit_says_whether_it_is_the_customers_money() {
    for (kind, is_payment) in [
        ("Sales overpayment", true),
        ("Sales prepayment", true),
        ("Unapplied payment", true),
        ("Sales credit note", false),
        ("Sales invoice", false),
    ] {
        let export = accepted(xero(&[&format!("Acme,7,,-12,0,-12,,AUD,{kind},Awaiting Payment")]));
        assert_eq!(export.credits[0].is_payment, is_payment, "{kind}");
    }
}

#[test]
fn rows_of_one_invoice_must_agree() {
    let closed = ["Paid", "Voided"].map(|status| OPEN.replace("Awaiting Payment", status));
    assert_refused(xero(&[&closed[0], &closed[1]]), &["Line 3, Status", "disagrees"]);
    for (from, to) in [
        ("Acme", "Other"),
        ("27/03", "28/03"),
        ("100,0,100", "200,0,200"),
        ("100,0,100", "100,40,60"),
        ("Awaiting Payment", "Paid"),
        ("Awaiting Payment", "Draft"),
        ("AUD", "USD"),
    ] {
        assert_refused(xero(&[OPEN, &OPEN.replace(from, to)]), &["Line 3", "line 2", "disagrees"]);
    }
}

#[test]
fn an_unknown_word_is_an_error_not_a_debt() {
    assert_refused(xero(&[&OPEN.replace("Awaiting Payment", "Disputed")]), &["Line 2, Status \"Disputed\""]);
    assert_refused(xero(&[&OPEN.replace(",Awaiting Payment", "")]), &["Line 2, Status is empty"]);
    assert_refused(xero(&[&OPEN.replace("Sales invoice", "Quote")]), &["Line 2, Type \"Quote\""]);
    assert_refused(xero(&[&OPEN.replace("AUD", "dollars")]), &["Line 2, Currency \"dollars\""]);
}

#[test]
fn a_removed_status_column_is_noted() {
    let export = accepted("ContactName,InvoiceNumber,DueDate,Total,InvoiceAmountDue\nAcme,1,27/03/2027,5,5\n");
    assert_noted(&export, "No status column");
}

#[test]
fn bank_details_are_masked_across_line_items_and_before_cutting() {
    let export = accepted(xero(&[
        &OPEN.replace("Work", "12345678"),
        &OPEN.replace("Work", &"x ".repeat(400)),
        &OPEN.replace("Work", "is our account"),
    ]));
    let description = &export.invoices[0].description;
    assert!(description.starts_with("•••••678; x x"), "{description}");
    assert_eq!(description.chars().count(), 500);
}

#[test]
fn the_import_template_is_named() {
    let template = "*ContactName,*InvoiceNumber,*DueDate,Total,*Quantity,*UnitAmount\nAcme,1,27/03/2027,5,1,5\n";
    assert_refused(template, &["template", "InvoiceAmountDue"]);
}

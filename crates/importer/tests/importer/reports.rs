//! Aged receivables reports.

use jiff::civil::date;
use settlemate_domain::Cents;
use settlemate_importer::{Choices, Contents, SkipReason};

use crate::{accepted, accepted_with, assert_noted, assert_refused, choosing, debts};

pub const XERO: &str = include_str!("../../../../docs/samples/xero-aged-receivables.csv");
const MYOB: &str = include_str!("../../../../docs/samples/myob-aged-receivables.txt");
const QUICKBOOKS: &str = include_str!("../../../../docs/samples/quickbooks-ageing.csv");

fn without(file: &str, part: &str) -> String {
    file.lines().filter(|line| !line.contains(part)).collect::<Vec<_>>().join("\n")
}

#[test]
fn each_report_is_read_to_its_own_total() {
    for (file, total, credit, listed) in [
        (XERO, 201_000, 8_000, ["Ironbark Joinery 0071 2026-09-15 $880.00", "Total Fitouts 0084 2026-11-08 $1,210.00"]),
        (
            MYOB,
            141_250,
            3_500,
            ["Nguyen, Thi 00000412 2026-09-16 $1,035.00", "Total Fitouts 00000420 2026-10-20 $412.50"],
        ),
        (
            QUICKBOOKS,
            261_500,
            9_000,
            ["Saltbush Dental 1041 2026-10-14 $490.00", "Total Fitouts 1052 2026-11-27 $2,200.00"],
        ),
    ] {
        let export = accepted(file);
        assert_eq!(debts(&export), listed);
        assert_eq!((export.stated_total, export.credits[0].remaining), (Some(Cents(total)), Cents(credit)));
        assert_eq!((export.as_at, export.contents), (Some(date(2026, 10, 31)), Contents::OpenItems { has_end: true }));
        assert_eq!(export.notes, [""; 0]);
    }
    assert_eq!(accepted(MYOB).customers[0].phone.as_deref(), Some("0491570156"));
    assert_eq!(accepted(XERO).customers[0].phone.as_deref(), Some("0491570157"));
    assert_eq!(accepted(QUICKBOOKS).skipped[0].reason, "$15.00 of the type \"Journal Entry\", not an invoice");
}

#[test]
fn only_quickbooks_states_totals_and_names_payments() {
    for (file, says) in [(XERO, false), (MYOB, false), (QUICKBOOKS, true)] {
        let export = accepted(file);
        assert!(export.invoices.iter().all(|invoice| invoice.total_is_stated == says && !invoice.is_void));
        assert_eq!(export.credits[0].is_payment, says);
    }
    assert!(!accepted(QUICKBOOKS.replace("Payment", "Credit Note")).credits[0].is_payment);
    for amount in ["", "400.00"] {
        let invoice = accepted(QUICKBOOKS.replace("990.00", amount)).invoices.remove(0);
        assert_eq!((invoice.total, invoice.total_is_stated), (Cents(49_000), false));
    }
}

#[test]
fn a_report_that_was_changed_is_refused() {
    assert_refused(without(XERO, "CN-0009"), &["the total for \"Ironbark Joinery\" is $800.00", "$880.00"]);
    assert_refused(without(QUICKBOOKS, "Payment"), &["total on line 13 is $2,615.00", "$2,705.00"]);
    assert_refused(XERO.replace("\nTotal Fitouts\n", "\n"), &["no customer's name stands above it"]);
    assert_refused(MYOB.replace("00000431", "Ring on Monday\n00000431"), &["not clear whose"]);
    assert_refused(MYOB.replace("2/09/2026", "soon"), &["1 row", "Date \"soon\""]);
}

#[test]
fn a_report_with_no_end_says_so_and_one_with_no_items_is_read() {
    let cut = accepted(XERO.split_once("\nTotal Fitouts").unwrap().0);
    assert_eq!(cut.contents, Contents::OpenItems { has_end: false });
    assert_noted(&cut, "may be cut short");
    let all_paid = accepted("Invoice Date,Due Date,Invoice Number,Older,Total\nTotal,,,0,0\n");
    assert_eq!((all_paid.invoices.len(), all_paid.stated_total), (0, Some(Cents::ZERO)));
}

#[test]
fn totals_saved_as_zero_do_not_read_as_paid() {
    let zeroed = XERO.lines().enumerate().map(|(index, line)| match line.rsplit_once(",0,") {
        Some((start, _)) if index > 5 => format!("{start},0,0"),
        _ => line.to_owned(),
    });
    let export = accepted(zeroed.collect::<Vec<_>>().join("\n"));
    assert_eq!((debts(&export), export.stated_total), (debts(&accepted(XERO)), None));
    assert_noted(&export, "has not been worked out");
}

#[test]
fn what_is_owed_to_suppliers_is_refused() {
    for file in [
        XERO.replace("Receivables", "Payables"),
        MYOB.replace("Receivables", "Payables"),
        QUICKBOOKS.replace("A/R", "A/P"),
    ] {
        assert_refused(file, &["what you owe your suppliers"]);
    }
}

#[test]
fn due_dates_follow_the_terms_that_are_printed() {
    for (terms, due) in [
        ("C.O.D.", "2026-09-02"),
        ("Net 30", "2026-10-02"),
        ("Net 1st", "2026-10-01"),
        ("Net 20th", "2026-09-20"),
        ("Net EOM", "2026-09-30"),
        ("Net 45 after EOM", "2026-11-14"),
        ("Net EOM after EOM", "2026-10-31"),
    ] {
        assert_eq!(accepted(MYOB.replace("Net 14", terms)).invoices[0].due.to_string(), due, "{terms}");
    }
}

#[test]
fn a_report_without_terms_needs_the_days_to_pay() {
    let file = "Receivables Reconciliation [Detail]\nAs of 31/10/2026\nID No.,Date,Orig. Curr.,Total Due,Current\n\
                Acme\n7,1/10/2026,,$10.00,$10.00\n7,5/10/2026,,$5.00,$5.00\n8,1/10/2026,USD,$20.00,$20.00\n,Total:,,$35.00,\n\
                Deli\n7,1/10/2026,AUD,$1.00,$1.00\n,Total:,,$1.00,\n\
                ,Grand Total:,,$36.00,\n,Receivables Account:,,$36.00,\n,Out of Balance Amount:,,$0.00,\n";
    assert_refused(file, &["Line 5", "Give the days to pay"]);
    let export = accepted_with(file, &choosing(Choices { terms_days: Some(7), ..Choices::default() }));
    assert_eq!(debts(&export), ["Acme 7 2026-10-12 $15.00", "Deli 7 2026-10-08 $1.00"]);
    assert!(export.invoices[0].due_is_assumed);
    assert_eq!((export.skipped[0].why, export.stated_total), (SkipReason::OtherCurrency, Some(Cents(3_600))));
}

#[test]
fn moved_columns_and_a_split_title_change_nothing() {
    let export = accepted(
        "A/R Aging Detail\nAs of October 31, 2026\nOpen balance,Num,Date,Customer,Due date,Transaction type\n\
         5.00,1,10/14/2026,Acme,10/28/2026,Invoice\n5.00,,TOTAL,,,\n",
    );
    assert_eq!((export.as_at, export.stated_total), (Some(date(2026, 10, 31)), Some(Cents(500))));
}

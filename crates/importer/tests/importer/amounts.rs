//! How amounts may be written.

use crate::{accepted, assert_noted, assert_refused, owing};

fn file(amounts: &[&str]) -> String {
    let rows = amounts.iter().enumerate().map(|(number, amount)| format!("Acme\t{number}\t27/03/2027\t{amount}\n"));
    format!("Customer\tInvoice number\tDue date\tAmount\n{}", rows.collect::<String>())
}

fn with_payments(cells: &str) -> String {
    format!("Customer,Invoice,Due date,Total,Amount paid,Amount due\nAcme,1,27/03/2027,{cells}\n")
}

#[test]
fn dollars_are_read_as_they_are_written() {
    for text in ["1234.5", "$1,234.50", "1234.5000", "A$ 1 234.50", "1,234.50 AUD", "+1'234.50", "1.234,50", "1234,5"] {
        assert_eq!(owing(&accepted(file(&[text]))), [123_450], "{text}");
    }
}

#[test]
fn every_kind_of_negative_is_a_credit() {
    for text in ["-12", "(12.00)", "-$12.00", "$-12", "($12.00)", "$(12.00)", "12.00-", "−12", "12.00 CR"] {
        let export = accepted(file(&[text]));
        assert_eq!((export.invoices.len(), export.credits[0].remaining.0), (0, 1_200), "{text}");
    }
}

#[test]
fn a_decimal_comma_needs_proof_from_the_file() {
    assert_eq!(owing(&accepted(file(&["1,500"]))), [150_000]);
    let export = accepted(file(&["1.500", "12,50"]));
    assert_eq!(owing(&export), [150_000, 1_250]);
    assert_noted(&export, "decimal comma, because line 3");
    assert_eq!(owing(&accepted(file(&["1.500", "12.50"]))), [150, 1_250]);
    assert_refused(file(&["1.500"]), &["thousands or decimals"]);
    assert_refused(file(&["1,500", "12,50"]), &["Line 2", "thousands or decimals"]);
    assert_refused(file(&["12.50", "12,50"]), &["Line 3", "one kind of decimal mark"]);
}

#[test]
fn what_might_be_another_amount_is_refused() {
    for (text, why) in [
        ("12.3456", "fraction of a cent"),
        ("1.23E+09", "shortened"),
        ("US$12", "not Australian"),
        ("€12", "not Australian"),
        ("20000000.01", "more than $20,000,000.00"),
        ("99999999999999999999999", "more than"),
        ("(-12)", "not an amount"),
        ("12 50", "not an amount"),
        ("1,23,456.00", "not an amount"),
        ("12%", "not an amount"),
        ("$", "not an amount"),
        ("", "an amount is needed"),
    ] {
        assert_refused(file(&[text]), &["Line 2, Amount", why]);
    }
}

#[test]
fn the_amount_due_is_believed_only_within_the_total() {
    for (cells, cents) in [("100,40,60", 6_000), ("100,40,10", 1_000), ("100,40,", 6_000), ("100,,100", 10_000)] {
        assert_eq!(owing(&accepted(with_payments(cells))), [cents], "{cells}");
    }
    for (cells, why) in [
        ("100,40,100", "more than the total less payments"),
        ("100,120,", "overpaid"),
        ("100,0,-20", "overpaid"),
        ("100,-40,", "cannot be negative"),
        ("100,,", "an amount is needed"),
    ] {
        assert_refused(with_payments(cells), &[why]);
    }
}

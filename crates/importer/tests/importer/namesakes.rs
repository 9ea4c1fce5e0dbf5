//! Customers who share a name.

use settlemate_domain::Cents;
use settlemate_importer::Export;

use crate::{HEADER, accepted, assert_noted, assert_refused, owing};

const ANN: &str = "ann@example.com";
const BOB: &str = "bob@example.com";

/// One invoice for each address, all under one name.
fn sheet(addresses: &[&str]) -> Export {
    let rows = addresses.iter().enumerate().map(|(number, email)| format!("J Smith,{number},27/03/2027,1,{email}\n"));
    accepted(format!("{HEADER},Email\n{}", rows.collect::<String>()))
}

fn addresses(export: &Export) -> Vec<&str> {
    export.customers.iter().map(|customer| customer.email.as_deref().unwrap_or_default()).collect()
}

fn debtors(export: &Export) -> Vec<usize> {
    export.invoices.iter().map(|invoice| invoice.customer).collect()
}

#[test]
fn another_address_is_another_customer() {
    let export = sheet(&[ANN, BOB, "ANN@Example.com"]);
    assert_eq!((addresses(&export), debtors(&export)), (vec![ANN, BOB], vec![0, 1, 0]));
    assert_eq!(export.notes.iter().filter(|note| note.contains("J Smith")).count(), 1, "{:?}", export.notes);
    assert_noted(&export, "Line 3: \"J Smith\" has another e-mail address than on line 2");
}

#[test]
fn a_row_with_no_address_joins_the_only_namesake() {
    for rows in [["", ANN, ""], [ANN, "", "nobody"]] {
        let export = sheet(&rows);
        assert_eq!((addresses(&export), debtors(&export)), (vec![ANN], vec![0, 0, 0]));
    }
}

#[test]
fn among_several_it_goes_to_none_of_them_wherever_it_stands() {
    for rows in [["", ANN, BOB, ""], [ANN, "", BOB, ""], [ANN, BOB, "", ""]] {
        let export = sheet(&rows);
        let found: Vec<&str> = debtors(&export).into_iter().map(|index| addresses(&export)[index]).collect();
        assert_eq!((found.as_slice(), export.customers.len()), (rows.as_slice(), 3));
        assert_noted(&export, "several customers have that name");
    }
}

#[test]
fn contacts_are_told_apart_by_address_and_not_by_phone() {
    let export = accepted(format!(
        "Customer,Email,Mobile\nJ Smith,{ANN},0491570156\nJ Smith,{BOB},0491570157\nJ Smith,,0491570158\n\
         Acme,,0491570159\nAcme,{ANN},0491570110\n"
    ));
    let phones: Vec<&str> = export.customers.iter().filter_map(|customer| customer.phone.as_deref()).collect();
    assert_eq!(addresses(&export), [ANN, BOB, "", ANN]);
    assert_eq!(phones, ["0491570156", "0491570157", "0491570158", "0491570159"]);
}

#[test]
fn the_line_items_of_an_invoice_have_one_address() {
    let file = |rows: &[(u8, &str)]| {
        let rows = rows.iter().map(|(number, email)| format!("J Smith,{number},27/03/2027,5,5,{email}\n"));
        format!("ContactName,InvoiceNumber,DueDate,Total,InvoiceAmountDue,EmailAddress\n{}", rows.collect::<String>())
    };
    let export = accepted(file(&[(1, ANN), (1, ""), (2, ""), (2, BOB)]));
    assert_eq!((addresses(&export), debtors(&export)), (vec![ANN, BOB], vec![0, 1]));
    assert_refused(file(&[(1, ""), (1, ANN), (1, BOB)]), &["Line 4, EmailAddress", "disagrees"]);
}

/// Each part is a heading and its subtotal, around rows of an address, a number and dollars.
fn report(parts: &[&[(&str, &str, i64)]]) -> String {
    let mut file = "Email,Invoice Date,Due Date,Invoice Number,Older,Total\n".to_owned();
    for rows in parts {
        file += "J Smith\n";
        for (email, number, dollars) in *rows {
            file += &format!("{email},1 Sep 2026,15 Sep 2026,{number},{dollars},{dollars}\n");
        }
        file += &format!("Total J Smith,,,,,{}\n", rows.iter().map(|row| row.2).sum::<i64>());
    }
    file + &format!("Total,,,,,{}\n", parts.iter().copied().flatten().map(|row| row.2).sum::<i64>())
}

#[test]
fn a_reports_heading_says_whose_a_row_is_and_keeps_its_own_subtotal() {
    let file = report(&[&[("", "CN-1", -3), (ANN, "7", 10)], &[(BOB, "7", 20), ("", "8", 5)], &[("", "9", 1)]]);
    let export = accepted(&file);
    assert_eq!((addresses(&export), debtors(&export)), (vec![ANN, BOB, ""], vec![0, 1, 1, 2]));
    assert_eq!((export.credits[0].customer, export.stated_total), (0, Some(Cents(3_300))));
    assert_refused(file.replace(",,25", ",,26"), &["the total for \"J Smith\" is $26.00", "$25.00"]);
}

#[test]
fn one_heading_over_two_addresses_is_two_customers_and_one_subtotal() {
    let export = accepted(report(&[&[(ANN, "1", 10), ("", "2", 1), (BOB, "3", 20)]]));
    assert_eq!((addresses(&export), export.stated_total), (vec![ANN, "", BOB], Some(Cents(3_100))));
}

#[test]
fn a_repeated_number_is_added_up_with_or_without_its_address() {
    let export = accepted(report(&[&[("", "7", 10)], &[(ANN, "7", 5)]]));
    assert_eq!((addresses(&export), owing(&export)), (vec![ANN], vec![1_500]));
    assert_refused(report(&[&[("", "7", 20_000_000), (ANN, "7", 1)]]), &["Line 4"]);
}

//! Matching columns to fields, by name and by the owner's choice.

use settlemate_importer::{Contents, DateOrder, Field, File, Options, SkipReason};

use crate::{HEADER, accepted, accepted_with, assert_noted, assert_refused, assert_refused_with, mapping, owing};

const UNFAMILIAR: &str = "Who,Ref,Pay by,Billed,BSB\nAcme,00042,27/03/2027,10,062000\n";

fn with_column(name: &str, values: &[&str]) -> String {
    let rows = values.iter().enumerate().map(|(number, value)| format!("Acme,{number},27/03/2027,100,{value}\n"));
    format!("{HEADER},{name}\n{}", rows.collect::<String>())
}

#[test]
fn options_are_read_forgivingly() {
    for text in ["due-date", "DUE_DATE", "dueDate"] {
        assert_eq!(text.parse(), Ok(Field::DueDate));
    }
    assert!("due".parse::<Field>().unwrap_err().to_string().contains("due-date, amount"));
    assert_eq!(DateOrder::MonthFirst.to_string().parse(), Ok(DateOrder::MonthFirst));
    assert!("ymd".parse::<DateOrder>().is_err());
}

#[test]
fn unfamiliar_columns_are_listed_then_mapped() {
    assert_refused(UNFAMILIAR, &["the customer", "the invoice total or the amount due", "\"Pay by\""]);
    let export =
        accepted_with(UNFAMILIAR, &mapping(&["customer=who", "number=Ref", "due-date=PAY BY", "amount=Billed"]));
    assert_eq!(export.invoices[0].number, "00042");
    assert!(!format!("{export:?}").contains("062000"));
}

#[test]
fn a_mapping_must_point_at_one_column() {
    assert_refused_with(UNFAMILIAR, &mapping(&["customer=Name"]), &["no column \"Name\""]);
    assert_refused_with(UNFAMILIAR, &mapping(&["customer=Who", "customer=Ref"]), &["two columns"]);
    assert_refused_with(with_column("Amount", &["5"]), &mapping(&["amount=Amount"]), &["More than one"]);
    assert_refused(with_column("Total", &["110"]), &["\"Amount\" or \"Total\""]);
}

#[test]
fn what_bears_on_the_debt_is_used_or_noted() {
    assert_eq!(owing(&accepted(with_column("Balance (AUD)", &["30"]))), [3_000]);
    assert_eq!(owing(&accepted(with_column("Amount paid", &["30", ""]))), [7_000, 10_000]);
    assert_eq!(owing(&accepted(with_column("Status", &["Paid", "Overdue"]))), [0, 10_000]);
    assert_eq!(accepted(with_column("Currency", &["usd", "AUD"])).skipped.len(), 1);
    assert_noted(&accepted(with_column("Date paid", &["1/04/2027"])), "\"Date paid\" was not read");
    assert_refused(with_column("Currency", &["USD", ""]), &["Line 3, Currency is empty"]);
    assert_refused(with_column("Status", &["Part paid"]), &["how much has been paid"]);
    assert_refused(with_column("State", &["paid"]), &["Choose this column as the status"]);
    assert_refused_with(with_column("Total USD", &["60"]), &mapping(&["amount=Total USD"]), &["not in Australian"]);
}

#[test]
fn only_the_owner_knows_what_a_paid_column_holds() {
    let file = with_column("Paid?", &["1", "0"]);
    assert_refused(&file, &["Say what \"Paid?\" holds", "as the status"]);
    for (choice, cents) in [("status=Paid?", 0), ("amount-paid=Paid?", 9_900), ("amount-paid=", 10_000)] {
        assert_eq!(owing(&accepted_with(&file, &mapping(&[choice]))), [cents, 10_000]);
    }
}

#[test]
fn payments_do_not_come_off_an_amount_due() {
    let file = "Customer,Invoice,Due date,Amount due,Amount paid\nAcme,1,27/03/2027,60,40\nAcme,2,27/03/2027,0,\n";
    for options in [mapping(&[]), mapping(&["amount=Amount due"])] {
        let export = accepted_with(file, &options);
        assert_eq!((export.invoices[0].total.0, owing(&export)), (10_000, vec![6_000]));
        assert_eq!(export.skipped[0].why, SkipReason::OwesNothing);
    }
}

#[test]
fn a_total_is_stated_only_in_a_column_of_its_own() {
    for (columns, cells, is_stated) in [
        ("Amount", "60", true),
        ("Total,Amount due", "100,60", true),
        ("Amount due", "60", false),
        ("Amount due,Amount paid", "60,40", false),
    ] {
        let export = accepted(format!("Customer,Invoice,Due date,{columns}\nAcme,1,27/03/2027,{cells}\n"));
        assert_eq!(export.invoices[0].total_is_stated, is_stated, "{columns}");
    }
}

#[test]
fn a_closed_row_with_no_amount_says_whether_it_is_void() {
    let export =
        accepted("Customer,Invoice,Due date,Balance,Status\nA,1,27/03/2027,,Cancelled\nA,2,27/03/2027,0,Paid\n");
    assert_eq!([export.skipped[0].why, export.skipped[1].why], [SkipReason::Void, SkipReason::OwesNothing]);
}

#[test]
fn a_negative_row_is_a_payment_only_if_it_says_so() {
    let export = accepted(format!("{HEADER},Description\nA,,,-1,Overpayment\nA,,,-2,Sorry\nA,CN-1,,-3,Overpayment\n"));
    assert_eq!(export.credits.iter().map(|credit| credit.is_payment).collect::<Vec<_>>(), [true, false, false]);
}

#[test]
fn a_number_repeats_only_in_an_identical_row() {
    let row = "Acme,inv-1,27/03/2027,10";
    let export = accepted(format!("{HEADER}\n{row}\r\n{row}"));
    assert_eq!(owing(&export), [1_000]);
    assert_noted(&export, "counted once");
    for other in ["Acme,INV-1,27/03/2027,20", "Acme,inv-1,27/03/2027,-10"] {
        assert_refused(format!("{HEADER}\n{row}\n{other}\n"), &["Line 3", "line 2 has this number too"]);
    }
}

#[test]
fn identifiers_must_be_whole() {
    for number in ["1.23E+09", "1001.0", "#N/A", ""] {
        assert_refused(format!("{HEADER}\nAcme,{number},27/03/2027,10\n"), &["Line 2, Invoice number"]);
    }
    for name in ["", "null", &"n".repeat(201)] {
        assert_refused(format!("{HEADER}\n{name},1,27/03/2027,10\n"), &["Line 2, Customer"]);
    }
    let export = accepted(format!("{HEADER}\nA,=\"007\",1/1/27,1\nA,'008,1/1/27,1\nA,12E5,1/1/27,1\n"));
    assert_eq!(export.invoices.iter().map(|invoice| &invoice.number).collect::<Vec<_>>(), ["007", "008", "12E5"]);
}

#[test]
fn one_name_is_one_customer_with_its_first_usable_details() {
    let export = accepted(format!(
        "{HEADER},Email,Mobile,Phone\n\
         Café  One,1,27/03/2027,1,nobody,ask,(02) 5550 1234\n\
         CAFE\u{301}\u{A0}one\u{200B}\u{7},2,27/03/2027,1,first@example.com,,\n\
         café one,3,27/03/2027,1,FIRST@example.com,0491570156,\n"
    ));
    let [customer] = export.customers.as_slice() else { panic!("{:?}", export.customers) };
    let details = (customer.name.as_str(), customer.email.as_deref(), customer.phone.as_deref());
    assert_eq!(details, ("Café One", Some("first@example.com"), Some("0255501234")));
    assert_noted(&export, "Line 2: the email for \"Café One\" is not usable");
    assert_noted(&export, "Line 4: \"Café One\" has a different phone");
}

#[test]
fn what_was_chosen_is_used_for_the_next_file_with_those_columns() {
    let chosen = mapping(&["customer=Who", "number=Ref", "due-date=Pay by", "amount=Billed"]);
    let outline = File::open(UNFAMILIAR.as_bytes()).unwrap().outline(&chosen);
    assert_eq!(outline.columns, ["Who", "Ref", "Pay by", "Billed", "BSB"]);
    let remembered = vec![(outline.signature, outline.choices)];
    let later = Options { remembered: remembered.clone(), ..Options::default() };

    let titled = format!("Debts,for,the,month,of,April\n{}", UNFAMILIAR.replace("Who", "WHO"));
    assert_eq!(owing(&accepted_with(titled, &later)), [1_000]);
    assert_refused_with(UNFAMILIAR.replace("BSB", "Paid so far"), &later, &["Choose the column"]);
    let overruled = Options { remembered, ..mapping(&["customer=Ref", "number=Who"]) };
    assert_eq!(accepted_with(UNFAMILIAR, &overruled).invoices[0].number, "Acme");
}

#[test]
fn a_spreadsheet_is_compared_with_its_own_total() {
    let file = |total: &str| format!("{HEADER}\nAcme,1,27/03/2027,10\nAcme,2,27/03/2027,-4\nTotal,,,{total}\n");
    assert_eq!(accepted(file("6")).stated_total.map(|total| total.0), Some(600));
    assert_noted(&accepted(file("16")), "The total on line 4 is $16.00, but the rows come to $6.00");
}

#[test]
fn contacts_give_details_and_nothing_else() {
    let xero = "*ContactName,AccountNumber,POAttentionTo,PhoneNumber,MobileNumber,BankAccountNumber\n\
                Acme,,,02 5550 1234,491570156,06200012345678\nBare,,,,,\nLandline,,,(02) 5550 1234,,\n";
    let export = accepted(xero);
    let phones: Vec<_> = export.customers.iter().map(|customer| customer.phone.as_deref()).collect();
    assert_eq!((export.contents, phones), (Contents::Contacts, vec![Some("0491570156"), None, Some("0255501234")]));
    assert!(!format!("{export:?}").contains("12345678"));
    assert_eq!(accepted("Customer,Mobile\nAcme,0491570156\n").contents, Contents::Contacts);
    assert_refused("Customer,Mobile,Owes\nAcme,0491570156,10\n", &["Choose the column"]);
}

//! Bank statements: layouts, signs and masking.

use jiff::civil::date;
use settlemate_domain::Cents;
use settlemate_importer::{Statement, StatementRow, read_statement};

use crate::{SAMPLE, assert_refused};

const CBA: &str = "14/10/2026,\"+1,320.00\",\"Direct Credit 301500 WATTLE CAFE INV-0101\",\"+2,320.00\"\n\
                   15/10/2026,\"-20.00\",\"Fuel\",\"+2,300.00\"\n\
                   15/10/2026,\"-20.00\",\"Fuel\",\"+2,280.00\"\n";
const WESTPAC: &str = "Bank Account,Date,Narrative,Debit Amount,Credit Amount,Balance,Categories,Serial\n";

#[track_caller]
fn statement(file: &str) -> Statement {
    read_statement(file.as_bytes(), &[]).unwrap_or_else(|error| panic!("{error}"))
}

#[track_caller]
fn amounts(file: &str) -> Vec<i64> {
    statement(file).rows.iter().map(|row| row.amount.0).collect()
}

#[track_caller]
fn assert_unread(file: &str, phrase: &str) {
    let message = read_statement(file.as_bytes(), &[]).expect_err("the file should be refused").to_string();
    assert!(message.contains(phrase), "{phrase:?} is not in:\n{message}");
}

#[test]
fn each_bank_is_known_by_its_layout() {
    let nab = "Date,Amount,Account Number,,Transaction Type,Transaction Details,Balance,Category,Merchant Name\n\
               02 Oct 26,-5.00,555000789,,EFTPOS DEBIT,Fuel\n03 Oct 26,7.5,555000789,,CREDIT,Wattle,2.50,Income,\n";
    let westpac =
        format!("{WESTPAC}032-000 555789,02/10/2026,Fuel,5.00,,,POS,\n032-000 555789,3/10/2026,Wattle,,7.50,2.50,,");
    for (file, bank, account) in [(nab, "NAB", "789"), (&westpac, "Westpac", "789")] {
        let read = statement(file);
        let credit = StatementRow {
            line: 3,
            date: date(2026, 10, 3),
            amount: Cents(750),
            description: "Wattle".into(),
            balance: Some(Cents(250)),
            account: Some(account.into()),
            id: None,
            is_pending: false,
        };
        assert_eq!((read.bank, read.rows[0].amount, &read.rows[1]), (bank, Cents(-500), &credit));
    }
    assert_eq!((statement(CBA).bank, amounts(CBA)), ("CBA", vec![132_000, -2_000, -2_000]));
    let anz = statement("Cheque account\n\n14/10/2026,90,PAYMENT,Wattle Cafe,,INV-7\n");
    assert_eq!((anz.bank, anz.rows[0].description.as_str()), ("ANZ", "PAYMENT Wattle Cafe INV-7"));
}

#[test]
fn a_debit_never_reads_as_a_credit() {
    assert_eq!(amounts("14/10/2026,5.00 DR,a\n14/10/2026,6.00 CR,b\n14/10/2026,(7.00),c\n"), [-500, 600, -700]);
    assert_eq!(amounts(&format!("{WESTPAC},14/10/2026,a,-5.00,\n,14/10/2026,b,5.00,0.00\n")), [-500, -500]);
    assert_unread(&format!("{WESTPAC},14/10/2026,a,5.00,6.00\n"), "both a debit and a credit");
    assert_unread(&CBA.replace("-20", "20"), "Line 2: the balance falls");
    assert_unread(&CBA.replace("-20", "20").lines().rev().collect::<Vec<_>>().join("\n"), "the balance falls");
    assert_eq!(amounts("14/10/2026,5.00,Fuel,DR\n"), [-500]);
    assert_eq!(amounts("Date,Amount,Description,Direction\n14/10/2026,5.00,Fuel,Out\n"), [-500]);
    assert_unread("14/10/2026,1,320.00,Wattle\n", "more cells");
}

#[test]
fn money_that_comes_and_goes_within_a_day_is_read_either_way_up() {
    let rows = ["14/10/2026,50,In,150", "14/10/2026,-50,Out,100", "14/10/2026,50,In,150", "14/10/2026,9,In,159"];
    assert_eq!(amounts(&rows.join("\n")).len(), 4);
    assert_eq!(amounts(&rows.into_iter().rev().collect::<Vec<_>>().join("\n")).len(), 4);
}

#[test]
fn bank_numbers_go_and_references_stay() {
    for (written, kept) in [
        ("From acct 12345678 INV-0012 0013", "From acct •••••678 INV-0012 0013"),
        ("062-000 12345678 1001 1002", "•••-••• •••••678 1001 1002"),
        ("BSB 062 000 Account no. 1234 5678 ref 4471", "BSB ••• 000 Account no. •••• •678 ref 4471"),
        ("Card xx1234 inv 0000611365", "Card xx•234 inv 0000611365"),
        ("4111 1111 1111 1111 for 1001 1002 1003 1004", "•••• •••• •••• •111 for 1001 1002 1003 1004"),
        ("TFR 06200012345678 Acct:555666", "TFR •••••••••••678 Acct:•••666"),
        ("TRANSFER FROM 123456789 INV 123-456", "TRANSFER FROM ••••••789 INV 123-456"),
        ("Payment on account INV-2026-000123 7654321", "Payment on account INV-2026-000123 7654321"),
    ] {
        assert_eq!(statement(&format!("14/10/2026,5,{written}\n")).rows[0].description, kept);
    }
}

#[test]
fn statements_and_invoices_are_not_taken_for_each_other() {
    assert_unread(SAMPLE, "not a statement");
    assert_unread(WESTPAC, "no transactions");
    assert_unread(&format!("{CBA}soon,5,Fuel,1\n"), "Line 4, Date \"soon\"");
    assert_refused(CBA, &["a bank statement"]);
}
